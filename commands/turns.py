"""Lets a few questions run at a time, since fifty that ran together would all finish last."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

# Python runs one thread at once, but a question also waits for the store and for git.
_AT_ONCE_IN_THIS_PROCESS = 2
# When no question has finished for this many seconds, the running ones are slow, and there is one more turn.
_LONGEST_STANDSTILL = 1.0

Process = TypeVar("Process")


class Turns(Generic[Process]):
    def __init__(self) -> None:
        self._free: SimpleQueue[Process | None] = SimpleQueue()
        self._first_in_line = threading.Lock()
        self._extra_turns = threading.Semaphore(0)
        for _ in range(_AT_ONCE_IN_THIS_PROCESS):
            self._free.put(None)

    def add(self, process: Process) -> None:
        self._free.put(process)

    @contextmanager
    def take(self) -> Iterator[Process | None]:
        """Waits for a turn, and yields the other process that is free to answer, or None for this one."""
        with self._first_in_line:
            try:
                process = self._free.get(timeout=_LONGEST_STANDSTILL)
            except Empty:
                process = None
                self._extra_turns.release()
        try:
            yield process
        finally:
            # An extra turn is passed on for as long as anybody waits.
            if process or self._first_in_line.locked() or not self._extra_turns.acquire(blocking=False):
                self._free.put(process)
