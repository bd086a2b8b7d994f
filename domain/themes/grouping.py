"""Average-linkage clustering of commits, by their paths, words, references, authors and times."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from posixpath import dirname

from domain.classifying.file_roles import Role, role_of
from domain.months import DAY
from domain.terms import term_sequence, terms_in
from domain.themes.subjects import Subject, is_common_verb
from domain.themes.work import Work

_LEAST_LIKENESS = 0.06
_LEAST_FOR_A_PAIR = 0.18  # two commits are alike by chance far more often than two groups are
# Of the likeness in paths, and of that in words. The rest is for both at once.
_PART_ALONE = 0.25
_OTHER_AUTHOR_PART = 0.6
_DISTANT_PART = 0.65  # what is left of a likeness after many weeks
_HALF_LIFE = 7 * DAY
_SERIES_SECONDS = 600
_SERIES_BONUS = 0.05
# More commits than this under one pull request are a branch that was merged, and no single piece of work.
_MOST_A_REFERENCE = 30
_MOST_PATHS = 12
# Each commit is compared with so many later ones that share a feature, which keeps the cost in step with the
# commits.
_REACH = 30

_Vector = dict[str, float]
_Links = list[dict[int, float]]


def group(work: Sequence[Work]) -> list[list[Work]]:
    """Each commit is in one group, which may hold nothing else. All are in order of time."""
    work = sorted(work, key=lambda each: (each.at, each.id))
    members = _merged(_likenesses(work))
    return [[work[at] for at in sorted(group)] for group in sorted(members, key=min)]


@lru_cache(maxsize=10_000)
def word_features(subject: Subject) -> _Vector:
    text = " ".join(word for word in subject.rest.split() if not is_common_verb(word))
    features = dict.fromkeys(sorted(terms_in(text)), 1.0)
    features |= {f"{one} {other}": 0.7 for one, other in pairwise(term_sequence(text))}
    return features | dict.fromkeys(sorted(terms_in(subject.scope)), 1.4)


def _path_features(paths: Sequence[str]) -> _Vector:
    features: _Vector = {}
    for rank, path in enumerate(paths[:_MOST_PATHS], 1):
        weight = (1 if role_of(path) is Role.SOURCE else 0.7) / math.sqrt(rank)
        features[f"/{path}"] = weight
        features.setdefault(f"/{dirname(path)}/", weight * 0.6)
    return features


def _likenesses(work: Sequence[Work]) -> _Links:
    """For each commit, by the position of each other one that it is like."""
    in_paths = _cosines([_path_features(each.paths) for each in work])
    in_words = _cosines([word_features(each.subject) for each in work])
    links: _Links = [{} for _ in work]
    for one, first in enumerate(work):
        for other in in_paths[one].keys() | in_words[one].keys():
            paths, words = in_paths[one].get(other, 0), in_words[one].get(other, 0)
            value = _PART_ALONE * (paths + words) + (1 - 2 * _PART_ALONE) * math.sqrt(paths * words)
            gap = work[other].at - first.at
            value *= _DISTANT_PART + (1 - _DISTANT_PART) * math.exp2(-gap / _HALF_LIFE)
            if first.author != work[other].author:
                value *= _OTHER_AUTHOR_PART
            elif gap < _SERIES_SECONDS:
                value += _SERIES_BONUS
            links[one][other] = links[other][one] = value
    for one, other in _sharing_a_reference(work):
        links[one][other] = links[other][one] = 1
    return links


def _cosines(vectors: Sequence[_Vector]) -> _Links:
    """Of each with later ones."""
    cosines: _Links = [defaultdict(float) for _ in vectors]
    for holders in _holders(vectors):
        for start, (one, weight) in enumerate(holders, 1):
            own = cosines[one]
            for other, other_weight in holders[start : start + _REACH]:
                own[other] += weight * other_weight
    return cosines


def _holders(vectors: Sequence[_Vector]) -> Iterator[list[tuple[int, float]]]:
    """For each feature, the vectors that have it, with its weight there by TF-IDF at unit length."""
    counts = Counter(name for vector in vectors for name in vector)
    # Among a few commits, what they all share is still their subject.
    rarity = {name: math.log((len(vectors) + 20) / count) for name, count in counts.items()}
    holders = defaultdict(list)
    for at, vector in enumerate(vectors):
        length = math.hypot(*[weight * rarity[name] for name, weight in vector.items()])
        for name, weight in vector.items():
            if counts[name] > 1:
                holders[name].append((at, weight * rarity[name] / length))
    yield from holders.values()


def _sharing_a_reference(work: Sequence[Work]) -> Iterator[tuple[int, int]]:
    holders = defaultdict(list)
    for at, each in enumerate(work):
        for reference in each.references:
            holders[reference].append(at)
    for own in holders.values():
        if len(own) <= _MOST_A_REFERENCE:
            yield from ((one, other) for one in own for other in own if one < other)


def _merged(links: _Links) -> list[list[int]]:
    """Joins the two groups that are most alike on average, again and again. `links` come to hold sums."""
    members = {at: [at] for at in range(len(links))}
    waiting = [
        (-value, one, other)
        for one, own in enumerate(links)
        for other, value in own.items()
        if one < other and value >= _least(1)
    ]
    heapq.heapify(waiting)
    while waiting:
        _, one, other = heapq.heappop(waiting)
        if one not in members or other not in members:
            continue
        new, joined = len(links), members.pop(one) + members.pop(other)
        sums = {at: value for at, value in links[one].items() if at in members}
        for at, value in links[other].items():
            if at in members:
                sums[at] = sums.get(at, 0) + value
        for at, value in sums.items():
            links[at][new] = value
            pairs = len(joined) * len(members[at])
            if (average := value / pairs) >= _least(pairs):
                heapq.heappush(waiting, (-average, at, new))
        members[new] = joined
        links.append(sums)
    return list(members.values())


def _least(pairs: int) -> float:
    return _LEAST_LIKENESS + (_LEAST_FOR_A_PAIR - _LEAST_LIKENESS) / math.sqrt(pairs)
