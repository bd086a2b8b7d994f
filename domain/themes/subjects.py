"""Takes a commit's subject apart, in English: the area that it names, its verb, and the rest."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from domain.classifying.kinds.classifier import CommitKind, labelled_kind
from domain.git.commits import without_pull_request
from domain.people.redaction import REDACTED
from domain.terms import stem

_LABEL = re.compile(
    r"(?:[\[(](?P<tag>[^\])]{0,40})[\])]:?"
    r"|(?P<word>[\w./*+-]{1,60}(?:, ?[\w./*+-]{1,40}){0,3}) ?(?:\((?P<scope>[^)]{0,60})\))?!? ?:(?!:|//)"
    r"|:\w+:|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)[\s-]*"
)
_TICKET = re.compile(r"[A-Z][A-Z0-9]+-\d+|#\d+")
_TRAILING = re.compile(r"(?:\s*[(\[](?:(?:fix|close)\w* )?[#!]\d+[^()\[\]]{0,30}[)\]]|[\s.])+$", re.I)
_MOST_LABELS = 4
_BESIDE_THE_PRODUCT = {"doc": "docs", "docs": "docs", "test": "tests", "tests": "tests", "tst": "tests"}
_EMPTY_VERBS = frozenset(
    """added adjusted
    allowed avoided changed cleaned created disabled dropped enabled ensured fixed got handled
    implemented improved
    introduced kept let made moved prevented refactored removed renamed replaced reworked set
    simplified stopped supported switched tidied tweaked updated used""".split()  # noqa: SIM905
)
_AFTER_A_VERB = re.compile(
    r"(?:the|an?|all|only|that|if|whether|with|without|inside|against|out|up|more|every)\b"
)
_AFTER_A_NOUN = re.compile(r"(?:to|for|in|of|on|and|from)\b")
# As in "install script fixes".
_NOUN_PHRASE = re.compile(
    r"(?:\S+ (?:\S+ )?and \S+ )?(?:\S+ )?(?:fix|fixes|improvements?|tweaks|updates?|changes|cleanups?)", re.I
)
_STATEMENT = re.compile(
    r"(?:(?!(?:that|when|if|where|which|as|since|because|whether|while|unless|sure)\b)\S+ )*?(?:is|are) |"
    r".* (?:added|fixed|removed)$"
)
_ADVERB = re.compile(r"(?:only|always|also|never|properly|correctly|explicitly|automatically|further) ", re.I)
_WITH_A_REASON = re.compile(r"\b(?:and|to) (?:enable|fix|include|support|add)\b", re.I)
_TO_A_VERSION = r".{0,120}\b(?:to|from|@|->)\s*[`v^~]*(?:\d+(?:\.\d+|\b)|(?=[a-f]*\d)[0-9a-f]{7})"
_MAY_BE_A_BUMP = re.compile(r"bump|update|upgrade|pin|deps", re.I)
_BUMP = re.compile(
    rf"bump(?:s|ed|ing)?\b|(?:update|upgrade|pin)\w*\b(?:{_TO_A_VERSION}|.{{0,40}}\b(?:submodules?|dependenc\w+|deps"
    r"|lock ?file)$)|.{0,40}\bsubmodule (?:bump|update)",
    re.I,
)
_OVERHAUL = re.compile(
    r"(?:remov|dropp?|delet|retir|migrat|port|convert|replac|rewrit|switch)(?:e|e?s|ed|ing)? ", re.I
)
_LINES_A_FILE = 10


class Subject(NamedTuple):
    scope: str  # as in `parser:`, `[parser]` or `fix(parser):`
    text: str  # without its labels and its pull request
    past: str  # of the verb that opens the text, if one does
    rest: str  # after that verb
    is_called_a_fix: bool = False  # by its label

    @property
    def is_bump(self) -> bool:
        return bool(
            _BUMP.match(self.text) and not _WITH_A_REASON.search(self.text)
        ) or self.scope.lower() in ("deps", "deps-dev")


@lru_cache(maxsize=20_000)
def read_subject(subject: str) -> Subject:
    text, scopes, kinds = _TRAILING.sub("", without_pull_request(subject).strip()[:300]), [], []
    for _ in range(_MOST_LABELS):
        if not (found := _LABEL.match(text)) or found.end() == len(text):
            break
        word, text = (found["word"] or found["tag"] or "").strip(), text[found.end() :]
        kinds.append(labelled_kind([f"[{word.lower()}]" if found["tag"] else word.lower()]))
        # A change to docs or tests must not read as a change to the product.
        if word.lower() in _BESIDE_THE_PRODUCT:
            scopes.append(" ".join(filter(None, [found["scope"], _BESIDE_THE_PRODUCT[word.lower()]])))
        scopes.append(
            found["scope"]
            or ("" if kinds[-1] is not None or _TICKET.fullmatch(word) or f"({word})" == REDACTED else word)
        )
    text = " ".join(text.split())
    adverb = found[0] if (found := _ADVERB.match(text)) else ""
    opener, _, rest = text[len(adverb) :].partition(" ")
    past = past_of(opener, rest) if rest else ""
    # After `fix:`, a participle names the fault, as in "dropped frames".
    if CommitKind.FIX in kinds and opener.lower() == past and past not in ("fixed", "added", "removed"):
        past = ""
    scope = next(filter(None, scopes), "")
    if past:
        return Subject(scope, text, adverb.lower() + past, rest)
    return Subject(scope, text, "", text, is_called_a_fix=CommitKind.FIX in kinds)


def past_of(word: str, rest: str) -> str:
    """Empty unless the word is a verb here. `Add`, `adds`, `added` and `adding` all give `added`."""
    past, may_be_a_noun = _verbs().get(word.lower(), ("", False))
    is_plural = word.endswith("s") and _AFTER_A_NOUN.match(rest)
    is_noun = is_plural or _NOUN_PHRASE.fullmatch(rest) or (may_be_a_noun and not _AFTER_A_VERB.match(rest))
    # "Handling of frames", "changing the port is a change", "notify rename".
    is_unsure = past not in _EMPTY_VERBS and (" " not in rest or word.endswith("ing") or word == past)
    is_a_statement = (
        (past not in ("ensured", "verified", "checked", "asserted") and _STATEMENT.match(rest))
        or (word.endswith("ing") and past == "changed")
        or rest.startswith("of ")
    )
    return "" if is_noun or is_unsure or is_a_statement else past


def is_verb(word: str) -> bool:
    return word.lower() in _verbs()


def is_common_verb(word: str) -> bool:
    """One that any commit may have, and that says nothing of its subject."""
    return _verbs().get(word.lower(), ("",))[0] in _EMPTY_VERBS


@cache
def _verbs() -> dict[str, tuple[str, bool]]:
    """By each of their forms."""
    lines = Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").splitlines()
    verbs: dict[str, tuple[str, bool]] = {}
    for entry in (entry for line in lines if not line.startswith("#") for entry in line.split()):
        verb, _, past = entry.lstrip("?").partition(":")
        root = re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e")
        past = past.replace("_", " ") or f"{root}ed"
        gerunds = (f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing")
        third = f"{root}es" if verb.endswith(("y", "x", "sh", "ch", "ss")) else f"{verb}s"
        forms = (verb, past, *(form for form in (third, *gerunds) if stem(form) == stem(verb)))
        verbs |= dict.fromkeys(forms, (past, entry.startswith("?")))
    return verbs


def is_a_bump(subject: str) -> bool:
    """Quicker than reading every subject."""
    return _MAY_BE_A_BUMP.search(subject) is not None and read_subject(subject).is_bump


def is_an_overhaul(subject: str, lines: int, files: int) -> bool:
    """Whether a mass edit removes or migrates a system, which is work as much as building one is."""
    return lines >= _LINES_A_FILE * files > 0 and _OVERHAUL.match(read_subject(subject).text) is not None
