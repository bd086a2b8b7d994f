"""What members can tell the bot, or have it pass on."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

from commands.requests.actions import ActionRequest
from domain.months import Period


class Question(NamedTuple):
    """A question as a button carries it, so that the store need not keep it."""

    text: str = ""
    repo: str | None = None
    path: str | None = None

    @property
    def checksum(self) -> str:
        """A short stand-in for the question. The checksum of a checksum is itself."""
        is_a_checksum = len(self.text) == 9 and self.text[0] == "~" and not self.repo
        return (
            self.text if is_a_checksum else f"~{zlib.crc32(repr(tuple(self)).encode(errors='replace')):08x}"
        )


class Subject(NamedTuple):
    """A place or a topic, as it was typed."""

    words: tuple[str, ...] = ()
    repo: str | None = None
    path: str | None = None


@dataclass(frozen=True)
class Claim(ActionRequest):
    subject: Subject


@dataclass(frozen=True)
class StepBack(ActionRequest):
    subject: Subject


class ListOwn(ActionRequest):
    pass


@dataclass(frozen=True)
class TakeBack(ActionRequest):
    number: int


@dataclass(frozen=True)
class Assign(ActionRequest):
    subject: Subject
    person: str


@dataclass(frozen=True)
class Decline(ActionRequest):
    number: int


@dataclass(frozen=True)
class Agree(ActionRequest):
    number: int


@dataclass(frozen=True)
class SuggestContact(ActionRequest):
    subject: Subject
    person: str
    is_confirmed: bool = False


@dataclass(frozen=True)
class GoAway(ActionRequest):
    until: str  # as it was typed, or empty


class ComeBack(ActionRequest):
    pass


@dataclass(frozen=True)
class SendQuestion(ActionRequest):
    question: Question
    person: str
    is_confirmed: bool = False


@dataclass(frozen=True)
class DeclineQuestion(ActionRequest):
    question: Question
    person: str  # who asked


@dataclass(frozen=True)
class GiveFeedback(ActionRequest):
    is_helpful: bool
    question: Question


@dataclass(frozen=True)
class ReportQuestion(ActionRequest):
    question: Question


@dataclass(frozen=True)
class WithdrawQuestion(ActionRequest):
    question: Question


@dataclass(frozen=True)
class ShowUsage(ActionRequest):
    period: Period
