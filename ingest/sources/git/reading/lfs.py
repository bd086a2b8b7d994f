"""Recognises Git LFS pointers by their content, since no .gitattributes need say which files they are."""

from collections.abc import Sequence

from domain.git.commits import Commit, FileChange
from ingest.sources.git.command import Git
from ingest.sources.git.reading.objects import read_objects, sizes_of

_POINTER_OPENING = b"version https://git-lfs.github.com/spec/"
_POINTER_BYTES = range(120, 1024)
_MOST_POINTER_LINES = 5


def with_pointers_as_binary(git: Git, commits: Sequence[Commit]) -> list[Commit]:
    suspects = {change.blob for commit in commits for change in commit.changes if _may_be_pointer(change)}
    pointers = _pointers_among(git, suspects) if suspects else set()
    if not pointers:
        return list(commits)

    def corrected(change: FileChange) -> FileChange:
        return change._replace(added=None, removed=None, binary=True) if change.blob in pointers else change

    return [commit._replace(changes=list(map(corrected, commit.changes))) for commit in commits]


def _pointers_among(git: Git, blobs: set[bytes]) -> set[bytes]:
    sizes = sizes_of(git, [blob.decode() for blob in blobs])
    small = [blob for blob, size in sizes.items() if size in _POINTER_BYTES]
    contents = read_objects(git, small) if small else {}
    return {blob.encode() for blob, content in contents.items() if content.startswith(_POINTER_OPENING)}


def _may_be_pointer(change: FileChange) -> bool:
    """A pointer has three lines or a few more, and a new version of its file changes one or two."""
    lines = change.removed if change.status == "D" else change.added
    if not lines or lines > _MOST_POINTER_LINES:
        return False
    if change.status in "AD":
        return lines >= 3
    return change.added == change.removed or (lines == 3 and bool(change.removed))
