"""The reads of the search index and the table of work. A question can reach only visible histories."""

import re
import threading
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from sqlalchemy import Connection

from domain.index.postings import Field, Flags, Hits, Integers, Records, keys_of, look_up
from storage.derived import tallying, work
from storage.git.histories import History
from storage.search import segments
from storage.search.segments import DOCUMENT_TYPES, Contents, Kind, SegmentRow

_MOST_CACHED_DOCUMENTS = 1_500_000
_WORD_OF_A_NAME = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")


class Vocabulary(NamedTuple):
    keys: Integers
    counts: Integers

    def counts_of(self, keys: Integers) -> Integers:
        if not len(self.keys):
            return np.zeros(len(keys), np.uint16)
        positions = self.keys.searchsorted(keys)
        counts: Integers = self.counts.take(positions, mode="clip") * (
            self.keys.take(positions, mode="clip") == keys
        )
        return counts


class RepoIndex:
    """The documents of one history's segments. A file is known by its position among today's files."""

    def __init__(self, rows: Sequence[SegmentRow], contents: Mapping[int, Contents]) -> None:
        self.offsets: dict[SegmentRow, int] = {}
        parts = {kind: [np.zeros(0, own)] for kind, own in DOCUMENT_TYPES.items()}
        for row in rows:
            self.offsets[row] = sum(map(len, parts[Kind(row.kind)]))
            parts[Kind(row.kind)].append(contents[row.id].documents)
        self.passages, self.commits, self.names = (
            np.concatenate(parts[kind]) for kind in (Kind.FILES, Kind.COMMITS, Kind.PATHS)
        )
        self.paths = [path for row in rows for path in contents[row.id].names]  # for each of `names`
        self.files = self.names[self.names["file"] == np.arange(len(self.names))]
        self._by_id = np.argsort(self.names["id"])
        self._ids = self.names["id"][self._by_id]
        # An ingest indexes a new file before the commit that adds it can be seen.
        self.file_of_passage = self.files_with_ids(self.passages["id"], follows_moves=False)
        is_live = self.file_of_passage >= 0
        live, of_file = self.passages[is_live], self.file_of_passage[is_live]
        self.lengths = np.bincount(of_file, live["length"], len(self.files))
        self.line_counts = np.bincount(of_file, live["last"] * (live["first"] == 0), len(self.files))

    def __len__(self) -> int:
        return len(self.passages) + len(self.commits) + 4 * len(self.names)

    def files_with_ids(self, path_ids: Integers, follows_moves: bool = True) -> Integers:
        """-1 for a path that is no file of today's."""
        if not len(self._ids):
            return np.full(len(path_ids), -1)
        rows = self._by_id.take(self._ids.searchsorted(path_ids), mode="clip")
        is_known: Flags = (self.names["id"][rows] == path_ids) & (follows_moves or rows < len(self.files))
        return np.where(is_known, self.names["file"][rows].astype(np.intp), -1)

    def definition_around(self, file: int, lines: tuple[int, int]) -> tuple[int, int] | None:
        """The first and last line of the innermost one."""
        own = self.passages[self.file_of_passage == file][["first", "last"]].tolist()
        around = [(first, last) for first, last in own if 0 < first <= lines[0] and lines[1] <= last]
        return min(around, key=lambda each: each[1] - each[0], default=None)

    @cached_property
    def name_lengths(self) -> Integers:
        """The number of words in each file's name."""
        names = (
            path.rpartition("/")[2].lstrip(".").partition(".")[0] for path in self.paths[: len(self.files)]
        )
        return np.array([len(_WORD_OF_A_NAME.findall(name)) for name in names])

    @cached_property
    def stems(self) -> tuple[str, Integers]:
        """The files' names without endings, as one text that is quick to search, and where each ends."""
        stems = [f"{path.rpartition('/')[2].lstrip('.').partition('.')[0].lower()}\n" for path in self.paths]
        stems = [stem.replace("_", "").replace("-", "") for stem in stems[: len(self.files)]]
        return "".join(stems), np.cumsum(list(map(len, stems)))


