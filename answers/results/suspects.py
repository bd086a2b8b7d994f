"""The changes that are worth a look when something has broken."""

from enum import StrEnum, auto

from answers.results.assumptions import Assumption
from answers.results.common import CommitEvidence, Freshness, Listed, PersonRef, PlaceRef, Result
from domain.months import Period


class SuspectTie(StrEnum):
    """What ties a change to the problem, the closest tie first."""

    LINE = auto()  # it changed a line of the trace
    FUNCTION = auto()  # or the function around one
    DEPENDENCY = auto()  # it bumped one that the message names
    FILE = auto()
    WORDS = auto()


class Suspect(Result):
    commit: CommitEvidence
    author: PersonRef | None  # None for a bot
    reviewers: tuple[PersonRef, ...]
    release: str | None  # the first that has it
    lead: SuspectTie
    path: str | None  # the likeliest of its files


class Suspects(Result):
    topic: str
    repo: str
    path: str | None
    period: Period  # as it was asked
    window: str  # the period as it was understood, worded to continue a sentence
    changes: int  # in the window
    suspects: tuple[Suspect, ...]
    unnamed: int  # those that would be listed, but whose authors are not named
    places: tuple[PlaceRef, ...]
    listed: Listed
    total_people: int
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
