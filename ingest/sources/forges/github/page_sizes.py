"""How many items to ask for at once. GitHub ends a query after ten seconds, and charges extra for that."""

from typing import NamedTuple

_QUICK_SECONDS = 2.5
_SMALLEST_KEPT = 4  # a smaller page speaks of one bad item, and not of the query
_SUCCESSES_BEFORE_GROWING = 100


class Query(NamedTuple):
    name: str
    text: str
    most: int = 100  # items in a page
    first: int = 25  # items in the first page that is asked for


class PageSizes:
    """A size doubles while answers are quick. After a timeout the one that worked is kept."""

    def __init__(self, kept: dict[str, list[int]]) -> None:
        self._kept, self._growing = kept, dict[str, int]()

    def of(self, query: Query) -> int:
        if query.name in self._kept:
            return self._kept[query.name][0]
        return self._growing.get(query.name, min(query.first, query.most))

    def note_recovery(self, query: Query, size: int) -> None:
        """Keeps the size that worked after a larger one had timed out."""
        if size >= _SMALLEST_KEPT or query.most <= 4 * _SMALLEST_KEPT:
            self._kept[query.name] = [size, 0]

    def note_success(self, query: Query, size: int, seconds: float) -> None:
        if seconds >= _QUICK_SECONDS or size != self.of(query):
            return
        if query.name not in self._kept:
            self._growing[query.name] = min(2 * size, query.most)
        elif (successes := self._kept[query.name][1] + 1) < _SUCCESSES_BEFORE_GROWING:
            self._kept[query.name] = [size, successes]
        else:
            # The timeout may have been a bad day's.
            self._kept[query.name] = [min(size + size // 2 + 1, query.most), 0]
