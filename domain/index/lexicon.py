"""The vocabularies of many segments as one sorted array, which says in one look-up which have a term.

An entry is 64 bits: the term's key (32), the segment's position among the lexicon's members (16), and how
many postings the key has there (16).
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from domain.index.postings import POSTING, Integers, Records, under_keys

MOST_MEMBERS = 1 << 16


class Entries(NamedTuple):
    """Columns."""

    terms: Integers  # positions among the keys that were asked for
    members: Integers
    counts: Integers


def lexicon_of(vocabularies: Iterable[tuple[int, Records]], size: int) -> Integers:
    """Each vocabulary comes with its position, and `size` is the sum of their lengths."""
    lexicon, start = np.empty(size, POSTING), 0
    for position, own in vocabularies:
        lexicon[start : start + len(own)] = own["key"].astype(POSTING) << 32 | position << 16 | own["count"]
        start += len(own)
    lexicon.sort()
    return lexicon


def entries_under(lexicon: Integers, keys: Integers) -> Entries:
    terms, found = under_keys(lexicon, keys)
    return Entries(terms.astype(np.int32), (found >> 16).astype(np.uint16), found.astype(np.uint16))


def without_members(lexicon: Integers, positions: Sequence[int]) -> Integers:
    return lexicon.compress(~np.isin(lexicon >> 16 & 0xFFFF, positions))
