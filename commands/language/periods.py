"""Reads periods as people write them. All are in UTC."""

import calendar
import re
from datetime import date

from domain.errors import UserError
from domain.months import (
    ALL_TIME,
    DAY,
    FOREVER,
    Period,
    add_months,
    month_end,
    month_number,
    month_of,
    month_start,
)
from domain.phrases import counted, day_name, month_name, month_span

PERIOD_HELP = (
    "Periods: `May 2025`, `2025-05`, `2025`, `Q2 2025`, `last month`, `last 90 days`, `since March`, "
    "`2025-03..2025-05`, or two tags as `v1.0..v2.0`."
)
LIKE_A_PERIOD = re.compile(r"(?:last|this|past) \w+")  # such as `last summer`
_MONTH_NUMBERS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
} | {"sept": 9}
_UNIT_DAYS = {"d": 1, "w": 7}
_UNIT_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
_RECENT = re.compile(r"(?:last|past) (?:(\d{1,4}|[a-z]+) )?(day|week|month|quarter|year)s?|(\d{1,4})([dwmy])")
_RANGE = re.compile(r"(?:from |between |in )?(.+?) (?:to|until|through|and|-|–) (.+)")
_PREPOSITION = re.compile(r"(?:in|during|for|over|from|within) (?:the )?")
_VERSION = re.compile(r"\S{0,40}\d[._]\d\S{0,40}")
_RECENT_DAYS = 90
_MONTH = "|".join(name.lower() for name in calendar.month_name[1:])
_INNER_PERIOD = re.compile(
    r"\b(?:(?:in|over|during|for) the )?(?:(?:last|this|past) (?:\w+ )?(?:day|week|month|quarter|year)s?|"
    rf"(?:in|since|during) (?:(?:{_MONTH})(?: 20\d\d)?|20\d\d)|yesterday|today)(?:,|(?= [a-z]))"
    r"(?! (?:to|and|until) )",
    re.I,
)


class UnknownPeriodError(UserError):
    def __init__(self, quoted_text: str) -> None:
        super().__init__(f"{quoted_text} is not a period that I know. {PERIOD_HELP}")


def parse_period(text: str, now: int, bare_months: bool = False) -> Period | None:
    """Returns None if the text is no period. `May` may be a name, so it needs `in` or `bare_months`."""
    lowered = " ".join(text.lower().split())
    if found := re.fullmatch(r"(since|after|until|before) (?:the )?(.+)", lowered):
        if edge := _single(found[2], now):
            return _open_ended(found[1], edge)
        is_version = found[1] in ("since", "after") and _VERSION.fullmatch(found[2])
        return _dotted(f"{text.split()[-1]}..", now) if is_version else None
    if ".." in text:
        return _dotted(text, now)
    ranged = _RANGE.fullmatch(lowered)
    if ranged and (period := _between(ranged[1], ranged[2], now)):
        return period
    if ranged and lowered.startswith(("between ", "from ")) and all(map(_VERSION.fullmatch, ranged.groups())):
        return _dotted("..".join(text.split()[1::2]), now)
    introduced = _PREPOSITION.match(lowered)
    rest = lowered[introduced.end() :] if introduced else lowered
    # Alone, `3d` is a topic.
    if not introduced and (re.fullmatch(r"\d+[dwmy]", rest) or (rest in _MONTH_NUMBERS and not bare_months)):
        return None
    return _single(rest, now)


def with_period_last(sentence: str) -> str:
    """Moves the period to the end, as in "last month, who worked on it?"."""
    if not (found := _INNER_PERIOD.search(sentence)):
        return sentence
    rest = f"{sentence[: found.start()]}{sentence[found.end() :].lstrip()}".rstrip("?!. ")
    return f"{rest} {found[0].rstrip(',')}"


def bounded(period: Period, since: str | None, until: str | None, now: int) -> Period:
    """Narrows a period by the values of `since:` and `until:`."""
    if since is None and until is None:
        return period
    start, end = period.since, period.until
    for name, value in (("since", since), ("until", until)):
        if value is not None:
            edge = _single(value.lower(), now)
            if edge is None:
                raise UserError(f"`{name}:` takes a date such as 2025-05, 2025-05-17 or 90d, not “{value}”.")
            narrowed = _open_ended(name, edge)
            start, end = max(start, narrowed.since), min(end, narrowed.until)
    return _span(start, end)._replace(tags=period.tags)


def _open_ended(word: str, edge: Period) -> Period:
    # A stretch that runs up to now, such as `90d`, stands for its start.
    end = edge.since if edge.until == FOREVER else edge.until
    if word in ("since", "after"):
        return _span(edge.since if word == "since" else end, FOREVER)
    return _span(0, end if word == "until" else edge.since)


def _dotted(text: str, now: int) -> Period | None:
    first, last = (side.strip() for side in re.split(r"\.{2,3}", text, maxsplit=1))
    if period := _between(first.lower(), last.lower(), now):
        return period
    if (
        not first
        or re.search(r"\s|^[./\\]|[./\\]$", first)
        or re.search(r"\s|^[/\\]", last)
        or text.endswith("...")
    ):
        return None
    return Period(label=f"between {first} and {last}" if last else f"since {first}", tags=(first, last))


