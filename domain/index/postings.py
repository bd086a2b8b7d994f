"""An inverted index as one sorted array, so that a whole message is scored in a few array operations.

A posting is 64 bits: a term's checksum (32), the field that it stood in (4), the document's number (20) and
how often it stood there (8). No term is kept as text.
"""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Records = NDArray[np.void]

POSTING = np.dtype("<u8")
VOCABULARY = np.dtype([("key", "<u4"), ("count", "<u2")])
MOST_DOCUMENTS = 1 << 20
_KEY_SHIFT, _FIELD_SHIFT, _DOCUMENT_SHIFT = 32, 28, 8
_MOST_COUNT = 255


class Field(IntEnum):
    """Stores hold these numbers."""

    # Of a passage of a file.
    WORD = 0
    NAME_WORD = 1  # a word of the name that it defines
    DEFINED = 2  # that name, exactly
    PHRASE = 3  # two or three words of a string
    SETTING = 4
    # Of a commit.
    SUBJECT = 5
    BODY = 6
    PAIR = 7  # two words side by side in its subject
    # Of a path.
    BASENAME = 8
    FOLDER = 9
    LOCATION = 10  # how a message would point to it
    # Of a whole file.
    IMPORTED = 11


Terms = Mapping[Field, Collection[str]]  # a mapping gives each term's count


def keys_of(terms: Iterable[str]) -> Integers:
    return np.array([zlib.crc32(term.encode(errors="replace")) for term in terms], np.uint32)


class Hits(NamedTuple):
    """Postings that were looked up. Those of one term and field are in the order of their documents."""

    terms: Integers  # positions among the keys that were asked for
    fields: Integers
    documents: Integers
    counts: Integers

    def where(self, chosen: Flags) -> Self:
        positions = np.flatnonzero(chosen)
        return type(self)(*(column[positions] for column in self))

    def starts(self, term_count: int) -> Integers:
        """Returns where each term's hits begin, and where the last end. They must be in order of terms."""
        return self.terms.searchsorted(np.arange(term_count + 1))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if not parts:
            return cls._make([np.zeros(0, np.intp)] * len(cls._fields))
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))


class Segment(NamedTuple):
    """Some documents, each with a row of facts, and their postings."""

    documents: Records
    postings: Integers

    @classmethod
    def of(cls, documents: Records, terms: Iterable[Terms]) -> Self:
        words: list[str] = []
        tails: list[int] = []
        for number, fields in enumerate(terms):
            for field, own in fields.items():
                tail = field << _FIELD_SHIFT | number << _DOCUMENT_SHIFT
                words += own
                if isinstance(own, dict):
                    tails += [
                        tail | (count if count < _MOST_COUNT else _MOST_COUNT) for count in own.values()
                    ]
                else:
                    tails += [tail | 1] * len(own)
        return cls(
            documents, np.sort(keys_of(words).astype(POSTING) << _KEY_SHIFT | np.array(tails, POSTING))
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        postings, start = [], 0
        for part in parts:
            postings.append(part.postings + (start << _DOCUMENT_SHIFT))
            start += len(part.documents)
        documents = np.concatenate([part.documents for part in parts])
        return cls(documents, np.sort(np.concatenate(postings), kind="stable"))

    def only(self, is_kept: Flags) -> Self:
        """Keeps the documents that are flagged, and numbers them anew."""
        numbers = _documents_of(self.postings)
        stays = is_kept[numbers]
        gaps = np.cumsum(~is_kept).astype(POSTING) << _DOCUMENT_SHIFT
        return type(self)(self.documents[is_kept], self.postings[stays] - gaps[numbers[stays]])

    def vocabulary(self) -> Records:
        """Each key, and how many postings have it."""
        keys, counts = np.unique(self.postings >> _KEY_SHIFT, return_counts=True)
        vocabulary = np.empty(len(keys), VOCABULARY)
        vocabulary["key"], vocabulary["count"] = keys, np.minimum(counts, np.iinfo(np.uint16).max)
        return vocabulary


def look_up(postings: Integers, keys: Integers) -> Hits:
    return hits_of(*under_keys(postings, keys))


def hits_of(terms: Integers, postings: Integers) -> Hits:
    return Hits(terms, postings >> _FIELD_SHIFT & 0xF, _documents_of(postings), postings & _MOST_COUNT)


def under_keys(postings: Integers, keys: Integers) -> tuple[Integers, Integers]:
    """Returns columns of a position among the keys, and a posting that has that key."""
    lowest = keys.astype(POSTING) << _KEY_SHIFT
    starts = postings.searchsorted(lowest)
    sizes = postings.searchsorted(lowest | (1 << _KEY_SHIFT) - 1, side="right") - starts
    return np.arange(len(keys)).repeat(sizes), postings[spans(starts, sizes)].view(np.int64)


def distinct_values(values: Integers) -> Integers:
    """Returns them sorted. `np.unique` hashes, which takes many times as long."""
    ordered = np.sort(values)
    return ordered.compress(np.diff(ordered, prepend=ordered[:1] - 1) != 0)


def joined_records(parts: Iterable[Records], record_type: np.dtype[np.void]) -> Records:
    """Returns them as one array. `np.concatenate` copies field by field, which takes many times as long."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), record_type)


def spans(starts: Integers, sizes: Integers) -> Integers:
    """The positions in all of the ranges, one range after another."""
    positions: Integers = (starts - (sizes.cumsum() - sizes)).repeat(sizes) + np.arange(sizes.sum())
    return positions


def _documents_of(postings: Integers) -> Integers:
    return postings.view(np.int64) >> _DOCUMENT_SHIFT & MOST_DOCUMENTS - 1
