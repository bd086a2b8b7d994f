"""The table of work by place and identity, and the commits, edits and credits that it is made from."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Select, delete, func, select

from domain.git.work import WORK, Commits, Credits, Part
from domain.index.postings import Integers, Records
from storage import tables
from storage.git.activity import pull_of
from storage.git.histories import History, is_published
from storage.ids import in_id_range
from storage.sql import MOST_PARAMETERS, among, insert_rows
from storage.tables import changes, commits, merges, pull_commits, pull_reviews, reviews, work


def work_at(connection: Connection, history_id: int, paths: Collection[str]) -> dict[str, Records]:
    """Returns the work at each of the places that has any."""
    query = select(work.c.path, work.c.records).where(work.c.history_id == history_id)
    return {
        path: np.frombuffer(records, WORK)
        for batch in chunked(paths, MOST_PARAMETERS)
        for path, records in connection.execute(query.where(work.c.path.in_(batch)))
    }


def all_work(connection: Connection, history_id: int) -> dict[str, Records]:
    query = select(work.c.path, work.c.records).where(work.c.history_id == history_id)
    return {path: np.frombuffer(records, WORK) for path, records in connection.execute(query)}


def replace_work(connection: Connection, history_id: int, changed: Mapping[str, Records | None]) -> None:
    """Replaces the work at some places. None removes a place."""
    for batch in chunked(changed, MOST_PARAMETERS):
        connection.execute(delete(work).where(work.c.history_id == history_id, work.c.path.in_(batch)))
    rows = [(history_id, path, own.tobytes()) for path, own in sorted(changed.items()) if own is not None]
    insert_rows(connection, work, rows)


def changes_to(
    connection: Connection,
    history: History,
    path_ids: Collection[int] | None,
    commit_ids: range | None = None,
) -> Integers:
    """Columns of the path, commit and lines of each change. None stands for all."""
    query = select(*changes.c["path_id", "commit_id", "lines"]).where(
        changes.c.commit_id + 0 < history.end_id
    )
    if path_ids is None:
        query = query.where(in_id_range(changes.c.path_id, history.id))
    else:
        query = query.where(among(changes.c.path_id, path_ids))
    if commit_ids is not None:
        query = query.where(changes.c.commit_id.between(commit_ids.start, commit_ids.stop - 1))
    return _columns(connection, query, np.int64)


def commits_of(connection: Connection, history: History, ids: Sequence[int] | None) -> Commits:
    """Returns the commits with those ids as columns, or with None all of the history's."""
    query = select(*commits.c["id", "author_id", "at", "substance", "files"])
    columns = _columns(
        connection, query.where(_among(commits.c.id, history, ids)).order_by(commits.c.id), np.float64
    )
    whole = columns.astype(np.int64)
    return Commits(ids=whole[0], authors=whole[1], moments=whole[2], weights=columns[3], files=whole[4])


def credits_of(connection: Connection, history: History, own: Commits) -> Credits:
    """Who had which part in the commits, their authors included."""
    ids = None if len(own.ids) == history.size else own.ids.tolist()
    shared, merged, reviewed = tables.co_authors, merges, _reviews(connection, history, ids)
    co_authors = _columns(
        connection, select(shared).where(_among(shared.c.commit_id, history, ids)), np.int64
    )
    mergers = connection.execute(
        select(*merged.c["commit_id", "identity_id", "sha"]).where(_among(merged.c.commit_id, history, ids))
    ).all()
    by_part = {
        Part.WROTE: np.array([own.ids, own.authors, own.ids]),
        Part.CO_WROTE: co_authors[[0, 1, 0]],
        Part.REVIEWED: _by_change(reviewed),
        Part.MERGED: _by_change(mergers),
    }
    table: Any = np.concatenate(list(by_part.values()), axis=1)
    commit_ids, identities, first_ids = table
    parts = np.repeat(list(by_part), [columns.shape[1] for columns in by_part.values()])
    return Credits(own.ids.searchsorted(commit_ids), identities, parts, own.ids.searchsorted(first_ids))


def _reviews(
    connection: Connection, history: History, ids: Sequence[int] | None
) -> list[tuple[int, int, int]]:
    """The commit, reviewer and change of each. One that is in a trailer and on the forge is there once."""
    in_trailers = select(reviews.c.commit_id, reviews.c.identity_id).where(
        _among(reviews.c.commit_id, history, ids)
    )
    on_forge = (
        select(pull_commits.c.commit_id, pull_reviews.c.account_id)
        .join_from(pull_commits, pull_reviews, pull_reviews.c.pull_id == pull_commits.c.pull_id + 0)
        .where(_among(pull_commits.c.commit_id, history, ids))
    )
    both = in_trailers.union_all(on_forge).subquery()
    query = select(
        both.c.commit_id,
        both.c.identity_id,
        func.coalesce(-pull_of(commits.c.id), commits.c.id),
        _person_of(both.c.identity_id),
        _person_of(commits.c.author_id),
    ).join_from(both, commits, commits.c.id == both.c.commit_id + 0)
    once = {
        (commit_id, reviewer): (commit_id, identity_id, change)
        for commit_id, identity_id, change, reviewer, author in sorted(map(tuple, connection.execute(query)))
        if reviewer != author
    }
    # One identity stands for each person, or a pull request would count once for each of theirs.
    standing_for = {reviewer: row[1] for (_, reviewer), row in once.items()}
    return [(id_, standing_for[reviewer], change) for (id_, reviewer), (_, _, change) in once.items()]


def _person_of(identity_id: ColumnElement[int]) -> ColumnElement[int]:
    own = tables.identities.alias()
    return select(func.coalesce(own.c.person_id, own.c.id)).where(own.c.id == identity_id).scalar_subquery()


def _by_change(rows: Sequence[Any]) -> Integers:
    """Columns of the commit, the identity, and one commit that stands for the whole change."""
    first: dict[object, int] = {}
    table = [(id_, identity_id, first.setdefault(change, id_)) for id_, identity_id, change in rows]
    return np.array(table, np.int64).reshape(-1, 3).T


def _among(column: ColumnElement[int], history: History, ids: Sequence[int] | None) -> ColumnElement[bool]:
    return is_published(column, history) if ids is None else among(column, ids)


def _columns(connection: Connection, query: Select[*tuple[Any, ...]], kind: Any) -> NDArray[Any]:
    values = np.fromiter(chain.from_iterable(connection.execute(query)), kind)
    return values.reshape(-1, len(query.selected_columns)).T
