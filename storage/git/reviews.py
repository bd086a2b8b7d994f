"""Reads reviews, from commits' trailers and from pull requests alike. A review may be recorded in both."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, exists, func, null, select

from domain.months import TimeRange
from storage.forges.pulls import PullReview
from storage.git.activity import pull_of
from storage.git.histories import History, is_published
from storage.ids import history_in
from storage.sql import among
from storage.tables import changes, commits, identities, pull_commits, pull_reviews, pulls, reviews

# Making an alias takes longer than running the query.
_REVIEWER, _AUTHOR, _ACCOUNT = identities.alias(), identities.alias(), identities.alias()


class ReviewRow(NamedTuple):
    commit_id: int | None
    pull_id: int | None
    change: int | str
    reviewer_id: int
    author_id: int | None
    at: int


def in_trailers_of(connection: Connection, commit_ids: Collection[int]) -> list[ReviewRow]:
    return _in_trailers(connection, among(reviews.c.commit_id, sorted(commit_ids)))


def on_forges_of(connection: Connection, commit_ids: Collection[int]) -> list[ReviewRow]:
    """Returns the reviews of the commits' pull requests, once for each commit and with that commit's time."""
    columns = (pull_commits.c.commit_id, pull_commits.c.pull_id, commits.c.sha, pull_reviews.c.account_id)
    query = (
        select(*columns, commits.c.author_id, commits.c.at)
        .select_from(pull_commits)
        .join(pull_reviews, pull_reviews.c.pull_id == pull_commits.c.pull_id + 0)
        .join(commits, commits.c.id == pull_commits.c.commit_id + 0)
        .where(among(pull_commits.c.commit_id, sorted(commit_ids)))
    )
    return list(map(ReviewRow._make, connection.execute(query).all()))


def by_reviewers(
    connection: Connection,
    identity_ids: Collection[int],
    history_ids: Collection[int],
    source_ids: Collection[int],
) -> list[ReviewRow]:
    theirs = among(reviews.c.identity_id, identity_ids) & among(commits.c.history_id + 0, history_ids)
    return _in_trailers(connection, theirs) + _on_forges(
        connection, among(pull_reviews.c.account_id, identity_ids), source_ids
    )


def counts_by(
    connection: Connection,
    identity_ids: Collection[int] | None,
    history_ids: Collection[int],
    source_ids: Collection[int],
    span: TimeRange,
) -> dict[int, int]:
    """Returns how many of others' changes each person reviewed, under one of that person's identities.

    With None for `identity_ids`, it counts for everybody.
    """
    change = func.coalesce(-pull_of(commits.c.id), commits.c.change_key, commits.c.id)
    in_trailers = (
        select(reviews.c.identity_id.label("reviewer"), commits.c.author_id, change.label("change"))
        .join_from(reviews, commits, commits.c.id == reviews.c.commit_id)
        .where(commits.c.at.between(span[0], span[1] - 1))
    )
    if source_ids:
        # A trailer's review may have been given on the forge at another time, and counts there.
        in_trailers = in_trailers.where(~_is_also_on_the_forge())
    on_forges = (
        select(pull_reviews.c.account_id, pulls.c.author_id, -pulls.c.id)
        .join_from(pull_reviews, pulls, pulls.c.id == pull_reviews.c.pull_id + 0)
        .where(
            among(history_in(pull_reviews.c.pull_id), source_ids),
            pull_reviews.c.at.between(span[0], span[1] - 1),
        )
    )
    if identity_ids is None:
        in_trailers = in_trailers.where(among(commits.c.history_id, history_ids))
    else:
        # Adding 0 keeps the planner on the few identities.
        in_trailers = in_trailers.where(
            among(reviews.c.identity_id, identity_ids), among(commits.c.history_id + 0, history_ids)
        )
        on_forges = on_forges.where(among(pull_reviews.c.account_id, identity_ids))
    both = (in_trailers.union_all(on_forges) if source_ids else in_trailers).subquery()
    query = (
        select(func.min(_REVIEWER.c.id), func.count(both.c.change.distinct()))
        .join_from(both, _REVIEWER, _REVIEWER.c.id == both.c.reviewer)
        .outerjoin(_AUTHOR, _AUTHOR.c.id == both.c.author_id)
        .where(_REVIEWER.c.person_id.is_distinct_from(_AUTHOR.c.person_id))
    )
    return dict(connection.execute(query.group_by(_REVIEWER.c.person_id)).all())


def _is_also_on_the_forge() -> ColumnElement[bool]:
    """Matches a trailer's review if the same person reviewed the commit's pull request."""
    person = select(identities.c.person_id).where(identities.c.id == reviews.c.identity_id).correlate(reviews)
    return exists().where(
        pull_commits.c.commit_id == reviews.c.commit_id,
        pull_reviews.c.pull_id == pull_commits.c.pull_id + 0,
        _ACCOUNT.c.id == pull_reviews.c.account_id + 0,
        _ACCOUNT.c.person_id == person.scalar_subquery(),
    )


def of_pulls(connection: Connection, pull_ids: Collection[int]) -> list[PullReview]:
    query = select(pull_reviews).where(among(pull_reviews.c.pull_id, pull_ids))
    return list(map(PullReview._make, connection.execute(query))) if pull_ids else []


def of_files(connection: Connection, history: History) -> list[tuple[int, ...]]:
    """The path, reviewer, author, change and moment of each review of an edit that is not routine."""
    in_trailers = select(reviews.c.commit_id, reviews.c.identity_id.label("reviewer")).where(
        is_published(reviews.c.commit_id, history)
    )
    on_forge = (
        select(pull_commits.c.commit_id, pull_reviews.c.account_id)
        .join_from(pull_commits, pull_reviews, pull_reviews.c.pull_id == pull_commits.c.pull_id + 0)
        .where(is_published(pull_commits.c.commit_id, history))
    )
    both = in_trailers.union_all(on_forge).subquery()
    change = func.coalesce(-pull_of(commits.c.id), commits.c.id)
    query = (
        select(changes.c.path_id, both.c.reviewer, commits.c.author_id, change, commits.c.at)
        .select_from(both)
        .join(commits, commits.c.id == both.c.commit_id + 0)
        .join(changes, changes.c.commit_id == both.c.commit_id + 0)
        .where(commits.c.substance >= 1, changes.c.lines > 0)
    )
    return list(map(tuple, connection.execute(query).all()))


def _in_trailers(connection: Connection, condition: ColumnElement[bool]) -> list[ReviewRow]:
    query: Select[*tuple[Any, ...]] = select(
        reviews.c.commit_id,
        pull_of(reviews.c.commit_id),
        commits.c.change_key,
        reviews.c.identity_id,
        commits.c.author_id,
        commits.c.at,
    )
    query = query.join_from(reviews, commits, commits.c.id == reviews.c.commit_id + 0).where(condition)
    return list(map(ReviewRow._make, connection.execute(query).all()))


def _on_forges(
    connection: Connection, condition: ColumnElement[bool], source_ids: Collection[int]
) -> list[ReviewRow]:
    query: Select[*tuple[Any, ...]] = select(
        null(), pulls.c.id, null(), pull_reviews.c.account_id, pulls.c.author_id, pull_reviews.c.at
    )
    query = query.join_from(pull_reviews, pulls, pulls.c.id == pull_reviews.c.pull_id + 0)
    query = query.where(condition, among(history_in(pull_reviews.c.pull_id), source_ids))
    return list(map(ReviewRow._make, connection.execute(query).all())) if source_ids else []
