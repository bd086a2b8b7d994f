"""Keeps a sorted array of 64-bit postings in buckets by their high bits.

A question then reads only the buckets of its own terms, in one statement that suits both databases.
"""

from collections.abc import Mapping
from typing import Protocol, TypeVar

import numpy as np
from sqlalchemy import Connection, delete, select

from domain.index.postings import POSTING, Integers
from storage.sql import among, insert_rows
from storage.tables import buckets

POSTINGS_IN_A_BUCKET = 100
_MOST_BUCKET_BITS = 20
_ROWS_AT_ONCE = 10_000


class Bucketed(Protocol):
    """A segment or a lexicon. They take their ids from one counter."""

    @property
    def id(self) -> int: ...

    @property
    def bucket_bits(self) -> int: ...


Owner = TypeVar("Owner", bound=Bucketed)


def postings_around(connection: Connection, keys: Mapping[Owner, Integers]) -> dict[Owner, Integers]:
    """Returns for each owner sorted postings, among which are all those of its keys."""
    ids = {
        _first_bucket(owner.id) + bucket
        for owner, own in keys.items()
        for bucket in (own.astype(np.int64) >> 32 - owner.bucket_bits).tolist()
    }
    query = select(buckets).where(among(buckets.c.id, ids)).order_by(buckets.c.id)
    found: dict[int, list[bytes]] = {owner.id: [] for owner in keys}
    for id_, postings in connection.execute(query).all() if ids else ():
        found[id_ >> _MOST_BUCKET_BITS].append(postings)
    return {owner: np.frombuffer(b"".join(found[owner.id]), POSTING) for owner in keys}


def all_postings(connection: Connection, owner_id: int) -> Integers:
    query = select(buckets.c.postings).where(buckets.c.id.between(*_bucket_range(owner_id)))
    return np.frombuffer(b"".join(connection.scalars(query.order_by(buckets.c.id)).all()), POSTING)


def add_postings(connection: Connection, owner_id: int, postings: Integers) -> int:
    """Returns how many bits of a key choose its bucket."""
    bits = min(_MOST_BUCKET_BITS, (len(postings) // POSTINGS_IN_A_BUCKET).bit_length())
    lowest = np.arange(1 << bits, dtype=POSTING) << 32 - bits << 32
    edges = [*postings.searchsorted(lowest).tolist(), len(postings)]
    filled, postings = np.flatnonzero(np.diff(edges)).tolist(), postings.astype(POSTING, copy=False)
    for start in range(0, len(filled), _ROWS_AT_ONCE):
        rows = [
            (_first_bucket(owner_id) + bucket, postings[edges[bucket] : edges[bucket + 1]].tobytes())
            for bucket in filled[start : start + _ROWS_AT_ONCE]
        ]
        insert_rows(connection, buckets, rows)
    return bits


def remove_postings(connection: Connection, owner_id: int) -> None:
    connection.execute(delete(buckets).where(buckets.c.id.between(*_bucket_range(owner_id))))


def _first_bucket(owner_id: int) -> int:
    return owner_id << _MOST_BUCKET_BITS


def _bucket_range(owner_id: int) -> tuple[int, int]:
    return _first_bucket(owner_id), _first_bucket(owner_id + 1) - 1
