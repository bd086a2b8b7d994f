"""Names a theme in its commits' own words, and picks the commits that tell it best."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from posixpath import dirname
from typing import NamedTuple

from domain.dictionary import is_english
from domain.people.redaction import REDACTED
from domain.terms import is_stop_word, terms_in
from domain.themes.grouping import word_features
from domain.themes.subjects import Subject, is_common_verb, is_verb
from domain.themes.work import Work

_BREAK = re.compile(r"[,;:!?]\s|\s[-–—(\[&+]\s?|\.\s")
_LINKING = frozenset(
    """via without within
    before during across between through against instead unless until per over under up out off
    don't dont doesn't can't isn't always never just new old same other missing unused unnecessary redundant
    due properly correctly minor small various few several""".split()  # noqa: SIM905
)
_LONGEST_PHRASE = 4
_MOST_TITLE_WORDS = 9
_ENOUGH_SHARE = 0.5
_MANY_COMMITS = 5
_LONGEST_TAIL = 3
_LONGEST_ABBREVIATION = 4


class Title(NamedTuple):
    text: str
    is_loose: bool = False  # many commits, and no phrase that they share


class _Phrase(NamedTuple):
    key: frozenset[str]
    written: str


class Titler:
    """For the themes of one repository and period. No two get the same title."""

    def __init__(self, work: Sequence[Work]) -> None:
        self._count = len(work)
        self._uses = Counter(term for each in work for term in word_features(each.subject))
        self._scopes = Counter(map(_area, work))
        self._taken: set[str] = set()

    def title(self, theme: Sequence[Work]) -> Title:
        """`theme` has its most telling commit first."""
        titles = list(self._titles(theme))
        title = next((each for each in titles if each.text.casefold() not in self._taken), titles[-1])
        self._taken.add(title.text.casefold())
        return title

    def _titles(self, theme: Sequence[Work]) -> Iterator[Title]:
        lead = theme[0].subject
        scope, count = Counter(map(_area, theme)).most_common(1)[0]
        scope = scope if count >= len(theme) * _ENOUGH_SHARE else ""
        phrases = [
            each for each in self._shared_phrases(theme, terms_in(scope)) if _is_specific(each[0].written)
        ]
        for best, holders in phrases:
            if len(holders) >= len(theme) * _ENOUGH_SHARE and theme[0].id in holders:
                yield Title(_scoped(scope, _completed(best, [each for each in theme if each.id in holders])))
                break
        # Many changes to one place, with nothing else in common.
        owns_scope = scope and count >= self._scopes[scope] * _ENOUGH_SHARE
        if len(theme) >= _MANY_COMMITS and (place := scope if owns_scope else _main_place(theme)):
            yield Title(f"Changes to {place}", is_loose=True)
        is_a_thing = lead.past in ("added", "implemented", "introduced") and " to " not in lead.rest
        text = _scoped(lead.scope, _shortened(lead.rest if is_a_thing else lead.text))
        yield Title(f"{text}, and related work" if len(theme) > 2 else text, len(theme) >= _MANY_COMMITS)
        yield Title(_scoped(lead.scope, lead.text or "(no message)"), len(theme) >= _MANY_COMMITS)

    def _shared_phrases(self, theme: Sequence[Work], said: Container[str]) -> list[tuple[_Phrase, set[int]]]:
        """Those that two commits or more have, the most telling first."""
        holders: dict[frozenset[str], set[int]] = defaultdict(set)
        spellings: dict[frozenset[str], Counter[str]] = defaultdict(Counter)
        for work in theme:
            for key, written in _phrases(work.subject):
                holders[key].add(work.id)
                spellings[key][written] += 1
        efforts = {work.id: work.effort for work in theme}

        def telling(key: frozenset[str]) -> float:
            rarities = sorted(
                (math.log((self._count + 20) / (self._uses[term] or 1)) for term in key), reverse=True
            )
            rarity = sum(each / rank for rank, each in enumerate(rarities[:_LONGEST_PHRASE], 1))
            return rarity * sum(efforts[id_] + 0.5 for id_ in sorted(holders[key]))

        keys = [key for key, ids in holders.items() if len(ids) > 1 and not all(term in said for term in key)]
        return [
            (_Phrase(key, spellings[key].most_common(1)[0][0]), holders[key])
            for key in sorted(keys, key=telling, reverse=True)
        ]


def most_telling_first(theme: Sequence[Work]) -> list[Work]:
    """Those that took effort, and that say what the others say."""
    uses = Counter(term for work in theme for term in word_features(work.subject))

    def telling(work: Work) -> float:
        own = word_features(work.subject)
        typical = sum(uses[term] - 1 for term in own) / (len(own) + 1) / len(theme)
        return work.effort * (1 + 2 * typical) * min(1, 0.3 + len(work.subject.text.split()) / 6)

    return sorted(theme, key=lambda work: (-telling(work), work.at, work.id))


@lru_cache(maxsize=5000)
def _chunks(subject: Subject) -> list[list[str]]:
    """The runs of words that name things."""
    chunks: list[list[str]] = []
    for clause in _BREAK.split(f"{subject.rest} ".replace(REDACTED, ", ")):
        chunks.append([])
        for word in (
            word.strip("`'\".") if word.endswith("()") else word.strip("`'\".()[]") for word in clause.split()
        ):
            is_empty = is_common_verb(word) and not (chunks[-1] and word.lower() == "support")
            if is_empty or is_stop_word(word) or word.lower() in _LINKING or not terms_in(word):
                chunks.append([])
            else:
                chunks[-1].append(word)
    return [chunk for chunk in chunks if chunk]


def _phrases(subject: Subject) -> Iterator[_Phrase]:
    for chunk in _chunks(subject):
        for start in range(len(chunk)):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(chunk)) + 1):
                if re.search(r"[^\W\d]", written := " ".join(chunk[start:end])):
                    yield _Phrase(frozenset(terms_in(written)), written)


def _area(work: Work) -> str:
    return work.subject.scope.partition("/")[0]


def _main_place(theme: Sequence[Work]) -> str | None:
    """The file, or else the folder, that most of the commits mainly edit."""
    files = [work.paths[0] for work in theme if work.paths]
    for places in (files, [dirname(file) for file in files if file.count("/") > 1]):
        for place, count in Counter(places).most_common(1):
            if count >= len(theme) * _ENOUGH_SHARE:
                return place
    return None


def _is_specific(phrase: str) -> bool:
    is_a_name = len(phrase) > _LONGEST_ABBREVIATION and not all(map(is_english, phrase.split("-")))
    return " " in phrase or is_a_name


def _completed(phrase: _Phrase, holders: Sequence[Work]) -> str:
    """Words that never end a phrase only describe, as "lazy nested" does. What they describe is added."""
    tails = []
    for work in holders:
        for chunk in _chunks(work.subject):
            ends = [at for at, word in enumerate(chunk, 1) if terms_in(word) <= phrase.key]
            if phrase.key <= terms_in(" ".join(chunk)) and ends:
                tails.append(" ".join(chunk[ends[-1] :][:_LONGEST_TAIL]))
                break
    if not tails or not all(tails) or " " not in phrase.written:
        return phrase.written
    other = next((tail for tail in tails if terms_in(tail).isdisjoint(terms_in(tails[0]))), None)
    return f"{phrase.written} {tails[0]}{f' and {other}' if other else ''}"


def _shortened(text: str) -> str:
    words = _BREAK.split(f"{text} ")[0].split()
    words = words if len(words) > 2 and not is_stop_word(words[-1]) else text.split()
    words = words[words[0].lower() in ("a", "an", "the") :] if words else ["(no message)"]
    if len(words) > _MOST_TITLE_WORDS:
        breaks = [
            at
            for at in range(3, _MOST_TITLE_WORDS + 1)
            if is_stop_word(words[at]) and not is_stop_word(words[at - 1])
        ]
        return " ".join(words[: breaks[-1]]) if breaks else f"{' '.join(words[:_MOST_TITLE_WORDS])}…"
    return " ".join(words)


def _scoped(scope: str, text: str) -> str:
    text = text.replace("`", "")
    if scope and not terms_in(scope) <= terms_in(text):
        first, _, rest = text.partition(" ")
        text = f"{first.lower()} {rest}" if rest and first.istitle() and is_verb(first) else text
        return f"{scope}: {text}"
    first = text.partition(" ")[0]
    # A name such as `rocgdb` keeps its spelling.
    return text[:1].upper() + text[1:] if first.islower() and is_english(first.partition("-")[0]) else text
