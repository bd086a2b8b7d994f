"""Says which commits wrote some lines or brought a name in, where the repository is at hand."""

import math
import re
import tempfile
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from domain.errors import UserError
from ingest.sources.git.clones import clone_folder
from ingest.sources.git.command import Git
from ingest.sources.git.repository import Objects
from storage.git.histories import History

_MOST_MOVES = 4
_BLAMED_LINE = re.compile(r"^([0-9a-f]{40,64}) \d+ \d+ (\d+)$", re.M)


def blame(
    data_dir: Path,
    history: History,
    path: str,
    lines: tuple[int, int],
    edits: Sequence[tuple[str, str]],
    ignored: Collection[str],
    deadline: float,
) -> Counter[str] | None:
    """Each commit's number of lines, as of the head that was read. None if git cannot say by the deadline.

    `edits` are the commits that changed the file, oldest first, each with its name then. Lines that one of
    the `ignored` commits reworded stay those of the commit before.
    """
    try:
        with (
            _objects(data_dir, history, deadline).isolated() as git,
            tempfile.TemporaryDirectory() as scratch,
        ):
            shortcuts, revisions = Path(scratch, "shortcuts"), Path(scratch, "ignored")
            shortcuts.write_text("".join(_shortcuts(git, history.head, edits)))
            revisions.write_text("".join(f"{sha}\n" for sha in ignored))
            options = ("--incremental", "-w", "-S", str(shortcuts), f"--ignore-revs-file={revisions}")
            output = git.text("blame", *options, "-L", "{},{}".format(*lines), history.head, "--", path)
    except (UserError, OSError):
        return None
    counts: Counter[str] = Counter()
    for sha, count in _BLAMED_LINE.findall(output):
        counts[sha] += int(count)
    return counts


def introducing_commit(
    data_dir: Path, history: History, name: str, edits: Sequence[tuple[str, str]], deadline: float
) -> str | None:
    """Returns the first commit with the name in the edited file, or in files that the name was moved from."""
    whole_word = f"-S(^|[^[:alnum:]_]){re.escape(name)}([^[:alnum:]_]|$)"
    search = ("--literal-pathspecs", "log", "--no-renames", "--pickaxe-regex", whole_word)
    shas, paths = [sha for sha, _ in edits], {path for _, path in edits}
    try:
        with _objects(data_dir, history, deadline).isolated() as git:
            found = git.text(
                *search, "--format=%H", "--no-walk=unsorted", "--stdin", "--", *paths, lines=shas
            ).split()
            first = next((sha for sha in shas if sha in found), None)
            return _before_moves(git, search, first) if first else None
    except (UserError, OSError):
        return None


def _before_moves(git: Git, search: Sequence[str], sha: str) -> str:
    """A commit that moves a name takes it out of another file, whose history is then searched in turn."""
    for _ in range(_MOST_MOVES):
        listing = git.text(*search, "--format=", "--name-only", "-z", "--no-walk", sha)
        paths = set(listing.split("\0")) - {""}
        newest_first = git.text(*search, "--format=%H", sha, "--", *paths).split()
        if not newest_first or newest_first[-1] == sha:
            break
        sha = newest_first[-1]
    return sha


def _objects(data_dir: Path, history: History, deadline: float) -> Objects:
    location = Path(history.location)
    folder = location if location.is_absolute() else clone_folder(data_dir, history.location)
    return Objects(folder, math.ceil(deadline - time.monotonic()), deadline)


def _shortcuts(git: Git, head: str, edits: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Grafts that lead from just before each edit to the one before, past commits that left the file alone.

    Where a merge has changed the file in between, there is none, and git walks the real history.
    """
    edits = [(sha, name) for sha, name in edits if "\n" not in name]
    starts = [*(f"{sha}^" for sha, _ in edits[1:]), head]
    asked = [
        each
        for start, (sha, name) in zip(starts, edits, strict=False)
        for each in (start, f"{start}:{name}", f"{sha}:{name}")
    ]
    found = git.text("cat-file", "--batch-check=%(objectname)", "--buffer", lines=asked).split("\n")
    for (sha, _), start, blob, earlier_blob in zip(edits, found[::3], found[1::3], found[2::3], strict=False):
        if blob == earlier_blob and start != sha and " " not in start + blob:
            yield f"{start} {sha}\n"
