"""Git histories: what is known of each, and writing and removing their rows."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from domain.repositories import Address
from storage.ids import first_id, in_id_range
from storage.search import documents, segments
from storage.sql import among, insert_rows, upsert
from storage.tables import (
    activity,
    areas,
    changes,
    co_authors,
    commit_words,
    commits,
    derivations,
    explanations,
    headlines,
    histories,
    merges,
    paths,
    pull_commits,
    release_notes,
    releases,
    reverts,
    reviews,
    sightings,
    tags,
    timeline,
    work,
)

_REMOVAL_BATCH = 2000


@dataclass
class History:
    id: int
    source_id: int
    location: str
    repo: str
    host: str
    full_path: str
    repository_id: int | None = None
    web_url: str | None = None
    live: bool = False
    head: str = ""
    end_id: int = 0
    first_at: int = 0
    last_at: int = 0
    merges: int = 0
    shallow: bool = False
    rules_digest: str = ""
    tags_digest: str = ""
    mailmap_digest: str = ""
    codeowners: str = ""
    branch: str = ""
    files_digest: str = ""

    @property
    def address(self) -> Address:
        return Address(self.host, self.full_path)

    @property
    def size(self) -> int:
        return self.end_id - first_id(self.id)


class PathRow(NamedTuple):
    id: int
    path: str
    basename: str
    present: bool
    authored: bool
    moved_to: int | None
    ended_at: int | None
    submodule: str | None
    edits_to_adopt: int | None = None


class TagReach(NamedTuple):
    """A `Tag` as it is stored, with positions in its history instead of commit ids."""

    reach: list[int]
    on_branch: bool
    at: int | None = None


class SightingRow(NamedTuple):
    history_id: int
    identity_id: int
    first_at: int
    last_at: int
    commits: int
    mapped_name: str | None
    mapped_email: str | None


def all_histories(connection: Connection) -> list[History]:
    return [History(*row) for row in connection.execute(select(histories).order_by(histories.c.id))]


def live_histories(connection: Connection) -> list[History]:
    return [history for history in all_histories(connection) if history.live]


def find_history(connection: Connection, history_id: int) -> History | None:
    row = connection.execute(select(histories).where(histories.c.id == history_id)).first()
    return History(*row) if row else None


def save_history(connection: Connection, history: History) -> None:
    upsert(connection, histories, [asdict(history)])


def retire(connection: Connection, history_ids: Collection[int]) -> None:
    connection.execute(update(histories).where(among(histories.c.id, history_ids)).values(live=False))
    connection.execute(delete(sightings).where(among(sightings.c.history_id, history_ids)))


def paths_of(connection: Connection, history_id: int) -> list[PathRow]:
    within = in_id_range(paths.c.id, history_id)
    return list(
        map(PathRow._make, connection.execute(select(paths).where(within).order_by(paths.c.id)).all())
    )


def save_paths(connection: Connection, rows: Collection[PathRow]) -> None:
    connection.execute(delete(paths).where(among(paths.c.id, [row.id for row in rows])))
    insert_rows(connection, paths, rows)


def all_sightings(connection: Connection) -> list[SightingRow]:
    return list(map(SightingRow._make, connection.execute(select(sightings)).all()))


def sightings_of(connection: Connection, history_id: int) -> list[SightingRow]:
    rows = connection.execute(select(sightings).where(sightings.c.history_id == history_id))
    return list(map(SightingRow._make, rows))


def save_sightings(connection: Connection, history_id: int, rows: Collection[SightingRow]) -> None:
    connection.execute(delete(sightings).where(sightings.c.history_id == history_id))
    insert_rows(connection, sightings, rows)


def commit_positions(connection: Connection, history: History) -> dict[str, int]:
    query = select(commits.c.sha, commits.c.id - first_id(history.id)).where(
        is_published(commits.c.id, history)
    )
    return dict(connection.execute(query).all())


def first_and_latest(connection: Connection, history: History) -> list[str]:
    """Returns the hashes of the history's first and latest commits, or nothing if it is empty."""
    if not history.size:
        return []
    ids = (first_id(history.id), history.end_id - 1)
    shas = dict(connection.execute(select(commits.c.id, commits.c.sha).where(among(commits.c.id, ids))).all())
    return [shas[id_] for id_ in ids]


