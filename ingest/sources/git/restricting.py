"""Lets a restriction follow a history that turns up under another name."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection

from storage import permissions
from storage.forges.repos import all_forge_repos
from storage.git import histories
from storage.git.histories import History
from storage.permissions import Restriction


def follow_restrictions(connection: Connection, before: Sequence[History], after: Sequence[History]) -> None:
    """Takes the live histories before and after a change. A forge decides for its own repositories."""
    restrictions = permissions.all_restrictions(connection)
    if not restrictions:
        return
    on_forges = {repo.source_id for repo in all_forge_repos(connection)}
    _note_commits(connection, restrictions, before)
    commits = permissions.commits_by_restriction(connection)
    for history in after:
        if history.source_id in on_forges or _was_there(connection, history, before):
            continue
        inherited = [
            each.user_ids
            for each in restrictions
            if not _covers(each, history)
            and histories.holds_any(connection, history, commits.get(each.repository_id, ()))
        ]
        if inherited and history.repository_id:
            own = [each.user_ids for each in restrictions if _covers(each, history)]
            user_ids = frozenset.intersection(*inherited, *own)
            permissions.set_restriction(connection, history.repository_id, history.address, user_ids)


def _covers(restriction: Restriction, history: History) -> bool:
    return restriction.covers(history.repository_id or 0, history.address)


def _note_commits(connection: Connection, restrictions: list[Restriction], live: Sequence[History]) -> None:
    """A commit that an open repository begins or ends with proves nothing: the other may be its fork."""
    restricted: dict[int, set[str]] = defaultdict(set)
    open_to_all = set()
    for history in live:
        ends = histories.first_and_latest(connection, history)
        covering = [each for each in restrictions if _covers(each, history)]
        for each in covering:
            restricted[each.repository_id].update(ends)
        open_to_all.update([] if covering else ends)
    for repository_id, shas in restricted.items():
        permissions.save_restricted_commits(connection, repository_id, shas - open_to_all)


def _was_there(connection: Connection, history: History, before: Sequence[History]) -> bool:
    """Whether its repository had this history already, though it may have been read afresh."""
    earlier = [each for each in before if each.repository_id == history.repository_id and each.size]
    if any(each.id == history.id for each in earlier):
        return True
    first = histories.first_and_latest(connection, history)[:1]
    return any(histories.first_and_latest(connection, each)[:1] == first for each in earlier)
