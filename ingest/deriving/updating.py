"""Brings a history's derived tables up to date. They follow from the store, so any process may do that."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from sqlalchemy import Connection

from domain.git.timeline import TIMELINE
from domain.git.versions import version_of
from domain.highlights.releases import Release
from domain.index.postings import Integers, Records, Segment, joined_records
from domain.months import DAY, month_of, month_start
from ingest.deriving.activity import by_identity, commit_records
from ingest.deriving.areas import layout_of
from ingest.deriving.file_work import file_work
from ingest.deriving.labels import add_labels, skills_by_file
from ingest.deriving.material import Material
from ingest.deriving.releases import releases_of
from ingest.deriving.search_index import COMMITS_IN_A_BLOCK, commit_segment, path_segment
from ingest.deriving.timeline import by_month, timeline_of
from storage.database import Database
from storage.derived import activity, areas, timeline, work
from storage.derived.derivations import Derivation, all_derivations, derivation_of, save_derivation
from storage.git import histories, notes
from storage.git.histories import History
from storage.ids import first_id
from storage.people import identities
from storage.search import lexicons, segments
from storage.search.segments import Kind

# Raise this when the same history would give other rows, and all are worked out again.
DERIVER_VERSION = 1
# How far back new commits change what is said of earlier ones: by deleting their files, or by releasing them.
_REACH, _REACH_OF_A_RELEASE = 125 * DAY, 400 * DAY
# A history is worked out whole until it has this many commits, and then each time that it gains as many.
_WHOLE_EVERY = 4096
Key = TypeVar("Key")
Row = TypeVar("Row")


class _Basis(NamedTuple):
    """What the tables were made from."""

    version: str = ""
    head: str = ""
    tags: str = ""
    files: str = ""


class _Derived(NamedTuple):
    work: Mapping[str, Records | None]  # only what has changed
    areas: Sequence[areas.AreaWork]
    activity: Mapping[int, dict[str, Any] | None]  # likewise
    months: Mapping[str, Records | None]  # likewise
    releases: Sequence[Release]
    commits: Mapping[int, Segment]  # by the id at which each block starts
    paths: tuple[Segment, list[str]]


def catch_up(database: Database) -> None:
    """Brings the tables of every live history up to date."""
    with database.read() as connection:
        live, done = histories.live_histories(connection), all_derivations(connection)
    for history in live:
        if history.id not in done or done[history.id].basis != _basis(history):
            derive(database, history.id)
    lexicons.take_in_loose_segments(database)


def derive_missing(database: Database) -> None:
    """For a store that has just been upgraded or restored. It leaves a running ingest's work to that."""
    with database.read() as connection:
        live, indexed = histories.live_histories(connection), segments.all_segments(connection)
        done = all_derivations(connection).keys() & {
            row.history_id for row in indexed if row.kind == Kind.PATHS
        }
    missing = {each.id for each in live} - done
    for history_id in missing:
        derive(database, history_id)
    if missing:
        lexicons.take_in_loose_segments(database)


def derive(
    database: Database,
    history_id: int,
    staged: History | None = None,
    wait_for_files: Callable[[], object] = lambda: None,
) -> None:
    """`staged` is a history that has not been published yet, as it will be.

    The slow part comes before the write, and again if it was overtaken. Only its last step needs the index of
    files, which may still be in the making.
    """

    def imported_skills() -> dict[int, set[str]]:
        wait_for_files()
        with database.read() as later:
            return skills_by_file(later, history_id)

    while True:
        with database.read() as connection:
            before, stored = _state(connection, history_id)
            if (history := staged or stored) is None or before.basis == _basis(history):
                return
            derived = _work_out(connection, history, before, imported_skills)
        with database.write() as connection:
            if _state(connection, history_id) == (before, stored):
                if stored:
                    _save(connection, history, derived)
                    save_derivation(
                        connection, before._replace(basis=_basis(history), valid_until=history.end_id)
                    )
                return


def _basis(history: History) -> str:
    return " ".join(_Basis(str(DERIVER_VERSION), history.head, history.tags_digest, history.files_digest))


def _basis_of(derivation: Derivation) -> _Basis:
    return _Basis(*derivation.basis.split(" ")[:4])


def _state(connection: Connection, history_id: int) -> tuple[Derivation, History | None]:
    return derivation_of(connection, history_id), histories.find_history(connection, history_id)


