"""Picks the commits and folders that say most about some work."""

from collections import Counter
from collections.abc import Iterable, Sequence

from more_itertools import unique_everseen

from answers.results.common import Areas, CommitKinds
from domain.classifying.kinds.classifier import CommitKind
from domain.git.commits import without_pull_request
from storage.git.activity import CommitRow

_SUBSTANTIAL_LINES = 300
_KIND_WEIGHTS: dict[int, float] = {CommitKind.FEATURE: 0.6, CommitKind.FIX: 0.2}


def notable(commits: Iterable[CommitRow], count: int) -> list[CommitRow]:
    """The commits that say most about somebody's work: real edits, features, and larger ones first."""

    def weight(commit: CommitRow) -> tuple[float, ...]:
        size = min(commit.lines, _SUBSTANTIAL_LINES) / _SUBSTANTIAL_LINES
        kind = _KIND_WEIGHTS.get(commit.kind, 0)
        return (
            not commit.is_reverted,
            commit.expertise_weight,
            not commit.subject.startswith("Revert"),
            size + kind,
            commit.at,
            commit.id,
        )

    distinct = {without_pull_request(commit.subject): commit for commit in sorted(commits, key=weight)}
    return sorted(distinct.values(), key=weight, reverse=True)[:count]


def distinct(commits: Iterable[CommitRow]) -> list[CommitRow]:
    """The first of those that have the same subject."""
    return list(unique_everseen(commits, key=lambda commit: without_pull_request(commit.subject).casefold()))


def one_of_each(commits: Iterable[CommitRow]) -> list[CommitRow]:
    """One commit for each change, in the order given. Within a history only the original has lines."""
    chosen: dict[int | str, CommitRow] = {}
    for commit in commits:
        if commit.lines > chosen.setdefault(commit.change, commit).lines:
            chosen[commit.change] = commit
    return list(chosen.values())


def is_poor_example(commit: CommitRow) -> bool:
    return commit.is_routine or commit.subject.startswith("Revert")


def main_areas(commits: Sequence[CommitRow], most: int = 2) -> Areas | None:
    """The folders that have at least one commit in eight, if any does."""
    counts = Counter(commit.area for commit in commits if commit.area)
    busiest = sorted(counts, key=lambda area: (-counts[area], area))[:most]
    folders = tuple(area for area in busiest if counts[area] * 8 >= len(commits))
    if not folders:
        return None
    return Areas(folders=folders, commits_there=sum(counts[area] for area in folders), commits=len(commits))


def kinds_of(commits: Iterable[CommitRow]) -> CommitKinds:
    counts = Counter(commit.kind for commit in one_of_each(commits))
    return CommitKinds(features=counts[CommitKind.FEATURE], fixes=counts[CommitKind.FIX])
