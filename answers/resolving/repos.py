"""Which repository a name, URL or path means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz import process

from answers.results.assumptions import Assumption, Corrected
from answers.results.unresolved import (
    Ambiguous,
    Candidate,
    NotFound,
    Obstacle,
    Sought,
    Unanswerable,
    UnresolvedError,
)
from answers.snapshot.path_tree import clean_path
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.remotes import pasted_location
from domain.likeness import Match, squash
from storage.git.histories import History

MOST_CHOICES = 8
_MOST_PATHS_LOOKED_FOR = 20
_MOST_OWNERS_OFFERED = 5
_OWNER_SCOPE = re.compile(r"[\w./-]+/\*")


def candidates_named(names: Iterable[str]) -> tuple[Candidate, ...]:
    return tuple(Candidate(name=name, value=name) for name in names)


def unresolved(sought: Sought, typed: str, match: Match[str], repo: str | None = None) -> UnresolvedError:
    """Returns the error to raise when no name matches, or several do."""
    candidates = candidates_named((match.found or match.nearest)[:MOST_CHOICES])
    if not match.found:
        return UnresolvedError(NotFound(sought=sought, typed=typed, repo=repo, candidates=candidates))
    return UnresolvedError(
        Ambiguous(sought=sought, typed=typed, repo=repo, candidates=candidates, total=len(match.found))
    )


def unknown_owner(snapshot: Snapshot, scope: str) -> UnresolvedError:
    """Returns the error to raise for an `owner/*` that has no repository."""
    return unresolved(Sought.OWNER, scope, _alike_owners(snapshot, scope))


def _alike_owners(snapshot: Snapshot, scope: str) -> Match[str]:
    owners = sorted({repo.name.rpartition("/")[0] for repo in snapshot.repos.all} - {""})
    nearest = process.extract(scope.removesuffix("/*"), owners, processor=squash, limit=_MOST_OWNERS_OFFERED)
    return Match(nearest=[f"{owner}/*" for owner, _, _ in nearest])


def refuse_unknown_owner(snapshot: Snapshot, text: str) -> None:
    """Raises if the text is an `owner/*` that stands for no repository, and for no folder either."""
    name, reads = text.removesuffix("/*"), snapshot.reads
    if not _OWNER_SCOPE.fullmatch(text) or snapshot.repos.names.owned_by(name):
        return
    if not (reads.histories_with_folder(name) or reads.histories_with_inner_folder(name)):
        raise unknown_owner(snapshot, text)


def match_repo(snapshot: Snapshot, text: str) -> Match[Repo]:
    names = snapshot.repos.names
    if pasted := pasted_location(text):
        found = names.at(pasted.remote)
        return Match(found, exact=True) if found else names.find(pasted.remote.address.path)
    if text.endswith(("/*", "/")) and (owned := names.owned_by(text.rpartition("/")[0])):
        return Match(owned)
    return names.find(text)


def resolve_repo(snapshot: Snapshot, text: str, assumptions: list[Assumption]) -> Repo:
    pasted, match = pasted_location(text), match_repo(snapshot, text)
    typed = pasted.remote.address.path if pasted else text
    if not match.found and _OWNER_SCOPE.fullmatch(text):
        raise unresolved(Sought.REPO, text, _alike_owners(snapshot, text))
    repo = _one_repo(typed, match)
    if not match.exact:
        assumptions.append(Corrected(typed=typed, meant=repo.name))
    return repo


def repos_holding(snapshot: Snapshot, paths: Sequence[str]) -> list[Repo]:
    """Returns the repositories that have most of the paths."""
    holders: Counter[Repo] = Counter()
    for path in filter(None, map(clean_path, paths[:_MOST_PATHS_LOOKED_FOR])):
        files = snapshot.reads.files_named(path.rpartition("/")[2].casefold())
        found = {
            history_id for history_id, file in files if f"/{file}".casefold().endswith(f"/{path}".casefold())
        }
        found = found or snapshot.reads.histories_with_folder(path)
        if not found and len(paths) == 1 and "/" in path:
            found = snapshot.reads.histories_with_inner_folder(path)
        holders.update(snapshot.repos.by_history[id_] for id_ in found)
    most = max(holders.values(), default=0)
    return sorted((repo for repo, count in holders.items() if count == most), key=lambda repo: repo.key)


def resolve_repo_or_holder(
    snapshot: Snapshot, text: str | None, paths: Sequence[str], assumptions: list[Assumption]
) -> Repo:
    """The repository that is named, or else the one that has the paths."""
    if text is not None:
        return resolve_repo(snapshot, text, assumptions)
    first = "".join(paths[:1])
    if not (holders := repos_holding(snapshot, paths)):
        raise unresolved(Sought.PATH, first, Match())
    return _one_repo(first, Match(holders))


def require_history(repo: Repo, otherwise: Obstacle) -> History:
    if repo.history is None:
        raise UnresolvedError(Unanswerable(obstacle=otherwise, repo=repo.name))
    return repo.history


def _one_repo(typed: str, match: Match[Repo]) -> Repo:
    if len(match.found) != 1:
        names = Match([repo.name for repo in match.found], nearest=[repo.name for repo in match.nearest])
        raise unresolved(Sought.REPO, typed, names)
    return match.found[0]
