"""`/contributor-admin restrict` and `allow`."""

from collections.abc import Sequence

from sqlalchemy import Connection

from answers.resolving.repos import match_repo, unresolved
from answers.results.unresolved import Sought
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from commands.actions.audit import record
from commands.context import Caller, Context
from commands.language.grammar import quote_user_text
from commands.language.table import ADMIN
from commands.replies.reply import Line, Reply, bold, notice, titled_sections
from commands.requests.actions import AllowChannel, DisallowChannel, ListRestrictions, Restrict
from commands.requests.reading_access import member_in
from domain.errors import UserError
from domain.likeness import Match
from domain.phrases import counted, joined, listed
from storage import permissions
from storage.people import members

_NOBODY = "nobody, since it was private on a forge that it has left"


def restrict(context: Context, caller: Caller, request: Restrict) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        repo = _exact_repo(snapshot, request.repo)
    if repo.forge and request.members is not None:
        raise UserError(f"{repo.name} is on a connected forge, which decides who sees it.")
    with context.database.write() as connection:
        user_ids = member_ids(connection, request.members or ())
        permissions.set_restriction(
            connection, repo.id, repo.address, None if request.members is None else user_ids
        )
    record(context, caller, f"restrict {repo.name} {' '.join(user_ids) or 'off'}")
    if request.members is None:
        return notice("No longer restricted", f"{repo.name} is open to everybody who may ask.")
    sentence = f"Only {counted(len(user_ids), 'member')} can see {repo.name}: {listed(user_ids)}."
    return notice(
        "Restricted", sentence, f"A channel is shown it only after `{ADMIN.name} allow #channel {repo.name}`."
    )


def member_ids(connection: Connection, named: Sequence[str]) -> list[str]:
    """Returns the Slack ids for a list of ids, mentions and addresses."""
    by_address = {
        each.email: each.user_id
        for each in members.all_members(connection)
        if each.email and not each.deactivated
    }
    found = {text: member_in(text) or by_address.get(text.casefold(), "") for text in named}
    if unknown := [text for text, user_id in found.items() if not user_id]:
        raise UserError(
            f"No member is known by {quote_user_text(unknown[0])}. Give their Slack id, such as U012AB3CD."
        )
    return sorted(set(found.values()))


def list_restrictions(context: Context, caller: Caller, request: ListRestrictions) -> Reply:
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        names = {repo.id: repo.name for repo in snapshot.repos.all}
        restricted: list[Line] = [
            [bold(repo.name), f": {listed(sorted(each.user_ids)) or _NOBODY}"]
            for each in permissions.all_restrictions(connection)
            for repo in snapshot.repos.all
            if each.covers(repo.id, repo.address) and (each.user_ids or not repo.forge)
        ]
        allowed: list[Line] = [
            [bold(f"Channel {channel_id}"), f": {listed(shown, 20)}"]
            for channel_id, ids in sorted(permissions.repos_by_channel(connection).items())
            if (shown := sorted(names[id_] for id_ in ids & names.keys()))
        ]
    sections = titled_sections({"Restricted to named members": restricted, "Allowed in channels": allowed})
    return Reply("Restrictions", lead=[] if sections else [["There are none."]], sections=sections)


def allow(context: Context, caller: Caller, request: AllowChannel) -> Reply:
    channel_id, repos = _channel_and_repos(context, caller, request)
    with context.database.write() as connection:
        if repos:
            permissions.set_channel_repos(connection, channel_id, [repo.id for repo in repos], True)
        else:
            permissions.set_allows_outsiders(connection, channel_id, True)
    names = listed([repo.name for repo in repos], 10)
    record(context, caller, joined(" ", "allow", channel_id, names))
    if repos:
        return notice(
            "Allowed", f"Digests and answers there may hold {names}. Everybody in the channel can read them."
        )
    return notice("Allowed", "I may post there, and people from other organizations can read what I post.")


def disallow(context: Context, caller: Caller, request: DisallowChannel) -> Reply:
    channel_id, repos = _channel_and_repos(context, caller, request)
    with context.database.write() as connection:
        if repos:
            permissions.set_channel_repos(connection, channel_id, [repo.id for repo in repos], False)
        else:
            permissions.set_allows_outsiders(connection, channel_id, False)
    names = listed([repo.name for repo in repos], 10)
    record(context, caller, joined(" ", "allow", channel_id, names, "off"))
    if repos:
        return notice("No longer allowed", f"What I post there holds {names} only if that is open to all.")
    return notice("No longer allowed", "I will not post there while it is shared with another organization.")


def _channel_and_repos(
    context: Context, caller: Caller, request: AllowChannel | DisallowChannel
) -> tuple[str, list[Repo]]:
    """Resolves the request's names. An admin can name only the repositories that they may see."""
    channel_id, names = request.channel_id, request.repos
    with context.snapshot_for(caller) as snapshot:
        # A name such as CUDA looks like a channel's id.
        if channel_id and snapshot.repos.names.named(channel_id):
            names = (channel_id, *names)
            channel_id = None
        channel_id = channel_id or caller.channel
        repos: list[Repo] = []
        for name in names:
            of_an_owner = match_repo(snapshot, name).found if name.endswith("/*") else []
            repos += of_an_owner or [_exact_repo(snapshot, name)]
    return channel_id, list(dict.fromkeys(repos))


def _exact_repo(snapshot: Snapshot, text: str) -> Repo:
    """Takes no near miss, because who sees what is never changed on a guess."""
    match = match_repo(snapshot, text)
    if match.exact and len(match.found) == 1:
        return match.found[0]
    names = [repo.name for repo in match.found or match.nearest]
    raise unresolved(Sought.REPO, text, Match(names) if match.exact and match.found else Match(nearest=names))
