"""Who to ask and who should review, each with the reason."""

from enum import StrEnum, auto
from typing import Literal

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


class Confidence(StrEnum):
    SURE = auto()
    LIKELY = auto()
    GUESS = auto()


class Doing(StrEnum):
    WROTE = auto()
    REVIEWED = auto()
    MERGED = auto()
    UPDATED = auto()  # something that nobody wrote here: generated, vendored or a submodule


class WorkDone(Result):
    """What somebody has done at one file or folder."""

    doing: Doing
    path: str  # "" for the whole repository
    is_nearby: bool  # it is the folder around what was asked about
    changes: int
    co_authored: int  # how many of `changes`
    of: int  # everybody's changes of that kind
    is_routine: bool
    latest_at: int


class AlikeWork(Result):
    """Commits whose messages are like the question."""

    commits: int
    may_be_more: bool  # only the most alike were weighed
    latest_at: int


class LinesWritten(Result):
    lines: int
    of: int
    latest_at: int


class ReviewedAuthor(Result):
    """Reviews of earlier changes by the author of this one."""

    changes: int


class OnPage(Result):
    """Their profile page has the words."""

    words: tuple[str, ...]


class Proposing(Result):
    """Open pull requests that match."""

    count: int


class Named(Result):
    """They are the contact for a place or a topic."""

    subject: Redacted
    is_own_word: bool  # they named themselves
    by: str | None  # the admin, if their name may be shown


Reason = Named | WorkDone | AlikeWork | LinesWritten | ReviewedAuthor | OnPage | Proposing


class ReviewEvidence(Result):
    doing: Doing
    commit: CommitEvidence  # somebody else's, that they reviewed or merged


class SkillsEvidence(Result):
    skills: tuple[str, ...]
    terms: frozenset[str]  # the search terms that match


class QuoteEvidence(Result):
    sentence: Redacted
    month: str | None  # None for the page's summary
    terms: frozenset[str]


Evidence = CommitEvidence | ReviewEvidence | PullEvidence | SkillsEvidence | QuoteEvidence


class LastActive(Result):
    at: int
    is_recent: bool


class Expert(Result):
    person: PersonRef
    repo: str
    commits: int  # their own, that match the question
    reviews: int = 0  # that they gave, of changes that match the question
    strength: Literal["strong", "weak"]
    last_active: LastActive | None  # None for a contact with no work on it
    reasons: tuple[Reason, ...]  # the weightiest first
    evidence: tuple[Evidence, ...]
    covers: tuple[str, ...] = ()  # the areas of a change that spans several
    open_requests: int | None = None  # requests for their review, if the forge is connected


class OwnerState(StrEnum):
    TEAM = auto()  # whose members are not known
    UNKNOWN = auto()
    DEACTIVATED = auto()
    ACTIVE = auto()
    INACTIVE = auto()  # in these paths


class CodeOwner(Result):
    owner: Redacted  # as CODEOWNERS writes it
    person: PersonRef | None
    paths: tuple[str, ...]
    state: OwnerState
    last_at: int | None
    teammates: tuple[PersonRef, ...]
    more_teammates: int
    is_missing: bool  # an open pull request has not asked them, nor another owner of the same files
    owns_only_parts: bool = False  # of the folders that were asked about


class Selection(Result):
    left_out: tuple[str, ...] = ()
    only: PersonRef | None = None  # the question is whether this person knows


class Remedy(StrEnum):
    FIX = auto()
    REVERT = auto()


class ClosestChange(Result):
    commit: CommitEvidence
    is_alike: bool  # otherwise it is the first person's weightiest change to the place
    remedy: Remedy | None = None  # if it looks like one for the problem in the message
    release: str | None = None  # the first that has the remedy


class Finding(Result):
    """What one repository has to say to a question."""

    repo: str
    first: Expert
    places: tuple[PlaceRef, ...]
    closest: ClosestChange | None


class Verdict(Result):
    """The answer to a question about one person."""

    is_yes: bool
    latest_at: int | None  # their latest work on it
    better: Expert | None = None  # who comes before them, where it was asked who is the right one


class Advice(Result):
    places: tuple[PlaceRef, ...]
    experts: tuple[Expert, ...]
    owners: tuple[CodeOwner, ...] = ()  # of the first place
    listed: Listed
    total_people: int
    total_commits: int
    assumptions: tuple[Assumption, ...]
    freshness: Freshness


class Referral(Advice):
    """Who to ask about a message, or without one about a place."""

    topic: str  # the first line that says something, without its chat
    repo: str | None  # what the question keeps to, which may be `owner/*`
    path: str | None
    period: Period
    selection: Selection
    verdict: Verdict | None = None  # on `selection.only`
    confidence: Confidence | None  # None if nobody is named
    findings: tuple[Finding, ...]  # the likeliest repository's, and any other's that is about as likely
    terms: frozenset[str] = frozenset()  # that were searched for
    searched_repos: int = 1
    open_pulls: tuple[PullEvidence, ...] = ()  # besides those in the experts' evidence
    is_night: bool = False  # where the first person is
    similar_repos: tuple[str, ...] = ()  # names that resemble a word that was meant to name a repository


class ReviewState(Result):
    people: tuple[PersonRef, ...]
    teams: tuple[str, ...]
    approved: tuple[PersonRef, ...]
    commented: tuple[PersonRef, ...]


class Reviewers(Advice):
    repo: str
    paths: tuple[str, ...]
    change: str | None
    pull: PullEvidence | None
    asked: ReviewState | None
    author: str | None  # as it was typed
    topic: str | None  # from which the paths were found
    left_out: tuple[str, ...]
    authors: tuple[PersonRef, ...]
    uncovered: tuple[str, ...]  # areas that none of the first few knows
    is_asker_left_out: bool
    inactive_authors: int
