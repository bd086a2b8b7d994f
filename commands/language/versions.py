"""Finds the versions between which a message says that something broke."""

import re

from commands.language.periods import parse_period
from domain.clues.symptoms import tells_of_trouble
from domain.months import ALL_TIME, Period

_VERSION = (
    r"(?:version |release )?(?P<{}>(?:[a-z][\w-]{{0,30}}-|v)?\d+(?:[._]\d+)+(?:-?(?:rc|alpha|beta)\.?\d*)?)"
)
_OLD, _NEW = _VERSION.format("old"), _VERSION.format("new")
_UPGRADE = r"(?:(?:i|we) )?(?:the |our )?(?:upgrad|updat|bump|mov|switch)\w* "
_WINDOWS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:(?:since|after|when) {_UPGRADE})?(?:between|from) {_OLD} (?:and|to) {_NEW}",
        rf"(?<![\w.]){_OLD} ?(?:\.\.|->|→) ?{_NEW}",
        rf"\b(?:worked|works|fine|ok|good) (?:fine )?(?:in|on|with) {_OLD}\b.{{0,60}}? "
        rf"(?:in|on|with|since) {_NEW}",
        rf"\b(?:(?:since|after|as of|starting (?:with|in|from)) (?:{_UPGRADE}(?:\S+ )?to )?"
        rf"|(?:broke|broken|regressed|regression) (?:in|with) ){_NEW}",
    )
]
_AFTER_AN_UPGRADE = re.compile(rf"\b(?:since|after) {_UPGRADE}", re.I)
_OWN_WORDS = 500  # characters. Further on, a version is part of what was pasted


def versions_of_a_regression(message: str, now: int) -> tuple[str, Period]:
    """Returns the message without the versions, and the period between them."""
    for pattern in _WINDOWS if tells_of_trouble(message) or _AFTER_AN_UPGRADE.search(message) else ():
        if found := pattern.search(message, 0, _OWN_WORDS):
            old = found.groupdict().get("old")
            written = f"{old}..{found['new']}" if old else f"since {found['new']}"
            if (period := parse_period(written, now)) and period.tags:
                return f"{message[: found.start()]} {message[found.end() :]}", period._replace(
                    written=(written,)
                )
    return message, ALL_TIME
