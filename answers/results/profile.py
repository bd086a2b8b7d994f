"""One person's work."""

from answers.results.advice import LastActive
from answers.results.areas import AreaSummary
from answers.results.assumptions import Assumption
from answers.results.common import (
    CommitEvidence,
    CommitKinds,
    Freshness,
    Listed,
    PersonRef,
    PullEvidence,
    Result,
)
from answers.results.themes import Theme
from domain.months import Period
from domain.pages.model import Quality
from domain.people.model import Kind
from domain.people.redaction import Redacted


class RepoWork(Result):
    repo: str
    first: str
    last: str
    commits: int
    is_as_reviewer: bool = False  # they only reviewed there


class MonthWork(Result):
    month: str
    repo: str | None  # None when a page gives the month to none of its repositories
    commits: int
    kinds: CommitKinds
    prose: Redacted  # from a page
    areas: tuple[Redacted, ...] = ()  # that have most of the month's work
    changes: tuple[CommitEvidence, ...] = ()  # the weightiest first
    generated: Redacted | None = None  # by a language model


class Focus(Result):
    """What somebody works on in one repository."""

    repo: str
    areas: tuple[Redacted, ...]  # in the year up to their latest commit
    earlier_areas: tuple[Redacted, ...]
    lately: tuple[CommitEvidence, ...]  # the weightiest of their latest changes
    lately_since: int
    last_at: int
    is_current: bool  # they are still at work there
    generated: Redacted | None  # by a language model


class AreaShare(Result):
    area: AreaSummary
    commits: int  # theirs
    is_of_all_time: bool  # `commits` covers all time, and so is a share of `area.commits`


class SkillUse(Result):
    name: str
    commits: int
    recent_commits: int  # in the year up to their latest commit


class ReviewSummary(Result):
    count: int  # of changes
    repos: tuple[str, ...]
    first: str
    last: str
    latest: tuple[CommitEvidence | PullEvidence, ...]


class PageNetwork(Result):
    people: int | None
    organization: str | None
    organization_people: int | None
    shared_repositories: int | None
    members: tuple[str, ...]


class Figures(Result):
    """What stands behind a profile's Statistics button."""

    identities: tuple[tuple[str, str], ...]  # names and addresses, only for the operator
    kinds: CommitKinds
    lines: int
    feature_share: int | None
    assisted_share: int | None
    active_months: int
    trend: tuple[tuple[str, int], ...]  # commits by month, oldest first
    languages: tuple[str, ...]
    reviews: ReviewSummary | None
    collaborators: tuple[PersonRef, ...]
    network: PageNetwork | None
    quality: Quality | None  # only in a private answer


class WorkHistory(Result):
    person: PersonRef
    kind: Kind
    repo: str | None
    period: Period
    commits: int
    months: tuple[MonthWork, ...]  # newest first
    themes: tuple[Theme, ...]  # of their newest commits, across months
    listed: Listed
    assumptions: tuple[Assumption, ...]
    freshness: Freshness


class Profile(WorkHistory):
    co_authored: int
    reviews: int
    last_active: LastActive | None  # None for a period, and for somebody who is known from pages alone
    repos: tuple[RepoWork, ...]  # most commits first
    page_summaries: tuple[Redacted, ...]
    focus: tuple[Focus, ...]
    areas: tuple[AreaShare, ...]  # what to ask them about first
    specialities: tuple[SkillUse, ...]  # the skills that their subjects often name
    skills: tuple[str, ...]
    figures: Figures | None  # only if they were asked for


class CurrentWork(Result):
    person: PersonRef
    commits: int  # in their last two months
    focus: tuple[Focus, ...]
    themes: tuple[Theme, ...]
    from_pages: tuple[MonthWork, ...]  # their latest month, if only a page tells of it
    assumptions: tuple[Assumption, ...]
    freshness: Freshness


class CommitList(Result):
    person: PersonRef
    repo: str | None
    period: Period
    commits: tuple[CommitEvidence, ...]  # newest first
    listed: Listed
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
