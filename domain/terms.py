"""Turns text into search terms. Both databases index these, so both find the same things."""

import re
import string
import threading
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import regex
import Stemmer

from domain.people.names import fold
from domain.scripts import SPACED_LETTER, UNSPACED_LETTER, UNSPACED_RUN


def _word_pattern(letter: str) -> str:
    return (
        rf"(?<!{letter}|_)\.NET(?!{letter}|_)|(?i:objective-c(?:\+\+)?)|{letter}+(?:[_\-]+{letter}+)*"
        rf"(?:\+\+|#(?!{letter}|_)|/\d(?:\.\d)?(?![\w/-]|\.\w))?"
    )


_WORD = regex.compile(rf"{UNSPACED_LETTER}+|{_word_pattern(SPACED_LETTER)}", regex.VERSION1)
# Several times quicker, for text that has nothing else.
_ASCII_WORD = re.compile(_word_pattern("[A-Za-z0-9]"))
# Japanese writes its particles and endings in hiragana, between words in its other two scripts.
_JAPANESE_WORD = regex.compile(r"[\p{Katakana}ー]+|[^\p{Hiragana}\p{Katakana}ー]+")
_SEPARATORS = re.compile(r"[_/-]+")
_AS_A_NAME = re.compile(r"(?:^|/)([a-z]{2,4})(?:/|:$)")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])(?![A-Z]s$)")
# Their halves mean something else: JavaScript is no evidence of Java, nor GitHub of git.
_INDIVISIBLE = re.compile(r"[A-Z][a-z]+Script|Git[A-Z][a-z]+|PowerShell")
_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]")
_LONGEST_TERM = 40
_STOP_WORDS = frozenset(
    """a about after all also an and any are as at be because been before being both but by can could did do
    does for from had has have he her his how i if in into is it its me more my no not now of on only or our
    she should so some such than that the their them then there these they this those to too us very was we
    were what when where which while who why will with would you your""".split()  # noqa: SIM905
)
_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()


class TopicWord(NamedTuple):
    """A word of a question. A text matches if it has `term`, or all of `parts`."""

    written: str
    term: str
    parts: tuple[str, ...] = ()
    is_unspaced: bool = False  # `parts` are its pairs of characters, and only those are indexed

    def is_in(self, terms: Collection[str]) -> bool:
        return self.term in terms or (bool(self.parts) and all(part in terms for part in self.parts))


def _words_in(text: str) -> list[str]:
    return _ASCII_WORD.findall(text) if text.isascii() else _WORD.findall(text)


def terms_in(text: str) -> set[str]:
    return set[str]().union(*map(_terms_between_spaces, text.split()))


@lru_cache(maxsize=60_000)
def _terms_between_spaces(run: str) -> tuple[str, ...]:
    """Looking a run up is several times quicker than searching it for words."""
    # A stop word that is a folder, or opens a subject as in `can: fix the bus`, is a name.
    names = [name.upper() for name in _AS_A_NAME.findall(run) if name in _STOP_WORDS]
    return tuple([term for word in (*_words_in(run), *names) for term in _terms_of(word)])


def term_counts(runs: Mapping[str, int]) -> dict[str, int]:
    """Counts the terms, given how often each run of text without spaces occurs."""
    counts: dict[str, int] = {}
    for run, count in runs.items():
        for term in _terms_between_spaces(run):
            counts[term] = counts.get(term, 0) + count
    return counts


def term_sequence(text: str) -> list[str]:
    """A term for each word, in order. A compound stands as its parts."""
    return [term for run in text.split() for term in _sequence_between_spaces(run)]


@lru_cache(maxsize=30_000)
def _sequence_between_spaces(run: str) -> tuple[str, ...]:
    words = (_terms_of(word) for word in _words_in(run) if not _is_unspaced(word))
    return tuple([term for terms in words for term in (terms[1:] if len(terms) > 2 else terms[:1])])


def joined_term(words: Iterable[TopicWord]) -> str:
    """Returns the term of the words written as one, as in `AddressSanitizer`."""
    return _term("".join(word.written for word in words).lower()) or "0"


def is_stop_word(word: str) -> bool:
    return word.lower() in _STOP_WORDS


def topic_words(text: str) -> list[TopicWord]:
    words: dict[str, TopicWord] = {}
    found = _words_in(text)
    is_shouted = text.isupper() and sum(map(is_stop_word, found)) > 1
    for written in found:
        if is_shouted and is_stop_word(written):
            continue
        if _is_unspaced(written):
            for piece in _JAPANESE_WORD.findall(unicodedata.normalize("NFKC", written)) or [written]:
                words.setdefault(_encoded(piece), _unspaced_word(piece))
            continue
        # In a question, a lone `c` is the language however it is typed, and `can` by itself the bus.
        terms = _terms_of(
            written.upper() if len(written) == 1 or (len(found) == 1 and is_stop_word(written)) else written
        )
        if terms:
            words.setdefault(terms[0], TopicWord(written, terms[0], terms[1:] if len(terms) > 2 else ()))
    return list(words.values())


