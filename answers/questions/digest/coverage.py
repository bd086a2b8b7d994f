"""What a digest is of: which repositories, which folder, whose work and which release."""

from collections.abc import Sequence
from typing import NamedTuple

from answers.resolving.paths import resolve_place
from answers.resolving.repos import candidates_named, resolve_repo_or_holder
from answers.resolving.scopes import repos_in, resolve_scopes
from answers.resolving.tags import resolve_tag
from answers.resolving.teams import resolve_team
from answers.results.assumptions import Assumption
from answers.results.unresolved import Ambiguous, NotFound, Sought, UnresolvedError
from answers.snapshot.path_tree import clean_path
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.versions import releases_around, tags_meant
from domain.months import ALL_TIME, Period


class Coverage(NamedTuple):
    """With its names resolved."""

    scopes: Sequence[str]
    excluded: Sequence[str] = ()
    path: str = ""  # a folder, in whichever of the repositories have it
    team: str = ""
    release: str = ""  # a tag


def resolve_coverage(
    snapshot: Snapshot,
    typed_scopes: Sequence[str],
    path: str | None,
    team: str | None,
    assumptions: list[Assumption],
) -> Coverage:
    coverage = Coverage(
        resolve_scopes(snapshot, typed_scopes, assumptions),
        team=resolve_team(snapshot, team, assumptions)[0] if team else "",
    )
    if not (folder := clean_path(path or "")):
        return coverage
    repos = repos_in(snapshot, coverage.scopes)
    if (len(repos) > 1 or not typed_scopes) and any(
        repo.history and snapshot.reads.tree(repo.history).place(folder) for repo in repos
    ):
        return coverage._replace(path=folder)
    if len(repos) > 1 and typed_scopes:
        raise UnresolvedError(NotFound(sought=Sought.PATH, typed=folder))
    repo = repos[0] if len(repos) == 1 else resolve_repo_or_holder(snapshot, None, [folder], assumptions)
    place = resolve_place(snapshot, repo, folder, assumptions)
    return coverage._replace(scopes=[repo.address.full_name], path=place.path if place else "")


def resolve_release(snapshot: Snapshot, coverage: Coverage, typed: str) -> tuple[Coverage, Period]:
    """The one repository that has the release, and the period from the release before it."""
    repo = _holder_of(snapshot, repos_in(snapshot, coverage.scopes), typed)
    tag = resolve_tag(snapshot, repo, typed, [])
    before, _ = releases_around(tag, snapshot.reads.tags(repo.history) if repo.history else ())
    period = Period(label=f"in {tag}", tags=(before or "", tag))
    return coverage._replace(scopes=[repo.address.full_name], release=tag), period


def _holder_of(snapshot: Snapshot, repos: Sequence[Repo], typed: str) -> Repo:
    if len(repos) == 1:
        return repos[0]
    holders = [
        repo
        for repo, releases in snapshot.reads.derived.releases(repos, ALL_TIME.time_range).items()
        if tags_meant(typed, [each.name for each in releases if each.is_tag], repo.name.rpartition("/")[2])
    ]
    if not holders:
        raise UnresolvedError(NotFound(sought=Sought.TAG, typed=typed))
    if len(holders) > 1:
        candidates = candidates_named(
            repo.name for repo in sorted(holders, key=lambda each: -each.newest)[:8]
        )
        raise UnresolvedError(
            Ambiguous(sought=Sought.REPO, typed=typed, candidates=candidates, total=len(holders))
        )
    return holders[0]
