"""Reads commits: who made them, when, and to which files."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import starmap
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Integer, Select, cast, func, select

from domain.git.commits import is_routine
from domain.months import FOREVER, TimeRange
from storage.git.histories import History, is_published
from storage.ids import history_of, in_id_range
from storage.sql import among
from storage.tables import changes, co_authors, commits, explanations, paths, pull_commits, sightings


class CommitRow(NamedTuple):
    id: int
    history_id: int
    author_id: int
    at: int
    expertise_weight: float
    files: int
    lines: int
    kind: int
    assisted: bool
    sha: str
    subject: str
    area: str
    languages: str
    skills: str
    change_key: int | None
    pull_id: int | None = None
    is_reverted: bool = False
    is_by_agent: bool = False  # an AI agent is its author in git, and `author_id` the person it worked for

    @property
    def change(self) -> int | str:
        """The same for every copy of the commit."""
        return self.change_key or self.sha

    @property
    def is_routine(self) -> bool:
        return is_routine(self.expertise_weight)


class AuthorTotal(NamedTuple):
    identity_id: int
    commits: int
    first_at: int
    last_at: int


class CommitPath(NamedTuple):
    history_id: int
    commit_id: int
    path_id: int


def _in_history(history: History, span: TimeRange) -> list[ColumnElement[bool]]:
    # Adding 0 keeps the planner from walking the primary key where an index holds all that is needed.
    within = [commits.c.history_id == history.id, commits.c.id + 0 < history.end_id]
    return [*within, commits.c.at >= span[0], commits.c.at < span[1]]


@cache
def pull_of(commit_id: ColumnElement[int]) -> ColumnElement[int]:
    own = pull_commits.alias()
    return select(own.c.pull_id).where(own.c.commit_id == commit_id).scalar_subquery()


def _rows(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[CommitRow]:
    return list(starmap(CommitRow, connection.execute(query.add_columns(pull_of(commits.c.id))).all()))


def all_time_totals(connection: Connection, history: History) -> list[AuthorTotal]:
    """Returns each identity's totals. One that only ever co-authored has no commits."""
    columns = (sightings.c.identity_id, sightings.c.commits, sightings.c.first_at, sightings.c.last_at)
    rows = connection.execute(select(*columns).where(sightings.c.history_id == history.id))
    return list(map(AuthorTotal._make, rows.all()))


def author_totals(
    connection: Connection, history: History, span: TimeRange, authors: Collection[int] | None = None
) -> list[AuthorTotal]:
    query = select(commits.c.author_id, func.count(), func.min(commits.c.at), func.max(commits.c.at))
    query = query.where(*_in_history(history, span)).group_by(commits.c.author_id)
    if authors is not None:
        query = query.where(among(commits.c.author_id, authors))
    return list(map(AuthorTotal._make, connection.execute(query).all()))


def authorship(connection: Connection, ids: Collection[int]) -> list[tuple[int, int, int]]:
    """The id, author and moment of each commit."""
    query = select(commits.c.id, commits.c.author_id, commits.c.at).where(among(commits.c.id, sorted(ids)))
    return list(map(tuple, connection.execute(query).all())) if ids else []


def latest_hashes(connection: Connection, start: int, end: int) -> dict[int, str]:
    """Each author's latest commit in a range of ids, oldest first."""
    latest = (
        select(func.max(commits.c.id))
        .where(commits.c.id.between(start, end - 1))
        .group_by(commits.c.author_id + 0)
    )
    query = select(commits.c.author_id, commits.c.sha).where(commits.c.id.in_(latest)).order_by(commits.c.id)
    return dict(connection.execute(query).all())


def commits_by_id(connection: Connection, ids: Collection[int]) -> list[CommitRow]:
    return _rows(connection, select(commits).where(among(commits.c.id, ids))) if ids else []


def explanations_of(connection: Connection, commit_ids: Collection[int]) -> dict[int, str]:
    return dict(
        connection.execute(select(explanations).where(among(explanations.c.commit_id, commit_ids))).all()
    )


