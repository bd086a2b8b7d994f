"""Indexes a history's current files. Only those whose content has changed are read."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from more_itertools import constrained_batches

from domain.index.passages import PASSAGE, Passage, passages_of
from domain.index.postings import Segment
from domain.people.redaction import HashedIdentities
from domain.scrubbing import scrub
from domain.source.secret_files import is_secret_file
from ingest.processes import on_all_cores
from ingest.publishing.staging import Staging
from ingest.sources.git.command import Git
from ingest.sources.git.reading.objects import TreeEntry, read_objects, sizes_of
from storage.git.histories import History
from storage.search import files, segments
from storage.search.segments import Kind

MOST_FILE_BYTES = 512 << 10
MOST_FILES = 100_000
_LONGEST_AVERAGE_LINE = 300
# This much text makes about one full segment.
BATCH_BYTES = 4 << 20
_MOST_IN_A_BATCH = 5000
# Below this much new text, starting processes costs more than it saves.
PARALLEL_FROM_BYTES = 8 << 20


class _File(NamedTuple):
    id: int  # of its path
    path: str
    blob: str
    size: int


class _Batch(NamedTuple):
    files: Sequence[_File]
    contents: Mapping[str, bytes]  # by blob
    forgotten: HashedIdentities


def _version_of(blob: str) -> int:
    return int(blob[:15], 16)


def index_files(
    staging: Staging, git: Git, history: History, tree: Mapping[str, TreeEntry], authored: Mapping[str, int]
) -> None:
    """`authored` gives each path's id. A question uses only the files whose paths the live history has."""
    with staging.database.read() as connection:
        stored = files.indexed_blobs(connection, history.id)
    blobs = {
        path: entry.object_id
        for path, entry in tree.items()
        if entry.is_file and path in authored and not is_secret_file(path)
    }
    unchanged = {path for path, blob in blobs.items() if stored.get(authored[path]) == _version_of(blob)}
    sizes = sizes_of(git, [blob for path, blob in blobs.items() if path not in unchanged])
    new = {path for path in blobs.keys() - unchanged if sizes.get(blobs[path], math.inf) <= MOST_FILE_BYTES}
    wanted = sorted(unchanged | new, key=lambda path: (path.count("/"), path))[:MOST_FILES]
    if len(wanted) < len(unchanged) + len(new):
        staging.report.warn(history.full_path, f"only its {MOST_FILES:,} least deep files are indexed")
    remove_files(
        staging, history.id, stored.keys() - {authored[path] for path in wanted if path in unchanged}
    )
    # Files that change together mostly lie together, and so share a segment.
    added = [
        _File(authored[path], path, blobs[path], sizes[blobs[path]])
        for path in sorted(new.intersection(wanted))
    ]
    _add_files(staging, git, history, added)


def _add_files(staging: Staging, git: Git, history: History, new: Sequence[_File]) -> None:
    def read(batch: Sequence[_File]) -> _Batch:
        return _Batch(batch, read_objects(git, {file.blob for file in batch}), staging.forgotten)

    def current(batch: Sequence[_File], segment: Segment) -> Segment:
        """Somebody may have been forgotten since it was indexed."""
        return segment if staging.forgettings == forgettings else _index_batch(read(batch))

    batches = list(
        constrained_batches(new, BATCH_BYTES, _MOST_IN_A_BATCH, lambda file: file.size, strict=False)
    )
    forgettings, done = staging.forgettings, 0
    in_parallel = sum(file.size for file in new) >= PARALLEL_FROM_BYTES
    for batch, segment in zip(
        batches, on_all_cores(_index_batch, map(read, batches), in_parallel), strict=True
    ):
        staging.write_redacted(
            partial(current, batch, segment),
            lambda connection, own: files.add_files(connection, history.id, own),
        )
        staging.progress(f"{history.full_path}, files", done := done + len(batch), len(new))


def remove_files(staging: Staging, history_id: int, ids: Collection[int]) -> None:
    """Removes files a segment at a time, and again if another process has replaced a segment meanwhile."""
    while ids:
        with staging.database.read() as connection:
            rows = segments.segments_of(connection, history_id, Kind.FILES)
            ids = files.indexed_blobs(connection, history_id).keys() & ids
        for row in rows if ids else ():
            with staging.write() as connection:
                files.remove_files(connection, row, ids)


def _index_batch(batch: _Batch) -> Segment:
    found = [(file, passage) for file in batch.files for passage in _passages(file, batch)]
    rows = [(file.id, _version_of(file.blob), each.first, each.last, each.length) for file, each in found]
    return Segment.of(np.array(rows, PASSAGE), (each.terms for _, each in found))


def _passages(file: _File, batch: _Batch) -> Iterator[Passage]:
    if (content := batch.contents.get(file.blob)) is None:
        return
    if _is_written_by_people(content):
        source = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\xa0", " ")
        yield from passages_of(file.path, source, batch.forgotten.redact_lines(scrub(source)))
    else:
        # It is listed all the same, so that it is not read again.
        yield Passage(0, 0, 0, {})


def _is_written_by_people(content: bytes) -> bool:
    opening = content[:600].lower()
    is_generated = b"@generated" in opening or (b"generated" in opening and b"do not edit" in opening)
    is_minified = len(content) > _LONGEST_AVERAGE_LINE * (content.count(b"\n") + 10)
    return not (b"\0" in content or is_generated or is_minified)
