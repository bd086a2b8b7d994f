"""Which files are changelogs, release notes or news fragments."""

import re

from domain.classifying.file_roles import Role, role_of

_TITLES = r"change[-_ ]?logs?|changes|news|history|rel(?:ease)?[-_ ]?notes|releases|what[-_]?s[-_]?new"
_PROSE = r"\.(?:md|markdown|rst|txt|adoc)"
_CHANGELOG = re.compile(
    rf"(?:[^/]+/){{0,3}}(?:(?:{_TITLES})(?:[-_.]v?[\d.x]+)?(?:{_PROSE})?|(?:{_TITLES})/[\w-]{{0,20}}\d+\.\d[\w.-]*{_PROSE})",
    re.I,
)
_FRAGMENT = re.compile(
    rf"(?:[^/]+/){{0,2}}(?:(?:{_TITLES})(?:\.d|/unreleased|/notes|/next(?:/[^/]+)?|/fragments)?|\.changeset|newsfragments|upcoming_changes)"
    r"/(?!readme|index|template|config|_|\.)[^/]+",
    re.I,
)
_FRAGMENT_ENDING = re.compile(rf"{_PROSE}$|\.ya?ml$|^\+?\w+\.[a-z]{{3,}}(?:\.\d+)?$")
_NOT_PROSE = re.compile(r"\.(?:json|html|java|scss|swift|toml|tsx|jsx|cpp|php|vue|css)$")


def is_changelog(path: str) -> bool:
    return _CHANGELOG.fullmatch(path) is not None and role_of(path) is not Role.TEST


def is_fragment(path: str) -> bool:
    """Whether the file tells of one change, which a release later gathers into the changelog."""
    if not _FRAGMENT.fullmatch(path) or is_changelog(path) or _NOT_PROSE.search(path):
        return False
    return _FRAGMENT_ENDING.search(path.rpartition("/")[2]) is not None and role_of(path) is not Role.TEST
