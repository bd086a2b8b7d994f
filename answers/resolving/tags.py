"""Which commits a period of tags means."""

from collections.abc import Collection

from rapidfuzz import fuzz, process

from answers.resolving.repos import require_history, unresolved
from answers.results.assumptions import Assumption, Corrected, TagOffBranch
from answers.results.unresolved import Obstacle, Sought, Unanswerable, UnresolvedError
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.versions import HAS_A_VERSION, is_pre_release, tags_meant
from domain.likeness import Match
from domain.months import Period


def resolve_tag(snapshot: Snapshot, repo: Repo, typed: str, assumptions: list[Assumption]) -> str:
    tags = snapshot.reads.tags(require_history(repo, Obstacle.NO_GIT_FOR_TAGS))
    alike = tags_meant(typed, tags, repo.name.rpartition("/")[2])
    if len(alike) != 1:
        nearest = alike or [
            name for name, _, _ in process.extract(typed, list(tags), scorer=fuzz.ratio, limit=5)
        ]
        raise unresolved(Sought.TAG, typed, Match(nearest=nearest[:5]), repo.name)
    if alike != [typed]:
        assumptions.append(Corrected(typed=typed, meant=alike[0]))
    if not tags[alike[0]].on_branch:
        assumptions.append(TagOffBranch(tag=alike[0]))
    return alike[0]


def commits_between_tags(
    snapshot: Snapshot, repo: Repo | None, period: Period, assumptions: list[Assumption]
) -> set[int] | None:
    """Returns the ids of the commits, or None if the period is not given by tags."""
    if period.tags is None:
        return None
    if repo is None:
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.TAGS_WITHOUT_REPO))
    history = require_history(repo, Obstacle.NO_GIT_FOR_TAGS)

    def commits_in(typed: str) -> set[int]:
        return snapshot.reads.tags(history)[resolve_tag(snapshot, repo, typed, assumptions)].commit_ids

    first, last = period.tags
    reached = (
        set(range(history.end_id - history.size, history.end_id))
        if last in ("", "HEAD")
        else commits_in(last)
    )
    before = commits_in(first) if first else set()
    if reached < before:
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.TAGS_REVERSED, repo=repo.name))
    return reached - before


def first_releases(snapshot: Snapshot, repo: Repo, commit_ids: Collection[int]) -> dict[int, str]:
    """The earliest tag with a version that has each commit. A release comes before its own candidates."""
    tags = snapshot.reads.tags(repo.history) if repo.history else {}
    releases = sorted(
        (name for name in tags if HAS_A_VERSION.search(name)),
        key=lambda name: (is_pre_release(name), tags[name].size, name),
    )
    found = {id_: next((name for name in releases if tags[name].has(id_)), None) for id_ in commit_ids}
    return {id_: snapshot.redact(name) for id_, name in found.items() if name}
