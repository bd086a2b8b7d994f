"""Average-linkage clustering of changes, by their files, words, tickets, authors and times."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from domain.index.paths import stem_of
from domain.index.postings import Floats, Integers
from domain.months import DAY
from domain.terms import term_sequence, terms_in
from domain.themes.subjects import Subject, is_common_verb

MOST_GROUPED = 800  # at once. The cost grows with the square
_LEAST_LIKENESS = 0.05  # on average, from 0 to 1, for two large groups to be joined
_LEAST_FOR_A_PAIR = 0.16  # two changes are alike by chance far more often than two groups are
# The weight of the likeness in files, and of that in words. The rest goes to being alike in both at once.
_PART_ALONE = 0.25
_OTHER_AUTHOR_PART = 0.6  # what is left of a likeness if the authors differ
_DISTANT_PART = 0.65  # what is left of a likeness after many weeks
_HALF_LIFE = 7 * DAY
_MOST_PATHS = 12
_FOLDER_PART, _NAME_PART = 0.4, 2.2  # the weights of a file's folder and name, where its path has 0.5
_MOST_A_TICKET = 30  # more changes than this are no single piece of work


class Work(NamedTuple):
    at: int
    author: int
    subject: Subject
    paths: Sequence[str]  # the largest edit first
    tickets: frozenset[str] = frozenset()


def group(work: Sequence[Work]) -> Integers:
    """Returns for each piece of work the position of the first in its group."""
    files = _cosines([_file_features(each.paths) for each in work])
    words = _cosines([_word_features(each.subject) for each in work])
    moments, authors = np.array([each.at for each in work]), np.array([each.author for each in work])
    likeness = _PART_ALONE * (files + words) + (1 - 2 * _PART_ALONE) * np.sqrt(files * words)
    likeness *= _DISTANT_PART + (1 - _DISTANT_PART) * np.exp2(-abs(moments[:, None] - moments) / _HALF_LIFE)
    likeness *= np.where(authors[:, None] == authors, 1, _OTHER_AUTHOR_PART)
    for ticket, count in Counter(ticket for each in work for ticket in each.tickets).items():
        if 1 < count <= _MOST_A_TICKET:
            holders = [ticket in each.tickets for each in work]
            likeness[np.ix_(holders, holders)] = 1
    # Libraries add floats up in different orders.
    return _merged(likeness.round(4))


def _word_features(subject: Subject) -> dict[str, float]:
    terms = term_sequence(" ".join(word for word in subject.text.split() if not is_common_verb(word)))
    features = dict.fromkeys(terms, 1.0) | {f"{one} {other}": 0.7 for one, other in pairwise(terms)}
    return features | dict.fromkeys(sorted(terms_in(subject.scope)), 1.4)


def _file_features(paths: Sequence[str]) -> dict[str, float]:
    features: dict[str, float] = {}
    for rank, path in enumerate(paths[:_MOST_PATHS], 1):
        for name, part in _features_of(path):
            features.setdefault(name, part / math.sqrt(rank))
    return features


@lru_cache(maxsize=20_000)
def _features_of(path: str) -> tuple[tuple[str, float], ...]:
    """Returns a file's path, folder and name. The name ties a test to its code, wherever the two lie."""
    return (f"/{path}", 0.5), (f"/{path.rpartition('/')[0]}/", _FOLDER_PART), (stem_of(path), _NAME_PART)


def _cosines(vectors: Sequence[Mapping[str, float]]) -> Floats:
    """Returns the cosine of each pair of vectors, weighted by TF-IDF."""
    numbers: dict[str, int] = {}
    columns = np.array([numbers.setdefault(name, len(numbers)) for own in vectors for name in own], np.intp)
    rows = np.repeat(np.arange(len(vectors)), list(map(len, vectors)))
    counts = np.bincount(columns)
    # Among a few changes, what they all share is still their subject.
    values = (
        np.array([weight for own in vectors for weight in own.values()])
        * np.log((len(vectors) + 20) / counts)[columns]
    )
    values /= np.sqrt(np.bincount(rows, values**2, len(vectors)))[rows]
    is_shared = counts[columns] > 1
    matrix = np.zeros((len(vectors), np.count_nonzero(counts > 1)))
    matrix[rows[is_shared], (np.cumsum(counts > 1) - 1)[columns[is_shared]]] = values[is_shared]
    return matrix @ matrix.T


def _merged(sums: Floats) -> Integers:
    """Joins every two groups that are each other's nearest on average, again and again."""
    leaders, firsts, sizes = np.arange(len(sums)), np.arange(len(sums)), np.ones(len(sums))
    while len(sums) > 1:
        averages = (sums / np.outer(sizes, sizes)).round(6)
        least = np.outer((_LEAST_FOR_A_PAIR - _LEAST_LIKENESS) / np.sqrt(sizes), 1 / np.sqrt(sizes))
        least += _LEAST_LIKENESS
        averages *= averages >= least
        np.fill_diagonal(averages, 0)
        nearest, own = averages.argmax(axis=1), np.arange(len(sums))
        joining = own[(nearest[nearest] == own) & (nearest < own) & (averages[own, nearest] > 0)]
        if not len(joining):
            break
        hosts = nearest[joining]
        sums[hosts] += sums[joining]
        sums[:, hosts] += sums[:, joining]
        sizes[hosts] += sizes[joining]
        renamed = np.arange(len(leaders))
        renamed[firsts[joining]] = firsts[hosts]
        kept = np.delete(own, joining)
        leaders, firsts, sizes = renamed[leaders], firsts[kept], sizes[kept]
        sums = sums.take(kept, axis=0).take(kept, axis=1)
    return leaders
