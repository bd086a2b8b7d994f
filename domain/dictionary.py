"""Tells ordinary English words from names and jargon, such as `ccache`, and everyday words from rare ones."""

import math
from functools import cache
from itertools import groupby

from spellchecker import SpellChecker

# Occurrences in a billion words, as powers of ten: `know` has 6.7, `clock` 4.3 and `socket` 3.
_EVERYDAY, _RARE = 6.3, 3.5
_LEAST_RARITY = 0.1


@cache
def _english() -> dict[str, str]:
    """Each word with its frequency as one digit. Those that begin alike share a string, to save memory."""
    frequencies = SpellChecker("en").word_frequency
    scale = 1e9 / frequencies.total_words

    def digit(count: int) -> int:
        return min(9, max(0, round(9 * (math.log10(count * scale) - _RARE) / (_EVERYDAY - _RARE))))

    return {
        start: "".join([f" {word}={digit(count)}" for word, count in alike])
        for start, alike in groupby(sorted(frequencies.items()), lambda each: each[0][:3])
    }


def _frequency(word: str) -> str:
    return _english().get(word.lower()[:3], "").partition(f" {word.lower()}=")[2][:1]


def is_english(word: str) -> bool:
    return bool(_frequency(word))


def rarity(word: str) -> float:
    """Rates a word, from nearly 0 for `know` to 1 for `socket` and for whatever is not English."""
    return 1 - (1 - _LEAST_RARITY) * int(_frequency(word) or 0) / 9
