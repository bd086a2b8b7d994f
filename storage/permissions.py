"""What admins have said of who may see a repository."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from domain.repositories import Address, repo_key
from storage.sql import DATA_REVISION, advance, among, upsert
from storage.tables import allowed_channels, channel_repos, restricted_commits, restrictions

# A restriction has this row too, so that one with no members still holds.
_NOBODY = ""


class Restriction(NamedTuple):
    """The members who may see a repository. It holds by name too, so adding a source again opens nothing."""

    repository_id: int
    full_name: str
    user_ids: frozenset[str]

    def covers(self, repository_id: int, address: Address) -> bool:
        """Matches by id or by name. The repository's host may have become known since, or been lost."""
        names = (repo_key(address.full_name), repo_key(address.path))
        is_hostless_namesake = (
            not address.host and repo_key(self.full_name).endswith(f"/{names[0]}") and "/" in address.path
        )
        return (
            repository_id == self.repository_id or repo_key(self.full_name) in names or is_hostless_namesake
        )


def all_restrictions(connection: Connection) -> list[Restriction]:
    named: dict[tuple[int, str], set[str]] = {}
    for repository_id, user_id, full_name in connection.execute(select(restrictions)):
        named.setdefault((repository_id, full_name), set()).add(user_id)
    return [Restriction(*key, frozenset(user_ids - {_NOBODY})) for key, user_ids in sorted(named.items())]


def set_restriction(
    connection: Connection, repository_id: int, address: Address, user_ids: Collection[str] | None
) -> None:
    """Limits a repository to some members, or with None lifts the limit."""
    earlier = [
        each.repository_id for each in all_restrictions(connection) if each.covers(repository_id, address)
    ]
    for table in (restrictions, restricted_commits):
        connection.execute(delete(table).where(among(table.c.repository_id, earlier)))
    if user_ids is not None:
        rows = [
            {"repository_id": repository_id, "user_id": each, "full_name": address.full_name}
            for each in {_NOBODY, *user_ids}
        ]
        upsert(connection, restrictions, rows)
    advance(connection, DATA_REVISION)


def commits_by_restriction(connection: Connection) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for repository_id, sha in connection.execute(select(restricted_commits)):
        found.setdefault(repository_id, set()).add(sha)
    return found


def save_restricted_commits(connection: Connection, repository_id: int, shas: Collection[str]) -> None:
    connection.execute(delete(restricted_commits).where(restricted_commits.c.repository_id == repository_id))
    upsert(connection, restricted_commits, [{"repository_id": repository_id, "sha": sha} for sha in shas])


def keep_closed(connection: Connection, addresses: Collection[Address]) -> None:
    """Shuts everybody out of a private repository that leaves its forge, since a clone or page may stay."""
    for address in addresses:
        # No repository has a negative id, so it holds by the name alone.
        set_restriction(connection, -advance(connection, "closed repositories"), address, ())


def allows_outsiders(connection: Connection, channel_id: str) -> bool:
    query = select(allowed_channels).where(allowed_channels.c.channel_id == channel_id)
    return connection.scalar(query) is not None


def set_allows_outsiders(connection: Connection, channel_id: str, is_allowed: bool) -> None:
    connection.execute(delete(allowed_channels).where(allowed_channels.c.channel_id == channel_id))
    if is_allowed:
        upsert(connection, allowed_channels, [{"channel_id": channel_id}])


def repos_by_channel(connection: Connection) -> dict[str, set[int]]:
    allowed: dict[str, set[int]] = {}
    for channel_id, repository_id in connection.execute(select(channel_repos)):
        allowed.setdefault(channel_id, set()).add(repository_id)
    return allowed


def set_channel_repos(
    connection: Connection, channel_id: str, repository_ids: Collection[int], is_allowed: bool
) -> None:
    if is_allowed:
        rows = [{"channel_id": channel_id, "repository_id": id_} for id_ in repository_ids]
        upsert(connection, channel_repos, rows)
    else:
        there = delete(channel_repos).where(channel_repos.c.channel_id == channel_id)
        connection.execute(there.where(among(channel_repos.c.repository_id, repository_ids)))
    advance(connection, DATA_REVISION)
