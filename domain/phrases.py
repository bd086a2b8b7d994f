"""Numbers, dates and lists as they stand in a sentence."""

import calendar
import re
import time
from collections.abc import Sequence

# Control characters drive terminals, and direction overrides reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Not `git@host:path` or `ssh://git@host`, which are repositories.
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?<!://)[\w.+-]{1,64}@([\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}|localhost)(?![\w-]|:\S)"
)
_IRREGULAR = {"person": "people", "repository": "repositories", "fix": "fixes", "identity": "identities"}


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def mask_addresses(text: str) -> str:
    """Returns the text with no control character and no email address."""
    return _ADDRESS.sub(r"(address at \1)", printable(text)) if "@" in text else printable(text)


def counted(number: int, noun: str) -> str:
    *before, last = noun.split(" ")
    plural = " ".join([*before, _IRREGULAR.get(last, last + "s")])
    return f"{number:,} {noun if number == 1 else plural}"


def listed(items: Sequence[str], most: int | None = None, joiner: str = "and") -> str:
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return "".join(items) if len(items) < 2 else f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def joined(separator: str, *parts: str | None) -> str:
    """Leaves out the parts that are empty."""
    return separator.join(filter(None, parts))


def clipped(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    cut = text[: most - 1]
    whole_words = cut.rpartition(" ")[0]
    return (whole_words if len(whole_words) > most * 0.7 else cut).rstrip(" ,;:") + "…"


def month_name(month: str) -> str:
    return f"{calendar.month_name[int(month[5:])]} {month[:4]}"


def short_month(month: str) -> str:
    return f"{calendar.month_abbr[int(month[5:])]} {month[:4]}"


def month_span(first: str, last: str) -> str:
    if first == last:
        return month_name(last)
    start = month_name(first)
    return f"{start[:-5] if first[:4] == last[:4] else start} to {month_name(last)}"


def day_name(moment: int) -> str:
    parts = time.gmtime(moment)
    return f"{parts.tm_mday} {calendar.month_abbr[parts.tm_mon]} {parts.tm_year}"


def minute_name(moment: int) -> str:
    return f"{day_name(moment)} {time.strftime('%H:%M', time.gmtime(moment))} UTC"
