"""The input from which a language model writes a summary, and the check of what it wrote."""

import hashlib
import re
from enum import StrEnum, auto
from typing import NamedTuple

from more_itertools import sliding_window

from domain.dictionary import is_english
from domain.people.name_likeness import is_given_name
from domain.terms import stem

LONGEST_SUMMARY = 900
_REPEATED_WORDS = 6
# An address, a link, or somebody's handle.
_CONTACT = re.compile(r"\S*(?:@|://|\bwww\.)\S*")
_TOKEN = re.compile(r"\w+(?:[./+#-]\w+)*\+*")
_SENTENCE_START = re.compile(r"(?:^|[.!?]\s+)[\"“(]?$")
_NUMBER_WORD = re.compile(
    r"two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|dozens?|hundreds?|thousands?|millions?|half|twice|doubl(?:ed|ing)|tripled|percent"
)
_JUDGING = re.compile(
    r"\b(?:talent|skilled|skillful|skills|expert|brillian|excellen|exceptional|outstanding|impressive|remarkabl|prolific"
    r"|productiv|diligen|dedicat|hard-?working|proficien|competen|incompeten|mastery|masterful|lazy|careless|sloppy"
    r"|mediocre|poor|underperform|top performer|valuable|invaluable|commendabl|admirabl|meticulous|genius|"
    r"junior"
    r"|senior|best|worst|great|good|bad|strong|weak|demonstrat|showcas)\w*",
    re.I,
)
_PERSONAL = re.compile(r"\b(?:he|she|his|her|him|I|my)\b", re.I)


class Form(StrEnum):
    DIGEST = auto()
    MONTH = auto()
    PERSON = auto()


class Brief(NamedTuple):
    form: Form
    repo: str
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(
            " ".join(_CONTACT.sub("", line).split()) for line in (f"Repository: {self.repo}", *self.lines)
        )

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.form}\n{self.text}".encode(errors="replace")).hexdigest()


def whole_sentences(output: str) -> str:
    """Returns one paragraph, without a model's thinking aloud or the sentence in which it was cut off."""
    text = " ".join(re.sub(r"[`*]", "", output.rpartition("</think>")[2][: 20 * LONGEST_SUMMARY]).split())
    return text[: max((found.end() for found in re.finditer(r"[.!](?= |$)", text)), default=0)]


def fault_in(summary: str, brief: Brief) -> str | None:
    """Returns why a summary cannot be shown, or None. Whether its claims are true cannot be checked."""
    if not summary.endswith((".", "!")) or len(summary) > LONGEST_SUMMARY or _CONTACT.search(summary):
        return "is no short paragraph of plain text"
    words = summary.casefold().split()
    runs = list(sliding_window(words, _REPEATED_WORDS))
    if len(set(runs)) < len(runs) or re.search(r"\b(?:Repository|Release|Feature|Fix|Other|Areas):", summary):
        return "repeats itself, or its input"
    source = brief.text.casefold()
    tokens = _TOKEN.findall(source)
    known = {
        *tokens,
        *(part for token in tokens for part in re.split(r"[_./+#-]", token) if not part.isdigit()),
    }
    # A commit may speak of a weak pointer, but nothing that it says makes its author weak.
    for found in (*_JUDGING.finditer(summary), *_PERSONAL.finditer(summary)):
        if " ".join(summary[found.start() :].casefold().split()[:2]).strip(".,;") not in source:
            return "judges or describes a person"
    stems = set(map(stem, known))
    for found in _TOKEN.finditer(summary):
        opens = bool(_SENTENCE_START.search(summary[: found.start()]))
        if found[0].casefold() not in known and not _is_harmless(found[0], opens, known, stems):
            return "has a name, number or identifier that its input lacks"
    return None


def _is_harmless(token: str, opens_a_sentence: bool, known: set[str], stems: set[str]) -> bool:
    """Whether the token is an ordinary word, or one of the brief's own in another form."""
    if "-" in token:
        first, *others = token.split("-")
        return all(
            part.casefold() in known or _is_harmless(part, opens, known, stems)
            for part, opens in ((first, opens_a_sentence), *((other, False) for other in others))
        )
    word = token.casefold()
    if not word.isalpha() or _NUMBER_WORD.fullmatch(word):
        return False
    if stem(word) in stems:
        return True
    is_plain = token.islower() or (opens_a_sentence and token.istitle() and not is_given_name(word))
    return is_plain and is_english(word)
