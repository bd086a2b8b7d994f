"""Tags as versions: which one somebody means, and which release came before or after it."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from domain.likeness import squash

HAS_A_VERSION = re.compile(r"\d[._]\d")
_VERSION_WORD = re.compile(r"(?:[a-z][\w-]{0,40}-|v)?\d{1,4}(?:[._]\d+){1,3}[\w.-]{0,12}|v\d{1,4}", re.I)
_PARTS = re.compile(r"(.*?)(\d+(?:[._]\d+)+|\d+$)(.*)", re.S)


class Version(NamedTuple):
    series: str  # what stands before the numbers, such as a package's name
    numbers: tuple[int, ...]  # without zeros at the end, so that 1.52 is 1.52.0
    suffix: str  # such as `rc1`


def is_a_version(word: str) -> bool:
    """Whether the word is such as `3.2`, `v3` or `rocket-3.2.1-rc1`."""
    return _VERSION_WORD.fullmatch(word) is not None


def version_of(tag: str) -> Version | None:
    if not (parts := _PARTS.fullmatch(tag.casefold()[:200])):
        return None
    numbers = re.split(r"[._]", re.sub(r"(?:[._]0+)+$", "", parts[2]))
    return Version(
        squash(re.sub(r"\bv(?:ersion)?\W?$", "", parts[1])), tuple(map(int, numbers)), squash(parts[3])
    )


def is_pre_release(tag: str) -> bool:
    return bool(
        (version := version_of(tag)) and version.suffix and not version.suffix.startswith(("final", "post"))
    )


def tags_meant(typed: str, tags: Collection[str], project: str) -> list[str]:
    """Returns the tags with the typed version. It prefers the typed series, and then the project's own."""
    if typed in tags:
        return [typed]
    if (wanted := version_of(typed)) is None:
        return [tag for tag in tags if tag.casefold() == typed.casefold()]
    versions = {tag: own for tag in tags if (own := version_of(tag))}
    alike = [tag for tag, own in versions.items() if own[1:] == wanted[1:]]
    commonest = Counter(own.series for own in versions.values()).most_common(1)
    for series in (wanted.series, squash(project), "", *(name for name, _ in commonest)):
        if found := [tag for tag in alike if versions[tag].series == series]:
            return found[-1:]
    return alike


def releases_around(tag: str, tags: Collection[str]) -> tuple[str | None, str | None]:
    """Returns the release before the tag and the one after it, in the tag's own series."""
    if (own := version_of(tag)) is None:
        return None, None
    releases = sorted(
        (other.numbers, name)
        for name in tags
        if (other := version_of(name)) and other.series == own.series and not is_pre_release(name)
    )
    earlier = [name for numbers, name in releases if numbers < own.numbers]
    later = [name for numbers, name in releases if numbers > own.numbers]
    return earlier[-1] if earlier else None, later[0] if later else None
