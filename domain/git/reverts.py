"""What a revert says that it undoes, and what stays undone."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from domain.git.commits import without_pull_request

_OPENING = re.compile(r"(?:\[[^\]]*\]:?\s*|[\w./-]+:\s+)*?(?:revert|reapply|reland)\w*", re.I)
_QUOTED_SUBJECT = re.compile(r'(?:\([^)]*\))?(?::?\s*"(.+)"|:\s*(.+))')
_HASH = re.compile(r"\bThis reverts\s+commit\s+([0-9a-f]{7,64})\b")


class Revert(NamedTuple):
    hashes: list[str]  # perhaps shortened, and perhaps of a copy that is not on this branch
    subject: str | None  # of what it undoes, without a pull request's number


def revert_in(subject: str, body: str) -> Revert | None:
    """A squashed commit's body may tell of reverts within its own branch, so the message must open as one."""
    opening = _OPENING.match(subject[:300])
    if not opening and not _HASH.match(body):
        return None
    quoted = None
    if opening and "revert" in opening[0].lower():
        quoted = _QUOTED_SUBJECT.fullmatch(without_pull_request(subject[opening.end() :]))
    found = Revert(_HASH.findall(body), (quoted[1] or quoted[2]) if quoted else None)
    return found if any(found) else None


def still_undone(reverts: Iterable[tuple[int, int]]) -> set[int]:
    """Returns the commits that stay reverted, given pairs of a commit and one that it reverts."""
    undone: set[int] = set()
    for commit, reverted in sorted(reverts, reverse=True):
        if commit not in undone:
            undone.add(reverted)
    return undone
