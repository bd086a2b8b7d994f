"""Invented names and words, seeded, with the skew of real ones."""

import itertools
import random
from collections.abc import Sequence

_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def words(rng: random.Random, count: int, syllables: tuple[int, ...] = (2, 3, 3, 4)) -> list[str]:
    found: dict[str, None] = {}
    while len(found) < count:
        found["".join(rng.choices(_SYLLABLES, k=rng.choice(syllables)))] = None
    return list(found)


def names(rng: random.Random, count: int) -> list[str]:
    """All different, though many share a first name or a surname."""
    given, family = Skewed(words(rng, 3000), 0.7), Skewed(words(rng, max(100, count // 2)), 0.5)
    found: dict[frozenset[str], str] = {}
    while len(found) < count:
        pair = given.pick(rng), family.pick(rng)
        found.setdefault(frozenset(pair), " ".join(pair).title())
    return list(found.values())


class Skewed:
    """Picks by Zipf's law: the item at rank n is 1 / n ** exponent as likely as the first."""

    def __init__(self, items: Sequence[str], exponent: float = 1.0) -> None:
        self.items = items
        self._weights = list(itertools.accumulate(rank**-exponent for rank in range(1, len(items) + 1)))

    def pick(self, rng: random.Random) -> str:
        return self.picks(rng, 1)[0]

    def picks(self, rng: random.Random, count: int) -> list[str]:
        return rng.choices(self.items, cum_weights=self._weights, k=count)
