"""Keeps what was worked out from the store."""

import threading
from collections.abc import Callable, Hashable, Sized
from typing import Any, TypeVar

from cachetools import LRUCache

Rows = TypeVar("Rows", bound=Sized)


class Cache:
    def __init__(self, most_rows: int) -> None:
        # A value larger than the whole cache is the dearest to load, so it must fit too.
        self._entries: LRUCache[Hashable, Any] = LRUCache(
            most_rows, lambda rows: min(len(rows) + 1, most_rows // 2)
        )
        self._loading: set[Hashable] = set()
        self._changed = threading.Condition()

    def get(self, key: Hashable, load: Callable[[], Rows]) -> Rows:
        """The key must change whenever the value would.

        Who wants a value that is being loaded waits for it.
        """
        with self._changed:
            self._changed.wait_for(lambda: key not in self._loading)
            rows: Rows | None = self._entries.get(key)
            if rows is not None:
                return rows
            self._loading.add(key)
        try:
            rows = load()
            return rows
        finally:
            with self._changed:
                if rows is not None:
                    self._entries[key] = rows
                self._loading.remove(key)
                self._changed.notify_all()


class Caches:
    def __init__(self) -> None:
        # What one question may want of every repository is small, and bulky values must not push it out.
        self.small, self.bulky = Cache(200_000), Cache(200_000)
