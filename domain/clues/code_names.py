"""The words of a message that can only be names from code."""

import re
import string

from domain.terms import slips_of

_NAME = re.compile(
    r"(?<![\w/\\.-])(?:\w++(?:::|\.(?=[\w.]{1,200}+\()|->)){0,12}([A-Za-z_]\w{2,80})(\(\)?)?(?![\w/\\-]|\.\w)",
    re.ASCII,
)
_COMPOUND = re.compile(r"[A-Za-z0-9]_+[A-Za-z0-9]|^_|[a-z][A-Z]")
_PART = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z][A-Z0-9]*(?![a-z])")
_NOT_DIGITS = re.compile(r"\D")
_SHORTEST_WITH_SLIPS = 8  # `strcpy` is no slip for `strncpy`


def code_names_in(text: str) -> list[str]:
    """Returns the words that have underscores or inner capitals, or are called as functions."""
    return list(dict.fromkeys(name for name, call in _NAME.findall(text) if call or _COMPOUND.search(name)))


def without_code_names(text: str) -> str:
    return _NAME.sub(lambda name: " " if name[2] or _COMPOUND.search(name[1]) else name[0], text)


def in_other_styles(name: str) -> set[str]:
    """Spells a name in snake_case, camelCase and PascalCase."""
    parts = [part.lower() for part in _PART.findall(name)]
    pascal = "".join(map(str.capitalize, parts))
    return {"_".join(parts), pascal[:1].lower() + pascal[1:], pascal} - {name} if len(parts) > 1 else set()


def one_slip_away(name: str) -> set[str]:
    """A name with other digits is another name."""
    if len(name) < _SHORTEST_WITH_SLIPS:
        return set()
    letters = string.ascii_lowercase * (not name.isupper()) + string.ascii_uppercase * (not name.islower())
    digits = _NOT_DIGITS.sub("", name)
    return {each for each in slips_of(name, f"{letters}_") if _NOT_DIGITS.sub("", each) == digits}
