"""Finds the skills of a general vocabulary in a commit's subject, in a path, and in a file's imports."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.classifying.file_skills import skills_of
from domain.terms import stem

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:-[a-z]+)?")


class _Vocabulary(NamedTuple):
    by_word: dict[str, str]
    by_import: dict[str, str]
    spellings: dict[str, str]


@cache
def _vocabulary() -> _Vocabulary:
    vocabulary = _Vocabulary({}, {}, {})
    for line in Path(__file__).with_name("vocabulary.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            skill, has_signs, signs = line.partition(":")
            words, _, modules = signs.partition("<")
            vocabulary.by_word.update(dict.fromkeys(words.split() if has_signs else [skill.lower()], skill))
            vocabulary.by_import.update(dict.fromkeys(modules.split(), skill))
            vocabulary.spellings[skill.lower().replace(" ", "_")] = skill
    return vocabulary


def skills_in(text: str) -> set[str]:
    by_word = _vocabulary().by_word
    words = {own for word in _WORD.findall(text) for own in (word, word.lower(), *word.lower().split("-"))}
    return {by_word[word] for word in words & by_word.keys()}


def skills_by_import() -> dict[str, str]:
    return _vocabulary().by_import


def usual_spelling(name: str) -> str | None:
    """Returns a technology's usual spelling, such as `PyTorch` for `pytorch`."""
    return _vocabulary().spellings.get(name.lower())


def is_same_subject(area: str, skill: str) -> bool:
    """Whether the two say the same, as `tests` and `Testing` do, or `CI` and `CI/CD`."""
    words, others = (set(map(stem, re.findall(r"[a-z0-9]+", name.lower()))) for name in (area, skill))
    return words <= others or others <= words or skill in skills_of(f"{area}/")
