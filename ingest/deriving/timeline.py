"""Each month's commits, with what a digest needs to know of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from more_itertools import chunked
from sqlalchemy import Connection

from domain.changelogs.entries import Entry
from domain.git.activity import NO_AREA
from domain.git.timeline import TIMELINE
from domain.git.versions import is_pre_release, version_of
from domain.highlights.consequence import consequence_of
from domain.highlights.kinds import ChangeKind
from domain.highlights.releases import Release
from domain.index.postings import Records
from domain.months import DAY, month_of
from domain.terms import terms_in
from ingest.deriving.activity import lasting_shares
from ingest.deriving.changes import Change, ChangeReader
from ingest.deriving.matching import Matcher
from ingest.deriving.material import Material
from ingest.deriving.themes import themes_of
from storage.git import notes
from storage.git.notes import Note
from storage.ids import first_id, history_of
from storage.search.queries import references_of

# Added to the log odds of a change that maintainers have told of, and taken from one whose files soon went.
_NOTED, _SHORT_LIVED = 3, 3
_SECOND_ATTEMPT_WITHIN, _SAME_WORDS = 45 * DAY, 0.8
_BATCH = 5000


class Match(NamedTuple):
    note: Note
    change: int | None  # its position
    placed_at: tuple[int, int] | None  # the id and moment of its release, or of the commit that wrote it


def timeline_of(
    connection: Connection, material: Material, records: Records, releases: Sequence[Release], kept: Records
) -> Records:
    """A row for each commit by its position, and then those of the release notes that have no commit.

    `kept` are the stored rows of the commits and notes from before the material's start.
    """
    changes = list(ChangeReader(connection, material, records).changes())
    references = commit_references(connection, material)
    rows = np.zeros(len(records), TIMELINE)
    for name in ("id", "history", "at", "change", "weight"):
        rows[name] = records[name]
    rows["author"] = material.events.commits.authors
    rows["theme"] = rows["id"][themes_of(material, records, changes, references)]

    placed = set(kept["note"].tolist())
    notes_left = [each for each in notes.all_notes(connection, material.history.id) if each.key not in placed]
    matches = list(matched_notes(notes_left, material, changes, references, releases))
    _weigh(rows, material, changes, matches)
    for revert, original in _lasting_reverts(material, changes):
        rows["kind"][revert], rows["lead"][revert] = ChangeKind.REVERT, rows["id"][original]

    of_commits, of_notes = kept[kept["author"] > 0], kept[kept["author"] == 0]
    rows[rows["id"].searchsorted(of_commits["id"])] = of_commits
    rows["area"] = records["area"]
    from_id = first_id(material.history.id) + material.start
    unmatched = [
        _row_of(note, *placed_at)
        for note, change, placed_at in matches
        if change is None and placed_at and placed_at[0] >= from_id
    ]
    return np.concatenate([rows, of_notes, *unmatched])


def _weigh(rows: Records, material: Material, changes: Sequence[Change], matches: Iterable[Match]) -> None:
    """Fills in each change's kind, consequence and note. Of its notes, the one that is told first counts."""
    kinds, keys = [change.kind for change in changes], [0] * len(changes)
    for note, at, _ in matches:
        if at is not None and not material.is_reverted[changes[at].commits[0]]:
            kind = _kind_by(note.entry, changes[at])
            if not keys[at] or kind < kinds[at]:
                kinds[at], keys[at] = kind, note.key
    leads = np.array([change.commits[0] for change in changes], np.intp)
    scores = np.array(
        [consequence_of(each.facts) if each.kind <= ChangeKind.UPKEEP else 0 for each in changes]
    )
    scores = scores + _NOTED * (np.array(keys) != 0) - _SHORT_LIVED * (1 - lasting_shares(material)[leads])
    commits, sizes = [at for each in changes for at in each.commits], [len(each.commits) for each in changes]
    columns = {"lead": rows["id"][leads], "kind": kinds, "note": keys, "consequence": scores.round(3)}
    for name, values in columns.items():
        rows[name][commits] = np.repeat(values, sizes) if changes else []


def by_month(rows: Records) -> dict[str, Records]:
    rows = rows[np.argsort(rows["at"], kind="stable")]
    starts = np.flatnonzero(
        np.diff(rows["at"].astype("datetime64[s]").astype("datetime64[M]").astype(np.int64), prepend=-1)
    )
    return {month_of(int(own["at"][0])): own for own in np.split(rows, starts[1:]) if len(own)}


