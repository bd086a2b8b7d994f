"""Keeps the lexicons, by which a question finds the likely repositories without looking into each.

A lexicon is never changed, so some of its members may have been removed since. A segment that is in no
lexicon is loose, and questions hold its vocabulary in memory.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, delete, select

from domain.index.lexicon import MOST_MEMBERS, lexicon_of, without_members
from storage.database import Database
from storage.search import buckets, segments
from storage.sql import INDEX_REVISION, advance, insert_rows
from storage.tables import lexicons

_MOST_LOOSE = 8
_MOST_ENTRIES = 16_000_000  # 128 MB, which other writers wait a few seconds for
# A new lexicon takes in an older one unless that is this much larger, so rewrites are rare.
_GROWTH = 4
_MEMBER = np.dtype("<i8")


class Lexicon(NamedTuple):
    id: int
    bucket_bits: int
    members: bytes

    @property
    def segment_ids(self) -> list[int]:
        ids: list[int] = np.frombuffer(self.members, _MEMBER).tolist()
        return ids


def all_lexicons(connection: Connection) -> list[Lexicon]:
    return list(map(Lexicon._make, connection.execute(select(lexicons).order_by(lexicons.c.id))))


def take_in_loose_segments(database: Database) -> None:
    """Puts the loose segments into lexicons, once there are many."""
    while True:
        with database.read() as connection:
            sizes, held = segments.vocabulary_sizes(connection), all_lexicons(connection)
        loose = sorted(sizes.keys() - {id_ for each in held for id_ in each.segment_ids})
        if len(loose) <= _MOST_LOOSE:
            return
        _replace(database, held, *_next_lexicon(loose, held, sizes))


def purge_removed_segments(database: Database) -> None:
    """Rewrites each lexicon that still has the terms of a segment that was removed."""
    with database.read() as connection:
        earlier = all_lexicons(connection)
    while True:
        with database.read() as connection:
            sizes, held = segments.vocabulary_sizes(connection), all_lexicons(connection)
        stale = [each for each in held if each in earlier and _live_members(each, sizes) != each.segment_ids]
        if not stale:
            return
        _replace(database, held, _live_members(stale[0], sizes), stale[:1])


def _next_lexicon(
    loose: Sequence[int], held: Sequence[Lexicon], sizes: Mapping[int, int]
) -> tuple[list[int], list[Lexicon]]:
    """Returns its members, and the smaller lexicons that it takes in."""

    def size_of(segment_ids: Collection[int]) -> int:
        return sum(sizes[id_] for id_ in segment_ids)

    sizes_before = accumulate((sizes[id_] for id_ in loose), initial=0)
    members = [
        id_ for id_, size in zip(loose[:MOST_MEMBERS], sizes_before, strict=False) if size < _MOST_ENTRIES
    ]
    replaced = []
    for lexicon in sorted(held, key=lambda each: size_of(_live_members(each, sizes))):
        both = members + (own := _live_members(lexicon, sizes))
        is_too_large = size_of(both) > _MOST_ENTRIES or len(both) > MOST_MEMBERS
        if own and (is_too_large or size_of(own) > _GROWTH * size_of(members)):
            break
        members = both
        replaced.append(lexicon)
    return members, replaced


def _live_members(lexicon: Lexicon, sizes: Mapping[int, int]) -> list[int]:
    return [id_ for id_ in lexicon.segment_ids if id_ in sizes]


def _replace(
    database: Database, held: Sequence[Lexicon], members: Sequence[int], replaced: Sequence[Lexicon]
) -> None:
    """Writes nothing if another process has meanwhile changed the lexicons."""
    with database.read() as connection:
        sizes = segments.vocabulary_sizes(connection)
        positions = {id_: at for at, id_ in enumerate(members)}
        entries = lexicon_of(
            ((positions[id_], own) for id_, own in segments.vocabularies_of(connection, members)),
            sum(sizes.get(id_, 0) for id_ in members),
        )
    with database.write() as connection:
        if all_lexicons(connection) != held:
            return
        if removed := positions.keys() - segments.vocabulary_sizes(connection).keys():
            entries = without_members(entries, [positions[id_] for id_ in removed])
        for lexicon in replaced:
            buckets.remove_postings(connection, lexicon.id)
            connection.execute(delete(lexicons).where(lexicons.c.id == lexicon.id))
        id_ = advance(connection, INDEX_REVISION)
        if members:
            bits = buckets.add_postings(connection, id_, entries)
            insert_rows(connection, lexicons, [(id_, bits, np.array(members, _MEMBER).tobytes())])
