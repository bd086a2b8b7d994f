"""Keeps what was worked out from the store."""

import threading
from collections.abc import Callable, Hashable, Sized
from typing import Any, TypeVar

from cachetools import LRUCache

Rows = TypeVar("Rows", bound=Sized)


# It begins with the store's revisions that the value depends on: none, who is who, or that and the data.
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

    def drop_outdated(self, revisions: tuple[int, int]) -> None:
        """Drops entries of older revisions, which would keep the old `Directory` in memory."""
        with self._changed:
            for key in [key for key in self._entries if key[0] != revisions[: len(key[0])]]:
                del self._entries[key]


class Caches:
    def __init__(self) -> None:
        # What one question may want of every repository is small, and bulky values must not push it out.
        self._small, self._bulky = Cache(200_000), Cache(150_000)

    def get(self, key: Key, load: Callable[[], Rows], is_small: bool) -> Rows:
        return (self._small if is_small else self._bulky).get(key, load)

    def drop_outdated(self, revisions: tuple[int, int]) -> None:
        self._small.drop_outdated(revisions)
        self._bulky.drop_outdated(revisions)
