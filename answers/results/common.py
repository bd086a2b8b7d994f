"""The parts that most results share. Moments are seconds since 1970, and months are `YYYY-MM`."""

from typing import Self

from pydantic import BaseModel, ConfigDict

from answers.requests import Window
from domain.forges import PullState
from domain.people.redaction import Redacted

MOST_PLACES = 5


class Result(BaseModel):
    # A command that asks one question should not pay for the models of all the others.
    model_config = ConfigDict(frozen=True, defer_build=True)


def reference_to(person_id: int) -> str:
    """Returns what means this person in a command, whoever else has the name."""
    return f"id:{person_id}"


class PersonRef(Result):
    id: int
    name: str
    emails: tuple[str, ...]  # only for the operator
    login: str | None
    member: str | None  # their Slack account, only in a private answer
    is_in_slack: bool = False
    away_until: str | None = None  # a date, or `unknown`

    @property
    def reference(self) -> str:
        return reference_to(self.id)


class CommitEvidence(Result):
    repo: str
    hash: str
    subject: Redacted
    at: int
    author: str | None  # None for somebody who is not named
    url: str | None
    is_by_agent: bool = False  # an AI agent wrote it for `author`
    is_reverted: bool = False
    pull_number: int | None = None
    pull_url: str | None = None
    pull_title: Redacted | None = None  # only where it shows what the subject does not


class PullEvidence(Result):
    repo: str
    number: int
    url: str | None
    state: PullState
    title: Redacted
    labels: tuple[Redacted, ...]
    author: PersonRef | None


class PlaceRef(Result):
    """A file or folder that a question points to."""

    repo: str
    path: str
    lines: tuple[int, int] | None = None
    name: str | None = None  # that is defined there


class Listed(Result):
    """Which part of a list a result holds."""

    start: int
    end: int
    total: int
    limit: int

    @classmethod
    def of(cls, total: int, window: Window) -> Self:
        # The list may have shrunk since the offset was chosen.
        start = min(window.offset, max(0, total - 1) // window.limit * window.limit)
        return cls(start=start, end=min(start + window.limit, total), total=total, limit=window.limit)


class CommitKinds(Result):
    features: int
    fixes: int


class Staleness(Result):
    """A source could not be refreshed."""

    read_at: int | None  # None if it has never been read
    days: int


class Freshness(Result):
    """Where a result comes from, how far that reaches, and what is wrong with it."""

    histories: int
    git_until: int | None
    pages: int
    pages_until: str | None
    read_at: int | None
    stale: Staleness | None
    shallow: tuple[str, ...]  # repositories whose history is partial


class Uncredited(Result):
    """Commits that no listed person has."""

    by_robots: int
    merges: int = 0
    # The totals include these two, but not the robots' commits or the merges.
    unnamed_people: int
    unnamed_commits: int
