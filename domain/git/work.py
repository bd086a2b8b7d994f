"""Adds commits up into work by place and identity. This is the one way in which work fades."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from domain.index.postings import Floats, Integers, Records, spans
from domain.months import DAY

# Half-lives.
RECENT, LASTING = 60 * DAY, 730 * DAY
ACTIVE_WITHIN = 365 * DAY
_MOST_LINES = 500

WORK = np.dtype(
    [
        ("identity", "<i8"),
        ("part", "u1"),
        ("changes", "<u4"),  # commits, but a review or merge counts once for all of a pull request's
        ("real_changes", "<u4"),  # those that are not routine
        ("lines", "<u4"),
        ("first_at", "<i8"),
        ("last_at", "<i8"),
        ("example", "<i8"),  # the commit that weighs most today
        # The size of the work as it stood at `last_at`, so that a row changes only with new work.
        ("recent", "<f4"),
        ("lasting", "<f4"),
        ("ever", "<f4"),
    ]
)


class Part(IntEnum):
    """What somebody did in a commit. Stores hold these numbers."""

    WROTE = 0
    CO_WROTE = 1
    REVIEWED = 2
    MERGED = 3
    UPDATED = 4  # something that nobody wrote here: generated, vendored or a submodule


# The parts in which git has somebody as the author.
AS_AUTHOR = (Part.WROTE, Part.UPDATED)


class Commits(NamedTuple):
    """Columns, in the order of the ids."""

    ids: Integers
    authors: Integers
    moments: Integers
    weights: Floats  # for expertise
    files: Integers


class Edits(NamedTuple):
    """Columns. A commit may be there several times for one place."""

    places: Integers
    commits: Integers  # positions in `Commits`
    lines: Integers


class Credits(NamedTuple):
    """Columns."""

    commits: Integers  # positions in `Commits`
    identities: Integers
    parts: Integers
    changes: Integers  # the same for the commits of one pull request, where those count once


def faded(moments: Any, newest: Any, half_life: int) -> Floats:
    """What is left of work. Time ends at the newest commit, so that a dormant repository has experts too."""
    left: Floats = np.exp2(np.minimum(0, moments - newest) / half_life)
    return left


def is_active(last_at: int, newest: int) -> bool:
    return newest - last_at <= ACTIVE_WITHIN


def tally(commits: Commits, edits: Edits, credits: Credits) -> Iterator[tuple[int, Records]]:
    """Each place with its rows of `WORK`."""
    pairs, of_edit = np.unique(edits.places * len(commits.ids) + edits.commits, return_inverse=True)
    lines = np.bincount(of_edit, edits.lines)
    places, edited = np.divmod(pairs, max(1, len(commits.ids)))

    # One row for each person who had a part in each edit, with a person's rows for a place together.
    by_commit = np.argsort(credits.commits, kind="stable")
    counts = np.bincount(credits.commits, minlength=len(commits.ids))
    credit = by_commit[spans((np.cumsum(counts) - counts)[edited], counts[edited])]
    edit = np.repeat(np.arange(len(pairs)), counts[edited])
    workers, worker_of = np.unique(credits.identities * len(Part) + credits.parts, return_inverse=True)
    groups = places[edit] * len(workers) + worker_of[credit]
    if not len(groups):
        return
    order = np.argsort(groups * len(commits.ids) + credits.changes[credit], kind="stable")
    groups, edit, credit = groups[order], edit[order], credit[order]

    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    work = _totals(commits, edited[edit], lines[edit], credits.changes[credit], starts)
    work["identity"], work["part"] = np.divmod(workers[groups[starts] % len(workers)], len(Part))
    own_places, firsts = np.unique(groups[starts] // len(workers), return_index=True)
    yield from zip(own_places.tolist(), np.split(work, firsts[1:]), strict=True)


def _totals(commits: Commits, rows: Integers, lines: Any, changes: Integers, starts: Integers) -> Records:
    """A row of `WORK` for each run of rows from one start to the next."""
    moments, is_real = commits.moments[rows], commits.weights[rows] >= 1
    # A larger change says more, and one that is spread over many files says less about each.
    sizes = _weights(commits)[rows] * (1 + np.log1p(np.minimum(lines, _MOST_LINES)) / 2)
    is_new_change = np.diff(changes, prepend=-1) != 0
    is_new_change[starts] = True
    group = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))

    work = np.zeros(len(starts), WORK)
    work["changes"] = np.bincount(group, is_new_change)
    work["real_changes"] = np.bincount(group, is_new_change & is_real)
    work["lines"] = np.bincount(group, np.minimum(lines, _MOST_LINES) * is_real)
    work["first_at"] = np.minimum.reduceat(moments, starts)
    work["last_at"] = np.maximum.reduceat(moments, starts)
    lasting = sizes * faded(moments, work["last_at"][group], LASTING)
    work["recent"] = np.bincount(group, sizes * faded(moments, work["last_at"][group], RECENT))
    work["lasting"] = np.bincount(group, lasting)
    work["ever"] = np.bincount(group, sizes)
    is_weightiest = lasting == np.maximum.reduceat(lasting, starts)[group]
    work["example"] = np.maximum.reduceat(commits.ids[rows] * is_weightiest, starts)
    return work


def _weights(commits: Commits) -> Floats:
    """One day's commits are mostly one piece of work, so four of them count as two."""
    author_days = commits.authors << 20 | commits.moments // DAY
    _, day, counts = np.unique(author_days, return_inverse=True, return_counts=True)
    weights: Floats = commits.weights / np.sqrt(np.maximum(commits.files, 1) * counts[day])
    return weights
