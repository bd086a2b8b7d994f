"""The commits among which the cause of a problem is looked for."""

from collections.abc import Collection
from typing import NamedTuple

from answers.resolving.tags import commits_between_tags, resolve_tag
from answers.results.assumptions import Assumption, Corrected
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.versions import releases_around, tags_meant
from domain.months import DAY, FOREVER, Period

_LATEST_WEEKS = 6


class SuspectWindow(NamedTuple):
    label: str  # reads on from a sentence
    commit_ids: set[int]
    later_ids: Collection[int] = ()  # some of those, which are less likely


def has_tags_of(snapshot: Snapshot, repo: Repo, period: Period) -> bool:
    tags = snapshot.reads.tags(repo.history) if repo.history else {}
    typed = [each for each in period.tags or () if each not in ("", "HEAD")]
    return all(tags_meant(each, tags, repo.name.rpartition("/")[2]) for each in typed)


def window_of(snapshot: Snapshot, repo: Repo, period: Period, assumptions: list[Assumption]) -> SuspectWindow:
    assert repo.history
    if period.tags is None:
        span = period.time_range if period else (repo.newest - 7 * _LATEST_WEEKS * DAY, FOREVER)
        label = period.label or f"in the last {_LATEST_WEEKS} weeks of its history"
        return SuspectWindow(label, {id_ for _, id_ in snapshot.reads.commit_times(repo.history, span)})
    # The label names the tags as they were understood.
    noted: list[Assumption] = []
    first, last = (
        each and each != "HEAD" and resolve_tag(snapshot, repo, each, noted) for each in period.tags
    )
    assumptions += [each for each in noted if not isinstance(each, Corrected)]
    if first and not last and ".." not in "".join(period.written):
        return _since_release(snapshot, repo, first)
    label = f"between {first} and {last}" if last else f"after {first}"
    return SuspectWindow(snapshot.redact(label), commits_between_tags(snapshot, repo, period, []) or set())


def _since_release(snapshot: Snapshot, repo: Repo, tag: str) -> SuspectWindow:
    """What is broken since a release mostly broke in it. But it may be the last one that worked."""
    assert repo.history
    tags, history = snapshot.reads.tags(repo.history), repo.history
    before, after = releases_around(tag, tags)
    own = tags[tag].commit_ids
    later = (
        tags[after].commit_ids if after else set(range(history.end_id - history.size, history.end_id))
    ) - own
    label = f"in and just after {tag}" if later else f"in {tag}"
    return SuspectWindow(
        snapshot.redact(label), (own - tags[before].commit_ids if before else own) | later, later
    )