class Found(NamedTuple):
    """What one history's index has under some keys."""

    repo_index: RepoIndex
    postings: Mapping[SegmentRow, Integers]

    def hits(self, kind: Kind, keys: Integers) -> Hits:
        """Documents are numbered as in the `RepoIndex`."""
        parts = []
        for row, postings in self.postings.items():
            if row.kind == kind:
                hits = look_up(postings, keys)
                parts.append(hits._replace(documents=hits.documents + self.repo_index.offsets[row]))
        found = Hits.joined(parts)
        return (
            found.where(self.repo_index.file_of_passage[found.documents] >= 0)
            if kind is Kind.FILES
            else found
        )


class IndexCache:
    """Segments never change, so what has been loaded of one holds until it is replaced."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.listing: tuple[int, dict[int, tuple[SegmentRow, ...]]] = (-1, {})
        self.vocabularies: dict[SegmentRow, Vocabulary] = {}
        self.indexes: LRUCache[tuple[SegmentRow, ...], RepoIndex] = LRUCache(
            _MOST_CACHED_DOCUMENTS, lambda index: min(len(index) + 1, _MOST_CACHED_DOCUMENTS // 2)
        )


class IndexReads:
    def __init__(self, connection: Connection, cache: IndexCache, revision: int) -> None:
        self._connection, self._cache, self._revision = connection, cache, revision

    @cached_property
    def _segments(self) -> dict[int, tuple[SegmentRow, ...]]:
        """Returns each history's segments."""
        cache = self._cache
        with cache.lock:
            if cache.listing[0] != self._revision:
                rows, by_history = segments.all_segments(self._connection), defaultdict(list)
                for row in rows:
                    by_history[row.history_id].append(row)
                cache.listing = self._revision, {id_: tuple(own) for id_, own in by_history.items()}
                cache.vocabularies = {
                    row: cache.vocabularies[row] for row in cache.vocabularies.keys() & rows
                }
            return cache.listing[1]

    def vocabularies(self, histories: Collection[History]) -> dict[SegmentRow, Vocabulary]:
        rows = [row for history in histories for row in self._segments.get(history.id, ())]
        with self._cache.lock:
            held = self._cache.vocabularies
            if missing := {row.id: row for row in rows if row not in held}:
                for id_, own in segments.vocabularies_of(self._connection, missing):
                    held[missing[id_]] = Vocabulary(own["key"].copy(), own["count"].copy())
            return {row: held[row] for row in rows}

    def counts_of(self, histories: Collection[History], keys: Integers) -> Integers:
        """How many postings each key has in all of them."""
        total = np.zeros(len(keys), np.int64)
        for vocabulary in self.vocabularies(histories).values():
            total += vocabulary.counts_of(keys)
        return total

    def defined_among(self, histories: Collection[History], names: Sequence[str]) -> list[str]:
        keys = keys_of(names)
        hits = Hits.joined(
            [look_up(own, keys) for own in self._postings(histories, {Kind.FILES: keys}).values()]
        )
        return [names[term] for term in np.unique(hits.terms[hits.fields == Field.DEFINED])]

    def search(self, histories: Sequence[History], keys: Mapping[Kind, Integers]) -> list[Found]:
        postings = self._postings(histories, keys)
        return [
            Found(
                self._index_of(history),
                {row: own for row, own in postings.items() if row.history_id == history.id},
            )
            for history in histories
        ]

    def _postings(
        self, histories: Collection[History], keys: Mapping[Kind, Integers]
    ) -> dict[SegmentRow, Integers]:
        wanted = {
            row: present
            for row, vocabulary in self.vocabularies(histories).items()
            if row.kind in keys
            and len(present := (own := keys[Kind(row.kind)])[vocabulary.counts_of(own) > 0])
        }
        postings = segments.postings_around(self._connection, wanted) if wanted else {}
        return {row: postings[row.id] for row in wanted}

    def _index_of(self, history: History) -> RepoIndex:
        rows = self._segments.get(history.id, ())
        with self._cache.lock:
            if (index := self._cache.indexes.get(rows)) is None:
                index = self._cache.indexes[rows] = RepoIndex(
                    rows, segments.contents_of(self._connection, rows)
                )
            return index

    def work_at(self, history: History, paths: Collection[str]) -> dict[str, Records]:
        """A folder ends in a slash, and the whole repository is the empty path."""
        return work.work_at(self._connection, history.id, paths)

    def work_among(
        self, history: History, places: tallying.Places, commit_ids: Collection[int] | None
    ) -> dict[str, Records]:
        """Adds up the work that the table does not hold: that of some commits, or on deleted files."""
        return tallying.tally_some(self._connection, history, places, commit_ids)
