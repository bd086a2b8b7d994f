"""Each identity's commits, with the area, languages and skills of each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection

from domain.areas.layout import Layout
from domain.classifying.file_roles import Role, is_prose, role_of
from domain.classifying.kinds.classifier import CommitKind
from domain.git.activity import ACTIVITY, LABELS_A_COMMIT, NO_AREA, Activity, Label, weights_of
from domain.git.work import Part
from domain.index.postings import Field, Integers, Records, keys_of, look_up
from domain.skills.vocabulary import skills_by_import, skills_in
from domain.source.imports import import_term
from domain.themes.subjects import is_a_bump, is_an_overhaul
from ingest.deriving.edits import FileEdits
from storage.derived.tallying import Events
from storage.git.histories import History
from storage.search import segments
from storage.search.segments import Kind
from storage.tables import history_of

_BESIDE_THE_SOURCE = 0.05  # what a line of tests or docs says of a commit's area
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


def commit_records(
    events: Events, edits: FileEdits, facts: Sequence[Any], layout: Layout, reverted: Collection[int]
) -> Records:
    """Without their labels."""
    records = np.zeros(len(facts), ACTIVITY)
    records["id"], records["at"] = events.commits.ids, events.commits.moments
    records["history"] = history_of(int(records["id"].max(initial=0)))
    records["change"] = [row.change_key or int(row.sha[:15], 16) for row in facts]
    records["lines"] = [min(row.lines, 2**32 - 1) for row in facts]
    records["is_assisted"] = [row.assisted for row in facts]
    is_reverted = np.isin(records["id"], list(reverted))
    records["kind"] = np.where(is_reverted, CommitKind.OTHER, [row.kind for row in facts])

    is_source = np.array([role_of(file.path) is Role.SOURCE and file.authored for file in edits.files], bool)[
        edits.file
    ]
    is_routine = events.commits.weights < 1
    for at in np.flatnonzero(is_routine).tolist():
        is_routine[at] = not is_an_overhaul(facts[at].subject, facts[at].lines, events.commits.files[at])
    is_upkeep = is_reverted | is_routine | np.array([is_a_bump(row.subject) for row in facts], bool)
    records["weight"] = weights_of(records, np.bincount(edits.commit, is_source, len(facts)) > 0, is_upkeep)
    areas = np.array([next(iter(layout.areas_of(file.path)), NO_AREA) for file in edits.files], np.intp)[
        edits.file
    ]
    sizes = (
        np.log(2 + edits.lines)
        * np.where(is_source, 1, _BESIDE_THE_SOURCE)
        * np.where(areas == NO_AREA, 0.3, 1)
    )
    pairs, of_edit = np.unique(edits.commit * (NO_AREA + 1) + areas, return_inverse=True)
    commit, area = np.divmod(pairs[np.argsort(np.bincount(of_edit, sizes), kind="stable")], NO_AREA + 1)
    records["area"] = NO_AREA
    records["area"][commit] = area
    records["area"][is_routine] = NO_AREA
    return records


def commit_labels(
    events: Events, edits: FileEdits, facts: Sequence[Any], imported: Mapping[int, set[str]]
) -> list[list[Label]]:
    """A mass edit, a bump or a revert shows no skill."""
    of_files = [
        set()
        if is_prose(file.path)
        else skills_in(file.path.replace("_", " ")) | imported.get(file.id, set())
        for file in edits.files
    ]
    has_skills = np.array(list(map(bool, of_files)), bool)[edits.file]
    is_told = has_skills & (events.commits.files[edits.commit] <= _MOST_FILES)
    by_commit: dict[int, set[str]] = defaultdict(set)
    for commit, file in zip(edits.commit[is_told].tolist(), edits.file[is_told].tolist(), strict=True):
        by_commit[commit] |= of_files[file] if edits.files[file].authored else set()

    def labels_of(at: int, row: Any) -> list[Label]:
        said = set() if is_a_bump(row.subject) else skills_in(row.subject)
        touched = {*filter(None, row.skills.split(",")), *by_commit.get(at, ())}
        languages = [Label(name, is_language=True) for name in row.languages.split(",")[:3] if name]
        skills = dict.fromkeys([*sorted(said), *sorted(touched)])
        return [*languages, *(Label(name, False, name in said, name in touched) for name in skills)][
            :LABELS_A_COMMIT
        ]

    return [labels_of(at, row) if events.commits.weights[at] >= 1 else [] for at, row in enumerate(facts)]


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
