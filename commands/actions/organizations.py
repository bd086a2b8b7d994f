"""`/contributor-admin connect` and `disconnect`, and what `sources` and `status` say of an organization."""

from answers.snapshot.repos import Repos
from commands.actions.audit import record
from commands.actions.confirming import ask_to_confirm
from commands.actions.queueing import start
from commands.actions.tying.holders import untied_members
from commands.context import Caller, Context
from commands.replies.reply import Line, Reply, bold, with_code
from commands.requests.actions import Connect, Disconnect
from domain.errors import UserError
from domain.forges import Selection
from domain.phrases import counted, joined, listed, minute_name
from ingest.run.work import ConnectOrganization, DisconnectOrganization
from ingest.sources.forges.clients import access_to
from storage.forges.organizations import Organization, all_organizations, find_organization
from storage.sources import Source


def connect(context: Context, caller: Caller, request: Connect) -> Reply:
    try:
        access_to(request.forge, context.ingest_options)
    except UserError as error:
        raise UserError(f"To connect {request.login}, {error}.") from None
    label = f"{request.forge} {request.login}"
    record(context, caller, f"connect {label}")
    work = ConnectOrganization(
        label=f"Connecting {label}", forge=request.forge, login=request.login, selection=request.selection
    )
    reply = start(context, caller, work)
    if not caller.in_slack:
        reply.lead += ties_after_connecting(context, work)
    return reply


def ties_after_connecting(context: Context, work: ConnectOrganization) -> list[Line]:
    """Says how many members are tied to an account on the forge that was just connected."""
    with context.database.read() as connection:
        organization = find_organization(connection, work.forge, work.login)
    return [with_code(untied_members(context, organization).sentence)] if organization else []


def disconnect(context: Context, caller: Caller, request: Disconnect) -> Reply:
    with context.database.read() as connection:
        organization = find_organization(connection, request.forge, request.login)
        connected = [each.label for each in all_organizations(connection).values()]
    if organization is None:
        raise UserError(
            f"{request.forge} {request.login} is not connected. Connected: {listed(connected) or 'nothing'}."
        )
    if not request.is_confirmed:
        consequence = (
            "Its repositories, pull requests and teams leave every answer, and so do those that "
            "were sources of their own before. Nothing changes on the forge."
        )
        confirmed = Disconnect(request.forge, organization.login, is_confirmed=True)
        return ask_to_confirm(f"Disconnect {organization.label}?", consequence, "Disconnect", confirmed)
    record(context, caller, f"disconnect {organization.label}")
    work = DisconnectOrganization(
        label=f"Disconnecting {organization.label}", organization_id=organization.id
    )
    return start(context, caller, work)


def organization_lines(repos: Repos, organization: Organization, caller: Caller) -> list[Line]:
    theirs = [repo for repo in repos.all if repo.organization and repo.organization.id == organization.id]
    commits = sum(repo.history.size for repo in theirs if repo.history)
    facts = joined(
        " · ",
        f"{counted(commits, 'commit')} in {counted(len(theirs), 'repository')}",
        # A pattern may name a private repository.
        "" if caller.in_slack else _selection(organization.selection),
        f"listed {minute_name(organization.succeeded_at)}" if organization.succeeded_at else "",
        quota_phrase(organization.quota),
    )
    heading: Line = [bold(organization.label), f" at {organization.url}"]
    missing: list[Line] = [[bold("Missing permission: "), each] for each in organization.missing]
    return [heading, [facts], *failure_lines(organization), *missing]


def failure_lines(source: Organization | Source) -> list[Line]:
    if not source.failures:
        return []
    return [[bold(f"Failed {counted(source.failures, 'time')}"), f": {source.error}"]]


def quota_phrase(quota: list[int]) -> str:
    return f"{quota[0]:,} of {quota[1]:,} points left until {minute_name(quota[2])}" if quota else ""


def _selection(selection: Selection) -> str:
    return joined(
        ", ",
        f"only {listed(selection.include, 5)}" if selection.include else "",
        f"without {listed(selection.exclude, 5)}" if selection.exclude else "",
        "with forks" if selection.forks else "",
        "with archived ones" if selection.archived else "",
    )
