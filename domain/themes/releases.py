"""Recognises commits that a project's users must hear of, however small they are."""

import re
from collections.abc import Sequence
from functools import lru_cache

from domain.themes.subjects import Subject, read_subject

_VERSION = r"v?(\d+\.\d+(?:\.\d+)*(?:[-.]?(?:alpha|beta|rc|a|b|pre|dev)\.?\d*)?)\b"
_RELEASE = re.compile(
    rf"(?:(?:prepare|cut|tag)(?: for)? )?(?:release |version )*{_VERSION}(?: release)?", re.I
)
_NEW_VERSION = re.compile(
    rf"(?:\bfrom \S+ )?(?:\bto|\bfor|->|\bversion|\brelease)\s+`?{_VERSION}(?!.*\bto\b)", re.I
)
_VERSION_FILE = re.compile(r"(?:[^/]+/)?_*version_*(?:\.\w+)?", re.I)
_MOST_FILES = 6
_BREAKING = re.compile(r"^[\w-]+(?:\([^)]*\))?!:|\bBREAKING\b")
_SUPPORT_OR_DEFAULT = re.compile(
    r"^(?:drop|remove|end)\w* (?:\S+ ){0,5}support\b|^deprecate[ds]? |\b(?:enable|disable|on|"
    r"off)d?\b.{0,60} by default$"
    r"|\b(?:make|become|now)s? .{0,40}\bopt-in\b|^(?:raise|bump|require|increase)\w* .{0,40}\bminimum\b",
    re.I,
)


def version_set_by(subject: Subject, paths: Sequence[str]) -> str | None:
    """A dependency's version changes in other files, and under its own name."""
    if found := _RELEASE.fullmatch(subject.text):
        return None if subject.scope.lower() not in ("", "release", "main", "master") else found[1]
    if len(paths) <= _MOST_FILES and any(map(_VERSION_FILE.fullmatch, paths)):
        return found[1] if (found := _NEW_VERSION.search(subject.text)) else None
    return None


@lru_cache(maxsize=20_000)
def changes_what_is_supported(subject: str) -> bool:
    """Or a default, going by its subject alone."""
    parts = read_subject(subject)
    is_product = not re.search(r"\b(?:docs?|tests?|ci)\b", subject.partition(parts.text[:10])[0], re.I)
    return bool(_BREAKING.search(subject) or (is_product and _SUPPORT_OR_DEFAULT.search(parts.text)))