def _work_out(
    connection: Connection,
    history: History,
    before: Derivation,
    imported_skills: Callable[[], dict[int, set[str]]],
) -> _Derived:
    material, redact = Material.of(connection, history), identities.forgotten_people(connection).redact
    months = timeline.months_of(connection, history.id)
    material.start = _first_to_read(history, before, material.events.commits.moments)
    kept = joined_records(months.values(), TIMELINE)
    kept = kept.compress(kept["id"] < first_id(history.id) + material.start)
    if len(kept) and _have_old_notes_changed(connection, history, before, kept):
        material.start, kept = 0, kept[:0]
    earlier = areas.areas_and_parts_of(connection, history.id)
    layout = layout_of(material, {area.key: area.name for area, _ in earlier}, redact)
    by_place, by_area = file_work(material.events, material.latest_names, layout)

    records = commit_records(material, layout)
    releases = releases_of(material, histories.tags_of(connection, history.id))
    activities = activity.stored_rows(connection, history.id)
    by_time = timeline_of(connection, material, records, releases, kept)
    for name in ("theme", "weight"):
        records[name] = by_time[name][: len(records)]
    commit_segments = _commit_segments(connection, history, before)
    paths = path_segment(history, material.latest_names, by_place, redact)
    labels = add_labels(
        material, imported_skills(), records, list(map(activity.activity_in, activities.values()))
    )
    rows = {
        own.identity_id: activity.row_of(own, last_at)
        for own, last_at in by_identity(history, material.events, records, labels)
    }
    return _Derived(
        _changed(work.all_work(connection, history.id), by_place, np.ndarray.tobytes),
        by_area,
        _changed(activities, rows, lambda row: row),
        _changed(months, by_month(by_time), np.ndarray.tobytes),
        releases,
        commit_segments,
        paths,
    )


def _first_to_read(history: History, before: Derivation, moments: Integers) -> int:
    """The position from which a commit's rows may have changed. It begins a month, as themes do."""
    earlier, valid = _basis_of(before), before.valid_until - first_id(history.id)
    is_alike = earlier.version == str(DERIVER_VERSION) and bool(earlier.files) == bool(history.files_digest)
    if not (is_alike and 0 < valid // _WHOLE_EVERY == history.size // _WHOLE_EVERY):
        return 0
    reach = _REACH if earlier.tags == history.tags_digest else _REACH_OF_A_RELEASE
    since = month_start(month_of(max(0, int(moments[valid - 1 :].min()) - reach)))
    return int(np.argmax(moments >= since))


def _have_old_notes_changed(
    connection: Connection, history: History, before: Derivation, kept: Records
) -> bool:
    """Whether a release note of the kept rows was edited or moved, or a first changelog has come."""
    if _basis_of(before).files == history.files_digest:
        return False
    told, now = set(kept["note"].tolist()) - {0}, notes.all_notes(connection, history.id)
    if told:
        return not told <= {note.key for note in now}
    tags, last_kept = histories.tags_of(connection, history.id), kept["id"].max()
    old = {
        version[1:] for name, tag in tags.items() if tag.tip <= last_kept and (version := version_of(name))
    }
    return any(version[1:] in old for note in now if (version := version_of(note.entry.release)))


def _changed(
    stored: Mapping[Key, Row], now: Mapping[Key, Row], content: Callable[[Row], object]
) -> dict[Key, Row | None]:
    """Returns the rows that differ from the stored ones, and None for each that has gone."""
    new = {key: own for key, own in now.items() if key not in stored or content(own) != content(stored[key])}
    return {**dict.fromkeys(stored.keys() - now.keys()), **new}


def _commit_segments(connection: Connection, history: History, before: Derivation) -> dict[int, Segment]:
    is_same_version = _basis_of(before).version == str(DERIVER_VERSION)
    valid_until = before.valid_until if is_same_version else 0
    return {
        start: commit_segment(connection, history, start)
        for start in range(first_id(history.id), history.end_id, COMMITS_IN_A_BLOCK)
        if min(start + COMMITS_IN_A_BLOCK, history.end_id) > valid_until
    }


def _save(connection: Connection, history: History, derived: _Derived) -> None:
    work.replace_work(connection, history.id, derived.work)
    areas.replace_areas(connection, history.id, derived.areas)
    activity.replace_rows(connection, history.id, derived.activity)
    timeline.replace_months(connection, history.id, derived.months)
    timeline.replace_releases(connection, history.id, derived.releases)
    own = segments.all_segments(connection, history.id)
    segments.remove_segments(
        connection, [row for row in own if row.kind == Kind.PATHS or row.start_id in derived.commits]
    )
    for start, segment in derived.commits.items():
        segments.add_segment(connection, history.id, Kind.COMMITS, segment, start)
    segments.add_segment(connection, history.id, Kind.PATHS, derived.paths[0], names=derived.paths[1])