def commit_times(connection: Connection, history: History, span: TimeRange) -> list[tuple[int, int]]:
    """The moment and id of each commit."""
    query = select(commits.c.at, commits.c.id).where(*_in_history(history, span))
    return list(map(tuple, connection.execute(query).all()))


def commits_during(connection: Connection, history: History, span: TimeRange) -> list[CommitRow]:
    return _rows(connection, select(commits).where(*_in_history(history, span)))


def changes_during(
    connection: Connection, history: History, span: TimeRange
) -> list[tuple[int, int | str, int, int]]:
    """The id, change, author and moment of each commit."""
    query = select(*commits.c["id", "change_key", "sha", "author_id", "at"]).where(
        *_in_history(history, span)
    )
    return [
        (id_, key or sha, author_id, at) for id_, key, sha, author_id, at in connection.execute(query).all()
    ]


def _sighted(identity_ids: Collection[int], history_ids: Collection[int]) -> list[ColumnElement[bool]]:
    # Adding 0 keeps the planner on the few identities, and off the many histories.
    history_id = sightings.c.history_id if len(history_ids) == 1 else sightings.c.history_id + 0
    return [among(sightings.c.identity_id, identity_ids), among(history_id, history_ids)]


def co_authors_of(connection: Connection, commit_ids: Collection[int]) -> list[tuple[int, int]]:
    """Pairs of a commit and an identity."""
    query = select(co_authors).where(among(co_authors.c.commit_id, sorted(commit_ids)))
    return list(map(tuple, connection.execute(query).all())) if commit_ids else []


def co_authorship(connection: Connection, history: History) -> list[tuple[int, int, int, int]]:
    """The commit, co-author, author and moment of every co-authorship."""
    query = (
        select(co_authors, commits.c.author_id, commits.c.at)
        .join(commits, commits.c.id == co_authors.c.commit_id)
        .where(is_published(co_authors.c.commit_id, history))
    )
    return list(map(tuple, connection.execute(query).all()))


def co_authors_beside(
    connection: Connection, history: History, author_ids: Collection[int]
) -> list[tuple[int, int]]:
    """Pairs of a commit by one of the authors, and a co-author."""
    theirs = select(commits.c.id).where(
        *_in_history(history, (0, FOREVER)), among(commits.c.author_id, author_ids)
    )
    return list(
        map(tuple, connection.execute(select(co_authors).where(co_authors.c.commit_id.in_(theirs))).all())
    )


def commits_touching(connection: Connection, history: History, path_ids: Collection[int]) -> set[int]:
    query = select(changes.c.commit_id).where(
        among(changes.c.path_id, path_ids), changes.c.commit_id + 0 < history.end_id
    )
    return set(connection.execute(query.distinct()).scalars().all())


def hashes_touching(
    connection: Connection, history: History, path_ids: Collection[int]
) -> list[tuple[str, int, int, float]]:
    """The hash, commit id, path and weight for expertise of each change to the paths, oldest first."""
    query = select(commits.c.sha, commits.c.id, changes.c.path_id, commits.c.substance).join_from(
        changes, commits, commits.c.id == changes.c.commit_id + 0
    )
    query = query.where(among(changes.c.path_id, path_ids), changes.c.commit_id + 0 < history.end_id)
    return list(map(tuple, connection.execute(query.order_by(changes.c.commit_id + 0)).all()))


def editors_of(
    connection: Connection, path_ids: Collection[int], start: int, end: int
) -> list[tuple[int, int, int]]:
    """The author, path and commit of each edit in a range of ids that is not routine."""
    query = (
        select(commits.c.author_id, changes.c.path_id, changes.c.commit_id, commits.c.substance)
        .select_from(changes)
        # As an outer join it is never turned round into a walk over every commit.
        .outerjoin(commits, commits.c.id == changes.c.commit_id + 0)
        .where(among(changes.c.path_id, sorted(path_ids)), changes.c.lines > 0)
        .where(changes.c.commit_id >= start, changes.c.commit_id < end)
    )
    rows = connection.execute(query).all()
    return [(author_id, path_id, id_) for author_id, path_id, id_, weight in rows if not is_routine(weight)]


