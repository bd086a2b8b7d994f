"""Counts questions in memory, so that none waits for the store's one writer."""

import threading
from collections import Counter
from enum import StrEnum, auto

from sqlalchemy import Connection

from answers.results.advice import Referral
from commands.replies.reply import Reply, Status
from domain.months import DAY
from domain.people.redaction import fingerprint
from storage.database import Database
from storage.people.identities import salt
from storage.teaching import usage


class Event(StrEnum):
    """Stores hold these words. A question is one of the first five."""

    SURE = auto()
    LIKELY = auto()
    GUESS = auto()
    LOOKUP = auto()
    UNANSWERED = auto()
    ASKER = auto()  # somebody's first question of the week
    HELPFUL = auto()
    WRONG = auto()
    SENT = auto()  # a question was put to somebody


QUESTIONS = tuple(Event)[:5]


def monday_of(day: int) -> int:
    return day - (day + 3) % 7


def mark_of(connection: Connection, *facts: object) -> str:
    return fingerprint(salt(connection), "usage", *map(str, facts))


class UsageCounter:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts, self._askers = Counter[tuple[int, str]](), dict[tuple[int, str], int]()

    def count(self, reply: Reply, asker: str | None, now: int) -> None:
        """Help, actions and errors are no questions."""
        if not reply.is_an_answer:
            return
        confidence = reply.result.confidence if isinstance(reply.result, Referral) else None
        event = Event(confidence or (Event.UNANSWERED if reply.status is Status.NOT_FOUND else Event.LOOKUP))
        with self._lock:
            self._counts[now // DAY, event.value] += 1
            if asker:
                self._askers.setdefault((monday_of(now // DAY), asker), now // DAY)

    def save(self, database: Database) -> None:
        if not self._counts:
            return
        with database.write() as connection, self._lock:
            counts, askers = self._counts.copy(), self._askers
            for (week, asker), day in askers.items():
                if not usage.marked(connection, mark := mark_of(connection, week, asker)):
                    usage.save_mark(connection, mark, Event.ASKER, week)
                    counts[day, Event.ASKER.value] += 1
            usage.add_counts(connection, counts)
            self._counts, self._askers = Counter(), {}
