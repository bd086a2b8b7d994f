"""The keys of settings and flags, such as `cache.max-size`, however their words are joined."""

import re

_KEY = r"[A-Za-z][A-Za-z0-9]{0,40}+(?:[._-]++[A-Za-z0-9]{1,40}+){1,8}+"
# In a string of its own or a struct's tag, or before a value as in a file of settings.
_IN_SOURCE = re.compile(rf"""["'`](?:--|\$\{{)?({_KEY})(?=["'`,=:}}])|^[ \t]*+({_KEY})(?::\s|=)""", re.M)
_IN_MESSAGE = re.compile(rf"(?<![\w./]){_KEY}(?![\w/(])")
_JOINTS = re.compile(r"[._-]+")


def settings_in_source(text: str) -> set[str]:
    return {_term(quoted or bare) for quoted, bare in _IN_SOURCE.findall(text)}


def settings_in(message: str) -> list[str]:
    return list(dict.fromkeys(map(_term, _IN_MESSAGE.findall(message))))


def _term(key: str) -> str:
    return _JOINTS.sub(".", key.lower())
