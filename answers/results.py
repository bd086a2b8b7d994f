"""What a command gives back. Slack and the terminal render the same `Answer`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    OK = "ok"
    AMBIGUOUS = "ambiguous"
    NOT_FOUND = "not_found"
    ERROR = "error"


class Span(NamedTuple):
    """A run of text. It is never markup, whatever it holds."""

    text: str
    bold: bool = False
    code: bool = False
    url: str | None = None
    member: str | None = None  # a Slack user, whose profile it leads to


Line = Sequence[Span | str]


def bold(text: str) -> Span:
    return Span(text, bold=True)


def code(text: str) -> Span:
    return Span(text, code=True)


def with_code(text: str) -> Line:
    """For our own sentences, which put commands in backticks."""
    return [code(part) if odd % 2 else part for odd, part in enumerate(text.split("`")) if part]


def spans_of(line: Line) -> list[Span]:
    return [Span(part) if isinstance(part, str) else part for part in line]


def plain(line: Line) -> str:
    return "".join(span.text for span in spans_of(line))


class Button(NamedTuple):
    """A click runs the command, as whoever clicked."""

    label: str
    command: str
    offset: int = 0
    danger: bool = False
    replaces: bool = False  # the new answer takes the old one's place


@dataclass
class Section:
    lines: list[Line]
    bullets: list[Line] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


class Chart(NamedTuple):
    """Commits by month, oldest first."""

    title: str
    bars: list[tuple[str, int]]


class Credit(NamedTuple):
    """A person whom an answer names."""

    name: str
    emails: list[str]
    commits: int


class Viewer(NamedTuple):
    """Who is asking, and how much fits."""

    user_id: str | None = None
    private: bool = True
    limit: int = 10
    offset: int = 0
    roomy: bool = False  # a terminal, which has room for what Slack puts behind a button


@dataclass
class Answer:
    title: str
    status: Status = Status.OK
    subject: str | None = None
    lead: list[Line] = field(default_factory=list)
    chart: Chart | None = None
    sections: list[Section] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # sources, dates and what was left out
    choices: list[Button] = field(default_factory=list)  # profiles, or names that may have been meant
    paging: list[Button] = field(default_factory=list)
    share: Button | None = None
    people: list[Credit] = field(default_factory=list)
    total_people: int = 0
    total_commits: int = 0
    suggestions: list[str] = field(default_factory=list)


def notice(title: str, *sentences: str, status: Status = Status.OK) -> Answer:
    return Answer(title, status, lead=[with_code(sentence) for sentence in sentences])


def failure(sentence: str) -> Answer:
    return notice("That did not work", sentence, status=Status.ERROR)


class Unanswered(Exception):
    """Ends a question early with an ordinary result: nothing matched, or several things did."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def not_found(title: str, *sentences: str, offers: Sequence[Button] = ()) -> Unanswered:
    return _offering(notice(title, *sentences, status=Status.NOT_FOUND), offers, "Did you mean one of these?")


def ambiguous(title: str, offers: Sequence[Button], total: int) -> Unanswered:
    rest = f" These are {len(offers)} of {total:,}; type more of the name to narrow it down." * (
        total > len(offers)
    )
    return _offering(Answer(title, Status.AMBIGUOUS), offers, f"Which do you mean?{rest}")


def _offering(answer: Answer, offers: Sequence[Button], question: str) -> Unanswered:
    answer.choices = [offer._replace(replaces=True) for offer in offers]
    answer.suggestions = [offer.label for offer in offers]
    if offers:
        answer.lead.append([question])
    return Unanswered(answer)
