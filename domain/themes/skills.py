"""Finds what sets somebody's work apart in a project, and spells it as the project does."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from posixpath import splitext
from typing import NamedTuple

import regex

from domain.dictionary import is_english
from domain.terms import topic_words
from domain.themes.subjects import Subject, is_common_verb
from domain.themes.work import is_working_file

# The names that folders and files have in any project.
_CONVENTIONAL = frozenset(
    """src source
    lib libs include pkg packages internal app main core common base util utils helper helpers misc
    tools scripts test tests testing spec doc docs readme index init mod config types api data build github
    workflows makefile cmakelists license changelog todo typo wip nit pr ci etc ie eg vs
    repo struct enum const int bool null id ids func arg args var vars param params env dir deps lookup refs
    """.split()  # noqa: SIM905
)
_NAME = re.compile(r"[^\W\d_][\w+#]*(?:-[^\W_]+)*(?:/\d(?:\.\d)?\b)?")
# What may be a person's name, an address or a handle; a file's ending; and what follows an apostrophe.
_NO_NAME = regex.compile(r"\b\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+\b)+|(?<!\S)\S*@\S*|(?<=\w)\.\w{1,5}\b|['’]\w+")
_WITH_HUMPS = re.compile(r"\b[A-Z][a-z]+[A-Z][A-Za-z]*\b")
_HASH_OR_NUMBER = re.compile(r"(?=.*\d)[0-9a-f]{7,}|v\d+|[A-Z]+-\d{3,}")
_MOST_PATHS = 6
_TOO_COMMON = 0.25  # of the project's commits
_FEW_COMMITS = 15  # among more than these, one mention is chance
_LEAST_SHARE = 0.008  # of their commits
_MOST_LIFT = 8
_SAME_COMMITS = 0.7


class Mentions(NamedTuple):
    """The names that one commit has, by their terms."""

    written: dict[str, str]  # in its subject, or else in its paths
    in_subject: frozenset[str]
    as_area: frozenset[str]  # in its scope or its paths


def mentions_of(subject: Subject, paths: Sequence[str]) -> Mentions:
    in_paths = dict(
        pair for path in filter(is_working_file, paths[:_MOST_PATHS]) for pair in _names_in_path(path)
    )
    in_scope, in_text = dict(_names_in(subject.scope) if subject.scope else ()), dict(_names_in(subject.rest))
    return Mentions(
        in_paths | in_scope | in_text, frozenset(in_scope | in_text), frozenset(in_paths | in_scope)
    )


class Vocabulary:
    """How often a project uses each name, and how it spells it."""

    def __init__(self, commits: Iterable[Mentions], subjects: Iterable[str]) -> None:
        """`commits` are a sample. A rare name's proper spelling may stand only in some other subject."""
        self.size, self._uses, self._areas = 0, Counter[str](), Counter[str]()
        self._spellings: dict[str, dict[str, int]] = {}
        uses = Counter[tuple[str, str]]()
        for commit in commits:
            self.size += 1
            self._uses.update(commit.written.keys())
            self._areas.update(commit.as_area & commit.in_subject)
            uses.update([(term, commit.written[term]) for term in commit.in_subject])
        for written, count in Counter(_WITH_HUMPS.findall("\n".join(subjects))).items():
            if count > 2 and (name := _name(written)):
                uses[name] = max(uses[name], 2)
        for (term, written), count in uses.items():
            self._spellings.setdefault(term, {})[written] = count

    def distinctive(self, commits: Sequence[Mentions], most: int) -> list[str]:
        """The names that are commoner in these commits than in the project's."""
        holders: dict[str, set[int]] = defaultdict(set)
        said: dict[str, list[str]] = defaultdict(list)
        for at, commit in enumerate(commits):
            for term, written in commit.written.items():
                holders[term].add(at)
                if term in commit.in_subject:
                    said[term].append(written)
        # `ws` is short for `WebSocket`.
        spellings = {
            term: self._spelled(term, own) for term, own in said.items() if self._may_have_humps(term, own)
        }
        for term, written in spellings.items():
            initials = "".join(filter(str.isupper, written)).lower()
            if _WITH_HUMPS.fullmatch(written) and initials in said and term in said and initials != term:
                holders[term] |= holders.pop(initials, set())
                said[term] += [written] * len(said.pop(initials))
        least = max(1 + (len(commits) > _FEW_COMMITS), len(commits) * _LEAST_SHARE)
        spelled, scores = {}, {}
        for term, ids in holders.items():
            if len(ids) < least:
                continue
            usual = (self._uses[term] + 1) / (self.size + 50)
            if usual > _TOO_COMMON or not (said[term] or (len(ids) > 1 and term in self._spellings)):
                continue
            spelled[term] = self._spelled(term, said[term])
            # A name that they write says more than one that only stands in their paths.
            amount = math.sqrt((len(ids) + 3 * len(said[term])) / len(commits))
            is_area = any(term in commits[at].as_area for at in ids) and self._is_an_area(term)
            scores[term] = (
                amount
                * math.log1p(min(len(ids) / len(commits) / usual, _MOST_LIFT))
                * _worth(spelled[term], is_area)
            )
        chosen: list[str] = []
        for term in sorted(filter(scores.__getitem__, scores), key=lambda each: (-scores[each], each)):
            if len(chosen) == most:
                break
            if not any(_repeats(term, other, holders) for other in chosen):
                chosen.append(term)
        return [spelled[term] for term in chosen]

    def _may_have_humps(self, term: str, said: list[str]) -> bool:
        return not "".join([*said, *self._spellings.get(term, ())]).islower()

    def _spelled(self, term: str, said: list[str]) -> str:
        uses = dict(self._spellings.get(term, ()))
        for written in said:
            uses[written] = uses.get(written, 0) + 1
        return _spelling(uses)

    def _is_an_area(self, term: str) -> bool:
        """Whether a subject that has the word is often about the place of that name."""
        return self._areas[term] * 4 >= sum(self._spellings.get(term, {}).values())


