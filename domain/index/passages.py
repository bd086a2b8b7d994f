"""Cuts a file into passages, one for each definition and one for the rest, and gives each its terms."""

import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domain.classifying.file_roles import Role, is_prose, role_of
from domain.index.postings import Field, Terms
from domain.source.definitions import Definition, definitions_in
from domain.source.imports import import_term, imports_in
from domain.source.messages import phrases_in_source
from domain.source.settings import settings_in_source
from domain.terms import term_counts, terms_in

# `id` is that of the file's path, and `blob` the start of its content's hash. Lines count from 1.
PASSAGE = np.dtype([("id", "<i8"), ("blob", "<i8"), ("first", "<u4"), ("last", "<u4"), ("length", "<u4")])
_MOST_DEFINITIONS = 3000
# Without their punctuation most runs of code are the same few names, whose terms are cached.
_MARKS = bytes(set(string.punctuation.encode()) - set(b"_-+#/"))
_MARKS_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))


class Passage(NamedTuple):
    first: int  # 0 for the passage that stands for the whole file
    last: int
    length: int  # in terms
    terms: Terms


def passages_of(path: str, source: str, cleaned: str) -> list[Passage]:
    """`cleaned` has the same lines without secrets. It may no longer parse, so `source` gives the extents."""
    lines = cleaned.encode().translate(_MARKS_TO_SPACES).decode().split("\n")
    if is_prose(path):
        return [_passage(0, len(lines), lines, {})]
    definitions = [
        each
        for each in definitions_in(path, source)[:_MOST_DEFINITIONS]
        if any(each.name in line for line in lines[each.first - 1 : each.last])
    ]
    # Which function of a test has the words says little, and would double the index.
    rest, *bodies = _own_lines(lines, definitions if role_of(path) is Role.SOURCE else [])
    strings = {Field.PHRASE: phrases_in_source(cleaned), Field.SETTING: settings_in_source(cleaned)}
    strings[Field.IMPORTED] = set(map(import_term, imports_in(cleaned)))
    passages = [_passage(0, len(lines), rest, strings)]
    for at, (name, first, last) in enumerate(definitions):
        names = {Field.DEFINED: [name], Field.NAME_WORD: terms_in(name)}
        passages.append(_passage(first, last, bodies[at] if bodies else [], names))
    return passages


def _own_lines(lines: Sequence[str], definitions: Sequence[Definition]) -> list[list[str]]:
    """Those outside every definition, then those of each without the definitions inside it."""
    owners = [0] * len(lines)
    for number, (_, first, last) in enumerate(definitions, 1):
        owners[first - 1 : last] = [number] * len(owners[first - 1 : last])
    own: list[list[str]] = [[] for _ in range(len(definitions) + 1)]
    for owner, line in zip(owners, lines, strict=True):
        own[owner].append(line)
    return own


def _passage(first: int, last: int, lines: Sequence[str], others: Terms) -> Passage:
    runs = Counter(" ".join(lines).split())
    # A table may hold numbers by the thousand.
    words = term_counts({run: count for run, count in runs.items() if not run[0].isdigit() or len(run) < 4})
    return Passage(first, last, sum(words.values()), {Field.WORD: words, **others})
