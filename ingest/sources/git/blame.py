"""Says which commits wrote some lines, where the repository is at hand."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from domain.errors import UserError
from ingest.sources.git.clones import clone_folder
from ingest.sources.git.command import Git
from ingest.sources.git.repository import Objects
from storage.git.histories import History

_SECONDS = 4
_BLAMED_LINE = re.compile(r"^([0-9a-f]{40,64}) \d+ \d+ (\d+)$", re.M)


def blame(
    data_dir: Path, history: History, path: str, lines: tuple[int, int], edits: Sequence[tuple[str, str]]
) -> Counter[str] | None:
    """Each commit's number of lines, as of the head that was read. None if git cannot say in time.

    `edits` are the commits that changed the file, oldest first, each with its name then.
    """
    location = Path(history.location)
    folder = location if location.is_absolute() else clone_folder(data_dir, history.location)
    try:
        with Objects(folder, _SECONDS).isolated() as git, tempfile.NamedTemporaryFile("w") as shortcuts:
            shortcuts.writelines(_shortcuts(git, history.head, edits))
            shortcuts.flush()
            options = ("--incremental", "-w", "-S", shortcuts.name, "-L", "{},{}".format(*lines))
            output = git.text("blame", *options, history.head, "--", path)
    except (UserError, OSError):
        return None
    counts: Counter[str] = Counter()
    for sha, count in _BLAMED_LINE.findall(output):
        counts[sha] += int(count)
    return counts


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
