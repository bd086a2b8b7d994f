"""Commits that repeat or undo earlier ones."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, literal_column, select, update

from domain.classifying.kinds.classifier import CommitKind
from domain.git.copies import LOW_BITS
from storage.git.histories import History, is_published
from storage.ids import first_id
from storage.sql import among, insert_rows
from storage.tables import commit_words, commits, reverts

_BATCH = 2000


class KeyedCommit(NamedTuple):
    id: int
    sha: str
    change_key: int


def lookalikes(connection: Connection, history: History, start: int) -> list[KeyedCommit]:
    """The commits whose keys share their high bits, where one has an id from `start` on. Oldest first."""
    likeness = commits.c.change_key.bitwise_rshift(literal_column(str(LOW_BITS)))
    shared = select(likeness).where(is_published(commits.c.id, history)).group_by(likeness)
    shared = shared.having(func.count() > 1, func.max(commits.c.id) >= start)
    # Not a subquery: PostgreSQL takes a history that was just written to be empty, and would run it per row.
    keys = connection.scalars(shared).all()
    query = select(*commits.c["id", "sha", "change_key"]).where(
        is_published(commits.c.id, history), among(likeness, keys)
    )
    return list(map(KeyedCommit._make, connection.execute(query.order_by(commits.c.id)))) if keys else []


def set_key(connection: Connection, commit_id: int, key: int) -> None:
    connection.execute(update(commits).where(commits.c.id == commit_id).values(change_key=key))


def mark_copy(connection: Connection, copy: KeyedCommit, key: int) -> None:
    """A copy still counts as a commit, but its lines, kind and words count only with the original."""
    values = {"change_key": key, "substance": 0, "lines": 0, "kind": int(CommitKind.OTHER)}
    connection.execute(update(commits).where(commits.c.id == copy.id).values(values))
    connection.execute(delete(commit_words).where(commit_words.c.commit_id == copy.id))


def newest_first(connection: Connection, history: History) -> Iterator[tuple[int, str, str, int]]:
    """The id, hash, subject and change key of each commit."""
    end = history.end_id
    while end > first_id(history.id):
        start = max(first_id(history.id), end - _BATCH)
        query = select(*commits.c["id", "sha", "subject", "change_key"]).where(
            commits.c.id.between(start, end - 1)
        )
        yield from map(tuple, connection.execute(query.order_by(commits.c.id.desc())).all())
        end = start


def originals(connection: Connection, history: History, keys: Collection[int]) -> dict[int, int]:
    """The first commit under each change key."""
    query = select(commits.c.change_key, func.min(commits.c.id))
    query = query.where(is_published(commits.c.id, history), among(commits.c.change_key, keys)).group_by(
        commits.c.change_key
    )
    return dict(connection.execute(query).all())


def reverts_of(connection: Connection, history: History) -> list[tuple[int, int]]:
    """Pairs of a commit and one that it reverts."""
    within = is_published(reverts.c.commit_id, history)
    return sorted(map(tuple, connection.execute(select(reverts).where(within)).all()))


def add_reverts(connection: Connection, pairs: Collection[tuple[int, int]]) -> None:
    insert_rows(connection, reverts, sorted(pairs))
