"""UTC months, written `YYYY-MM`; moments, counted in seconds since 1970; and periods."""

import calendar
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

DAY = 86_400
FOREVER = 1 << 40
TimeRange = tuple[int, int]  # from a moment up to, but not including, another
Clock = Callable[[], int]


def wall_clock() -> int:
    return int(time.time())


def month_of(moment: int) -> str:
    return _month_of_day(moment // DAY)


@lru_cache(maxsize=20_000)
def _month_of_day(day: int) -> str:
    return time.strftime("%Y-%m", time.gmtime(day * DAY))


def month_number(month: str) -> int:
    """Months since January 1970."""
    return (int(month[:4]) - 1970) * 12 + int(month[5:]) - 1


def numbered_month(number: int) -> str:
    return f"{1970 + number // 12}-{number % 12 + 1:02}"


def add_months(month: str, count: int) -> str:
    return numbered_month(month_number(month) + count)


def months_between(first: str, last: str) -> list[str]:
    return [numbered_month(number) for number in range(month_number(first), month_number(last) + 1)]


@lru_cache(maxsize=4096)
def month_start(month: str) -> int:
    return calendar.timegm((int(month[:4]), int(month[5:]), 1, 0, 0, 0))


@lru_cache(maxsize=4096)
def month_end(month: str) -> int:
    """The first moment after the month."""
    return month_start(add_months(month, 1))


class Period(NamedTuple):
    """From `since` up to but not including `until`, or the commits between two tags."""

    since: int = 0
    until: int = FOREVER
    label: str = ""  # reads on from a sentence: "in May 2025"
    tags: tuple[str, str] | None = None
    # As it was typed, so that a button can ask again: its words, then any `since:` and `until:`.
    written: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.label)

    @property
    def time_range(self) -> TimeRange:
        return self.since, self.until

    def touches(self, month: str) -> bool:
        return self.tags is None and month_start(month) < self.until and month_end(month) > self.since

    @property
    def is_whole_months(self) -> bool:
        return all(edge == FOREVER or edge == month_start(month_of(edge)) for edge in self.time_range)

    @property
    def month(self) -> str | None:
        """The month, if it is exactly one."""
        month = month_of(self.since)
        return month if (self.since, self.until) == (month_start(month), month_end(month)) else None


ALL_TIME = Period()


def month_period(month: str) -> Period:
    return Period(month_start(month), month_end(month), f"in {month}", written=(month,))
