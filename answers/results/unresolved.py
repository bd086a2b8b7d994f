"""The ordinary ways in which a question has no answer."""

from enum import StrEnum, auto

from answers.results.common import Result


class Sought(StrEnum):
    REPO = auto()
    REPO_OR_TOPIC = auto()
    OWNER = auto()
    PATH = auto()
    TAG = auto()
    PERSON = auto()
    CHANGE = auto()
    TEAM = auto()


class Candidate(Result):
    name: str
    value: str  # what to ask for, to get this one
    details: tuple[str, ...] = ()  # what tells it from a namesake


class NotFound(Result):
    sought: Sought
    typed: str
    repo: str | None = None  # where a path or tag was looked for
    candidates: tuple[Candidate, ...] = ()  # the nearest


class Ambiguous(Result):
    sought: Sought
    typed: str
    repo: str | None = None
    candidates: tuple[Candidate, ...]
    total: int


class RepoNotPerson(Result):
    typed: str
    candidates: tuple[Candidate, ...]


class Obstacle(StrEnum):
    NOTHING_INGESTED = auto()
    FIRST_COMMITS_PENDING = auto()
    # The repository is known from pages alone.
    NO_GIT_FOR_PATH = auto()
    NO_GIT_FOR_TAGS = auto()
    NO_GIT_FOR_ADVICE = auto()
    NO_GIT_FOR_REVIEWERS = auto()
    NO_GIT_FOR_BUS_FACTOR = auto()
    NO_GIT_FOR_AREAS = auto()
    # `me`, or a mention.
    NOT_A_MEMBER = auto()
    NO_PROFILE_FOR_MEMBER = auto()
    ASKER_OPTED_OUT = auto()
    ASKER_NOT_LINKED = auto()
    # The request itself is at fault.
    TAGS_WITHOUT_REPO = auto()
    TAGS_REVERSED = auto()
    NO_PATHS = auto()
    NO_QUESTION = auto()
    ONLY_IN_PRIVATE = auto()


class Unanswerable(Result):
    obstacle: Obstacle
    repo: str | None = None


Unresolved = NotFound | Ambiguous | RepoNotPerson | Unanswerable


class UnresolvedError(Exception):
    """Ends a question early, with its result."""

    def __init__(self, result: Unresolved) -> None:
        self.result = result
