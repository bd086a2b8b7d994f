"""The languages and skills that somebody's commits show."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from more_itertools import unique_everseen

from answers.questions.commit_records import CommitRecords
from answers.results.profile import SkillUse
from domain.git.activity import Label
from domain.git.work import ACTIVE_WITHIN

SEVERAL = 3  # commits
_LEAST_SHARE, _ALWAYS_ENOUGH = 0.02, 30  # of their commits
_MOST_LABELS = 12
_OFTEN, _OFTEN_SHARE = 5, 0.04


def languages_of(commits: CommitRecords) -> list[str]:
    return _common(_counts(commits.commits_by_label(), lambda label: label.is_language), len(commits))


def skills_of(commits: CommitRecords) -> list[str]:
    """A word in a subject may be chance, so it takes several. A file or an import is plain evidence."""
    labels = commits.commits_by_label()
    counts, touched = (
        _counts(labels, lambda label: not label.is_language),
        _counts(labels, lambda label: label.is_touched),
    )
    return _common(
        {name: count for name, count in counts.items() if count >= SEVERAL or touched[name]}, len(commits)
    )


def specialities_of(commits: CommitRecords) -> list[SkillUse]:
    """The skills that their subjects often name, the commonest first."""
    said, recent = (
        _counts(own.commits_by_label(), lambda label: label.is_said)
        for own in (commits, commits.since(commits.last_at - ACTIVE_WITHIN))
    )
    least = max(_OFTEN, min(_OFTEN_SHARE * len(commits), 2 * _ALWAYS_ENOUGH))
    return [
        SkillUse(name=name, commits=said[name], recent_commits=recent[name])
        for name in _common(said, len(commits))
        if said[name] >= least
    ]


def without_repeats(*lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(unique_everseen((name for own in lists for name in own), key=str.casefold))


def _counts(labels: Mapping[Label, int], is_wanted: Callable[[Label], bool]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for label in filter(is_wanted, labels):
        counts[label.name] += labels[label]
    return counts


def _common(counts: Mapping[str, int], commits: int) -> list[str]:
    enough = (name for name, count in counts.items() if count >= min(_LEAST_SHARE * commits, _ALWAYS_ENOUGH))
    return sorted(enough, key=lambda name: (-counts[name], name))[:_MOST_LABELS]