class FileWork(NamedTuple):
    path_id: int
    author_id: int
    edits: int
    last_at: int
    created_in: int | None  # the commit, if this author created the file


def file_work(connection: Connection, history: History) -> list[FileWork]:
    """Each author's edits to each authored file. Creating it is no edit, and nor is a mass edit."""
    query = _file_work(commits.c.author_id).where(
        in_id_range(changes.c.path_id, history.id),
        changes.c.commit_id + 0 < history.end_id,
    )
    return list(map(FileWork._make, connection.execute(query).all()))


def file_work_for(connection: Connection, authors: Mapping[int, int]) -> list[FileWork]:
    """Returns what `file_work` does, but only for the commits in `authors`, which gives each its author."""
    query = _file_work(changes.c.commit_id).where(among(changes.c.commit_id, sorted(authors)))
    return [FileWork(path_id, authors[id_], *rest) for path_id, id_, *rest in connection.execute(query)]


def _file_work(group: ColumnElement[int]) -> Select[*tuple[Any, ...]]:
    edit = ~changes.c.created & (commits.c.substance >= 1)
    return (
        select(changes.c.path_id, group, func.sum(cast(edit, Integer)), func.max(commits.c.at))
        .add_columns(func.min(changes.c.commit_id).filter(changes.c.created))
        .select_from(changes)
        .outerjoin(commits, commits.c.id == changes.c.commit_id + 0)
        .where(changes.c.lines > 0, changes.c.created | edit)
        .group_by(changes.c.path_id, group)
    )


def paths_edited(connection: Connection, commit_ids: Collection[int]) -> list[CommitPath]:
    """The authored paths that each commit edits."""
    query = select(changes.c.commit_id, changes.c.path_id).join(paths, paths.c.id == changes.c.path_id)
    query = query.where(among(changes.c.commit_id, commit_ids), changes.c.lines > 0, paths.c.authored)
    rows = connection.execute(query).all() if commit_ids else []
    return sorted(CommitPath(history_of(commit_id), commit_id, path_id) for commit_id, path_id in rows)


def edits_of(connection: Connection, commit_ids: Collection[int]) -> list[tuple[int, int]]:
    """Pairs of a commit and a path that it changed. An index holds both, so no row is read."""
    query = select(changes.c.commit_id, changes.c.path_id).where(among(changes.c.commit_id, commit_ids))
    return sorted(map(tuple, connection.execute(query).all())) if commit_ids else []


def changes_of(connection: Connection, commit_ids: Collection[int]) -> list[tuple[int, int, int, bool]]:
    """The commit, path and number of lines of each change, and whether it creates the file."""
    query = select(*changes.c["commit_id", "path_id", "lines", "created"]).where(
        among(changes.c.commit_id, commit_ids)
    )
    return list(map(tuple, connection.execute(query).all())) if commit_ids else []


def histories_of(
    connection: Connection, identity_ids: Collection[int], history_ids: Collection[int]
) -> list[int]:
    query = select(sightings.c.history_id).where(*_sighted(identity_ids, history_ids))
    return sorted(set(connection.scalars(query)))


def appearances(connection: Connection) -> list[tuple[int, int]]:
    """Pairs of a history and an identity in it."""
    return list(map(tuple, connection.execute(select(sightings.c.history_id, sightings.c.identity_id)).all()))


def first_commit_times(
    connection: Connection, identity_ids: Collection[int], history_ids: Collection[int]
) -> list[tuple[int, int, int]]:
    """The history, identity and moment of each identity's first commit there."""
    query = select(*sightings.c["history_id", "identity_id", "first_at"]).where(
        *_sighted(identity_ids, history_ids), sightings.c.commits > 0
    )
    return list(map(tuple, connection.execute(query)))
