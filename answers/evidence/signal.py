"""What every signal is given and gives back, and the arithmetic that they share."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from answers.evidence.message import Message
from answers.snapshot.index.repo_index import Found, RepoIndex
from answers.snapshot.repos import Repo
from domain.classifying.file_roles import Role
from domain.index.postings import Field, Flags, Floats, Hits, Integers
from storage.search.segments import Kind

# BM25's usual constants.
_SATURATION, _LENGTH_PART = 1.2, 0.75
# Docs and tests are wordy, and must not push the source's scores down.
_OTHER_ROLES_PART = 0.6
# The value of a clue that settles the question by itself. Fitting keeps all weights small, and others are 1.
DECISIVE = 4


class Spot(NamedTuple):
    """Where in a file the message points."""

    lines: tuple[int, int]
    name: str | None = None  # that is defined there


class AlikeCommit(NamedTuple):
    id: int
    likeness: float  # 1 for the most alike
    share: float  # of the first line's words that it has
    subject_share: float  # likewise, in its subject
    files: Integers  # today's, that it changed


@dataclass
class Evidence:
    # Each has a value for every file, and says which of this repository's files is meant.
    of_files: dict[str, Floats] = field(default_factory=dict)
    # Likewise, but on a scale that is the same in every repository. They say whether it is this one at all.
    of_fit: dict[str, Floats] = field(default_factory=dict)
    of_repo: dict[str, float] = field(default_factory=dict)
    spots: dict[int, Spot] = field(default_factory=dict)  # by file
    commits: list[AlikeCommit] = field(default_factory=list)

    def absorb(self, other: "Evidence") -> None:
        self.of_files |= other.of_files
        self.of_fit |= other.of_fit
        self.of_repo |= other.of_repo
        self.spots = other.spots | self.spots
        self.commits += other.commits


@dataclass(frozen=True)
class Searched:
    """One repository, with what its index has under the terms of all the signals."""

    repo: Repo
    found: Found
    counted_commits: Flags  # for each of the index's
    edits_of: Callable[[Collection[int]], Integers]  # columns of a commit and a path

    @property
    def index(self) -> RepoIndex:
        return self.found.repo_index

    @cached_property
    def is_source(self) -> Flags:
        is_source: Flags = self.index.files["role"] == Role.SOURCE
        return is_source

    def hits(self, kind: Kind, keys: Integers, field: Field) -> Hits:
        hits = self.found.hits(kind, keys)
        return hits.where(hits.fields == field)

    def by_file(self, in_passages: Hits) -> Hits:
        """Merges the hits into one posting for each term and file."""
        files = self.index.file_of_passage[in_passages.documents]
        starts = np.flatnonzero(np.diff(in_passages.terms * len(self.index.files) + files, prepend=-1))
        counts = np.add.reduceat(in_passages.counts, starts) if len(starts) else starts
        return Hits(in_passages.terms[starts], in_passages.fields[starts], files[starts], counts)

    def total(self, files: Integers, values: Floats) -> Floats:
        return np.bincount(files, values, len(self.index.files)).astype(np.float64, copy=False)

    def best(self, files: Integers, values: Floats) -> Floats:
        best = np.zeros(len(self.index.files))
        np.maximum.at(best, files, values)
        return best

    def relative(self, scores: Floats) -> Floats:
        """About 1 for the best file, unless even that has less than one rare word's worth."""
        best = (scores * np.where(self.is_source, 1, _OTHER_ROLES_PART)).max(initial=0)
        relative: Floats = np.minimum(scores / (best + np.log(2 + len(scores)) / 4), 1.25)
        return relative


class Signal(Protocol):
    def __init__(self, message: Message) -> None: ...

    @property
    def keys(self) -> Mapping[Kind, Integers]:
        """Returns the keys of the terms that the signal will look up."""

    def evidence(self, searched: Searched) -> Evidence: ...


def rarities(hits: Hits, term_count: int, document_count: int) -> Floats:
    """BM25's weight for each term."""
    holders = np.diff(hits.starts(term_count))
    weights: Floats = np.log1p((np.maximum(document_count - holders, 0) + 0.5) / (holders + 0.5))
    return weights


def saturated(hits: Hits, lengths: Floats | Integers) -> Floats:
    """BM25's value for each posting."""
    average = lengths.sum() / max(1, np.count_nonzero(lengths)) or 1
    values: Floats = (
        hits.counts * (1 + _SATURATION) / (hits.counts + damping(lengths[hits.documents], average))
    )
    return values


def damping(lengths: Floats | Integers, average: float) -> Floats:
    """How many times a term must occur in a document of each length to get half of BM25's highest value."""
    return _SATURATION * (1 - _LENGTH_PART + _LENGTH_PART / average * lengths)
