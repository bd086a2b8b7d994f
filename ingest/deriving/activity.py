"""Each identity's commits, with the area and the weight of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from domain.areas.layout import Layout
from domain.classifying.file_languages import language_of
from domain.classifying.file_roles import Role, role_of
from domain.classifying.kinds.classifier import CommitKind
from domain.git.activity import ACTIVITY, NO_AREA, Activity, Label, weights_of
from domain.git.work import Part
from domain.index.postings import Flags, Floats, Integers, Records
from domain.months import DAY
from ingest.deriving.material import Material
from storage.derived.tallying import Events
from storage.git.histories import History

_BESIDE_THE_SOURCE = 0.05  # what a line of tests or docs says of a commit's area
_SOON = 120 * DAY  # a file that is deleted later than this has served its time


def commit_records(material: Material, layout: Layout) -> Records:
    """Returns a record for each commit, with its labels and theme still empty."""
    commits, edits, columns = material.commits, material.edits, material.events.commits
    records = np.zeros(len(commits), ACTIVITY)
    records["id"], records["at"], records["history"] = columns.ids, columns.moments, material.history.id
    records["change"] = [each.change_key or int(each.sha[:15], 16) for each in commits]
    records["lines"] = [min(each.lines, 2**32 - 1) for each in commits]
    records["is_assisted"] = [each.assisted for each in commits]
    records["kind"] = np.where(material.is_reverted, CommitKind.OTHER, [each.kind for each in commits])
    is_source = edits.to_files([role_of(file.path) is Role.SOURCE and file.authored for file in edits.files])
    changes_source = np.bincount(edits.commit, is_source, len(commits)) > 0
    records["weight"] = weights_of(
        records, changes_source, material.is_upkeep | (lasting_shares(material) < 0.5)
    )
    records["area"] = np.where(material.is_routine, NO_AREA, _main_areas(material, layout, is_source))
    return records


def lasting_shares(material: Material) -> Floats:
    """How much of each commit is in files that were not soon deleted. What it deletes itself is no loss."""
    edits, count = material.edits, len(material.commits)
    ends = np.array([0 if file.present else file.ended_at or 0 for file in edits.files], np.int64)
    lives = ends[edits.file] - material.events.commits.moments[edits.commit]
    lost = np.bincount(edits.commit, edits.lines * ((lives > 0) & (lives < _SOON)), count)
    return 1 - lost / np.maximum(np.bincount(edits.commit, edits.lines, count), 1)


def _main_areas(material: Material, layout: Layout, is_source: Flags) -> Integers:
    edits = material.edits
    areas = np.array([next(iter(layout.areas_of(file.path)), NO_AREA) for file in edits.files], np.intp)[
        edits.file
    ]
    # A file in no language is mostly a test's data.
    is_written = edits.to_files(
        [language_of(file.path) is not None or file.path.endswith(".h") for file in edits.files]
    )
    sizes = (
        np.log(2 + edits.lines)
        * np.where(is_source & is_written, 1, _BESIDE_THE_SOURCE)
        * np.where(areas == NO_AREA, 0.3, 1)
    )
    pairs, of_edit = np.unique(edits.commit * (NO_AREA + 1) + areas, return_inverse=True)
    commit, area = np.divmod(pairs[np.argsort(np.bincount(of_edit, sizes), kind="stable")], NO_AREA + 1)
    main = np.full(len(material.commits), NO_AREA)
    main[commit] = area
    return main


def by_identity(
    history: History, events: Events, records: Records, labels: Sequence[Label]
) -> Iterator[tuple[Activity, int]]:
    """Each with the moment of their latest own commit, review or merge. Each numbers its labels anew."""
    credits = events.credits
    order = np.lexsort((credits.commits, credits.identities))
    identities, starts = np.unique(credits.identities[order], return_index=True)
    for identity_id, own in zip(identities.tolist(), np.split(order, starts[1:]), strict=False):
        commits, parts = credits.commits[own], credits.parts[own]
        is_written = (parts == Part.WROTE) | (parts == Part.CO_WROTE)
        rows = records[commits[is_written]]
        rows["is_shared"] = parts[is_written] == Part.CO_WROTE
        used = np.union1d(rows["labels"], [0])
        rows["labels"] = used.searchsorted(rows["labels"])
        last_at = records["at"][commits[parts != Part.CO_WROTE]].max(initial=0)
        yield (
            Activity(history.id, identity_id, rows, [labels[number - 1] for number in used[1:]]),
            int(last_at),
        )
