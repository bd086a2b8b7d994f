"""Pull requests. The id of one is its source's id followed by its number, as a commit's is its history's."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, func, select, union_all, update

from storage.git.histories import History
from storage.ids import first_id, history_in, history_of, in_id_range
from storage.sql import among, insert_rows, upsert
from storage.tables import pull_commits, pull_reviews, pulls


class PullRow(NamedTuple):
    id: int
    author_id: int | None
    title: str
    labels: list[str]
    created_at: int
    updated_at: int
    merged_at: int | None  # None while it is open
    merge_sha: str | None
    base: str
    commits: list[tuple[str, int]]  # each with a checksum of its subject, which a rebase keeps
    files: list[str]
    asked: list[int]
    asked_teams: list[str]

    @property
    def source_id(self) -> int:
        return history_of(self.id)

    @property
    def number(self) -> int:
        return number_of(self.id)


class PullReview(NamedTuple):
    pull_id: int
    account_id: int
    at: int  # of their latest
    approves: bool


def pull_id(source_id: int, number: int) -> int:
    return first_id(source_id) + number


def number_of(id_: int) -> int:
    return id_ - first_id(history_of(id_))


def _rows(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[PullRow]:
    return list(map(PullRow._make, connection.execute(query.order_by(pulls.c.id))))


def remove_reviews(connection: Connection, pull_ids: Collection[int]) -> None:
    connection.execute(delete(pull_reviews).where(among(pull_reviews.c.pull_id, pull_ids)))


def save_pulls(
    connection: Connection, rows: Sequence[PullRow], reviews: Sequence[PullReview], closed: Collection[int]
) -> None:
    remove_reviews(connection, closed)
    connection.execute(delete(pulls).where(among(pulls.c.id, closed)))
    upsert(connection, pulls, [row._asdict() for row in rows])
    insert_rows(connection, pull_reviews, reviews)


def remove_pulls_of(connection: Connection, source_id: int) -> None:
    for column in (pulls.c.id, pull_reviews.c.pull_id, pull_commits.c.pull_id):
        connection.execute(delete(column.table).where(in_id_range(column, source_id)))


def pulls_by_id(connection: Connection, ids: Collection[int]) -> list[PullRow]:
    return _rows(connection, select(pulls).where(among(pulls.c.id, ids))) if ids else []


def open_pulls(connection: Connection) -> list[PullRow]:
    return _rows(connection, select(pulls).where(pulls.c.merged_at.is_(None)))


def unplaced_pulls(connection: Connection, source_id: int, history: History) -> list[PullRow]:
    """Returns the merged pull requests that no commit of the history is known to belong to."""
    placed = select(pull_commits.c.pull_id).where(in_id_range(pull_commits.c.commit_id, history.id))
    # `+ 0` keeps the planner from choosing the index on `merged_at` over the range of ids.
    merged = select(pulls.c.id).where(in_id_range(pulls.c.id, source_id), pulls.c.merged_at + 0 > 0)
    # `NOT IN` takes quadratic time on PostgreSQL once its list outgrows `work_mem`.
    return pulls_by_id(connection, connection.scalars(merged.except_(placed)).all())


def place_commits(connection: Connection, pull_ids: Mapping[int, int]) -> None:
    rows = [{"commit_id": commit, "pull_id": pull} for commit, pull in pull_ids.items()]
    upsert(connection, pull_commits, rows)


def pull_ids_of(connection: Connection, commit_ids: Collection[int]) -> dict[int, int]:
    query = select(pull_commits).where(among(pull_commits.c.commit_id, commit_ids))
    return dict(connection.execute(query).all()) if commit_ids else {}


def commit_ids_of(connection: Connection, id_: int) -> list[int]:
    """Returns a pull request's commits. Some may be of a history that is not live."""
    return list(connection.scalars(select(pull_commits.c.commit_id).where(pull_commits.c.pull_id == id_)))


def participants(connection: Connection) -> list[tuple[int, int, int, int]]:
    """The source, account, first moment and last moment of everybody who wrote or reviewed one."""
    parts = union_all(
        select(
            history_in(pulls.c.id).label("source"),
            pulls.c.author_id.label("account"),
            pulls.c.created_at.label("at"),
        ),
        select(history_in(pull_reviews.c.pull_id), pull_reviews.c.account_id, pull_reviews.c.at),
    ).subquery()
    query = select(parts.c.source, parts.c.account, func.min(parts.c.at), func.max(parts.c.at))
    query = query.where(parts.c.account.is_not(None)).group_by(parts.c.source, parts.c.account)
    return list(map(tuple, connection.execute(query)))


def all_pulls(connection: Connection) -> Iterator[list[PullRow]]:
    for rows in connection.execute(select(pulls), execution_options={"yield_per": 2000}).partitions(2000):
        yield list(map(PullRow._make, rows))


def reword_pull(connection: Connection, id_: int, title: str, labels: list[str]) -> None:
    connection.execute(update(pulls).where(pulls.c.id == id_).values(title=title, labels=labels))
