"""What a question took for granted, or found out about the place that was asked for."""

from answers.results.common import Result


class Corrected(Result):
    typed: str
    meant: str
    is_word: bool = False  # of a topic, as opposed to a name


class Deleted(Result):
    path: str
    at: int | None


class Moved(Result):
    path: str
    to: str  # empty for the top folder
    at: int | None
    is_partly_elsewhere: bool = False
    later_deleted: Deleted | None = None


class Submodule(Result):
    path: str
    url: str | None
    moved_to: str | None


class NewPaths(Result):
    paths: tuple[str, ...]
    is_folder_known: bool


class TagOffBranch(Result):
    tag: str


class NobodyCalled(Result):
    """Somebody was to be left out."""

    typed: str


class UnknownAuthor(Result):
    """The author of a change has no work here."""


class NoBlame(Result):
    """Who wrote some lines could not be found out, so the whole file stands for them."""


class UnnamedLines(Result):
    """Those who are not named wrote most of the lines."""

    lines: int


class UnknownChange(Result):
    """A hash or a pull request led nowhere, so the words beside it were searched for."""

    typed: str


PathFate = Deleted | Moved | Submodule
Assumption = (
    Corrected
    | PathFate
    | NewPaths
    | TagOffBranch
    | NobodyCalled
    | UnknownAuthor
    | NoBlame
    | UnnamedLines
    | UnknownChange
)
