"""Takes a commit's subject apart: its labels, the area that it names, and the rest."""

import re
from functools import lru_cache
from typing import NamedTuple

from domain.classifying.kinds.classifier import labelled_kind
from domain.git.commits import without_pull_request
from domain.people.names import word_set
from domain.people.redaction import REDACTED
from domain.terms import stem

_LABEL = re.compile(
    r"(?:[\[(](?P<tag>[^\])]{0,40})[\])]:?"
    r"|(?P<word>[\w./*+-]{1,60}(?:, ?[\w./*+-]{1,40}){0,3}) ?(?:\((?P<scope>[^)]{0,60})\))?!? ?:(?!:|//)"
    r"|:\w+:|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)[\s-]*"
)
_TICKET = re.compile(r"[A-Z][A-Z0-9]+-\d+|#?\d+")
_TRAILING = re.compile(r"(?:\s*[(\[](?:(?:fix|close)\w* )?[#!]\d+[^()\[\]]{0,30}[)\]]|[\s.])+$", re.I)
_MOST_LABELS = 4
_NO_SCOPES = ("breaking", "security", "skip ci", "ci skip", "wip", "*", "all")
_COMMON_VERBS = word_set("""
    add adjust allow avoid change clean create disable drop enable ensure fix get handle implement improve
    introduce keep let make move prevent refactor remove rename replace rework set simplify stop support
    switch test tidy tweak update use
""")
_COMMON_STEMS = frozenset(map(stem, _COMMON_VERBS))
_WITH_A_REASON = re.compile(r"\b(?:and|to) (?:enable|fix|include|support|add)\b", re.I)
_TO_A_VERSION = r".{0,120}\b(?:to|from|@|->)\s*[`v^~]*(?:\d+(?:\.\d+|\b)|(?=[a-f]*\d)[0-9a-f]{7})"
_BUMP = re.compile(
    rf"bump(?:s|ed|ing)?\b(?!.*\bminimum\b)|(?:update|upgrade|pin)\w*\b(?:{_TO_A_VERSION}"
    r"|.{0,40}\b(?:submodules?|dependenc\w+|deps|lock ?file)$)|.{0,40}\bsubmodule (?:bump|update)",
    re.I,
)
_OVERHAUL = re.compile(
    r"(?:remov|dropp?|delet|retir|migrat|port|convert|replac|rewrit|switch)(?:e|e?s|ed|ing)? ", re.I
)
_LINES_A_FILE = 10


class Subject(NamedTuple):
    labels: tuple[str, ...]  # in lower case, scopes too
    scope: str  # as in `parser:`, `[parser]` or `fix(parser):`
    text: str  # without its labels and its pull request
    is_bump: bool

    @property
    def told(self) -> str:
        """Returns the author's words, without a prefix that only says which kind of change it is."""
        return f"{self.scope}: {self.text}" if self.scope else self.text


@lru_cache(maxsize=20_000)
def read_subject(subject: str) -> Subject:
    text, labels, scopes = _TRAILING.sub("", without_pull_request(subject[:300]).strip()), [], []
    for _ in range(_MOST_LABELS):
        if not (found := _LABEL.match(text)) or found.end() == len(text):
            break
        word, text = (found["word"] or found["tag"] or "").strip(), text[found.end() :]
        labels += [word.lower() or found[0].strip(), *filter(None, [(found["scope"] or "").lower()])]
        is_a_kind = labelled_kind([f"[{word.lower()}]" if found["tag"] else word.lower()]) is not None
        scopes.append(found["scope"] or ("" if is_a_kind else word))
    scope = next(filter(_is_a_scope, scopes), "")
    text = " ".join(text.split())
    is_bump = scope.lower() in ("deps", "deps-dev") or bool(
        _BUMP.match(text) and not _WITH_A_REASON.search(text)
    )
    return Subject(tuple(labels), scope, text, is_bump)


def is_common_verb(word: str) -> bool:
    """Whether it is a verb that any commit may have, and that says nothing of its subject."""
    return stem(word.lower()) in _COMMON_STEMS


def is_an_overhaul(subject: Subject, lines: int, files: int) -> bool:
    """Whether a mass edit removes or migrates a system, which is work as much as building one is."""
    return lines >= _LINES_A_FILE * files > 0 and _OVERHAUL.match(subject.text) is not None


def _is_a_scope(word: str) -> bool:
    return (
        bool(word)
        and word.lower() not in _NO_SCOPES
        and not _TICKET.fullmatch(word)
        and f"({word})" != REDACTED
    )
