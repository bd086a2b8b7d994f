"""The commits that answer a question, under their authors."""

from answers.requests import ChangeQuestion
from answers.results.advice import Expert
from answers.results.assumptions import Assumption
from answers.results.common import (
    CommitEvidence,
    Freshness,
    Listed,
    PersonRef,
    PlaceRef,
    PullEvidence,
    Result,
)
from domain.months import Period
from domain.people.redaction import Redacted


class Change(Result):
    commit: CommitEvidence
    explanation: Redacted | None  # the start of its message's body
    undoes: CommitEvidence | None


class Author(Result):
    person: PersonRef
    commits: int
    co_authored: int
    changes: tuple[Change, ...]  # a few of them


class Uncited(Result):
    """A commit that answers better than those listed, by a bot or by somebody who is not named."""

    at: int
    robot: str | None
    commit: CommitEvidence | None  # only a bot's


class Changes(Result):
    question: ChangeQuestion | None  # None for a hash, a pull request or a ticket
    about: str
    repo: str | None
    path: str | None
    period: Period
    places: tuple[PlaceRef, ...]
    pull: PullEvidence | None = None
    reviewers: tuple[PersonRef, ...] = ()  # of that one change
    authors: tuple[Author, ...]
    uncited: Uncited | None
    others: tuple[Expert, ...]  # who else knows the place
    elsewhere: tuple[str, ...]  # other repositories in which the reference means something
    listed: Listed
    total_people: int
    total_commits: int
    cap: int | None = None  # the number of commits that the authors were drawn from, if there are more
    terms: frozenset[str]
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
