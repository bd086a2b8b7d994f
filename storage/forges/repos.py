"""The repositories of connected organizations. Each is a source too."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Connection, delete, select, update

from domain.forges import ListedRepo, Visibility
from domain.repositories import Address
from storage.sql import among, upsert
from storage.tables import channel_repos, forge_repos


@dataclass
class ForgeRepo:
    source_id: int
    organization_id: int | None  # None once it is to be removed
    forge_id: int
    handle: str = ""
    host: str = ""
    full_path: str = ""
    web_url: str = ""
    visibility: str = Visibility.PRIVATE
    repository_id: int | None = None
    former_paths: list[str] = field(default_factory=list)
    was_plain: bool = False  # an admin had added it by itself, so it is wanted unless it is excluded
    pushed_at: int = 0
    version: str = ""
    read_version: str = ""
    pull_count: int | None = None
    pulls_updated_at: int = 0
    pulls_read_until: int = 0
    # A reading of its pull requests that was cut short goes on here, and then counts as read until the goal.
    pulls_cursor: str | None = None
    pulls_goal: int = 0
    listed_at: int = 0  # by the forge's clock; 0 while the token cannot see it
    authors_until: int = 0  # the commit id below which the forge has been asked who the authors are
    readers: list[int] = field(default_factory=list)  # accounts
    has_all_members: bool = False
    readers_at: int = 0  # when the forge last said who may read it, which for a public one is everybody
    reader_teams: list[str] = field(default_factory=list)  # the access marks of their slugs

    def forget_readers(self) -> None:
        self.readers, self.reader_teams, self.has_all_members, self.readers_at = [], [], False, 0

    @property
    def address(self) -> Address:
        return Address(self.host, self.full_path)

    @property
    def listed(self) -> ListedRepo:
        facts = (self.pushed_at, self.version, self.pulls_updated_at, self.pull_count)
        return ListedRepo(
            self.forge_id, self.handle, self.full_path, Visibility(self.visibility), False, False, *facts
        )


def all_forge_repos(connection: Connection, source_ids: Collection[int] | None = None) -> list[ForgeRepo]:
    query = select(forge_repos).order_by(forge_repos.c.source_id)
    if source_ids is not None:
        query = query.where(among(forge_repos.c.source_id, source_ids))
    return [ForgeRepo(*row) for row in connection.execute(query)]


def save_forge_repos(connection: Connection, repos: Collection[ForgeRepo]) -> None:
    upsert(connection, forge_repos, [asdict(repo) for repo in repos])


def update_forge_repo(connection: Connection, source_id: int, **values: Any) -> None:
    connection.execute(update(forge_repos).where(forge_repos.c.source_id == source_id).values(**values))


def remove_forge_repo(connection: Connection, repo: ForgeRepo) -> None:
    # Another repository may take its name, and with that its row.
    connection.execute(delete(channel_repos).where(channel_repos.c.repository_id == repo.repository_id))
    connection.execute(delete(forge_repos).where(forge_repos.c.source_id == repo.source_id))
