"""The ways to cut one run of characters without spaces into words, and what each piece costs.

A cost stands for how surprising a reading is, so the cheapest is the likeliest.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf

from domain.pages.lists.vocabulary import Kind, vocabulary

LONGEST_WORD = 40
_MOST_CUTS_SPANNED = 12
_MOST_HUMPS = 3  # a hump is a stretch between two changes of case, such as `Script` in `JavaScript`
_LONG_WORD = 6  # letters
# A piece is kept if its best reading costs less than this above the cheapest: about two known words' cost.
# It is no sum of the costs below, so that rounding never decides.
_MOST_EXTRA_COST = 7.037
_LEAST_PER_LETTER = 0.3  # no unknown word costs less than `_DERIVED` and this for each letter

# The cost of one word, by how it is known.
_KNOWN = 3.0
_KNOWN_FROM_PAGE = 3.5
_DERIVED = 4.5  # a known word with a prefix or a number
_COMPOUND = 8.5  # two known words in one
_UNKNOWN = 6.0
# What is added to the cost of an unknown word.
_STUB = 4.0  # if it has fewer than three letters
_PER_LETTER = 0.9
_PER_CAPITAL = 1.3  # in place of that, if it is all in capitals
_USUAL_LENGTH, _PER_LETTER_OF_LONG_WORD = 11, 0.5
_LOOKS_ENGLISH = 3.5  # is taken off, if it ends as a noun does
# Ending an item with a word of this kind, and making a whole item of it.
_AS_LAST = {Kind.NAME: 0, Kind.LAST: 0, Kind.PAGE: 0.5, Kind.UNKNOWN: 0.5, Kind.WORD: 1.5, Kind.PREFIX: 4}
_AS_ONLY = {Kind.NAME: 0, Kind.LAST: 1, Kind.PAGE: 0.5, Kind.UNKNOWN: 0.5, Kind.WORD: 3.5, Kind.PREFIX: 7}
# Reading a change of case after a word of this kind as the inside of one name.
_AS_HUMP = {Kind.NAME: 4.5, Kind.LAST: 8, Kind.PAGE: 3, Kind.UNKNOWN: 2.5, Kind.WORD: 2.5, Kind.PREFIX: 0}

_OPENERS = (Kind.WORD, Kind.PREFIX)
_NOUN_ENDING = re.compile(r"[a-z]{0,2}(?:ing|[st]ion|ment|ics|ity|ysis|[ae]nce|ology|graphy|ware|ship)")
_JOINERS = "/-_.&@:'’"
_JOINER = re.compile(f"[{re.escape(_JOINERS)}]")
_VISIBLE_CUT = re.compile(
    r"(?<=[a-z0-9~])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z])"
    r"|(?<=[+#)])(?:[A-Za-z0-9~]|\.(?=NET))|(?<=[A-Za-z])~|(?<=~)[a-z]"
)
_AFFIXED = re.compile(
    r"(?i:re|pre|post|sub|un|de|co|non|multi|micro|auto|hyper|meta|inter|geo|bio|cyber|tele)"
)


# A candidate word: its start, its end, and its cost with the cut after it.
Piece = tuple[int, int, float]


@lru_cache(maxsize=4096)
def pieces(token: str, page_words: frozenset[str]) -> tuple[Piece, ...]:
    """Returns the candidate words in order of their end. Some sequence of them always covers the token."""
    # Whole tokens seldom recur, but the stretches between plain cuts do, and are priced once.
    bounds = pairwise([0, *_plain_cuts(token, page_words), len(token)])
    return tuple(
        (at + start, at + end, cost)
        for at, stop in bounds
        for start, end, cost in _price(token[at:stop], page_words, at > 0, stop < len(token))
    )


def _plain_cuts(token: str, page_words: frozenset[str]) -> Iterator[int]:
    """Yields the capitals that begin an item whatever the rest of the list says."""
    kinds, suffixes, beginnings, _ = vocabulary()
    start = 0
    cuts = [0, *_visible_cuts(token), len(token)]
    for hump_start, at, hump_end in zip(cuts, cuts[1:], cuts[2:], strict=False):
        word = token[start:at] if token[start:at] in kinds else token[hump_start:at]
        kind, following = kinds.get(word), token[at:hump_end]
        if len(word) < 3 or word + following[0] in beginnings or (token[at - 1].isupper() and len(word) < 4):
            continue
        if page_words and any(token[at - 1 : at + 1] in own for own in page_words):
            continue
        # `ReactNative` may be one name, which the closing list's order would show.
        may_be_one_name = following in suffixes or (
            following < word and kinds.get(following) is not Kind.NAME
        )
        if kind is Kind.LAST or (kind is Kind.NAME and at - len(word) == start and not may_be_one_name):
            yield at
            start = at


@lru_cache(maxsize=16384)
def _price(token: str, page_words: frozenset[str], cut_before: bool, cut_after: bool) -> tuple[Piece, ...]:
    """Prices each candidate word. The last two arguments say whether another item adjoins the token."""
    size = len(token)
    if plain := _plain_words(token, page_words):
        return plain
    visible = set(_visible_cuts(token))
    cuts = sorted(visible | _hidden_cuts(token, visible, page_words) | {0, size})
    kinds = vocabulary().kinds
    found = []
    cheapest = {0: 0.0}
    for index, end in enumerate(cuts[1:], 1):
        humps = 0
        for start in reversed(cuts[max(0, index - _MOST_CUTS_SPANNED) : index]):
            word = token[start:end]
            if end in cheapest and (len(word) > LONGEST_WORD or humps > _MOST_HUMPS):
                break
            humps += start in visible
            # Pricing an unknown word is slow, and needless when even the cheapest one would lose.
            floor = cheapest[start] + _DERIVED + _LEAST_PER_LETTER * len(word)
            if (
                floor > cheapest.get(end, inf) + _MOST_EXTRA_COST
                and word not in kinds
                and word not in page_words
            ):
                continue
            cost, kind = (_KNOWN_FROM_PAGE, Kind.PAGE) if word in page_words else _general_word(word)
            if end < size or cut_after:
                cost += _AS_ONLY[kind] if start or cut_before else _AS_LAST[kind]
                if end < size and end not in visible:
                    cost += 0.5 if kind in (Kind.LAST, Kind.NAME) else 1.5
            if (start and start not in visible) or (end < size and end not in visible):
                cost += _doubt(word, kind)
            if kind is Kind.UNKNOWN and len(word) < min(3, size):
                cost += _STUB
            found.append((start, end, cost))
            cheapest[end] = min(cheapest.get(end, inf), cheapest[start] + cost)
    return _contenders(found, cheapest, size)


def _plain_words(token: str, page_words: frozenset[str]) -> tuple[Piece, ...]:
    """Reads the common case quickly: known words, each as long as can be and likely to end an item."""
    kinds = vocabulary().kinds
    found: list[Piece] = []
    start = 0
    while token[start:] not in kinds:
        end = max(_ends_of_known_words(token, start), default=start)
        if page_words or end - start < 5 or kinds[token[start:end]] is not Kind.LAST:
            return ()
        found.append((start, end, _KNOWN))
        start = end
    return () if found and len(token) - start < 3 else (*found, (start, len(token), _KNOWN))


def _contenders(found: list[Piece], cheapest: dict[int, float], size: int) -> tuple[Piece, ...]:
    """Keeps the pieces of readings that are close enough to the best for the list to tip the choice."""
    remaining = {size: 0.0}
    kept = []
    for piece in reversed(found):
        start, end, cost = piece
        cost += remaining.get(end, inf)
        if cheapest[start] + cost < cheapest[size] + _MOST_EXTRA_COST:
            remaining[start] = min(cost, remaining.get(start, inf))
            kept.append(piece)
    return tuple(reversed(kept))


def _doubt(word: str, kind: Kind) -> float:
    """Short words turn up inside longer ones by chance, which matters where no capital marks the cut."""
    if kind is Kind.UNKNOWN:
        return max(0, 5 - len(word)) * (1.0 if word.isupper() else 1.5)
    return max(0, 4 - len(word)) * 1.5 if word.isalpha() and word[1:].islower() else 0


def _can_cut(token: str, at: int) -> bool:
    before, after = token[at - 1], token[at]
    return (before.isalnum() or before in "+#)*") and (after.isalnum() or token.startswith(".NET", at))


def _visible_cuts(token: str) -> list[int]:
    """Returns the places where a capital begins a word, a symbol ends one, or the script changes."""
    shape = token if token.isascii() else "".join(map(_shape, token))
    return [match.start() for match in _VISIBLE_CUT.finditer(shape)]


def _shape(character: str) -> str:
    """An ASCII stand-in with the same case, or `~` for a script that has none."""
    if character.isascii():
        return character
    return "A" if character.isupper() else "a" if character.islower() else "~" if character.isalpha() else "-"


def _hidden_cuts(token: str, visible: set[int], page_words: frozenset[str]) -> set[int]:
    """Returns the places where one word may end and another begin, though no capital or symbol shows it."""
    kinds, size = vocabulary().kinds, len(token)
    humps = list(pairwise(sorted({0, size, *visible})))
    known_humps = [(start, end) for start, end in humps if token[start:end] in kinds]
    if len(known_humps) == len(humps):
        return set()
    # What follows a joiner or a word of the page begins a word, and what precedes one ends a word.
    bounded = [match.span() for match in _JOINER.finditer(token)]
    bounded += [(at, at + len(word)) for word in page_words if (at := token.find(word)) >= 0]
    starts = {
        0,
        *visible,
        *(end for _, end in bounded),
        *(each.end() for each in _NOUN_ENDING.finditer(token, 2)),
    }
    ends = {size, *visible, *(start for start, _ in bounded)}
    cuts = _followed_forwards(token, starts) | _followed_backwards(token, ends) | _edges_of_long_words(token)
    for start, end in known_humps:
        cuts.difference_update(range(start, end))
    return {at for at in cuts if 0 < at < size and _can_cut(token, at)}


def _followed_forwards(token: str, starts: set[int]) -> set[int]:
    """Returns these places, and every place that a chain of known words leads to from one of them."""
    reached = set(starts)
    for start in range(len(token)):
        if start in reached:
            reached.update(end for end in _ends_of_known_words(token, start) if _is_telling(token[start:end]))
    return reached


def _followed_backwards(token: str, ends: set[int]) -> set[int]:
    """Returns these places, and every place from which a chain of known words leads to one of them."""
    kinds, _, _, endings = vocabulary()
    reached = set(ends)
    for end in range(len(token), 0, -1):
        start = end - 1
        while end in reached and start >= 0 and (word := token[start:end]) in endings:
            if word in kinds and _is_telling(word):
                reached.add(start)
            start -= 1
    return reached


def _edges_of_long_words(token: str) -> set[int]:
    """A long word is no accident, even between two unknown ones."""
    return {
        edge
        for start in range(1, len(token) - _LONG_WORD)
        for end in _ends_of_known_words(token, start)
        if end - start >= _LONG_WORD
        for edge in (start, end)
    }


def _ends_of_known_words(token: str, start: int) -> Iterator[int]:
    kinds, _, beginnings, _ = vocabulary()
    for end in range(start + 1, len(token) + 1):
        if (word := token[start:end]) not in beginnings:
            return
        if word in kinds:
            yield end


def _is_telling(word: str) -> bool:
    """Two small letters spell a known word by chance."""
    return len(word) > 2 or not word.islower()


@lru_cache(maxsize=32768)
def _general_word(word: str) -> tuple[float, Kind]:
    """Returns a word's cost and kind, without regard to any page."""
    kinds = vocabulary().kinds
    word = word.removeprefix("(").removesuffix(")")
    if kind := kinds.get(word):
        return _KNOWN, kind
    if kind := kinds.get(word.rstrip("0123456789.")):
        return _DERIVED, kind
    if word.replace(".", "").isdecimal():  # A version: `Vue 3`.
        return _KNOWN, Kind.LAST
    if len(parts := [part for part in _JOINER.split(word) if part]) > 1:
        readings = [_general_word(part) for part in parts]
        last = readings[-1][1]
        return sum(cost for cost, _ in readings), Kind.WORD if last is Kind.PREFIX else last
    if cuts := _visible_cuts(word):
        humps = [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]
        cost = sum(_general_word(hump)[0] for hump in humps) + _hump_cost(*humps[:2])
        return cost + sum(_later_hump_cost(*pair) for pair in pairwise(humps[1:])), Kind.UNKNOWN
    if (prefix := _AFFIXED.match(word)) and len(stem := word[prefix.end() :]) > 3 and stem in kinds:
        return _DERIVED, kinds[stem]
    if any(kinds.get(word[:at]) in _OPENERS and word[at:] in kinds for at in range(3, min(6, len(word) - 3))):
        return _COMPOUND, Kind.LAST
    if word.isupper():
        return _UNKNOWN + _PER_CAPITAL * len(word) + max(0, len(word) - 5), Kind.UNKNOWN
    # `ABCdef` and `ABCDevelop` are not the shape of one word.
    cost = _UNKNOWN + _PER_LETTER * len(word) + 2 * sum(map(str.isupper, word[1:]))
    cost += _PER_LETTER_OF_LONG_WORD * max(0, len(word) - _USUAL_LENGTH)
    if len(word) > 6 and _NOUN_ENDING.fullmatch(word, len(word) - 5):
        return cost - _LOOKS_ENGLISH, Kind.LAST
    return cost, Kind.UNKNOWN


def _hump_cost(left: str, right: str) -> float:
    """Returns the cost of reading two humps as one name, such as `Java` and `Script`."""
    left_kind, right_kind = _general_word(left)[1], _general_word(right)[1]
    cost = 8.0 if left[-1] in "+#)" else _AS_HUMP[left_kind]
    if right in vocabulary().suffixes:
        cost -= 0.5 if right_kind is Kind.NAME and left_kind is Kind.WORD else 4.5
    elif right_kind is Kind.NAME:
        cost += 2.5
    elif right_kind is Kind.UNKNOWN and len(right) < 3:
        cost -= 4
    # `cuBLAS`, `RxSwift`, `AVFoundation`: too short to be an item.
    if left_kind is Kind.UNKNOWN and len(left) < 3 and left not in vocabulary().suffixes:
        cost -= 6
    elif left.islower():
        cost += -4 if len(left) < 4 and left_kind not in (Kind.WORD, Kind.LAST) else 3
    return max(cost, -3.0)


def _later_hump_cost(left: str, right: str) -> float:
    """Few names have three parts, and a suffix is the last of them."""
    return 7.0 if left in vocabulary().suffixes else max(0, _hump_cost(left, right)) + 1.5
