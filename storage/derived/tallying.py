"""Reads the work on some paths of a history, as `domain.git.work` adds it up."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from domain.git.work import Commits, Credits, Edits, Part, tally
from domain.index.postings import Integers, Records, distinct_values, spans
from storage.derived import work
from storage.git.histories import History, PathRow

Places = Mapping[PathRow, Sequence[str]]  # for each name that a file has had, where its work counts


class Events(NamedTuple):
    """All that has happened in a history."""

    changes: Integers  # columns of a path, a commit and its lines
    commits: Commits
    credits: Credits


def events_of(connection: Connection, history: History) -> Events:
    commits = work.commits_of(connection, history, None)
    credits = work.credits_of(connection, history, commits)
    return Events(work.changes_to(connection, history, None), commits, credits)


def tally_all(events: Events, places: Places) -> dict[str, Records]:
    return _tally(places, *events)


def tally_some(
    connection: Connection, history: History, places: Places, only: Collection[int] | None
) -> dict[str, Records]:
    """`only` are the commits that count."""
    span = None if only is None else range(min(only, default=0), max(only, default=0) + 1)
    changes = work.changes_to(connection, history, [row.id for row in places], span)
    changes = changes if only is None else changes[:, np.isin(changes[1], list(only))]
    commits = work.commits_of(connection, history, distinct_values(changes[1]).tolist())
    return _tally(places, changes, commits, work.credits_of(connection, history, commits))


def _tally(places: Places, changes: Integers, commits: Commits, credits: Credits) -> dict[str, Records]:
    positions, lines = commits.ids.searchsorted(changes[1]), changes[2]
    changes = np.array([changes[0], positions, lines])
    names = sorted({name for own in places.values() for name in own})

    written = changes[:, (lines > 0) & (commits.weights[positions] > 0)]
    edits = _edits({row: own for row, own in places.items() if row.authored}, names, written)
    found = {names[place]: records for place, records in tally(commits, edits, credits)}

    # Where nobody is an author, those who update a path know most about it.
    unwritten = {
        row: [name for name in own if name not in found] for row, own in places.items() if not row.authored
    }
    in_full, authors = commits._replace(weights=np.ones(len(commits.ids))), np.arange(len(commits.ids))
    updates = Credits(authors, commits.authors, np.full(len(authors), Part.UPDATED), authors)
    updated = tally(in_full, _edits(unwritten, names, changes), updates)
    return found | {names[place]: records for place, records in updated}


def _edits(places: Places, names: Collection[str], changes: Integers) -> Edits:
    """Each change, once for every place at which it counts."""
    numbers = {name: number for number, name in enumerate(names)}
    rows = sorted(places)
    ids = np.array([row.id for row in rows], np.int64)
    counts = np.array([len(places[row]) for row in rows], np.int64)
    flat = np.array([numbers[name] for row in rows for name in places[row]], np.int64)
    path_ids, commits, lines = changes[:, np.isin(changes[0], ids)]
    row = ids.searchsorted(path_ids)
    own = flat[spans((np.cumsum(counts) - counts)[row], counts[row])]
    return Edits(own, np.repeat(commits, counts[row]), np.repeat(lines, counts[row]))
