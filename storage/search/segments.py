"""Keeps each history's search index as segments, which are replaced and never changed.

A segment's postings lie in buckets by the high bits of their keys, so a question reads only the buckets of
its own terms, in one statement. That is the same on both databases.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, delete, select

from domain.index.commits import COMMIT
from domain.index.passages import PASSAGE
from domain.index.paths import PATH
from domain.index.postings import POSTING, VOCABULARY, Integers, Records, Segment
from storage.sql import INDEX_REVISION, advance, among, insert_rows
from storage.tables import buckets, segments

_POSTINGS_IN_A_BUCKET = 100
_MOST_BUCKET_BITS = 20


class Kind(IntEnum):
    """Stores hold these numbers."""

    FILES = 1
    COMMITS = 2
    PATHS = 3


DOCUMENT_TYPES = {Kind.FILES: PASSAGE, Kind.COMMITS: COMMIT, Kind.PATHS: PATH}


class SegmentRow(NamedTuple):
    id: int
    history_id: int
    kind: int
    start_id: int
    bucket_bits: int

    @property
    def most_postings(self) -> int:
        return _POSTINGS_IN_A_BUCKET << self.bucket_bits


class Contents(NamedTuple):
    documents: Records
    names: list[str]  # of paths


def all_segments(connection: Connection, history_id: int | None = None) -> list[SegmentRow]:
    query = select(*segments.c[SegmentRow._fields]).order_by(*segments.c["start_id", "id"])
    query = query if history_id is None else query.where(segments.c.history_id == history_id)
    return list(map(SegmentRow._make, connection.execute(query).all()))


def segments_of(connection: Connection, history_id: int, kind: Kind) -> list[SegmentRow]:
    return [row for row in all_segments(connection, history_id) if row.kind == kind]


def contents_of(connection: Connection, rows: Collection[SegmentRow]) -> dict[int, Contents]:
    query = select(*segments.c["id", "kind", "documents", "names"])
    return {
        id_: Contents(np.frombuffer(documents, DOCUMENT_TYPES[kind]), names.decode().split("\0")[:-1])
        for id_, kind, documents, names in connection.execute(
            query.where(among(segments.c.id, [row.id for row in rows]))
        )
    }


def vocabularies_of(connection: Connection, ids: Collection[int]) -> Iterator[tuple[int, Records]]:
    query = select(segments.c.id, segments.c.vocabulary).where(among(segments.c.id, ids))
    return ((id_, np.frombuffer(vocabulary, VOCABULARY)) for id_, vocabulary in connection.execute(query))


def postings_around(connection: Connection, keys: Mapping[SegmentRow, Integers]) -> dict[int, Integers]:
    """Returns for each segment sorted postings, among which are all those of its keys."""
    ids = [
        _first_bucket(row.id) + bucket
        for row, own in keys.items()
        for bucket in np.unique(own.astype(np.int64) >> 32 - row.bucket_bits).tolist()
    ]
    found: dict[int, list[bytes]] = {row.id: [] for row in keys}
    for id_, postings in sorted(
        map(tuple, connection.execute(select(buckets).where(among(buckets.c.id, ids))).all())
    ):
        found[id_ >> _MOST_BUCKET_BITS].append(postings)
    return {id_: np.frombuffer(b"".join(parts), POSTING) for id_, parts in found.items()}


def read_segment(connection: Connection, row: SegmentRow) -> Segment:
    query = select(buckets.c.postings).where(buckets.c.id.between(*_bucket_range(row.id)))
    postings = b"".join(connection.scalars(query.order_by(buckets.c.id)).all())
    return Segment(contents_of(connection, [row])[row.id].documents, np.frombuffer(postings, POSTING))


def add_segment(
    connection: Connection,
    history_id: int,
    kind: Kind,
    segment: Segment,
    start_id: int = 0,
    names: Sequence[str] = (),
) -> None:
    id_, postings = advance(connection, INDEX_REVISION), segment.postings
    bits = min(_MOST_BUCKET_BITS, (len(postings) // _POSTINGS_IN_A_BUCKET).bit_length())
    blobs = segment.documents.tobytes(), segment.vocabulary().tobytes(), "\0".join([*names, ""]).encode()
    insert_rows(connection, segments, [(id_, history_id, int(kind), start_id, bits, *blobs)])
    starts = np.searchsorted(postings >> 32 >> 32 - bits, np.arange((1 << bits) + 1, dtype=POSTING))
    whole, edges = postings.astype(POSTING).tobytes(), (starts * POSTING.itemsize).tolist()
    rows = [
        (_first_bucket(id_) + bucket, whole[edges[bucket] : edges[bucket + 1]])
        for bucket in np.flatnonzero(np.diff(starts)).tolist()
    ]
    insert_rows(connection, buckets, rows)


def remove_segments(connection: Connection, rows: Collection[SegmentRow]) -> None:
    for row in rows:
        connection.execute(delete(buckets).where(buckets.c.id.between(*_bucket_range(row.id))))
        connection.execute(delete(segments).where(segments.c.id == row.id))
        advance(connection, INDEX_REVISION)


def _first_bucket(segment_id: int) -> int:
    return segment_id << _MOST_BUCKET_BITS


def _bucket_range(segment_id: int) -> tuple[int, int]:
    return _first_bucket(segment_id), _first_bucket(segment_id + 1) - 1
