"""Indexes a history's current files. Only those whose content has changed are read."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from more_itertools import sliced

from domain.classifying.file_roles import is_prose
from domain.people.redaction import HashedIdentities
from domain.scrubbing import scrub
from domain.source.definitions import definitions_in
from domain.source.messages import phrases_in_source
from domain.source.secret_files import is_secret_file
from domain.source.words import word_counts, word_pairs
from domain.terms import terms_in
from ingest.processes import on_all_cores
from ingest.publishing.staging import Staging
from ingest.sources.git.command import Git
from ingest.sources.git.reading.log_reader import read_blobs, small_files
from storage.git.histories import History
from storage.search import files
from storage.search.documents import LEAST_COUNTS, Field
from storage.search.files import FileRow, IndexedFile
from storage.tables import first_id

MOST_FILE_BYTES = 512 << 10
MOST_FILES = 100_000
# PostgreSQL's documents hold a megabyte.
_MOST_TERMS = 12_000
_LONGEST_AVERAGE_LINE = 300
_BATCH = 200
# Below this much new text, starting processes costs more than it saves.
PARALLEL_FROM_BYTES = 8 << 20


class _Batch(NamedTuple):
    rows: Sequence[FileRow]
    contents: Mapping[str, bytes]  # by blob
    forgotten: HashedIdentities


def index_files(staging: Staging, git: Git, history: History, authored: set[str]) -> None:
    """The rows go live at once. A question uses only those whose paths the live history has."""
    blobs = small_files(git, history.head, MOST_FILE_BYTES)
    eligible = sorted(
        (path for path in blobs.keys() & authored if not is_secret_file(path)),
        key=lambda path: (path.count("/"), path),
    )
    if len(eligible) > MOST_FILES:
        staging.report.warn(history.full_path, f"only its {MOST_FILES:,} least deep files are indexed")
    wanted = {path: blobs[path][0] for path in eligible[:MOST_FILES]}
    with staging.database.read() as connection:
        stored = files.files_of(connection, history.id)
    kept = {row.path: row.id for row in stored if wanted.get(row.path) == row.blob}
    remove_files(staging, [row.id for row in stored if row.path not in kept])
    taken = set(kept.values())
    free_ids = (id_ for id_ in count(first_id(history.id)) if id_ not in taken)
    rows = [FileRow(next(free_ids), path, blob) for path, blob in wanted.items() if path not in kept]
    is_large = sum(blobs[row.path][1] for row in rows) >= PARALLEL_FROM_BYTES
    _add_files(staging, git, history, rows, in_parallel=is_large)


def _add_files(
    staging: Staging, git: Git, history: History, rows: Sequence[FileRow], in_parallel: bool
) -> None:
    def read(start: int) -> _Batch:
        batch = rows[start : start + _BATCH]
        return _Batch(batch, read_blobs(git, {row.blob for row in batch}), staging.forgotten)

    def current(start: int, indexed: list[IndexedFile]) -> list[IndexedFile]:
        """Somebody may have been forgotten since it was indexed."""
        return indexed if staging.forgettings == forgettings else _index_batch(read(start))

    starts, forgettings = range(0, len(rows), _BATCH), staging.forgettings
    outcomes = on_all_cores(_index_batch, map(read, starts), in_parallel)
    for start, indexed in zip(starts, outcomes, strict=True):
        staging.write_redacted(partial(current, start, indexed), files.add_files)
        staging.progress(f"{history.full_path}, files", min(start + _BATCH, len(rows)), len(rows))


def remove_files(staging: Staging, ids: Sequence[int]) -> None:
    for batch in sliced(ids, _BATCH):
        with staging.write() as connection:
            files.remove_files(connection, batch)


def _index_batch(batch: _Batch) -> list[IndexedFile]:
    return list(_indexed(*batch))


def _indexed(
    rows: Sequence[FileRow], contents: Mapping[str, bytes], forgotten: HashedIdentities
) -> Iterator[IndexedFile]:
    for row in rows:
        if (content := contents.get(row.blob)) is None:
            continue
        # It keeps a row all the same, so that it is not read again.
        if not _is_written_by_people(content):
            yield IndexedFile(row, {}, [])
            continue
        text = forgotten.redact_lines(
            scrub(content.decode(errors="replace").replace("\r\n", "\n").replace("\xa0", " "))
        )
        counts, has_code = word_counts(text), not is_prose(row.path)
        fields = {
            field: _at_most({term for term, count in counts.items() if count >= least})
            for field, least in LEAST_COUNTS.items()
        }
        fields[Field.PATH] = terms_in(forgotten.redact(row.path))
        fields[Field.PAIR] = _at_most(word_pairs(text, not has_code))
        fields[Field.MESSAGE] = _at_most(phrases_in_source(text)) if has_code else set()
        definitions = definitions_in(row.path, text) if has_code else []
        yield IndexedFile(row._replace(words=sum(counts.values())), fields, definitions)


def _is_written_by_people(content: bytes) -> bool:
    opening = content[:600].lower()
    is_generated = b"@generated" in opening or (b"generated" in opening and b"do not edit" in opening)
    is_minified = len(content) > _LONGEST_AVERAGE_LINE * (content.count(b"\n") + 10)
    return not (b"\0" in content or is_generated or is_minified)


def _at_most(terms: set[str]) -> set[str]:
    return terms if len(terms) <= _MOST_TERMS else set(islice(sorted(terms), _MOST_TERMS))
