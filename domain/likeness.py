"""Tells a slip of the hand from a different name that happens to be similar."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA, Indel

from domain.people.names import fold

T = TypeVar("T")
_PUNCTUATION = re.compile(r"[^a-z0-9+#]+")
_NUMBERS = re.compile(r"\d+")
_LONG_ENOUGH_FOR_TWO_SLIPS = 9


class Match(NamedTuple, Generic[T]):
    """One thing found is the answer, several are a choice, and with none there are only the nearest."""

    found: Sequence[T] = ()
    exact: bool = False
    nearest: Sequence[T] = ()


def words_of(text: str) -> list[str]:
    return _PUNCTUATION.sub(" ", fold(text)).split()


def squash(text: str) -> str:
    return "".join(words_of(text))


def is_slip(typed: str, meant: str, wrong_letter_from: int = 5) -> bool:
    """Compares two squashed words.

    A wrong letter makes another word more readily than a swapped or dropped one, so it is forgiven only in a
    word of at least `wrong_letter_from` letters.
    """
    distance = OSA.distance(typed, meant, score_cutoff=2)
    if distance == 0:
        return True
    if distance > 2 or _NUMBERS.findall(typed) != _NUMBERS.findall(meant):
        return False
    if distance == 2:
        # Two letters more at the end, or two replaced, make `hipBLASLt` of `hipBLAS`.
        extends = typed.startswith(meant) or meant.startswith(typed)
        reworded = Indel.distance(typed, meant) == 4 and sorted(typed) != sorted(meant)
        return (
            len(meant) >= _LONG_ENOUGH_FOR_TWO_SLIPS and typed[0] == meant[0] and not extends and not reworded
        )
    if len(typed) > len(meant):
        doubled = any(
            typed[at] == typed[at + 1] and typed[:at] + typed[at + 1 :] == meant for at in range(len(meant))
        )
        return doubled or len(meant) >= 5
    if len(typed) < len(meant):
        return len(meant) >= 4
    if sorted(typed) == sorted(meant):
        return len(meant) >= 3
    return len(meant) >= (wrong_letter_from if typed[0] == meant[0] else 8)


def is_mistyped(typed: str, meant: str) -> bool:
    """Compares names of several words, of which each must be a slip by itself: `api-sdk` is not `api-cdk`."""
    typed_words, meant_words = words_of(typed), words_of(meant)
    if not is_slip("".join(typed_words), "".join(meant_words)):
        return False
    return len(typed_words) != len(meant_words) or all(map(is_slip, typed_words, meant_words))
