"""Whether two spellings can be one person's name. Arguments are `name_words`."""

from collections.abc import Sequence
from functools import cache

from nicknames import NickNamer
from rapidfuzz.distance import Indel

_SHORTEST_LOGIN = 3
_TYPO_SIMILARITY = 0.8
_TRANSLITERATION_SIMILARITY = 0.65


@cache
def _nicknames() -> dict[str, frozenset[str]]:
    """Each known given name, to its short and long forms."""
    namer = NickNamer()
    short, long = namer.nickname_lookup, namer.canonical_lookup
    return {name: frozenset((*short.get(name, ()), *long.get(name, ()))) for name in (*short, *long)}


def is_given_name(word: str) -> bool:
    return word in _nicknames()


def is_short_form(first: str, second: str) -> bool:
    """Whether one given name abbreviates the other: `b`, `ben` or `benny` for `benjamin`."""
    return first.startswith(second) or second.startswith(first) or second in _nicknames().get(first, ())


def _is_typo(first: str, second: str) -> bool:
    return Indel.normalized_similarity(first, second) >= _TYPO_SIMILARITY


def names_agree(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two names under one address read as one person's. A surname alone is a family's."""
    if not first or not second:
        return False
    if len(first) > len(second):
        first, second = second, first
    if set(first) <= set(second) or len(set(first) & set(second)) >= 2:
        return True
    if is_short_form(first[0], second[0]) and (
        min(len(first[0]), len(second[0])) > 1 or _is_typo(first[-1], second[-1])
    ):
        return True
    if len(first) == 1:
        return any(len(word) >= 3 and word in first[0] for word in second)
    if first[-1] == second[-1]:
        # A pet name keeps the start of a given name, which may be the middle one.
        starts = (second[0][:4], *(middle[:3] for middle in second[1:-1] if len(middle) > 2))
        return _is_typo(first[0], second[0]) or first[0].startswith(starts)
    if [word[0] for word in first] == [word[0] for word in second]:
        one, other = "".join(first), "".join(second)
        are_initials = len(first) in (len(one), len(other))
        return are_initials or Indel.normalized_similarity(one, other) >= _TRANSLITERATION_SIMILARITY
    return _is_typo("".join(first), "".join(second)) or _is_typo(
        "".join(sorted(first)), "".join(sorted(second))
    )


def middle_names_agree(first: Sequence[str], second: Sequence[str]) -> bool:
    """False where both names have a middle name or initial, and these differ."""
    return all(a.startswith(b) or b.startswith(a) for a, b in zip(first[1:-1], second[1:-1], strict=False))


def may_be_login_of(login: str, name: Sequence[str]) -> bool:
    """Whether it is made from the name, as `aquill`, `adaq` and `quill-a77` are from Ada Quill."""
    letters = "".join(filter(str.isalpha, login.lower()))
    if len(letters) < _SHORTEST_LOGIN or not name:
        return False
    first, last = name[0], name[-1]
    forms = [first, last, "".join(name), first + last, last + first]
    forms += [first[0] + last, first + last[0], last + first[0]]
    halves = ((letters[:cut], letters[cut:]) for cut in range(2, len(letters) - 1))
    is_of_starts = len(name) > 1 and any(
        first.startswith(one) and last.startswith(other) for one, other in halves
    )
    return is_of_starts or any(_is_typo(letters, form) for form in forms)
