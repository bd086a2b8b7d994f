"""Who worked on a repository or path."""

from answers.results.areas import AreaSummary
from answers.results.assumptions import Assumption
from answers.results.common import (
    CommitEvidence,
    Freshness,
    Listed,
    PersonRef,
    PlaceRef,
    Result,
    Uncredited,
)
from domain.months import Period
from domain.people.redaction import Redacted

RECENT_DAYS = 90


class PageText(Result):
    month: str | None  # None for the page's summary
    text: Redacted


class Worker(Result):
    person: PersonRef
    commits: int
    co_authored: int
    reviews: int
    first: str
    last: str
    recent_commits: int  # in the repository's last `RECENT_DAYS`
    has_gone: bool  # they did nothing in its last year
    areas: tuple[Redacted, ...]  # that they work on most
    evidence: tuple[CommitEvidence, ...]  # their weightiest changes
    from_page: tuple[PageText, ...]  # the latest first


class WorkedOn(Result):
    repo: str
    path: str | None
    period: Period
    places: tuple[PlaceRef, ...]
    total_people: int
    total_commits: int
    only_co_authored: int  # people, who are not in the total
    months: tuple[str, str] | None  # the first and last in which somebody committed
    workers: tuple[Worker, ...]
    listed: Listed
    areas: tuple[AreaSummary, ...]  # only for the whole repository, over all time
    newest: int
    has_part_months_from_pages: bool
    uncredited: Uncredited
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
