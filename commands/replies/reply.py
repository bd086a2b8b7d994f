"""What a command gives back. Slack and the terminal render the same `Reply`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from answers.results.common import CommitEvidence, PersonRef, PlaceRef, Result
from answers.results.themes import Theme
from commands.language.follow_ups import Previous
from commands.requests.actions import ActionRequest
from domain.highlights.kinds import ChangeKind


class Status(StrEnum):
    OK = "ok"
    AMBIGUOUS = "ambiguous"
    NOT_FOUND = "not_found"
    ERROR = "error"


class TextRun(NamedTuple):
    """A stretch of text in one style. It is never markup, whatever it holds."""

    text: str
    bold: bool = False
    code: bool = False
    member: str | None = None  # a Slack user, whose profile it leads to
    commit: CommitEvidence | None = None  # that it cites
    link: str | None = None

    @property
    def url(self) -> str | None:
        return self.commit.url if self.commit else self.link


Line = Sequence[TextRun | str]


def bold(text: str) -> TextRun:
    return TextRun(text, bold=True)


def code(text: str) -> TextRun:
    return TextRun(text, code=True)


def with_code(text: str) -> Line:
    """Turns what stands in backticks into code. Use it only on our own sentences."""
    return [code(part) if at % 2 else part for at, part in enumerate(text.split("`")) if part]


def runs_of(line: Line) -> list[TextRun]:
    return [TextRun(part) if isinstance(part, str) else part for part in line]


def plain(line: Line) -> str:
    return "".join(run.text for run in runs_of(line))


class Button(NamedTuple):
    """A click runs the command, as whoever clicked."""

    label: str
    command: str
    offset: int = 0
    danger: bool = False
    replaces: bool = False  # the new reply takes the old one's place


@dataclass
class Section:
    lines: list[Line]
    bullets: list[Line] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    verbatim: Sequence[str] = ()  # lines to be copied


class Chart(NamedTuple):
    """Commits by month, oldest first."""

    title: str
    bars: list[tuple[str, int]]


class Credit(NamedTuple):
    """A person whom a reply names."""

    person: PersonRef
    commits: int
    reviews: int = 0
    strength: Literal["strong", "weak"] | None = None
    reason: str | None = None


class ToldHighlight(NamedTuple):
    """A line of a digest."""

    repo: str
    kind: ChangeKind
    text: str
    people: Sequence[PersonRef]
    commits: Sequence[CommitEvidence]


@dataclass
class Reply:
    title: str
    status: Status = Status.OK
    lead: list[Line] = field(default_factory=list)
    chart: Chart | None = None
    sections: list[Section] = field(default_factory=list)
    details: list[Section] = field(default_factory=list)  # what stands behind its buttons, for `--explain`
    notes: list[str] = field(default_factory=list)  # sources, dates and what was left out
    choices: list[Button] = field(default_factory=list)  # profiles, or names that may have been meant
    paging: list[Button] = field(default_factory=list)
    picker: Button | None = None  # chooses a member. Its command is run with `person:` and that member
    share: Button | None = None
    awaiting_confirmation: ActionRequest | None = None  # what goes ahead if the caller says yes
    sequel: Previous | None = None  # what a follow-up continues
    # For scripts.
    result: Result | None = None
    is_an_answer: bool = False  # to a question, even if nothing was found
    is_our_fault: bool = False  # the error is not the caller's
    places: Sequence[PlaceRef] = ()
    themes: Sequence[Theme] = ()
    highlights: Sequence[ToldHighlight] = ()
    subject: str | None = None
    people: list[Credit] = field(default_factory=list)
    total_people: int = 0
    total_commits: int = 0
    suggestions: list[str] = field(default_factory=list)


def titled_sections(bullets_by_title: Mapping[str, list[Line]]) -> list[Section]:
    """Returns a section for each title that has any bullets."""
    return [Section([[bold(title)]], bullets) for title, bullets in bullets_by_title.items() if bullets]


def notice(title: str, *sentences: str, status: Status = Status.OK) -> Reply:
    return Reply(title, status, lead=[with_code(sentence) for sentence in sentences])


def failure(sentence: str, is_our_fault: bool = False) -> Reply:
    return Reply("That did not work", Status.ERROR, [with_code(sentence)], is_our_fault=is_our_fault)
