"""Recognises a person from keyed hashes, so that they can be kept out without keeping their name."""

import hmac
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NewType

import regex

from domain.people.names import (
    fold,
    forge_account,
    full_name_key,
    is_personal_address,
    is_placeholder,
    name_words,
    unspaced_spellings,
)
from domain.scripts import SPACED_LETTER, UNSPACED_LETTER

REDACTED = "(unnamed)"
# Other people's words, without anybody who asked not to be named. Results accept no other kind.
Redacted = NewType("Redacted", str)
Span = tuple[int, int]

_WORD = rf"{SPACED_LETTER}[{SPACED_LETTER}\p{{Cf}}]*"
_WORDS = regex.compile(_WORD, regex.VERSION1)
_ADDRESS_OR_LOGIN = regex.compile(
    rf"[a-zA-Z0-9_.+\-]{{1,64}}@[a-zA-Z0-9\-]+(?:\.[a-zA-Z0-9\-]+)+|{_WORD}(?:[_.\-]{_WORD})*", regex.VERSION1
)
_BETWEEN_NAMES = regex.compile(r"[\s\p{Pd}\p{Cf}.,_+*\"“”]+")
_APOSTROPHES = ("'", "’", "`")
_UNSPACED_TEXT = regex.compile(rf"{UNSPACED_LETTER}(?:[\s・·]*{UNSPACED_LETTER})*", regex.VERSION1)
_USUAL_LENGTHS, _LONGEST_NAME = (2, 3, 4), 40
# Without an `@`, a shorter login of letters alone is too likely to be an ordinary word.
_DISTINCTIVE_LOGIN = 6
_MOST_PIECES = 16  # of a name, between spaces and apostrophes
_HINT_DIGITS = 4


def fingerprint(salt: str, *parts: str) -> str:
    return hmac.digest(salt.encode(), "\0".join(parts).encode(), "sha256")[:16].hex()


def marks_of(salt: str, name: str, email: str) -> set[str]:
    """Returns the keyed hashes by which the person is found, among identities and in text."""
    marks = {fingerprint(salt, *fact) for fact in (*_identifying_facts(name, email), *_ways_of_writing(name))}
    # Each is there once more, behind the hint of a word that any writing of the name has.
    words = sorted(name_words(name), key=lambda word: len(word) > 1) if full_name_key(name) else []
    return marks | {f"{_hint(salt, words[-1]) if words else ''}:{mark}" for mark in marks}


def _hint(salt: str, word: str) -> str:
    """Returns so short a hash that it gives no word away, and yet few words in a text have it."""
    return fingerprint(salt, "hint", word)[:_HINT_DIGITS]


def _identifying_facts(name: str, email: str) -> Iterator[tuple[str, str]]:
    """Each thing that singles the person out: address, account, login and full name."""
    account, login = forge_account(email)
    facts = {
        "address": email.casefold() if is_personal_address(email) else None,
        "account": account,
        "login": login,
        "name": full_name_key(name),
    }
    yield from ((kind, value) for kind, value in facts.items() if value)
    yield from (("characters", spelling) for spelling in unspaced_spellings(name))
    # A lone capitalised word may be anybody's first name. Any other lone word is a login.
    is_first_name = name.isalpha() and name.istitle()
    if name and " " not in name and not (is_first_name or facts["name"] or unspaced_spellings(name)):
        yield "handle", fold(name)


def _ways_of_writing(name: str) -> Iterator[tuple[str, str]]:
    """Yields the name's length, and the forms that stand for it in text but prove nothing of an identity."""
    yield from (("length", f"{len(spelling)} characters") for spelling in unspaced_spellings(name))
    if full_name_key(name):
        words = name_words(name)
        yield "length", f"{len(words)} words"
        yield from (("glued", "".join(order)) for order in (words, words[::-1]))
        if len(long := [word for word in words if len(word) > 1]) > 1:
            yield "short name", " ".join(sorted([long[0], long[-1]]))


