"""One history's documents, and what its index has under a question's keys."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from domain.index.postings import (
    Flags,
    Hits,
    Integers,
    Records,
    distinct_values,
    joined_records,
    look_up,
    spans,
)
from storage.search.segments import DOCUMENT_TYPES, Contents, Kind, SegmentRow

_WORD_OF_A_NAME = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")


class RepoIndex:
    """The documents of one history's segments. A file is known by its position among today's files."""

    def __init__(self, rows: Sequence[SegmentRow], contents: Mapping[int, Contents]) -> None:
        self.offsets: dict[SegmentRow, int] = {}
        parts = {kind: list[Records]() for kind in Kind}
        for row in rows:
            self.offsets[row] = sum(map(len, parts[Kind(row.kind)]))
            parts[Kind(row.kind)].append(contents[row.id].documents)
        self.passages, self.commits, self.names = (
            joined_records(parts[kind], DOCUMENT_TYPES[kind])
            for kind in (Kind.FILES, Kind.COMMITS, Kind.PATHS)
        )
        self.paths = [path for row in rows for path in contents[row.id].names]  # for each of `names`
        self.files = self.names[: np.count_nonzero(self.names["file"] == np.arange(len(self.names)))]
        self._name_lengths = np.zeros(len(self.files), np.uint16)
        self._by_id = np.argsort(self.names["id"])
        self._ids = self.names["id"][self._by_id]
        # An ingest indexes a new file before the commit that adds it can be seen.
        self.file_of_passage = self._rows_with_ids(self.passages["id"])
        self.file_of_passage[self.file_of_passage >= len(self.files)] = -1
        is_live = self.file_of_passage >= 0
        live, of_file = self.passages.compress(is_live), self.file_of_passage[is_live]
        self.lengths = np.bincount(of_file, live["length"], len(self.files))
        self.line_counts = np.bincount(of_file, live["last"] * (live["first"] == 0), len(self.files))

    def __len__(self) -> int:
        return len(self.passages) + len(self.commits) + 4 * len(self.names)

    def files_with_ids(self, path_ids: Integers) -> Integers:
        """Follows moves, and returns -1 for a path that is no file of today's."""
        return np.append(self.names["file"], -1)[self._rows_with_ids(path_ids)]

    def _rows_with_ids(self, path_ids: Integers) -> Integers:
        """Returns positions among `names`, and -1 for an unknown path."""
        if not len(self._ids):
            return np.full(len(path_ids), -1)
        rows = self._by_id.take(self._ids.searchsorted(path_ids), mode="clip")
        return np.where(self.names["id"][rows] == path_ids, rows, -1)

    def names_of(self, path: str) -> dict[int, str]:
        """Returns every name that a file of today's has had, by their ids."""
        file = bisect_left(self.paths, path, hi=len(self.files))
        rows = (
            np.flatnonzero(self.names["file"] == file).tolist()
            if self.paths[file : file + 1] == [path]
            else ()
        )
        return {int(self.names["id"][row]): self.paths[row] for row in rows}

    def is_within(self, files: Integers, path: str) -> Flags:
        """Whether each of the files is that path, or lies under it."""
        # Today's files are sorted, and `0` is the character after the slash.
        at, after, start, end = (
            bisect_left(self.paths, path + mark, hi=len(self.files)) for mark in ("", "\0", "/", "0")
        )
        is_within: Flags = ((at <= files) & (files < after)) | ((start <= files) & (files < end))
        return is_within

    def definition_around(self, file: int, lines: tuple[int, int]) -> tuple[int, int] | None:
        """The first and last line of the innermost one."""
        own = self.passages.compress(self.file_of_passage == file)[["first", "last"]].tolist()
        around = [(first, last) for first, last in own if 0 < first <= lines[0] and lines[1] <= last]
        return min(around, key=lambda each: each[1] - each[0], default=None)

    def name_lengths(self, files: Integers) -> Integers:
        """The number of words in each of these files' names. Each is counted when it is first wanted."""
        uncounted = distinct_values(files[self._name_lengths[files] == 0]).tolist()
        self._name_lengths[uncounted] = [
            len(_WORD_OF_A_NAME.findall(_bare_name(self.paths[file]))) or 1 for file in uncounted
        ]
        return self._name_lengths[files]

    @cached_property
    def stems(self) -> tuple[bytes, Integers]:
        """The files' names without endings, as one text that is quick to search, and where each ends."""
        names = "\0".join([*map(_bare_name, self.paths[: len(self.files)]), ""])
        text = names.lower().replace("_", "").replace("-", "").encode()
        return text, np.flatnonzero(np.frombuffer(text, np.uint8) == 0) + 1


def _bare_name(path: str) -> str:
    return path.rpartition("/")[2].lstrip(".").partition(".")[0]


class Found:
    """What one history's index has under some keys. Documents are numbered as in the `RepoIndex`."""

    def __init__(
        self, repo_index: RepoIndex, postings: Mapping[SegmentRow, Integers], keys: Mapping[Kind, Integers]
    ) -> None:
        """The keys are sorted."""
        self.repo_index, self._keys = repo_index, keys
        self._hits = {kind: self._look_up(postings, kind) for kind in keys}
        self._starts = {kind: self._hits[kind].starts(len(own)) for kind, own in keys.items()}

    def hits(self, kind: Kind, keys: Integers) -> Hits:
        """The keys are among those that were searched for."""
        starts, positions = self._starts[kind], self._keys[kind].searchsorted(keys)
        sizes = starts[positions + 1] - starts[positions]
        rows = spans(starts[positions], sizes)
        return Hits(np.arange(len(keys)).repeat(sizes), *(column[rows] for column in self._hits[kind][1:]))

    def _look_up(self, postings: Mapping[SegmentRow, Integers], kind: Kind) -> Hits:
        parts = []
        for row, own in postings.items():
            if row.kind == kind:
                hits = look_up(own, self._keys[kind])
                parts.append(hits._replace(documents=hits.documents + self.repo_index.offsets[row]))
        found = Hits.joined(parts)
        if kind is Kind.FILES:
            found = found.where(self.repo_index.file_of_passage[found.documents] >= 0)
        order = found.terms.argsort(kind="stable")
        return Hits(*(column[order] for column in found))
