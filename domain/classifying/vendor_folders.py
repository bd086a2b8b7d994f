"""Tells code that was dropped into a vendor folder from code that is worked on there."""

from collections.abc import Sequence

from domain.classifying.file_skills import is_build_file
from domain.git.commits import FileChange

_MOST_FILES_BY_HAND = 10
_MOST_LINES_BY_HAND = 400
# After only a patch or two, a library is still its makers' work.
EDITS_TO_ADOPT_A_DROP = 3


def is_by_hand(changes: Sequence[FileChange]) -> bool:
    """Whether a commit's changes in vendor folders are few enough for somebody to have written them."""
    written = [change.added for change in changes if change.added]
    return len(written) <= _MOST_FILES_BY_HAND and sum(written) <= _MOST_LINES_BY_HAND


def edits_to_adopt(path: str, changes: Sequence[FileChange]) -> int:
    """Returns after how many edits by hand a file that arrived with a few others is the project's own."""
    # A library brings its build files along. Build files that come alone were written to fetch or wrap one.
    arrivals = [change.path for change in changes if change.status == "A"]
    return 0 if is_build_file(path) and sum(map(is_build_file, arrivals)) * 2 > len(arrivals) else 1
