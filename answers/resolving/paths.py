"""Which files and folders some text means."""

import re
from collections.abc import Sequence

from answers.resolving.repos import require_history, unresolved
from answers.results.assumptions import Assumption, Corrected, NewPaths
from answers.results.unresolved import Obstacle, Sought
from answers.snapshot.path_tree import PathTree, Place, clean_path, folder_of
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.remotes import pasted_location

# What `git status --short`, `git diff --stat` and a bulleted list put around their paths.
_LIST_CLUTTER = re.compile(
    r"[MADRCU?]{1,2}|R\d{3}|[-+*•|>=]+|\d+\.?|modified:|deleted:|renamed:|new|file:|and"
)


def linked_path(snapshot: Snapshot, repo: Repo | None, text: str) -> str:
    """The text, or the path that it links to."""
    pasted = pasted_location(text)
    if pasted is None:
        return text
    tree = snapshot.reads.tree(repo.history) if repo and repo.history and pasted.paths else None
    return next((path for path in pasted.paths if tree and tree.place(path)), "".join(pasted.paths[:1]))


def resolve_place(
    snapshot: Snapshot, repo: Repo, text: str | None, assumptions: list[Assumption]
) -> Place | None:
    """Returns the file or folder that is meant, or None for the top of the repository."""
    text = linked_path(snapshot, repo, text or "")
    if not clean_path(text):
        return None
    tree = snapshot.reads.tree(require_history(repo, Obstacle.NO_GIT_FOR_PATH))
    match = tree.find(text)
    if len(match.found) != 1:
        raise unresolved(Sought.PATH, text, match, repo.name)
    if not match.exact:
        assumptions.append(Corrected(typed=text, meant=match.found[0]))
    place = tree.place(match.found[0])
    if place and place.fate:
        assumptions.append(place.fate)
    return place


def resolve_changed_paths(
    snapshot: Snapshot, repo: Repo, texts: Sequence[str], assumptions: list[Assumption]
) -> list[str]:
    """The paths in a pasted list of changes. Some may be new."""
    tree = snapshot.reads.tree(require_history(repo, Obstacle.NO_GIT_FOR_REVIEWERS))
    is_new: dict[str, bool] = {}
    for text in texts:
        for piece in [text] if tree.place(text) else re.split(r"[,;]", linked_path(snapshot, repo, text)):
            path = piece if tree.place(piece) else clean_path(piece)
            if not path or (not tree.place(path) and len(texts) > 1 and _LIST_CLUTTER.fullmatch(path)):
                continue
            meant = _known_path(tree, path)
            if meant and meant != path:
                assumptions.append(Corrected(typed=path, meant=meant))
            is_new[meant or path] = meant is None
    assumptions += [place.fate for path in is_new if (place := tree.place(path)) and place.fate]
    for is_folder_known in (True, False):
        new = tuple(
            path for path in is_new if is_new[path] and bool(tree.under(folder_of(path))) == is_folder_known
        )
        if new:
            assumptions.append(NewPaths(paths=new, is_folder_known=is_folder_known))
    return list(is_new)


def _known_path(tree: PathTree, path: str) -> str | None:
    """In a folder that exists, an unknown name is a new file, unless it is a slip for one in that folder."""
    if tree.place(path):
        return path
    if path.startswith(("a/", "b/")) and tree.place(path[2:]):
        return path[2:]
    found = tree.find(path).found
    if "/" in path and tree.under(folder_of(path)):
        ending = path.rpartition(".")[2]
        found = [each for each in found if folder_of(each) == folder_of(path) and each.endswith(f".{ending}")]
    return found[0] if len(found) == 1 else None
