"""The rankings that the backtest compares with. They read git's log, and share no code with ours."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_HALF_LIFE = 90 * 86_400
_STOP_WORDS = frozenset("an and as at be by for from in is it not of on or the to when with".split())  # noqa: SIM905

Scores = dict[int, float]


class Work(NamedTuple):
    """A commit by a known person."""

    person: int
    at: int
    subject: str
    files: Sequence[str]


class Baseline:
    """Ranks people by their commits to the files, or by their commits whose subjects share words.

    A commit counts once for each file or word that it shares. With `recent`, it loses half its weight every
    90 days, and a file that nobody has touched stands for its nearest folder that somebody has. With
    `by_share`, each file or word has one vote, split by those weights, so a common one drowns out no other.
    Places that are still empty go to those with most weight in the whole repository.
    """

    def __init__(self, history: Sequence[Work], recent: bool, by_share: bool) -> None:
        self._recent, self._by_share = recent, by_share
        self._by_path: dict[str, Scores] = defaultdict(lambda: defaultdict(float))
        self._by_word: dict[str, Scores] = defaultdict(lambda: defaultdict(float))
        self._overall: Scores = defaultdict(float)
        newest = max(work.at for work in history)
        for work in history:
            weight = 0.5 ** ((newest - work.at) / _HALF_LIFE) if recent else 1
            self._overall[work.person] += weight
            for path in {place for file in work.files for place in _outwards(file)}:
                self._by_path[path][work.person] += weight
            for word in _words(work.subject):
                self._by_word[word][work.person] += weight

    def by_files(self, files: Sequence[str], most: int) -> list[int]:
        if self._recent:
            files = [next((each for each in _outwards(file) if each in self._by_path), "") for file in files]
        return self._best((self._by_path.get(file, {}) for file in files), most)

    def by_subject(self, subject: str, most: int) -> list[int]:
        return self._best((self._by_word.get(word, {}) for word in sorted(_words(subject))), most)

    def _best(self, parts: Iterable[Scores], most: int) -> list[int]:
        total = dict.fromkeys(self._overall, 0.0)
        for part in parts:
            whole = sum(part.values()) if self._by_share else 1
            for person, weight in part.items():
                total[person] += weight / whole
        return sorted(total, key=lambda person: (-total[person], -self._overall[person], person))[:most]


def _outwards(file: str) -> list[str]:
    parts = file.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts), 0, -1)]


def _words(subject: str) -> set[str]:
    return set(re.findall(r"[a-z][a-z0-9]+", subject.lower())) - _STOP_WORDS
