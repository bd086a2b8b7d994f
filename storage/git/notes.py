"""What maintainers have written: release notes, and the titles that commits were merged under."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from more_itertools import chunked
from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update

from domain.changelogs.entries import Entry
from domain.highlights.kinds import ChangeKind
from storage.git.histories import History, is_published
from storage.sql import MOST_PARAMETERS, among, insert_rows
from storage.tables import (
    changes,
    commits,
    explanations,
    headlines,
    merges,
    pull_commits,
    pulls,
    release_notes,
)

OF_A_TAG = "tag "  # opens the origin of a note from a tag's message. Any other origin is a file
_IS_OF_A_TAG = release_notes.c.origin.startswith(OF_A_TAG)


class Note(NamedTuple):
    key: int
    entry: Entry


class Headline(NamedTuple):
    text: str
    kind: ChangeKind | None


class Landed(NamedTuple):
    """The pull request or merge that brought a commit."""

    change: int | str
    title: str
    labels: list[str]


def tag_origins(connection: Connection, history_id: int) -> set[str]:
    return _origins(connection, history_id, _IS_OF_A_TAG)


def file_origins(connection: Connection, history_id: int) -> set[str]:
    return _origins(connection, history_id, ~_IS_OF_A_TAG)


def _origins(connection: Connection, history_id: int, condition: ColumnElement[bool]) -> set[str]:
    query = select(release_notes.c.origin).where(release_notes.c.history_id == history_id, condition)
    return set(connection.scalars(query.distinct()))


def replace_notes(
    connection: Connection, history_id: int, gone: Collection[str], new: Mapping[str, Iterable[Entry]]
) -> None:
    """Takes notes by origin: a place, a space and a version. An entry keeps its key across versions."""
    own = release_notes.c.history_id == history_id
    for batch in chunked({*gone, *new}, MOST_PARAMETERS):
        connection.execute(delete(release_notes).where(own, release_notes.c.origin.in_(batch)))
    rows = {
        (key := _key_of(origin.rpartition(" ")[0], entry)): (
            history_id,
            key,
            origin,
            entry.release,
            None if entry.kind is None else int(entry.kind),
            entry.text,
            " ".join(entry.citations),
        )
        for origin, entries in new.items()
        for entry in entries
    }
    insert_rows(connection, release_notes, sorted(rows.values()))


def histories_with_notes_from_files(connection: Connection) -> set[int]:
    return set(connection.scalars(select(release_notes.c.history_id).where(~_IS_OF_A_TAG).distinct()))


def all_notes(connection: Connection, history_id: int) -> list[Note]:
    return _notes(connection, release_notes.c.history_id == history_id)


def notes_with_keys(
    connection: Connection, history_ids: Collection[int], keys: Collection[int]
) -> list[Note]:
    if not keys:
        return []
    return _notes(
        connection, among(release_notes.c.history_id, history_ids), among(release_notes.c.key, keys)
    )


def notes_of_releases(connection: Connection, history_id: int, releases: Collection[str]) -> list[Note]:
    return _notes(connection, release_notes.c.history_id == history_id, release_notes.c.release.in_(releases))


def reword_notes(connection: Connection, history_id: int, texts: Mapping[int, str]) -> None:
    statement = update(release_notes).where(
        release_notes.c.history_id == history_id, release_notes.c.key == bindparam("own")
    )
    if rows := [{"own": key, "new": text} for key, text in texts.items()]:
        connection.execute(statement.values(text=bindparam("new")), rows)


def creations_of(connection: Connection, path_ids: Collection[int]) -> list[tuple[int, str]]:
    """Pairs of one of the paths, and the hash of a commit that created it."""
    query = select(changes.c.path_id, commits.c.sha).join_from(
        changes, commits, commits.c.id == changes.c.commit_id + 0
    )
    return list(
        map(tuple, connection.execute(query.where(among(changes.c.path_id, path_ids), changes.c.created)))
    )


def latest_small_edits(
    connection: Connection, path_ids: Collection[int], most_lines: int, most: int
) -> list[str]:
    """Returns the hashes of the latest commits that changed few lines of the paths, oldest first."""
    query = select(commits.c.sha).join_from(changes, commits, commits.c.id == changes.c.commit_id + 0)
    query = query.where(among(changes.c.path_id, path_ids), changes.c.lines.between(1, most_lines))
    newest_first = connection.scalars(query.order_by((changes.c.commit_id + 0).desc()).limit(most))
    return list(dict.fromkeys(newest_first))[::-1]


def headlines_of(connection: Connection, commits: History | Collection[int]) -> dict[int, Headline]:
    rows = connection.execute(select(headlines).where(_of(headlines.c.commit_id, commits)))
    return {id_: Headline(text, _kind(kind)) for id_, text, kind in rows}


def merged_under(connection: Connection, commits: History | Collection[int]) -> dict[int, Landed]:
    query = select(*merges.c["commit_id", "sha", "title"]).where(
        _of(merges.c.commit_id, commits), merges.c.title != ""
    )
    return {id_: Landed(sha, title, []) for id_, sha, title in connection.execute(query)}


def pulled_under(connection: Connection, history: History) -> dict[int, Landed]:
    query = select(pull_commits.c.commit_id, *pulls.c["id", "title", "labels"]).join_from(
        pull_commits, pulls, pulls.c.id == pull_commits.c.pull_id + 0
    )
    return {
        id_: Landed(*rest)
        for id_, *rest in connection.execute(query.where(_of(pull_commits.c.commit_id, history)))
    }


def explained_among(connection: Connection, history: History) -> set[int]:
    return set(
        connection.scalars(select(explanations.c.commit_id).where(_of(explanations.c.commit_id, history)))
    )


def _of(column: ColumnElement[int], commits: History | Collection[int]) -> ColumnElement[bool]:
    return is_published(column, commits) if isinstance(commits, History) else among(column, commits)


def _notes(connection: Connection, *conditions: ColumnElement[bool]) -> list[Note]:
    query = select(*release_notes.c["key", "release", "kind", "text", "citations"]).where(*conditions)
    return [
        Note(key, Entry(release, _kind(kind), text, tuple(citations.split())))
        for key, release, kind, text, citations in connection.execute(query.order_by(release_notes.c.key))
    ]


def _kind(number: int | None) -> ChangeKind | None:
    return None if number is None else ChangeKind(number)


def _key_of(place: str, entry: Entry) -> int:
    digest = hashlib.sha256(f"{place} {entry.release} {entry.text}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:7]) + 1
