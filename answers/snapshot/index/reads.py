"""The reads of the search index. A question can name only the histories that it may see."""

import threading
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from answers.snapshot.cache import Cache
from answers.snapshot.index.listing import Listing, Occurrences
from answers.snapshot.index.repo_index import Found, RepoIndex
from domain.index.postings import Field, Hits, Integers, distinct_values, keys_of, look_up
from storage.git.histories import History
from storage.search import buckets, segments
from storage.search.segments import Kind, SegmentRow

_MOST_CACHED_DOCUMENTS = 1_500_000


class IndexCache:
    """Segments never change, so what has been loaded of one holds until it is replaced."""

    def __init__(self) -> None:
        self.indexes = Cache(_MOST_CACHED_DOCUMENTS)
        self._lock = threading.Lock()
        self._listing: Listing | None = None

    def listing(self, connection: Connection, revision: int) -> Listing:
        with self._lock:
            if self._listing is None or self._listing.revision != revision:
                self._listing = Listing(connection, revision, self._listing)
            return self._listing


class Located(NamedTuple):
    """Where some keys occur in some histories."""

    histories: Sequence[History]
    keys: Mapping[Kind, Integers]  # sorted
    occurrences: Mapping[Kind, Occurrences]

    def counts(self, kind: Kind) -> tuple[Integers, Integers, Integers]:
        """Returns columns of a history's position, a key's position, and the number of its postings there."""
        own, width = self.occurrences[kind], max(1, len(self.keys[kind]))
        totals = np.bincount(own.histories.astype(np.intp) * width + own.terms, own.counts).astype(np.int64)
        pairs = np.flatnonzero(totals > 0)
        return pairs // width, pairs % width, totals[pairs]


class IndexReads:
    def __init__(self, connection: Connection, cache: IndexCache, revision: int) -> None:
        self._connection, self._cache, self._revision = connection, cache, revision

    @cached_property
    def _listing(self) -> Listing:
        return self._cache.listing(self._connection, self._revision)

    def counts_of(self, histories: Sequence[History], keys: Integers) -> Integers:
        """How many postings each key has in all of the histories."""
        found = self._listing.occurrences(self._connection, histories, keys)
        return np.bincount(found.terms, found.counts, len(keys)).astype(np.int64)

    def vocabulary_sizes(self, histories: Sequence[History], kind: Kind) -> Integers:
        return self._listing.vocabulary_sizes(histories, kind)

    def locate(self, histories: Sequence[History], keys: Mapping[Kind, Integers]) -> Located:
        """The keys of each kind are sorted and distinct."""
        found = self._listing.occurrences(self._connection, histories, np.concatenate(list(keys.values())))
        occurrences, start = {}, 0
        for kind, own in keys.items():
            rows = np.flatnonzero(
                (found.kinds == kind) & (start <= found.terms) & (found.terms < start + len(own))
            )
            occurrences[kind] = Occurrences(
                found.terms[rows] - start, *(column[rows] for column in found[1:])
            )
            start += len(own)
        return Located(histories, keys, occurrences)

    def search(
        self, located: Located, positions: Sequence[int], keys: Mapping[Kind, Integers]
    ) -> list[Found]:
        """Reads the postings of some of the located keys, in the histories at those positions."""
        postings = self._postings(located, positions, keys)
        return [
            Found(
                self.index_of(history),
                {row: own for row, own in postings.items() if row.history_id == history.id},
                keys,
            )
            for history in (located.histories[at] for at in positions)
        ]

    def defined_among(self, histories: Sequence[History], names: Sequence[str]) -> list[str]:
        keys = keys_of(names)
        located = self.locate(histories, {Kind.FILES: distinct_values(keys)})
        postings = self._postings(located, range(len(histories)), located.keys)
        hits = Hits.joined([look_up(own, keys) for own in postings.values()])
        return [names[term] for term in np.unique(hits.terms[hits.fields == Field.DEFINED])]

    def _postings(
        self, located: Located, positions: Sequence[int], keys: Mapping[Kind, Integers]
    ) -> dict[SegmentRow, Integers]:
        wanted: dict[SegmentRow, Integers] = {}
        is_searched = np.zeros(len(located.histories), bool)
        is_searched[list(positions)] = True
        for kind, own in located.occurrences.items():
            is_wanted = np.isin(located.keys[kind], keys[kind], assume_unique=True)
            rows = np.flatnonzero(is_searched[own.histories] & is_wanted[own.terms])
            present, of_segments = located.keys[kind][own.terms[rows]], own.segments[rows]
            for at in distinct_values(of_segments).tolist():
                wanted[self._listing.rows[at]] = present[of_segments == at]
        return buckets.postings_around(self._connection, wanted)

    def index_of(self, history: History) -> RepoIndex:
        rows = tuple(self._listing.by_history.get(history.id, ()))
        return self._cache.indexes.get(
            ((), rows), lambda: RepoIndex(rows, segments.contents_of(self._connection, rows))
        )
