"""Brings a history's derived tables up to date. They follow from the store, so any process may do that."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from domain.index.postings import Records, Segment
from ingest.deriving.file_work import file_work
from ingest.deriving.search_index import COMMITS_IN_A_BLOCK, commit_segment, path_segment
from storage.database import Database
from storage.derived import work
from storage.derived.derivations import Derivation, all_derivations, derivation_of, save_derivation
from storage.git import histories
from storage.git.histories import History
from storage.git.paths import final_names
from storage.people import identities
from storage.search import segments
from storage.search.segments import Kind
from storage.tables import first_id

# Raise this when the same history would give other rows, and all are worked out again.
DERIVER_VERSION = 1


class _Derived(NamedTuple):
    work: Mapping[str, Records | None]  # only what has changed
    commits: Mapping[int, Segment]  # by the id at which each block starts
    paths: tuple[Segment, list[str]]


def catch_up(database: Database) -> None:
    """For every live history."""
    with database.read() as connection:
        live, done = histories.live_histories(connection), all_derivations(connection)
    for history in live:
        if history.id not in done or done[history.id].basis != _basis(history):
            derive(database, history.id)


def derive_missing(database: Database) -> None:
    """For a store that has just been upgraded or restored. It leaves a running ingest's work to that."""
    with database.read() as connection:
        live, indexed = histories.live_histories(connection), segments.all_segments(connection)
    for history_id in {each.id for each in live} - {
        row.history_id for row in indexed if row.kind == Kind.PATHS
    }:
        derive(database, history_id)


def derive(database: Database, history_id: int, staged: History | None = None) -> None:
    """`staged` is a history that has not been published yet, as it will be.

    The slow part comes before the write, and again if it was overtaken.
    """
    while True:
        with database.read() as connection:
            before, stored = _state(connection, history_id)
            if (history := staged or stored) is None or before.basis == _basis(history):
                return
            derived = _work_out(connection, history, before)
        with database.write() as connection:
            if _state(connection, history_id) == (before, stored):
                if stored:
                    _save(connection, history, derived)
                    save_derivation(
                        connection, before._replace(basis=_basis(history), valid_until=history.end_id)
                    )
                return


def _basis(history: History) -> str:
    return f"{DERIVER_VERSION} {history.head}"


def _state(connection: Connection, history_id: int) -> tuple[Derivation, History | None]:
    return derivation_of(connection, history_id), histories.find_history(connection, history_id)


def _work_out(connection: Connection, history: History, before: Derivation) -> _Derived:
    finals = final_names(histories.paths_of(connection, history.id))
    now, stored = file_work(connection, history, finals), work.all_work(connection, history.id)
    changed: dict[str, Records | None] = dict.fromkeys(stored.keys() - now.keys())
    changed |= {
        path: own
        for path, own in now.items()
        if path not in stored or own.tobytes() != stored[path].tobytes()
    }
    is_same_version = before.basis.partition(" ")[0] in ("", str(DERIVER_VERSION))
    valid_until = before.valid_until if is_same_version else 0
    starts = range(first_id(history.id), history.end_id, COMMITS_IN_A_BLOCK)
    return _Derived(
        changed,
        {
            start: commit_segment(connection, history, start)
            for start in starts
            if min(start + COMMITS_IN_A_BLOCK, history.end_id) > valid_until
        },
        path_segment(history, finals, now, identities.forgotten_people(connection).redact),
    )


def _save(connection: Connection, history: History, derived: _Derived) -> None:
    work.replace_work(connection, history.id, derived.work)
    own = segments.all_segments(connection, history.id)
    segments.remove_segments(
        connection, [row for row in own if row.kind == Kind.PATHS or row.start_id in derived.commits]
    )
    for start, segment in derived.commits.items():
        segments.add_segment(connection, history.id, Kind.COMMITS, segment, start)
    segments.add_segment(connection, history.id, Kind.PATHS, derived.paths[0], names=derived.paths[1])
