"""Each identity's commits, with the area, languages and skills of each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from sqlalchemy import Connection

from domain.areas.layout import Layout
from domain.classifying.file_languages import language_of
from domain.classifying.file_roles import Role, is_prose, role_of
from domain.classifying.kinds.classifier import CommitKind
from domain.git.activity import ACTIVITY, LABELS_A_COMMIT, NO_AREA, Activity, Label, weights_of
from domain.git.work import Part
from domain.index.postings import Field, Flags, Floats, Integers, Records, keys_of, look_up
from domain.months import DAY
from domain.skills.vocabulary import skills_by_import, skills_in
from domain.source.imports import import_term
from ingest.deriving.material import Material
from storage.derived.activity import CommitFacts
from storage.derived.tallying import Events
from storage.git.histories import History
from storage.search import segments
from storage.search.segments import Kind

_BESIDE_THE_SOURCE = 0.05  # what a line of tests or docs says of a commit's area
_SOON = 120 * DAY  # a file that is deleted later than this has served its time
_MOST_FILES = 12  # beyond which a commit's files show no skill


def skills_by_file(connection: Connection, history: History) -> dict[int, set[str]]:
    """What today's files import, by the ids of their paths."""
    skills, rows = list(skills_by_import().values()), segments.segments_of(connection, history.id, Kind.FILES)
    keys, found = keys_of(map(import_term, skills_by_import())), defaultdict(set)
    contents = segments.contents_of(connection, rows)
    for id_, postings in segments.postings_around(connection, dict.fromkeys(rows, keys)).items():
        hits = look_up(postings, keys)
        hits = hits.where(hits.fields == Field.IMPORTED)
        for term, path_id in zip(
            hits.terms.tolist(), contents[id_].documents["id"][hits.documents].tolist(), strict=True
        ):
            found[path_id].add(skills[term])
    return found


def commit_records(material: Material, layout: Layout) -> Records:
    """Without their labels and themes."""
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


def commit_labels(material: Material, imported: Mapping[int, set[str]]) -> list[list[Label]]:
    """A mass edit, a bump or a revert shows no skill."""
    events, edits = material.events, material.edits
    of_files = [
        set()
        if is_prose(file.path)
        else skills_in(file.path.replace("_", " ")) | imported.get(file.id, set())
        for file in edits.files
    ]
    has_skills = edits.to_files(list(map(bool, of_files)))
    is_told = has_skills & (events.commits.files[edits.commit] <= _MOST_FILES)
    by_commit: dict[int, set[str]] = defaultdict(set)
    for commit, file in zip(edits.commit[is_told].tolist(), edits.file[is_told].tolist(), strict=True):
        by_commit[commit] |= of_files[file] if edits.files[file].authored else set()

    def labels_of(at: int, row: CommitFacts) -> list[Label]:
        said = set() if material.subjects[at].is_bump else skills_in(row.subject)
        touched = {*filter(None, row.skills.split(",")), *by_commit.get(at, ())}
        languages = [Label(name, is_language=True) for name in row.languages.split(",")[:3] if name]
        skills = dict.fromkeys([*sorted(said), *sorted(touched)])
        return [*languages, *(Label(name, False, name in said, name in touched) for name in skills)][
            :LABELS_A_COMMIT
        ]

    return [
        labels_of(at, row) if events.commits.weights[at] >= 1 else []
        for at, row in enumerate(material.commits)
    ]


def by_identity(
    history: History, events: Events, records: Records, labels: Sequence[Sequence[Label]]
) -> Iterator[tuple[Activity, int]]:
    """Each with the moment of their latest own commit, review or merge."""
    credits = events.credits
    order = np.lexsort((credits.commits, credits.identities))
    identities, starts = np.unique(credits.identities[order], return_index=True)
    for identity_id, own in zip(identities.tolist(), np.split(order, starts[1:]), strict=False):
        commits, parts = credits.commits[own], credits.parts[own]
        is_written = np.isin(parts, (Part.WROTE, Part.CO_WROTE))
        rows = records[commits[is_written]]
        rows["is_shared"] = parts[is_written] == Part.CO_WROTE
        names = _numbered(rows["labels"], [labels[commit] for commit in commits[is_written].tolist()])
        last_at = records["at"][commits[parts != Part.CO_WROTE]].max(initial=0)
        yield Activity(history.id, identity_id, rows, names), int(last_at)


def _numbered(slots: Integers, labels: Sequence[Sequence[Label]]) -> list[Label]:
    """Fills in each commit's slots, and returns the labels that those stand for."""
    numbers: dict[Label, int] = {}
    rows = [
        [numbers.setdefault(label, len(numbers) + 1) for label in own] + [0] * (LABELS_A_COMMIT - len(own))
        for own in labels
    ]
    slots[:] = np.array(rows).reshape(-1, LABELS_A_COMMIT)
    return list(numbers)
