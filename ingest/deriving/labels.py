"""The languages and skills that each commit shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from sqlalchemy import Connection

from domain.classifying.file_roles import is_prose
from domain.git.activity import LABELS_A_COMMIT, Activity, Label
from domain.index.postings import Field, Records, distinct_values, keys_of, look_up
from domain.skills.vocabulary import skills_by_import, skills_in
from domain.source.imports import import_term
from ingest.deriving.material import Material
from storage.search import buckets, segments
from storage.search.segments import Kind

_MOST_FILES = 12  # beyond which a commit's files show no skill
_MOST_LANGUAGES = 3


def add_labels(
    material: Material, imported: Mapping[int, set[str]], records: Records, stored: Sequence[Activity]
) -> list[Label]:
    """Fills in the records' labels, and returns what their numbers stand for."""
    by_files = _skills_by_commit(material, imported)
    fresh = [_labels_of(material, at, by_files.get(at, set())) for at in material.positions_to_read]
    labels = sorted({label for own in (*fresh, *(each.labels for each in stored)) for label in own})
    numbers = {label: number for number, label in enumerate(labels, 1)}
    for activity in stored if material.start else ():
        own = activity.records[activity.records["id"] < records["id"][0] + material.start]
        renumbered = np.array([0, *map(numbers.__getitem__, activity.labels)])
        records["labels"][own["id"] - records["id"][0]] = renumbered[own["labels"]]
    rows = [[numbers[label] for label in own] + [0] * (LABELS_A_COMMIT - len(own)) for own in fresh]
    records["labels"][material.start :] = np.array(rows).reshape(-1, LABELS_A_COMMIT)
    return labels


def _labels_of(material: Material, at: int, by_files: set[str]) -> list[Label]:
    """A mass edit, a bump or a revert shows no skill."""
    if material.events.commits.weights[at] < 1:
        return []
    row = material.commits[at]
    said = set() if material.subject_at(at).is_bump else skills_in(row.subject)
    touched = by_files.union(filter(None, row.skills.split(",")))
    languages = [Label(name, is_language=True) for name in row.languages.split(",")[:_MOST_LANGUAGES] if name]
    skills = [
        Label(name, is_said=name in said, is_touched=name in touched)
        for name in (*sorted(said), *sorted(touched - said))
    ]
    return [*languages, *skills][:LABELS_A_COMMIT]


def _skills_by_commit(material: Material, imported: Mapping[int, set[str]]) -> dict[int, set[str]]:
    """Finds each commit's skills by the names of its files, and by what those import."""
    edits = material.edits
    is_told = (edits.commit >= material.start) & (material.events.commits.files[edits.commit] <= _MOST_FILES)
    edited = {at: edits.files[at] for at in distinct_values(edits.file[is_told]).tolist()}
    of_files = {
        at: skills_in(file.path.replace("_", " ")) | imported.get(file.id, set())
        for at, file in edited.items()
        if file.authored and not is_prose(file.path)
    }
    by_commit: dict[int, set[str]] = defaultdict(set)
    for commit, file in zip(edits.commit[is_told].tolist(), edits.file[is_told].tolist(), strict=True):
        if skills := of_files.get(file):
            by_commit[commit] |= skills
    return by_commit


def skills_by_file(connection: Connection, history_id: int) -> dict[int, set[str]]:
    """What today's files import, by the ids of their paths."""
    skills, rows = list(skills_by_import().values()), segments.segments_of(connection, history_id, Kind.FILES)
    keys, found = keys_of(map(import_term, skills_by_import())), defaultdict(set)
    contents = segments.contents_of(connection, rows)
    for row, postings in buckets.postings_around(connection, dict.fromkeys(rows, keys)).items():
        hits = look_up(postings, keys)
        hits = hits.where(hits.fields == Field.IMPORTED)
        for term, path_id in zip(
            hits.terms.tolist(), contents[row.id].documents["id"][hits.documents].tolist(), strict=True
        ):
            found[path_id].add(skills[term])
    return found
