"""The repositories that a digest covers. A scope is `EVERYTHING`, `owner/*`, or a repository's full name."""

from collections.abc import Collection, Iterable, Sequence

from answers.resolving.repos import resolve_repo, unknown_owner
from answers.results.assumptions import Assumption
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.repositories import EVERYTHING


def resolve_scopes(snapshot: Snapshot, texts: Sequence[str], assumptions: list[Assumption]) -> list[str]:
    names = snapshot.repos.names
    pieces = [piece for text in texts for piece in text.split(",") if piece and piece != "and"]
    # `the rock` is one name, and `the, rock` two.
    if len(pieces) > 1 and "," not in (whole := " ".join(texts)) and names.find(whole).found:
        pieces = [whole]
    scopes = []
    for text in pieces:
        owner = text.removesuffix("*").rstrip("/")
        if text.lower() in ("*", "all", "everything") and not names.named(text):
            return [EVERYTHING]
        if names.owned_by(owner) and (owner != text or not names.named(text)):
            scopes.append(f"{names.owner_spelling(owner)}/*")
        elif text.endswith("/*"):
            raise unknown_owner(snapshot, text)
        else:
            scopes.append(resolve_repo(snapshot, text, assumptions).address.full_name)
    return list(dict.fromkeys(scopes)) or [EVERYTHING]


def repos_in(snapshot: Snapshot, scopes: Collection[str], excluded: Collection[str] = ()) -> list[Repo]:
    def covered(by: Iterable[str]) -> set[Repo]:
        repos = snapshot.repos
        return {
            repo
            for scope in by
            for repo in (repos.all if scope == EVERYTHING else repos.names.in_scope(scope))
        }

    by_name = covered(scope for scope in scopes if not scope.endswith("*"))
    wanted = (covered(scopes) - covered(excluded)) | by_name
    return [repo for repo in snapshot.repos.all if repo in wanted]


def in_full(snapshot: Snapshot, scopes: Iterable[str]) -> list[str]:
    """A stored name may be from before its repository's host was known."""
    return [repo.address.full_name if (repo := _repo_of(snapshot, scope)) else scope for scope in scopes]


def scope_labels(snapshot: Snapshot, scopes: Iterable[str]) -> tuple[str, ...]:
    """Returns the scopes' names as they are shown, without those of hidden repositories."""
    visible = (scope for scope in scopes if not snapshot.repos.hides(scope))
    return tuple(repo.name if (repo := _repo_of(snapshot, scope)) else scope for scope in visible)


def _repo_of(snapshot: Snapshot, scope: str) -> Repo | None:
    found = [] if scope.endswith("*") else snapshot.repos.names.in_scope(scope)
    return found[0] if len(found) == 1 else None
