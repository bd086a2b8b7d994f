"""Tells ordinary English words from names and jargon, such as `ccache`."""

from functools import cache
from itertools import groupby

from spellchecker import SpellChecker


@cache
def _english() -> dict[str, str]:
    """The words that begin alike share one string, which takes a twentieth of the memory."""
    words = sorted(SpellChecker("en"))
    return {start: f" {' '.join(alike)} " for start, alike in groupby(words, lambda word: word[:3])}


def is_english(word: str) -> bool:
    return " " not in word and f" {word.lower()} " in _english().get(word.lower()[:3], "")