def _between(first: str, last: str, now: int) -> Period | None:
    end = _single(last, now) if last else ALL_TIME
    if end is None or not (first or last):
        return None
    # In `March to May 2025`, March is the one before that May.
    then = min(now, end.until - 1) if first in _MONTH_NUMBERS else now
    start = _single(first, then) if first else ALL_TIME
    return None if start is None else _span(start.since, end.until)


def _span(since: int, until: int) -> Period:
    if since >= until:
        raise UserError("That period ends before it starts.")
    first, last = month_of(since), month_of(min(until, 1 << 36) - 1)
    start = month_name(first) if since == month_start(first) else day_name(since)
    if until == FOREVER:
        return Period(since, until, f"since {start}")
    end = month_name(last) if until == month_end(last) else day_name(until - 1)
    if since <= 0:
        return Period(since, until, f"until {end}")
    if start == end:
        return Period(since, until, f"in {start}" if until - since > DAY else f"on {start}")
    days = f"{day_name(since)} to {day_name(until - 1)}"
    whole_months = (start, end) == (month_name(first), month_name(last))
    return Period(since, until, f"from {month_span(first, last) if whole_months else days}")


def _months(first: str, count: int) -> Period:
    period = _span(month_start(first), month_start(add_months(first, count)))
    return period._replace(label=f"in {first[:4]}") if count == 12 else period


def _single(text: str, now: int) -> Period | None:
    return _calendar_date(_as_iso(text), month_of(now)) or _relative(text, now)


def _as_iso(text: str) -> str:
    """Rewrites `4 July 2026`, `July 4, 2026` and `7/2026` as ISO dates."""
    day = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
    found = re.fullmatch(rf"{day} (?P<month>[a-z]+),? (?P<year>[0-9]{{4}})", text)
    found = found or re.fullmatch(rf"(?P<month>[a-z]+) {day},? (?P<year>[0-9]{{4}})", text)
    if found and found["month"] in _MONTH_NUMBERS:
        return f"{found['year']}-{_MONTH_NUMBERS[found['month']]}-{found['day']}"
    return re.sub(r"^([0-9]{1,2})/([0-9]{4})$", r"\2-\1", text)


def _calendar_date(text: str, this_month: str) -> Period | None:
    this_year = int(this_month[:4])
    if found := re.fullmatch(r"(19[7-9]\d|20\d\d)-(\d\d?)(?:-(\d\d?))?", text):
        try:
            day = date(int(found[1]), int(found[2]), int(found[3] or 1))
        except ValueError:
            raise UserError(
                f"“{text}” is not a date. A month is written 2025-05, and a day 2025-05-17."
            ) from None
        start = calendar.timegm(day.timetuple())
        return _span(start, start + DAY) if found[3] else _months(month_of(start), 1)
    if re.fullmatch(r"[0-9]{4}", text) and 1970 <= int(text) <= this_year + 5:
        return _months(f"{text}-01", 12)
    found = re.fullmatch(
        r"(?:last )?([a-z]+|q[1-4])\.?(?:,? (?:of )?(19[7-9]\d|20\d\d))?",
        re.sub(r"^(\d{4})[- ](q\d)$", r"\2 \1", text),
    )
    if not found or not (found[1] in _MONTH_NUMBERS or found[1][1:].isdigit()):
        return None
    number, count = (
        (_MONTH_NUMBERS[found[1]], 1) if found[1] in _MONTH_NUMBERS else (int(found[1][1]) * 3 - 2, 3)
    )
    # `last December` has ended; `December` need only have begun.
    needed = number + count if text.startswith("last ") else number
    year = int(found[2]) if found[2] else this_year - (needed > int(this_month[5:]))
    return _months(f"{year}-{number:02}", count)


def _relative(text: str, now: int) -> Period | None:
    today = now // DAY * DAY
    if found := re.fullmatch(r"(this|last|previous) (month|quarter|year)", text):
        length, current = _UNIT_MONTHS[found[2]], month_of(now)
        into = (int(current[5:]) - 1) % length
        return _months(add_months(current, -into - (0 if found[1] == "this" else length)), length)
    if text in ("today", "yesterday"):
        start = today - DAY if text == "yesterday" else today
        return _span(start, start + DAY)
    if text == "this week":
        return _span(today - (today // DAY + 3) % 7 * DAY, FOREVER)
    if text in ("lately", "recently"):
        text = f"{_RECENT_DAYS}d"
    found = _RECENT.fullmatch(text)
    amount = found and (found[1] or found[3] or "1")
    if not found or not amount or not (amount.isdecimal() or amount in _NUMBER_WORDS):
        return None
    count, unit = _NUMBER_WORDS.get(amount) or int(amount), (found[2] or found[4])[0]
    if calendar_unit := next((name for name in _UNIT_MONTHS if name[0] == unit), None):
        label = f"in the last {counted(count, calendar_unit) if count != 1 else calendar_unit}"
        return Period(_months_before(now, count * _UNIT_MONTHS[calendar_unit]), FOREVER, label)
    days = count * _UNIT_DAYS[unit]
    return Period(
        max(0, now - days * DAY), FOREVER, f"in the last {days:,} days" if days != 1 else "in the last day"
    )


def _months_before(now: int, count: int) -> int:
    """Goes back to the same day and hour, or to the last day of a month that is too short for that."""
    if count > month_number(this_month := month_of(now)):
        return 0
    month, into = add_months(this_month, -count), now - month_start(this_month)
    return min(month_start(month) + into, month_end(month) - DAY + into % DAY)
