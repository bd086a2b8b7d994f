"""Recognises one change under several hashes, as a cherry-pick, a rebase or a split-off project makes.

A change key has two parts. The high bits stand for what a copy always keeps: the author, their date, the
subject and the files' names. The low bits stand for the size of each edit, which a conflict may alter.
"""

import hashlib
import re
from collections.abc import Set

from domain.git.commits import Commit, without_pull_request

LOW_BITS = 24
_HIGH_BITS = 63 - LOW_BITS
# Such as `[release/2.1]` or `Backport:`, which a copy may gain.
_OPENING_TAGS = re.compile(r"^(?:\[[^\]]*\]\s*|(?:backport|cherry[- ]?pick)\w*:?\s*)+", re.I)


def change_key(commit: Commit) -> int:
    if not commit.changes:
        return _bits(63, commit.sha)
    # An added file and a binary one have no edit to measure, but their content is the same in a copy.
    files = sorted(
        (
            change.path.rpartition("/")[2],
            change.added or 0,
            change.removed or 0,
            change.blob if change.status == "A" or not change.lines else b"",
        )
        for change in commit.changes
    )
    subject = _OPENING_TAGS.sub("", without_pull_request(commit.subject))
    kept = (commit.email.casefold(), commit.written_at, subject, [file[0] for file in files])
    return _bits(_HIGH_BITS, kept) << LOW_BITS | _bits(LOW_BITS, files)


def distinct_key(key: int, changed_lines: Set[bytes]) -> int:
    """Returns a new key for a commit that looks like an earlier one but is another change."""
    return key ^ (_bits(LOW_BITS, sorted(changed_lines)) or 1)


def are_one_change(first: Set[bytes], second: Set[bytes]) -> bool:
    """Compares the lines that two commits change. Two thirds will do, since a conflict alters some."""
    return len(first & second) * 3 >= 2 * max(len(first), len(second))


def _bits(count: int, facts: object) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(facts).encode(), digest_size=8).digest()) >> (64 - count)