def _spelling(uses: dict[str, int]) -> str:
    """`HTTP/3` and `WebSocket` are the names, though `http3` and `websocket` are quicker to type."""
    total = sum(uses.values())

    def properness(written: str) -> tuple[int, int]:
        count, is_capitals = uses[written], written.isupper()
        if "/" in written or not (is_capitals or written[1:].islower()):
            return 3 if count > 1 or total < _FEW_COMMITS else 0, count
        is_an_acronym = is_capitals and count * (2 if is_english(written) else 8) >= total
        return 2 if is_an_acronym else 1, count

    written = max(sorted(uses), key=properness) if len(uses) > 1 else next(iter(uses))
    return (
        written.lower() if written.istitle() and is_english(written) and written.lower() in uses else written
    )


def _worth(written: str, is_area: bool) -> float:
    """A proper name says most to a reader, and a name from code or an everyday word least."""
    if "_" in written:
        return 0.45
    if is_english(written) and (written[1:].islower() or len(written) > 4):
        return 0.8 if is_area else 0
    return 1 if written.islower() else 1.5


def _repeats(term: str, other: str, holders: dict[str, set[int]]) -> bool:
    both = len(holders[term] & holders[other])
    is_part = term in other or other in term
    return both >= len(holders[term] if is_part else holders[term] | holders[other]) * _SAME_COMMITS


@lru_cache(maxsize=10_000)
def _names_in_path(path: str) -> tuple[tuple[str, str], ...]:
    return tuple(_names_in(" ".join(splitext(path)[0].split("/")[-3:])))


def _names_in(text: str) -> Iterator[tuple[str, str]]:
    return filter(None, map(_name, _NAME.findall(_NO_NAME.sub("", text))))


@lru_cache(maxsize=25_000)
def _name(written: str) -> tuple[str, str] | None:
    if (
        _HASH_OR_NUMBER.fullmatch(written)
        or len(written) < 2
        or written.lower() in _CONVENTIONAL
        or is_common_verb(written)
    ):
        return None
    words = topic_words(f"{written} the")
    return (words[0].term, written) if len(words) == 1 and not words[0].is_unspaced else None
