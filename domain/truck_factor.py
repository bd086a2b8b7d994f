"""The method of Avelino et al., "A Novel Approach for Estimating Truck Factors" (2016)."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, TypeVar

Who = TypeVar("Who", bound=Hashable)

# The paper's coefficients for the degree of authorship.
_BASE, _CREATION, _OWN_EDIT, _OTHERS_EDITS = 3.293, 1.098, 0.164, 0.321
_SHARE_OF_THE_HIGHEST = 0.75


def authors_of(edits: Mapping[Who, int], creator: Who | None) -> set[Who]:
    """Returns those whose degree of authorship of a file is high, both outright and beside the highest."""
    total = sum(edits.values())
    degrees = {
        who: _BASE + _CREATION * (who == creator) + _OWN_EDIT * own - _OTHERS_EDITS * math.log1p(total - own)
        for who, own in edits.items()
    }
    highest = max(degrees.values(), default=0)
    return {
        who for who, degree in degrees.items() if degree >= _BASE and degree > _SHARE_OF_THE_HIGHEST * highest
    }


def key_people(files: Collection[set[Who]], tie_break: Callable[[Who], Any]) -> list[tuple[Who, int]]:
    """The top authors whose loss leaves over half the files without one, and how many files each has."""
    counts = Counter(who for authors in files for who in authors)
    left = [set(authors) for authors in files if authors]
    lost = []
    for who in sorted(counts, key=lambda each: (-counts[each], tie_break(each))):
        if len(left) * 2 < len(files):
            break
        lost.append((who, counts[who]))
        left = [authors - {who} if who in authors else authors for authors in left if authors != {who}]
    return lost
