"""Lists every segment of the search index, and says which of them have some keys."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from domain.index.lexicon import Entries, entries_under, lexicon_of
from domain.index.postings import Integers
from storage.git.histories import History
from storage.search import buckets, lexicons, segments
from storage.search.segments import Kind, SegmentRow


class Occurrences(NamedTuple):
    """How often some keys occur in some histories. The columns have a row for each key and segment."""

    terms: Integers  # positions among the keys
    segments: Integers  # positions in the listing
    histories: Integers  # positions among the histories
    kinds: Integers
    counts: Integers


class Listing:
    """The segments at one revision of the index, whoever may see them."""

    def __init__(self, connection: Connection, revision: int, earlier: "Listing | None") -> None:
        self.revision, self.rows = revision, segments.all_segments(connection)
        self.by_history: dict[int, list[SegmentRow]] = defaultdict(list)
        for row in self.rows:
            self.by_history[row.history_id].append(row)
        sizes = segments.vocabulary_sizes(connection)
        columns = [(row.history_id, row.kind, sizes[row.id]) for row in self.rows]
        self._history_ids, self._kinds, self._sizes = np.array(columns, np.int32).reshape(-1, 3).T

        positions = {row.id: at for at, row in enumerate(self.rows)}
        # Each lexicon's members as positions here. One that has been removed has -1.
        self._members = {
            lexicon: np.array([positions.pop(id_, -1) for id_ in lexicon.segment_ids], np.int32)
            for lexicon in lexicons.all_lexicons(connection)
        }
        held = earlier._loose if earlier else {}
        self._loose: dict[int, Integers] = {id_: held[id_] for id_ in positions.keys() & held}
        for id_, own in segments.vocabularies_of(connection, positions.keys() - held):
            self._loose[id_] = lexicon_of([(0, own)], len(own))
        self._loose_positions = positions

    def occurrences(
        self, connection: Connection, histories: Sequence[History], keys: Integers
    ) -> Occurrences:
        positions = np.append(self._positions_among(histories), np.int32(-1))
        parts = [Entries(*np.zeros((3, 0), np.int32))]
        for lexicon, own in buckets.postings_around(connection, dict.fromkeys(self._members, keys)).items():
            entries = entries_under(own, keys)
            parts.append(entries._replace(members=self._members[lexicon][entries.members]))
        for id_, position in self._loose_positions.items():
            if positions[position] >= 0:
                entries = entries_under(self._loose[id_], keys)
                parts.append(entries._replace(members=np.full(len(entries.terms), position, np.int32)))
        terms, members, counts = map(np.concatenate, zip(*parts, strict=True))
        wanted = np.flatnonzero(positions[members] >= 0)
        members = members[wanted]
        return Occurrences(terms[wanted], members, positions[members], self._kinds[members], counts[wanted])

    def vocabulary_sizes(self, histories: Sequence[History], kind: Kind) -> Integers:
        """Returns the number of keys in each history's segments of one kind."""
        positions = self._positions_among(histories)
        return np.bincount(positions + 1, self._sizes * (self._kinds == kind), len(histories) + 1)[1:]

    def _positions_among(self, histories: Sequence[History]) -> Integers:
        """For each segment, its history's position among the histories, or -1."""
        ids = [history.id for history in histories]
        positions = np.full(max([*ids, self._history_ids.max(initial=0)]) + 1, -1, np.int32)
        positions[ids] = np.arange(len(ids))
        return positions[self._history_ids]
