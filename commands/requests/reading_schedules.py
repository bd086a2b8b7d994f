"""Reads when a channel wants its digest."""

import calendar
import re
from zoneinfo import available_timezones

from commands.language.grammar import Query, quote_user_text
from commands.requests.actions import Subscribe
from domain.cadence import Every
from domain.errors import UserError

_TIME = re.compile(r"([0-9]{1,2})(?::00)?(am|pm)?", re.I)
_DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)?")
_ZONE = re.compile(r"UTC$|(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")


def subscribe_request(query: Query) -> Subscribe:
    """Takes `on the 2nd at 10:00 Europe/Oslo`, `day 2` and `hour=10` as well as `day:2`."""
    options = {("tz" if key == "timezone" else key): value for key, value in query.options.items()}
    scopes = []
    expected = None
    for word in query.words:
        key, _, value = word.text.partition("=")
        key = {"at": "hour", "on": "day", "timezone": "tz"}.get(key.lower(), key.lower())
        if word.quoted:
            scopes.append(word.text)
        elif key in ("every", "day", "hour", "tz"):
            options |= {key: value} if value else {}
            expected = None if value else key
        elif key in ("weekly", "monthly", "quarterly"):
            options["every"] = key
        elif _weekday(key) and (expected or len(key) > 3):
            options["day"], expected = key, None
        elif expected and key != "the":
            options[expected], expected = word.text, None
        elif re.fullmatch(r"\d\d?:\d\d", word.text):
            options["hour"] = word.text
        elif _ZONE.match(word.text):
            options["tz"] = word.text
        elif key not in ("the", "to", "in"):
            scopes.append(word.text)
    if len(query.paths) > 1:
        raise UserError("A digest takes one `path:`.")
    is_weekday = _weekday(options.get("day", "")) is not None
    every = _every(options["every"]) if "every" in options else Every.WEEK if is_weekday else None
    if is_weekday and every is not Every.WEEK:
        raise UserError("A day of the week goes with `every:week`.")
    return Subscribe(
        tuple(scopes),
        _day(options["day"]) if "day" in options else None,
        _hour(options["hour"]) if "hour" in options else None,
        _timezone(options["tz"]) if "tz" in options else None,
        every,
        next(iter(query.paths), None),
        "" if options.get("team", "").lower() in ("off", "all", "none") else options.get("team"),
    )


def _every(text: str) -> Every:
    if text.lower().removesuffix("ly") not in list(Every):
        raise UserError(f"`every:` takes week, month or quarter, not {quote_user_text(text)}.")
    return Every(text.lower().removesuffix("ly"))


def _weekday(text: str) -> int | None:
    """Returns the day's number, from 1 for Monday."""
    names = (name.lower() for name in calendar.day_name)
    return next(
        (at for at, name in enumerate(names, 1) if text.lower() in (name, name[:3], f"{name}s")), None
    )


def _day(text: str) -> int:
    if weekday := _weekday(text):
        return weekday
    day = _DAY.fullmatch(text.lower().replace("last", "31"))
    if not day or not 1 <= int(day[1]) <= 31:
        raise UserError(f"`day:` takes a day of the month from 1 to 31, not {quote_user_text(text)}.")
    return int(day[1])


def _hour(text: str) -> int:
    time = _TIME.fullmatch(text)
    if not time or int(time[1]) > (12 if time[2] else 23):
        raise UserError(f"`hour:` takes a whole hour from 0 to 23, not {quote_user_text(text)}.")
    if not time[2]:
        return int(time[1])
    return int(time[1]) % 12 + (12 if time[2].lower() == "pm" else 0)


def _timezone(text: str) -> str:
    zone = next((zone for zone in available_timezones() if zone.lower() == text.lower()), None)
    if zone is None:
        raise UserError(f"{quote_user_text(text)} is not a time zone. Write it like `tz:Europe/Oslo`.")
    return zone
