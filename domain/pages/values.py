"""Numbers, months and wrapped prose, as pages write them."""

import re

from domain.pages.model import PageError

MAX_NUMBER = 2**31 - 1
YEARS = range(1970, 2200)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

# Every repeat is bounded, so that searching with these takes linear time.
NUMBER = r"(?:\d{1,3}(?:,\d\d){0,3}(?:[,.'’ ]\d{3}){1,9}|\d{1,40})(?!\d)"
MONTH_NAME = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
MONTH = rf"{MONTH_NAME}\s?\d{{4}}"
DATE = (
    rf"(?:{MONTH_NAME}\s\d\d?(?:st|nd|rd|th)?,?\s\d{{4}}|\d\d?\.?[\s-]{MONTH_NAME},?[\s-]\d{{4}}"
    r"|\d{4}[-/]\d\d[-/]\d\d)"
)
# Any dash or bullet, or what a wrong encoding made of one.
SEPARATOR = r"\s?(?:[^\sA-Za-z0-9]{1,3}|to|and)?\s?"
# Between a label and its value: nothing, a space, a line break or a colon.
GAP = r"\s?[:|]?\s?"

_MONTH_NAME = re.compile(MONTH_NAME, re.I | re.A)
_BREAK_AFTER_HYPHEN = re.compile(r"-\n(?<=\w-\n)(?!(?:and|or) )(?=\w)")


def read_number(text: str) -> int:
    number = int(text if text.isdecimal() else "".join(filter(str.isdecimal, text)))
    if number > MAX_NUMBER:
        raise PageError(f"the number {text} is too large to be a count")
    return number


def read_month(text: str) -> str:
    """Returns `YYYY-MM` for text that matched `MONTH` or `DATE`."""
    if name := _MONTH_NAME.search(text):
        year, month = text[-4:], _MONTHS.index(name[0][:3].lower()) + 1
    else:
        year, month = text[:4], int(text[5:7]) if text[5:7].isdecimal() else 0
    if not (year.isdecimal() and int(year) in YEARS and 1 <= month <= 12):
        raise PageError(f"'{unwrap(text)}' is not a date between {YEARS[0]} and {YEARS[-1]}")
    return f"{int(year)}-{month:02}"


def unwrap(text: str) -> str:
    """Makes one line of prose that may have been wrapped at spaces and hyphens."""
    return _BREAK_AFTER_HYPHEN.sub("-", text.strip()).replace("\n", " ")
