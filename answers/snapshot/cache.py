"""Keeps what was worked out from the store."""

import threading
from collections.abc import Callable, Hashable, Sized
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

Rows = TypeVar("Rows", bound=Sized)


class Revisions(NamedTuple):
    """The store's, from the one that changes least often."""

    regrouping: int  # somebody who was known has been changed, as by a merge or an opt-out
    people: int  # that, or there is somebody new
    data: int


# It begins with as many of the snapshot's revisions as the value depends on. See `Revisions`.
Key = tuple[tuple[int, ...], Hashable]


class Cache:
    def __init__(self, most_rows: int) -> None:
        # A value larger than the whole cache is the dearest to load, so it must fit too.
        self._entries: LRUCache[Key, Any] = LRUCache(
            most_rows, lambda rows: min(len(rows) + 1, most_rows // 2)
        )
        self._loading: set[Key] = set()
        self._changed = threading.Condition()

    def get(self, key: Key, load: Callable[[], Rows]) -> Rows:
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

    def drop_outdated(self, revisions: Revisions) -> None:
        """Drops entries of older revisions, which would keep the old `Directory` in memory."""
        with self._changed:
            for key in [key for key in self._entries if key[0] != revisions[: len(key[0])]]:
                del self._entries[key]
