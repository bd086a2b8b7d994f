"""The kinds of change that a digest tells apart, and the words by which maintainers name them."""

import re
from collections.abc import Iterable
from enum import IntEnum


class ChangeKind(IntEnum):
    """In the order in which they are told. Stores hold these numbers."""

    RELEASE = 0
    BREAKING = 1
    SECURITY = 2
    LICENCE = 3
    FEATURE = 4
    FIX = 5
    OTHER = 6
    UPKEEP = 7  # docs, tests, CI and chores
    REVERT = 8
    ROUTINE = 9  # a bump, a mass edit, a copy, or something that was undone

    @property
    def is_a_notice(self) -> bool:
        return ChangeKind.BREAKING <= self <= ChangeKind.LICENCE


# The first that fits a heading or a label decides.
_NAMES = {
    ChangeKind.BREAKING: r"(?<!non-)(?<!non )(?<!not )breaking|incompatib|^(?:semver\W)?major(?: changes)?$"
    r"|💥|:boom:|^removals?$|^removed$",
    ChangeKind.SECURITY: r"security|vulnerab",
    ChangeKind.UPKEEP: r"^docs?$|document|^test(?:s|ing)?$|^ci$|chore|internal|trivial|depend|^deps|refactor"
    r"|clean|^style$|maint|contrib|^misc|packaging|vendor|^(?:skip|no)\W?(?:changelog|news)|tooling|infra"
    r"|known|planned|^thanks|credits|^revert",
    ChangeKind.FIX: r"fix|bug|^patch(?: changes)?$|regression",
    ChangeKind.FEATURE: r"feat|^add(?:ed|itions)?\b|^new\b|enhanc|highlight|stabili[sz]|^minor(?: changes)?$"
    r"|following changes",
    ChangeKind.OTHER: r"^change[sd]?\b|improve|perf|deprecat",
}
_PATTERNS = {kind: re.compile(pattern, re.I) for kind, pattern in _NAMES.items()}


def kind_named(name: str) -> ChangeKind | None:
    """Returns the kind that a changelog's heading, a fragment's type or a label stands for."""
    name = re.sub(r"^(?:\W+ |(?:type|kind|t)\W+)", "", name.strip(), flags=re.I).strip(" *_`:")
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(name)), None)


def kind_labelled(labels: Iterable[str]) -> ChangeKind | None:
    """Of the kinds that the labels name, returns the one that a digest tells first."""
    return min((kind for kind in map(kind_named, labels) if kind is not None), default=None)