def character_pairs(word: TopicWord) -> list[TopicWord]:
    """A phrase without spaces, as every word of two characters that it may hold."""
    return [_unspaced_word(pair) for pair in _pairs(word.written)] if word.is_unspaced else [word]


def matches_in(text: str, terms: Collection[str]) -> Iterator[tuple[int, int]]:
    """Where the words that give any of the terms start and end."""
    for word in _WORD.finditer(text):
        if _is_unspaced(word[0]):
            yield from _unspaced_matches(word[0], word.start(), terms)
        elif any(term in terms for term in _terms_of(word[0])):
            yield word.span()


def _unspaced_matches(run: str, offset: int, terms: Collection[str]) -> Iterator[tuple[int, int]]:
    marked = [" "] * len(run)
    for size in (1, 2):
        for at in range(len(run) - size + 1):
            if _encoded(run[at : at + size]) in terms:
                marked[at : at + size] = "x" * size
    return ((offset + each.start(), offset + each.end()) for each in re.finditer("x+", "".join(marked)))


def near_spellings(word: str) -> dict[str, str]:
    """The terms one slip of the hand away, each with a spelling that gives it.

    Short words and words with digits have none: `gfx1150` is not a slip for `gfx1151`.
    """
    if _is_unspaced(word):
        return {}
    word = fold(word)
    if not (5 <= len(word) <= 24 and word.isalpha()):
        return {}
    spellings = slips_of(word, string.ascii_lowercase)
    with _stemmer_lock:
        stems = _stemmer.stemWords(spellings)
    return dict(zip(reversed(stems), reversed(spellings), strict=True))


def slips_of(word: str, letters: str) -> list[str]:
    """Spells it with two characters swapped, or one after the first dropped, added or replaced."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    spellings = [left + right[1] + right[0] + right[2:] for left, right in cuts if len(right) > 1]
    spellings += [left + right[1:] for left, right in cuts if right]
    for letter in letters:
        spellings += [left + letter + right[skip:] for left, right in cuts for skip in (0, 1)]
    return [*spellings, word[1] + word[0] + word[2:]]


@lru_cache(maxsize=40_000)
def _terms_of(word: str) -> tuple[str, ...]:
    """The whole word's term, then those of its camelCase and snake_case parts."""
    if _is_unspaced(word):
        # Nothing shows where its words end, so every character and every pair is a term.
        letters = unicodedata.normalize("NFKC", word)
        return tuple(map(_encoded, {*letters, *_pairs(letters)}))
    if word.islower() and word.isalnum():
        return tuple(filter(None, [_term(word)]))
    pieces = [word] if word.lower().startswith("objective-c") else _SEPARATORS.split(word)
    parts = [part for piece in pieces for part in _humps(piece)]
    terms = [_term(word)]
    if len(parts) > 1:
        # `C-style` speaks of C; the `C` of `rocC` does not.
        terms += [_term(part) for part in (*pieces, *(part for part in parts if len(part) > 1))]
    return tuple(dict.fromkeys(term for term in terms if term))


def _is_unspaced(word: str) -> bool:
    return not word.isascii() and UNSPACED_RUN.match(word) is not None


def _pairs(letters: str) -> list[str]:
    return [letters[at : at + 2] for at in range(len(letters) - 1)]


def _encoded(letters: str) -> str:
    """As ASCII, which both databases index alike. Transliteration would confuse words that sound the same."""
    return "".join([f"0u{ord(letter):x}" for letter in unicodedata.normalize("NFKC", letters)])


def _unspaced_word(written: str) -> TopicWord:
    letters = unicodedata.normalize("NFKC", written)[:_LONGEST_TERM]
    parts = tuple(dict.fromkeys(map(_encoded, _pairs(letters) or [letters])))
    return TopicWord(written, _encoded(letters), parts, is_unspaced=True)


def _humps(piece: str) -> list[str]:
    return [piece] if _INDIVISIBLE.fullmatch(piece) else _HUMP.split(piece)


@lru_cache(maxsize=30_000)
def _term(word: str) -> str:
    if len(word) == 1 and word.isascii() and not word.isupper():
        return ""
    spelled = fold(word).replace("++", "pp").replace("#", "sharp").replace(".net", "dotnet")
    plain = _NOT_ALPHANUMERIC.sub("", spelled)
    # In capitals it is an acronym, such as CAN or IT.
    if (plain in _STOP_WORDS and not (word.isupper() and len(word) > 1)) or len(plain) > _LONGEST_TERM:
        return ""
    if not plain.isalpha():
        return plain
    # The stemmer leaves the plurals of acronyms alone.
    if len(word) > 3 and word[-1] == "s" and word[:-1].isupper():
        plain = plain[:-1]
    return stem(plain)


@lru_cache(maxsize=30_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))