def commit_references(connection: Connection, material: Material) -> list[frozenset[str]]:
    """Returns the hashes, numbers and tickets that each commit refers to, by its position."""
    ids, moments = material.events.commits.ids.tolist(), material.events.commits.moments.tolist()
    found: dict[int, frozenset[str]] = {}
    for batch in chunked(zip(ids[material.start :], moments[material.start :], strict=True), _BATCH):
        found |= references_of(connection, batch)
    return [found.get(id_, frozenset()) for id_ in ids]


def matched_notes(
    all_notes: Sequence[Note],
    material: Material,
    changes: Sequence[Change],
    references: Sequence[frozenset[str]],
    releases: Sequence[Release],
) -> Iterator[Match]:
    moments, start = material.events.commits.moments.tolist(), first_id(material.history.id)
    matcher = Matcher(changes, moments, references, [note.entry for note in all_notes]) if all_notes else None
    by_version = {
        version[1:]: each
        for each in sorted(releases, key=lambda each: each.size)
        if (version := version_of(each.name))
    }
    before = _moments_before(releases, material)
    # An entry of a changelog has been edited for its release, and a fragment has not.
    for note in sorted(all_notes, key=lambda each: not each.entry.release):
        if matcher and note.entry.kind is not ChangeKind.RELEASE:
            version = version_of(note.entry.release)
            release, writer = version and by_version.get(version[1:]), matcher.writer_of(note.entry)
            written = None if writer is None else (start + (own := changes[writer].commits[0]), moments[own])
            placed_at = (release.commit_id, release.at) if release else written
            released_at = placed_at[1] if placed_at else material.history.last_at
            after = before.get(release.name, 0) if release else 0
            yield Match(note, matcher.change_of(note.entry, after, released_at), placed_at)


def _moments_before(releases: Sequence[Release], material: Material) -> dict[str, int]:
    """Returns for each release how far the default branch had come in the release before it."""
    moments, start = material.events.commits.moments, first_id(material.history.id)
    in_order = sorted(
        (version.series, version.numbers, each.name, each.commit_id)
        for each in releases
        if (version := version_of(each.name)) and not is_pre_release(each.name)
    )
    return {
        name: int(moments[commit_id - start])
        for (earlier_series, _, _, commit_id), (series, _, name, _) in pairwise(in_order)
        if series == earlier_series
    }


def _kind_by(entry: Entry, change: Change) -> ChangeKind:
    """Some changelogs list every commit as a fix, so that heading does not make a change to the product."""
    if entry.kind is None or (change.kind.is_a_notice and change.kind < entry.kind):
        return change.kind
    if entry.kind in (ChangeKind.FIX, ChangeKind.OTHER) and (
        change.kind is ChangeKind.UPKEEP or not change.facts.product_lines
    ):
        return change.kind
    is_an_improvement = entry.kind is ChangeKind.OTHER and change.kind in (ChangeKind.FEATURE, ChangeKind.FIX)
    return change.kind if is_an_improvement else entry.kind


def _row_of(note: Note, commit_id: int, at: int) -> Records:
    row = np.zeros(1, TIMELINE)
    row["history"], row["lead"], row["theme"] = history_of(commit_id), -note.key, -note.key
    row["id"], row["at"], row["change"], row["note"], row["area"] = commit_id, at, note.key, note.key, NO_AREA
    row["kind"], row["consequence"] = (
        ChangeKind.UPKEEP
        if note.entry.kind is None and note.entry.citations
        else note.entry.kind or ChangeKind.OTHER,
        1,
    )
    return row


def _lasting_reverts(material: Material, changes: Sequence[Change]) -> Iterator[tuple[int, int]]:
    """The positions of a revert and of the change that it undid, unless that soon came back."""
    start, moments = first_id(material.history.id), material.events.commits.moments
    to_the_product = {change.commits[0] for change in changes if change.facts.product_lines}
    for revert, original in ((one - start, other - start) for one, other in sorted(material.reverts)):
        if (
            original in to_the_product
            and material.is_reverted[original]
            and not material.subject_at(original).text.startswith("Revert")
        ):
            # A second attempt is seldom the same patch, but it has the same subject.
            words = terms_in(material.subject_at(original).text)
            soon = (moments <= moments[revert] + _SECOND_ATTEMPT_WITHIN) & ~material.is_upkeep
            later = (material.subject_at(at).text for at in (np.flatnonzero(soon[revert:]) + revert).tolist())
            if not any(len(words & terms_in(text)) >= _SAME_WORDS * len(words) for text in later):
                yield revert, original
