"""Adds files to a history's index, and takes them out. A file is known by the id of its path."""

from collections.abc import Collection

import numpy as np
from sqlalchemy import Connection, update

from domain.index.postings import Segment, keys_of, look_up
from storage.search import buckets, segments
from storage.search.segments import Kind, SegmentRow
from storage.sql import among
from storage.tables import histories

# A changed file costs the rewriting of its segment, and a question reads a few buckets of every segment.
FULL_SEGMENT = 400_000  # postings


def indexed_blobs(connection: Connection, history_id: int) -> dict[int, int]:
    """The content with which each file is indexed."""
    contents = segments.contents_of(connection, segments.segments_of(connection, history_id, Kind.FILES))
    wholes = (documents[documents["first"] == 0] for documents, _ in contents.values())
    return {id_: blob for files in wholes for id_, blob in files[["id", "blob"]].tolist()}


def add_files(connection: Connection, history_id: int, added: Segment) -> None:
    """They join the history's smallest segment if that has room, so that small ones do not pile up."""
    own = segments.segments_of(connection, history_id, Kind.FILES)
    smallest = min(own, key=lambda row: row.bucket_bits, default=None)
    if smallest and smallest.most_postings + len(added.postings) <= FULL_SEGMENT:
        added = Segment.joined([segments.read_segment(connection, smallest), added])
        segments.remove_segments(connection, [smallest])
    segments.add_segment(connection, history_id, Kind.FILES, added)


def remove_files(connection: Connection, row: SegmentRow, ids: Collection[int]) -> None:
    """Removes files from one segment, if that segment still exists."""
    contents = segments.contents_of(connection, [row]).get(row.id)
    if contents is None or (is_kept := ~np.isin(contents.documents["id"], list(ids))).all():
        return
    rest = segments.read_segment(connection, row).only(is_kept)
    segments.remove_segments(connection, [row])
    if is_kept.any():
        segments.add_segment(connection, row.history_id, Kind.FILES, rest)


def files_with_all(connection: Connection, row: SegmentRow, terms: Collection[str]) -> set[int]:
    keys = keys_of(terms)
    hits = look_up(buckets.postings_around(connection, {row: keys})[row], keys)
    if len(np.unique(hits.terms)) < len(keys):
        return set()
    ids = segments.contents_of(connection, [row])[row.id].documents["id"][hits.documents]
    return set.intersection(*(set(ids[hits.terms == term].tolist()) for term in range(len(keys))))


def mark_incomplete(connection: Connection, history_ids: Collection[int]) -> None:
    """The next refresh then looks at their files, though nothing else has changed."""
    connection.execute(update(histories).where(among(histories.c.id, history_ids)).values(files_digest=""))
