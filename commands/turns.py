"""Questions take turns.

Python runs one thread at a time, so fifty that ran together would all finish last.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class Lane:
    """First come, first served, `width` at a time.

    One that outstays `patience` seconds may be waiting for git or a forge, so the next starts beside it.
    `most` limits those too, since each holds a connection to the store.
    """

    def __init__(self, width: int, most: int, patience: float) -> None:
        self._width, self._most, self._patience = width, most, patience
        self._lock = threading.Lock()
        self._emptied = threading.Condition(self._lock)
        self._waiting: deque[threading.Condition] = deque()
        self._due: list[float] = []  # when each that runs stops counting against the width

    @contextmanager
    def turn(self) -> Iterator[None]:
        ticket = threading.Condition(self._lock)
        with self._lock:
            self._waiting.append(ticket)
            try:
                while (wait := self._wait() if self._waiting[0] is ticket else None) != 0:
                    ticket.wait(wait)
                self._due.append(due := time.monotonic() + self._patience)
            finally:
                self._waiting.remove(ticket)
                self._call_next()
        try:
            yield
        finally:
            with self._lock:
                self._due.remove(due)
                self._call_next()

    def wait_until_empty(self, seconds: float) -> None:
        with self._emptied:
            self._emptied.wait_for(lambda: not (self._waiting or self._due), seconds)

    def _wait(self) -> float | None:
        """Seconds until there is room, or None if somebody must finish first."""
        if len(self._due) >= self._most:
            return None
        return 0 if len(self._due) < self._width else max(0, self._due[-self._width] - time.monotonic())

    def _call_next(self) -> None:
        if self._waiting:
            self._waiting[0].notify()
        elif not self._due:
            self._emptied.notify_all()


class Turns:
    """What is only looked up never waits behind what must be ranked, grouped or traced."""

    def __init__(self) -> None:
        # The database works outside Python's lock, so two at a time are quicker than one.
        self._quick = Lane(width=2, most=6, patience=0.25)
        self._slow = Lane(width=2, most=6, patience=2)

    def quick(self) -> AbstractContextManager[None]:
        return self._quick.turn()

    @contextmanager
    def slow(self) -> Iterator[None]:
        with self._slow.turn():
            # Lookups go first, but a steady stream of them must not stop the rest.
            self._quick.wait_until_empty(0.5)
            yield