def holds_any(connection: Connection, history: History, shas: Collection[str]) -> bool:
    within = is_published(commits.c.id, history)
    return bool(connection.scalar(select(exists().where(within, commits.c.sha.in_(shas)))))


def continues(connection: Connection, history: History, earlier: History) -> bool:
    """Whether `history` has the latest commit of `earlier`."""
    return holds_any(connection, history, first_and_latest(connection, earlier)[1:])


def save_tags(connection: Connection, history_id: int, reach: dict[str, TagReach]) -> None:
    connection.execute(delete(tags).where(tags.c.history_id == history_id))
    if reach:
        rows = [{"history_id": history_id, "name": name, **tag._asdict()} for name, tag in reach.items()]
        connection.execute(insert(tags), rows)


class Tag(NamedTuple):
    """The commits of the default branch that a tag has."""

    edges: list[int]  # ids at which runs of them begin and end, in turn
    on_branch: bool  # whether the tag itself is on it
    at: int | None = None

    def has(self, commit_id: int) -> bool:
        return bisect_right(self.edges, commit_id) % 2 == 1

    @property
    def size(self) -> int:
        return sum(self.edges[1::2]) - sum(self.edges[::2])

    @property
    def commit_ids(self) -> set[int]:
        return set[int]().union(*map(range, self.edges[::2], self.edges[1::2]))

    @property
    def tip(self) -> int:
        return self.edges[-1] - 1


def tags_of(connection: Connection, history_id: int) -> dict[str, Tag]:
    query = select(*tags.c["name", "reach", "on_branch", "at"]).where(tags.c.history_id == history_id)
    return {
        name: Tag([first_id(history_id) + position for position in reach], on_branch, at)
        for name, reach, on_branch, at in sorted(map(tuple, connection.execute(query)))
    }


def histories_of_sources(connection: Connection, source_ids: Collection[int]) -> list[History]:
    query = select(histories).where(among(histories.c.source_id, source_ids))
    return [History(*row) for row in connection.execute(query.order_by(histories.c.id))]


def sources_with_leftovers(connection: Connection) -> set[int]:
    unseen = (commits.c.id >= histories.c.end_id) & (commits.c.id < (histories.c.id + 1) * first_id(1))
    return set(
        connection.scalars(select(histories.c.source_id).where(~histories.c.live | exists().where(unseen)))
    )


def leftover_batches(connection: Connection, history: History) -> Iterator[list[tuple[int, int]]]:
    """The ids and times of commits that no reader sees: replaced ones, and those of an unfinished ingest."""
    start = history.end_id if history.live else first_id(history.id)
    unseen = commits.c.id.between(start, first_id(history.id + 1) - 1)
    query = select(commits.c.id, commits.c.at).where(unseen).order_by(commits.c.id)
    for rows in connection.execute(query).partitions(_REMOVAL_BATCH):
        yield [(row.id, row.at) for row in rows]


def remove_commits(connection: Connection, batch: list[tuple[int, int]]) -> None:
    low, high = batch[0][0], batch[-1][0]
    documents.remove_documents(
        connection, documents.COMMIT_INDEX, [documents.commit_document_id(*row) for row in batch]
    )
    for table in (
        changes,
        co_authors,
        commit_words,
        explanations,
        headlines,
        merges,
        reverts,
        reviews,
        pull_commits,
    ):
        connection.execute(delete(table).where(table.c.commit_id.between(low, high)))
    connection.execute(delete(commits).where(commits.c.id.between(low, high)))


def remove_history(connection: Connection, history_id: int) -> None:
    """Deletes what is left of a retired history, once its commits are gone."""
    connection.execute(delete(paths).where(in_id_range(paths.c.id, history_id)))
    segments.remove_segments(connection, segments.all_segments(connection, history_id))
    for table in (tags, work, areas, activity, timeline, releases, release_notes, derivations):
        connection.execute(delete(table).where(table.c.history_id == history_id))
    connection.execute(delete(histories).where(histories.c.id == history_id))


def is_published(commit_id: ColumnElement[int], history: History) -> ColumnElement[bool]:
    """Matches the history's commits, without those that an ingest has only staged."""
    return commit_id.between(first_id(history.id), history.end_id - 1)
