"""What can be asked. Names are given as somebody typed them, and are matched forgivingly."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from domain.months import ALL_TIME, Period


class Window(NamedTuple):
    """The part of a long list that is wanted."""

    limit: int = 10
    offset: int = 0


FIRST_TEN = Window()


@dataclass(frozen=True)
class WorkedOnRequest:
    repo: str | None = None  # None for the one that has the path
    path: str | None = None
    period: Period = ALL_TIME
    window: Window = FIRST_TEN


@dataclass(frozen=True)
class AreasRequest:
    repo: str | None = None  # or `owner/*`. None for the one that has the path, or else for all
    path: str | None = None  # or an area's name
    window: Window = FIRST_TEN


class PersonQuestion(StrEnum):
    KNOWS = auto()
    STILL = auto()  # whether they still work on it
    RIGHT = auto()  # whether they are the one to ask


@dataclass(frozen=True)
class KnowsRequest:
    """About any message, or without one about the repository or path."""

    topic: str = ""
    repo: str | None = None  # or `owner/*`
    path: str | None = None
    period: Period = ALL_TIME
    window: Window = FIRST_TEN
    tried_as_repo: str | None = None  # what was typed, if it was meant to name a repository and does not
    without: tuple[str, ...] = ()  # people to leave out
    person: str | None = None  # asks for a yes or a no about this one
    about_person: PersonQuestion = PersonQuestion.KNOWS
    began: Period = ALL_TIME  # when a problem did. It is no limit on the work that counts
    wants_authors: bool = False  # of a name or some lines, whether or not they are still around
    first: tuple[int, ...] = ()  # people whom an earlier reply named, and who keep their order
    explains: bool = False  # the reply gives each person's reasons


class ChangeQuestion(StrEnum):
    LAST = auto()
    FIRST = auto()
    CHANGES = auto()
    REVERTS = auto()
    WHY = auto()
    SUSPECTS = auto()


@dataclass(frozen=True)
class ChangesRequest:
    question: ChangeQuestion
    about: str = ""  # words, a name from code, lines, a hash or a pull request
    repo: str | None = None
    path: str | None = None
    period: Period = ALL_TIME
    window: Window = FIRST_TEN
    otherwise: KnowsRequest | None = None  # for a sentence: what it asks if no commit answers it


@dataclass(frozen=True)
class ReviewersRequest:
    paths: tuple[str, ...]
    repo: str | None = None  # None for the one that has most of the paths
    window: Window = FIRST_TEN
    change: str | None = None  # a hash or a pull request, in place of paths
    author: str | None = None
    topic: str | None = None  # words, in place of paths
    without: tuple[str, ...] = ()  # people to leave out


class Statistics(StrEnum):
    """Whether they come with a profile."""

    NONE = auto()
    TOO = auto()
    ONLY = auto()


@dataclass(frozen=True)
class ProfileRequest:
    person: str
    repo: str | None = None
    period: Period = ALL_TIME
    window: Window = FIRST_TEN  # of months
    with_themes: bool = True  # across months, which only programs are given
    statistics: Statistics = Statistics.NONE


@dataclass(frozen=True)
class WorkHistoryRequest:
    person: str
    repo: str | None = None
    period: Period = ALL_TIME
    window: Window = FIRST_TEN  # of months
    with_themes: bool = True  # across months, which only programs are given


@dataclass(frozen=True)
class CurrentWorkRequest:
    person: str
    repo: str | None = None


@dataclass(frozen=True)
class CommitsRequest:
    person: str
    repo: str | None = None
    period: Period = ALL_TIME
    window: Window = FIRST_TEN


@dataclass(frozen=True)
class TeamRequest:
    team: str
    window: Window = FIRST_TEN


class FolderList(StrEnum):
    ORPHANED = auto()  # with no active main author
    SOLO = auto()  # with one


@dataclass(frozen=True)
class BusFactorRequest:
    repo: str  # or `owner/*`
    path: str | None = None
    window: Window = FIRST_TEN
    most_folders: int = 10
    folders: FolderList | None = None  # the window is then of this list


@dataclass(frozen=True)
class HandOverRequest:
    person: str
    repo: str | None = None  # or `owner/*`
    window: Window = FIRST_TEN


@dataclass(frozen=True)
class OwnersRequest:
    repo: str
    window: Window = FIRST_TEN
    as_file: bool = False  # the proposal, as one whole file


@dataclass(frozen=True)
class DigestRequest:
    scopes: tuple[str, ...] = ()  # repositories and `owner/*`; none for everything
    period: Period = ALL_TIME  # which here means the last full month
    path: str | None = None
    team: str | None = None
    release: str | None = None  # a version or a tag, in place of a period
    most_people: int = FIRST_TEN.limit
    with_themes: bool = True  # which only programs are given


QuestionRequest = (
    WorkedOnRequest
    | AreasRequest
    | KnowsRequest
    | ChangesRequest
    | ReviewersRequest
    | ProfileRequest
    | WorkHistoryRequest
    | CurrentWorkRequest
    | CommitsRequest
    | TeamRequest
    | BusFactorRequest
    | HandOverRequest
    | OwnersRequest
    | DigestRequest
)
