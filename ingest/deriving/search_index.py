"""The segments of the search index that follow from the store alone: those of commits and of paths."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from sqlalchemy import Connection

from domain.classifying.file_roles import is_code, role_of
from domain.git.work import AS_AUTHOR, LASTING, WORK, faded
from domain.index.commits import COMMIT, commit_terms
from domain.index.paths import PATH, location_terms, path_terms, stem_of
from domain.index.postings import MOST_DOCUMENTS, Field, Floats, Records, Segment, Terms, joined_records
from storage.derived.words import words_between
from storage.git.histories import History, PathRow

# New commits cost the rewriting of the last block, and a question reads a few buckets of every block.
COMMITS_IN_A_BLOCK = 8192


def commit_segment(connection: Connection, history: History, start_id: int) -> Segment:
    commits = list(words_between(connection, start_id, min(start_id + COMMITS_IN_A_BLOCK, history.end_id)))
    terms = [commit_terms(each.headings, each.body_terms) for each in commits]
    rows = [
        (each.id, each.at, len(own[Field.SUBJECT]) + len(own[Field.BODY]))
        for each, own in zip(commits, terms, strict=True)
    ]
    return Segment.of(np.array(rows, COMMIT), terms)


def path_segment(
    history: History,
    latest_names: Mapping[PathRow, PathRow],
    work: Mapping[str, Records],
    redact: Callable[[str], str],
) -> tuple[Segment, list[str]]:
    """Returns the segment of paths, and the path in each of its rows."""
    files = sorted((row for row in latest_names if row.present), key=lambda row: row.path)[:MOST_DOCUMENTS]
    numbers = {row: number for number, row in enumerate(files)}
    earlier = [row for row, final in latest_names.items() if not row.present and final in numbers]
    rows = [*files, *earlier][:MOST_DOCUMENTS]
    terms: list[Terms] = [
        path_terms(redact(row.path)) if row.present else {Field.LOCATION: location_terms(redact(row.path))}
        for row in rows
    ]
    folders: dict[str, int] = {}
    stems: dict[str, int] = {}
    documents = [
        (
            row.id,
            numbers[row if row.present else latest_names[row]],
            role_of(row.path),
            is_code(row.path),
            row.authored,
            folders.setdefault(row.path.rpartition("/")[0], len(folders)),
            stems.setdefault(stem_of(row.path), len(stems)),
            sum(map(len, own.values())),
            0,
        )
        for row, own in zip(rows, terms, strict=True)
    ]
    records = np.array(documents, PATH)
    records["edits"] = _edits([work.get(row.path) for row in rows], history)
    return Segment.of(records, terms), [row.path for row in rows]


def _edits(work: Sequence[Records | None], history: History) -> Floats:
    """Returns for each file the size of its authors' work, less for each year since."""
    rows = joined_records((own for own in work if own is not None), WORK)
    files = np.repeat(np.arange(len(work)), [0 if own is None else len(own) for own in work])
    sizes = rows["lasting"] * faded(rows["last_at"], history.last_at, LASTING)
    return np.bincount(files, sizes * np.isin(rows["part"], AS_AUTHOR), len(work)).astype(float)
