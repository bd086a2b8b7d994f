"""Tells the admins, once, of what keeps failing."""

from answers.snapshot.access import Asker, MemberElsewhere
from commands.actions.queueing import admins_to_tell, tell_admins
from commands.actions.schedule import PERSISTENT_FAILURES
from commands.context import Context
from commands.language.table import ADMIN
from commands.replies.buttons import button
from commands.replies.reply import Reply, notice
from commands.requests.actions import Reingest
from domain.forges import PERMISSIONS_LAST, Visibility
from domain.phrases import day_name
from storage import sources
from storage.forges.organizations import Organization, all_organizations, update_organization
from storage.forges.repos import ForgeRepo, all_forge_repos
from storage.sources import Source

_WILL_KEEP_TRYING = "I will keep trying, and not tell you again."


def send_alerts(context: Context) -> None:
    with context.database.read() as connection:
        everything, organizations = sources.all_sources(connection), all_organizations(connection)
        repos = all_forge_repos(connection) if organizations else []
    for source in everything:
        if source.failures >= PERSISTENT_FAILURES and not source.alerted:
            reply = _about_source(context, source)
            with context.database.write() as connection:
                if admins_to_tell(context, connection) and sources.mark_alerted(connection, source.id):
                    tell_admins(context, connection, reply)
    for organization in organizations.values():
        troubles = _troubles(context, organization, repos)
        if sorted(troubles) == organization.alerts:
            continue
        with context.database.write() as connection:
            current = all_organizations(connection).get(organization.id)
            if current and admins_to_tell(context, connection):
                update_organization(connection, organization.id, alerts=sorted(troubles))
                for key in sorted(troubles.keys() - current.alerts):
                    tell_admins(context, connection, troubles[key])


def _about_source(context: Context, source: Source) -> Reply:
    with context.catalog.open(MemberElsewhere(), Asker()) as snapshot:
        if source.id not in snapshot.repos.sources:
            return notice(
                "A private repository keeps failing",
                f"`{ADMIN.name} status` names it to those who may see it. {_WILL_KEEP_TRYING}",
            )
    age = (
        f"Answers use its data from {day_name(source.succeeded_at)}, and say so."
        if source.succeeded_at
        else ""
    )
    return Reply(
        "A source keeps failing",
        lead=[[f"{source.label}: {source.error}."], [f"{age} {_WILL_KEEP_TRYING}"]],
        choices=[button("Try again now", Reingest(f"#{source.id}"))],
    )


def _troubles(context: Context, organization: Organization, repos: list[ForgeRepo]) -> dict[str, Reply]:
    """Returns an alert for each of the organization's troubles, by the key under which it is remembered."""
    troubles = {}
    cause = organization.error or "; ".join(f"Missing permission: {each}" for each in organization.missing)
    if organization.failures >= PERSISTENT_FAILURES:
        troubles["failing"] = Reply(
            f"{organization.label} cannot be refreshed", lead=[[f"{cause}."], [_WILL_KEEP_TRYING]]
        )
    # With private repositories open to all full members, only guests and channels lose anything.
    has_expired = any(
        each.readers_at + PERMISSIONS_LAST <= context.clock()
        for each in repos
        if each.organization_id == organization.id
        and not (context.policy.opens_private_repos and each.visibility == Visibility.PRIVATE)
    )
    if has_expired and cause:
        who = "no guest or channel" if context.policy.opens_private_repos else "nobody in Slack"
        sentence = (
            f"The forge has not confirmed in the last day who may read them, so {who} sees them until that "
            "works again."
        )
        troubles["closed"] = Reply(
            f"Repositories of {organization.label} are closed", lead=[[sentence], [f"{cause}."]]
        )
    return troubles