class HashedIdentities:
    """People known only by their marks: the keyed hashes of their names, addresses and logins."""

    def __init__(self, salt: str, people: Mapping[str, int]) -> None:
        self._salt, self._people = salt, people
        # Each stretch of text costs a hash, so only the lengths that some name has are tried.
        self._word_counts, self._character_counts = (
            {count for count in range(2, _LONGEST_NAME) if self._has("length", f"{count} {unit}")}
            for unit in ("words", "characters")
        )
        hinted = [mark.split(":") for mark in people if ":" in mark]
        self._hints = {hint for hint, _ in hinted}
        # Marks from format 0001 have no hints, and state no length.
        self._has_all_hints = len({mark for _, mark in hinted}) + len(hinted) == len(people)
        if not self._has_all_hints:
            self._character_counts.update(_USUAL_LENGTHS)
        self._is_suspect = lru_cache(maxsize=60_000)(self._may_name_somebody)

    def __reduce__(self) -> tuple[object, ...]:
        return HashedIdentities, (self._salt, self._people)

    def __bool__(self) -> bool:
        return bool(self._people)

    def person(self, spellings: Iterable[tuple[str, str]]) -> int | None:
        """Returns whose any of these names and addresses is. A lone word counts only without an address."""
        if not self._people:
            return None
        for name, email in spellings:
            is_lone = email and not full_name_key(name) and not unspaced_spellings(name)
            facts = [*_identifying_facts("" if is_lone else name, email)]
            facts += [] if email else [("login", fold(name))]
            if found := {fingerprint(self._salt, *fact) for fact in facts} & self._people.keys():
                return self._people[min(found)]
        return None

    def redact(self, text: str) -> Redacted:
        """The text without the marked people's full names, addresses and logins."""
        if not self._people or (self._has_all_hints and not any(map(self._is_suspect, text.split()))):
            return Redacted(text)
        spans = [*self._addresses_and_logins(text), *self._names(text)]
        spans += [] if text.isascii() else self._unspaced_names(text)
        kept, done = [], 0
        for start, end in sorted(spans):
            if start >= done:
                kept += [text[done:start], REDACTED]
            done = max(done, end)
        return Redacted("".join([*kept, text[done:]]))

    def redact_within(self, name: str) -> str:
        """Redacts somebody else's name, such as “Bo for Ada Quill”. A namesake keeps theirs."""
        redacted = self.redact(name)
        return name if redacted == REDACTED else redacted

    def redact_lines(self, text: str) -> str:
        """Every line keeps its number."""
        return "\n".join(map(self.redact, text.split("\n"))) if self._people else text

    def redact_page(self, text: str, heading: str) -> str:
        """Also finds them in a network's list, where a name or login is glued to the word `Member`.

        The heading stays: a page that is stored is somebody else's, even under the same name.
        """

        def line_without(line: str) -> str:
            listed = line.strip().removesuffix("Member").strip()
            if listed.casefold() == heading.casefold():
                return line
            if line.rstrip().endswith("Member") and self.person([(listed, "")]):
                return f"{REDACTED}Member"
            return self.redact(line)

        return "\n".join(map(line_without, text.split("\n"))) if self._people else text

    def _may_name_somebody(self, run: str) -> bool:
        """Tests a run of text between spaces, whose answer is quick to look up the next time."""
        tokens = _WORDS.findall(run)
        words = list(map(_folded, tokens))
        if any(apostrophe in run for apostrophe in _APOSTROPHES):
            if len(words) > max(_USUAL_LENGTHS):
                return True
            words = ["".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]
        return (
            any(_hint(self._salt, word) in self._hints for word in words)
            or any(self._is_bare_login(token) for token in tokens)
            or any(self._addresses_and_logins(run))
            or (bool(self._character_counts) and _UNSPACED_TEXT.search(run) is not None)
        )

    def _has(self, kind: str, value: str) -> bool:
        return bool(self._people) and fingerprint(self._salt, kind, value) in self._people

    def _addresses_and_logins(self, text: str) -> Iterator[Span]:
        for token in _ADDRESS_OR_LOGIN.finditer(text):
            if "@" in token[0]:
                is_theirs = self.person([("", token[0])]) is not None
            elif text.endswith("@", 0, token.start()):
                is_theirs = self._is_login(fold(token[0]))
            else:
                is_theirs = self._is_bare_login(token[0])
            if is_theirs:
                yield token.span()

    def _is_bare_login(self, written: str) -> bool:
        """Without an `@`, only a word that is unlikely to be anything else counts."""
        word = fold(written)
        is_distinctive = len(word) >= _DISTINCTIVE_LOGIN or (len(word) > 3 and not word.isalpha())
        return is_distinctive and not word.isdigit() and not is_placeholder([word]) and self._is_login(word)

    def _is_login(self, folded: str) -> bool:
        return not self._people.keys().isdisjoint(_marks_of_word(self._salt, folded))

    def _names(self, text: str) -> Iterator[Span]:
        """Finds names in any case and order, with any spacing, and with or without middle initials."""
        tokens = list(_WORDS.finditer(text))
        gaps = [text[left.end() : right.start()] for left, right in pairwise(tokens)]
        folded = [_folded(token[0]) for token in tokens]
        for first, token in enumerate(tokens):
            if self._is_bare_login(token[0]):
                yield token.span()
            # Marks from format 0001 state no length, and a capital is the best sign of a long name.
            counts = self._word_counts.union((2,) if token[0].islower() else _USUAL_LENGTHS)
            words, most = [folded[first]], max(counts)
            for last in range(first + 1, len(tokens)):
                if last - first > _MOST_PIECES:
                    break
                if gaps[last - 1] in _APOSTROPHES:
                    words[-1] += folded[last]
                elif _count_long(words) < most and len(words) <= most and _is_within_name(gaps[last - 1]):
                    words.append(folded[last])
                else:
                    break
                if self._is_name(words, counts):
                    yield token.start(), tokens[last].end()

    def _is_name(self, words: list[str], counts: set[int]) -> bool:
        if len(words) in counts and self._has("name", " ".join(sorted(words))):
            return True
        if len(words[0]) > 1 and len(words[-1]) > 1 and _count_long(words) == 2:
            return self._has("short name", " ".join(sorted([words[0], words[-1]])))
        return False

    def _unspaced_names(self, text: str) -> Iterator[Span]:
        for run in _UNSPACED_TEXT.finditer(text):
            places = [at for at in range(*run.span()) if not text[at].isspace() and text[at] not in "・·"]
            for count in self._character_counts:
                for start, last in zip(places, places[count - 1 :], strict=False):
                    written = text[start : last + 1]
                    letters = unicodedata.normalize("NFKC", regex.sub(r"[\s・·]", "", written))
                    # Format 0001 marked such a name by its sound, which many two-character words share.
                    if self._has("characters", letters) or (count > 2 and self._has("handle", fold(letters))):
                        yield start, last + 1


@lru_cache(maxsize=50_000)
def _marks_of_word(salt: str, word: str) -> list[str]:
    return [fingerprint(salt, kind, word) for kind in ("login", "handle", "glued")]


@lru_cache(maxsize=50_000)
def _folded(word: str) -> str:
    return "".join(name_words(word))


@lru_cache(maxsize=1000)
def _is_within_name(gap: str) -> bool:
    return _BETWEEN_NAMES.fullmatch(gap) is not None


def _count_long(words: list[str]) -> int:
    return sum([len(word) > 1 for word in words])
