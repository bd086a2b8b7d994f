"""Reads the day on which an absence ends. It is the next one that fits."""

import re
from datetime import date, datetime, time, timedelta

from dateutil import parser

from commands.language.grammar import quote_user_text
from domain.errors import UserError

_OPENING = re.compile(r"^(?:(?:until|till|til|through|thru|to|back|on|the|next(?= \w+day))\b[ ,]*)+", re.I)
_LENGTH = re.compile(r"(?:for )?(?:(\d{1,3})|(an?|one|two|three|four)) (day|week|month)s?", re.I)
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_DAYS = {"day": 1, "week": 7, "month": 30}
_LONGEST = timedelta(days=2 * 365)


def last_day_away(typed: str, today: date) -> date:
    text = _OPENING.sub("", typed.strip(" ,.")).lower()
    day = _relative(text, today) or _named(text, today)
    if day is None:
        raise UserError(
            f"I cannot read {quote_user_text(typed)} as a date. "
            "Write it like `until 10 January` or `until 2027-01-10`."
        )
    if not today <= day <= today + _LONGEST:
        raise UserError(
            f"{day.day} {day:%B %Y} is {'in the past' if day < today else 'more than two years away'}."
        )
    return day


def _relative(text: str, today: date) -> date | None:
    if length := _LENGTH.fullmatch(text):
        return today + timedelta(int(length[1] or _NUMBERS[length[2]]) * _DAYS[length[3]])
    to_sunday = 6 - today.weekday()
    days = {
        "today": 0,
        "tomorrow": 1,
        "this week": to_sunday,
        "end of the week": to_sunday,
        "next week": to_sunday + 1,
    }
    return today + timedelta(days[text]) if text in days else None


def _named(text: str, today: date) -> date | None:
    """`3/4` is read differently across the world, so it is no date."""
    if not re.search(r"[a-z]{3}|\d{4}-\d\d-\d\d|\d(?:st|nd|rd|th)", text):
        return None
    has_a_month = re.search(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text)
    starts = (
        [today.replace(day=1), date(today.year + 1, 1, 1)]
        if has_a_month
        else [today, (today.replace(day=1) + timedelta(31)).replace(day=1)]
    )
    try:
        days = [parser.parse(text, default=datetime.combine(start, time())).date() for start in starts]
    except (ValueError, OverflowError):
        return None
    return next((day for day in days if day >= today), days[0])
