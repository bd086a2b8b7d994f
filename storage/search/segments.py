"""Keeps each history's search index as segments, which are replaced and never changed."""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, delete, func, select

from domain.index.commits import COMMIT
from domain.index.passages import PASSAGE
from domain.index.paths import PATH
from domain.index.postings import VOCABULARY, Records, Segment
from storage.search import buckets
from storage.sql import INDEX_REVISION, advance, among, insert_rows
from storage.tables import segments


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
        return buckets.POSTINGS_IN_A_BUCKET << self.bucket_bits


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


def vocabulary_sizes(connection: Connection) -> dict[int, int]:
    """Returns the number of different keys in each segment, by the segment's id."""
    query = select(segments.c.id, func.length(segments.c.vocabulary))
    return {id_: length // VOCABULARY.itemsize for id_, length in connection.execute(query).all()}


def vocabularies_of(connection: Connection, ids: Collection[int]) -> Iterator[tuple[int, Records]]:
    query = select(segments.c.id, segments.c.vocabulary).where(among(segments.c.id, ids))
    return ((id_, np.frombuffer(vocabulary, VOCABULARY)) for id_, vocabulary in connection.execute(query))


def read_segment(connection: Connection, row: SegmentRow) -> Segment:
    return Segment(contents_of(connection, [row])[row.id].documents, buckets.all_postings(connection, row.id))


def add_segment(
    connection: Connection,
    history_id: int,
    kind: Kind,
    segment: Segment,
    start_id: int = 0,
    names: Sequence[str] = (),
) -> None:
    id_ = advance(connection, INDEX_REVISION)
    bits = buckets.add_postings(connection, id_, segment.postings)
    blobs = segment.documents.tobytes(), segment.vocabulary().tobytes(), "\0".join([*names, ""]).encode()
    insert_rows(connection, segments, [(id_, history_id, int(kind), start_id, bits, *blobs)])


def remove_segments(connection: Connection, rows: Collection[SegmentRow]) -> None:
    for row in rows:
        buckets.remove_postings(connection, row.id)
        connection.execute(delete(segments).where(segments.c.id == row.id))
        advance(connection, INDEX_REVISION)
