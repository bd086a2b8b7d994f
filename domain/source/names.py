"""How well a file's name says what some words say. Names are short: `parsedate`, `trigsimp`, `idn`."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from domain.terms import TopicWord, is_stop_word

_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|\d+")
_SHORTEST_PREFIX = 4
_PREFIX_PART = 0.7


class NameFit(NamedTuple):
    of_words: list[float]  # from 0 to 1 for each
    of_name: float  # the part of its letters that the words account for


class NameMatcher:
    def __init__(self, topic: str, words: Sequence[TopicWord]) -> None:
        self._words = [(re.sub(r"[\W_]", "", word.written.lower()), word.term) for word in words]
        self.initials = _initials(topic)
        starts = [spelled[: _SHORTEST_PREFIX - 1] for spelled, _ in self._words]
        self.hints = set(filter(None, [*starts, *self.initials]))  # a name that fits holds one of these

    def fit(self, name: str) -> NameFit:
        pieces = [piece.lower() for piece in _PIECE.findall(name)]
        letters = "".join(pieces)
        explained, of_words = set[int](), [0.0] * len(self._words)
        for at, (spelled, term) in enumerate(self._words):
            for size in range(len(spelled), min(len(spelled), _SHORTEST_PREFIX - 1) - 1, -1):
                prefix = spelled[:size]
                is_piece = prefix in pieces
                if (start := letters.find(prefix)) >= 0 and (
                    is_piece or size >= min(_SHORTEST_PREFIX, max(len(term), 3))
                ):
                    of_words[at] = 1 if size >= len(term) - term.endswith("i") else _PREFIX_PART
                    explained.update(range(start, start + size))
                    break
            for piece in self.initials.keys() & pieces:
                if spelled in self.initials[piece]:
                    of_words[at] = max(of_words[at], _PREFIX_PART)
                    explained.update(range(letters.find(piece), letters.find(piece) + len(piece)))
        return NameFit(of_words, len(explained) / (len(letters) or 1))


def _initials(topic: str) -> dict[str, list[str]]:
    """Such as `doh` and `asan`, each with its words. The last word may give several letters."""
    words = [word.lower() for word in topic.split() if word.isalpha() and word.isascii()][:8]
    found: dict[str, list[str]] = {}
    for start, size in product(range(len(words)), (2, 3, 4, 5)):
        run = words[start : start + size]
        if len(run) == size and not is_stop_word(run[0]) and not is_stop_word(run[-1]):
            for kept in (run, [word for word in run if not is_stop_word(word)]):
                first = "".join(word[0] for word in kept[:-1])
                found |= {first + kept[-1][:length]: run for length in (1, 3, 4)}
    return {letters: run for letters, run in found.items() if len(letters) > 2}
