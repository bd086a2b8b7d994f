"""The words of a file: how often each occurs, and which stand side by side in its prose."""

import re
import string
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from domain.terms import term_counts, term_sequence

# Without their punctuation most runs of code are the same few names, whose terms are cached.
_MARKS = bytes(set(string.punctuation.encode()) - set(b"_-+#/"))
_MARKS_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))
# Comments, docs and messages in any language: plain words with little but a space between them.
_PROSE = re.compile(
    r"(?<!\w)([A-Za-z]++(?:(?:[)`*:]{0,3}+ [(`*|: -]{0,4}+|-)[A-Za-z]++)++)([\w(]?)", re.ASCII
)
_OPENING_OF_CODE, _OPENING_OF_PROSE = 3000, 12_000  # characters
_BREAK = "00"  # a term that no prose has


def word_counts(text: str) -> dict[str, int]:
    """Without numbers, which a table may hold by the thousand."""
    runs = Counter(text.encode().translate(_MARKS_TO_SPACES).decode().split())
    return term_counts({run: count for run, count in runs.items() if not run[0].isdigit() or len(run) < 4})


def word_pairs(text: str, is_prose: bool) -> set[str]:
    """Those of its opening, which says what a file is for, and any that it repeats."""
    opening = _OPENING_OF_PROSE if is_prose else _OPENING_OF_CODE
    repeated = (pair for pair, count in Counter(_pairs(text[opening:])).items() if count > 1)
    return {pair_term(*pair) for pair in {*_pairs(text[:opening]), *repeated} if _BREAK not in pair}


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    prose = [words for words, runs_into_code in _PROSE.findall(text) if not runs_into_code]
    return pairwise(term_sequence(f" {_BREAK} ".join(prose)))


def pair_term(one: str, other: str) -> str:
    """The same in either order: `decoding video` is `video decoding`."""
    return f"{one}0{other}" if one < other else f"{other}0{one}"


def pair_partner(pair: str, terms: Collection[str]) -> str | None:
    """The other half, if one is among the terms."""
    one, _, other = pair.partition("0")
    return other if one in terms else one if other in terms else None
