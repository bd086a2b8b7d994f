"""The registered sources, and how their last reading went."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, delete, insert, select, update

from storage.sql import DATA_REVISION, advance, among
from storage.tables import sources


class SourceKind(StrEnum):
    PATH = "path"
    URL = "url"
    FORGE = "forge"  # a repository of a connected organization. Its location never changes, and is no URL
    UPLOAD = "upload"  # pages sent to the bot; there is nothing to read again


@dataclass(frozen=True)
class Source:
    id: int
    kind: str
    location: str
    repo: str | None
    confined: bool
    checked_at: int | None
    succeeded_at: int | None
    failures: int
    error: str | None
    alerted: bool

    @property
    def label(self) -> str:
        return self.repo if self.kind == SourceKind.FORGE and self.repo else self.location


def all_sources(connection: Connection) -> list[Source]:
    """A source counts as registered only once the ingest that adds it has finished."""
    return [source for source in sources_by_id(connection).values() if source.checked_at is not None]


def sources_by_id(connection: Connection) -> dict[int, Source]:
    """Those that are still being added are among them."""
    return {row.id: Source(*row) for row in connection.execute(select(sources).order_by(sources.c.id))}


def find_source(connection: Connection, source_id: int) -> Source | None:
    row = connection.execute(select(sources).where(sources.c.id == source_id)).first()
    return Source(*row) if row else None


def register(
    connection: Connection, kind: SourceKind, location: str, repo: str | None, confined: bool
) -> int:
    """Returns the source's id. Registering again changes only the name, and only if one is given."""
    known: int | None = connection.scalar(select(sources.c.id).where(sources.c.location == location))
    if known is None:
        known = advance(connection, "sources")
        row = {"id": known, "kind": kind.value, "location": location, "repo": repo, "confined": confined}
        connection.execute(insert(sources), row)
    elif repo:
        connection.execute(update(sources).where(sources.c.id == known).values(repo=repo))
    return known


def record_outcome(connection: Connection, source_id: int, now: int, error: str | None) -> None:
    outcome = update(sources).where(sources.c.id == source_id).values(checked_at=now, error=error)
    if error is None:
        connection.execute(outcome.values(succeeded_at=now, failures=0, alerted=False))
    else:
        connection.execute(outcome.values(failures=sources.c.failures + 1))


def record_up_to_date(connection: Connection, source_ids: Collection[int], now: int) -> None:
    connection.execute(
        update(sources).where(among(sources.c.id, source_ids)).values(checked_at=now, succeeded_at=now)
    )


def clear_failures(connection: Connection, error: str) -> None:
    theirs = update(sources).where(sources.c.error == error, sources.c.kind == SourceKind.FORGE.value)
    connection.execute(theirs.values(failures=0, error=None, alerted=False))


def mark_alerted(connection: Connection, source_id: int) -> bool:
    """True for the one caller that gets to tell the admins."""
    unalerted = update(sources).where(sources.c.id == source_id, ~sources.c.alerted)
    return bool(connection.execute(unalerted.values(alerted=True)).rowcount)


def unregister(connection: Connection, source_id: int) -> None:
    connection.execute(delete(sources).where(sources.c.id == source_id))
    advance(connection, DATA_REVISION)
