"""Releases: the commits that set a version, and how large a release is."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from domain.git.versions import is_pre_release, version_of
from domain.likeness import squash
from domain.themes.subjects import Subject

_VERSION = r"v?(\d+\.\d+(?:\.\d+)*(?:[-.]?(?:alpha|beta|rc|a|b|pre|dev)\.?\d*)?)\b"
_RELEASE = re.compile(
    rf"(?:(?:prepare|cut|tag)(?: for)? )?(?:release |version )*{_VERSION}(?: release)?", re.I
)
_NEW_VERSION = re.compile(
    rf"(?:\bfrom \S+ )?(?:\bto|\bfor|->|\bversion|\brelease)\s+`?{_VERSION}(?!.*\bto\b)", re.I
)
_VERSION_FILE = re.compile(r"(?:[^/]+/)?_*version_*(?:\.\w+)?", re.I)
_MOST_FILES = 6
# A major release has the size 3, a minor one 2 and a patch 1, before this bonus and this penalty.
_OWN_SERIES, _PRE_RELEASE = 1.2, 3
MINOR_RELEASE = 3  # a minor release of the project's own series has at least this size


def version_set_by(subject: Subject, paths: Sequence[str]) -> str | None:
    """Returns the version that a commit gives its project. A dependency's version does not count."""
    if found := _RELEASE.fullmatch(subject.text):
        return None if subject.scope.lower() not in ("", "release", "main", "master") else found[1]
    if len(paths) <= _MOST_FILES and any(map(_VERSION_FILE.fullmatch, paths)):
        return found[1] if (found := _NEW_VERSION.search(subject.text)) else None
    return None


class Release(NamedTuple):
    name: str
    at: int
    commit_id: int  # the newest that it has of the default branch
    size: float  # of a month's releases, the largest leads
    is_tag: bool  # otherwise a commit changed the version


def sizes_of(names: Collection[str], project: str) -> dict[str, float]:
    """Scores each release. Major beats minor and patch, and the project's series beats its other packages."""
    versions = {name: version for name in names if (version := version_of(name))}
    counts = Counter(version.series for version in versions.values())
    own = next(
        (each for each in (squash(project), "") if each in counts),
        max(counts, key=counts.__getitem__, default=""),
    )
    return {
        name: max(1, 4 - len(version.numbers))
        + _OWN_SERIES * (version.series == own)
        - _PRE_RELEASE * is_pre_release(name)
        for name, version in versions.items()
    }
