"""Names a theme by a phrase that its commits share, or else by its weightiest subject."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from domain.dictionary import is_english
from domain.people.names import word_set
from domain.people.redaction import REDACTED
from domain.terms import is_stop_word, stem
from domain.themes.subjects import Subject, is_common_verb

_BREAK = re.compile(r"[,;:!?]\s|\s[-–—(\[&+]\s?|\.\s")
_LINKING = word_set("""
    via without within during across between through against instead unless until per over under up out off
    don't doesn't can't isn't always never just new old same other missing unused properly correctly minor
    small
""")
_LONGEST_PHRASE = 4
_MOST_SUBJECTS = 20


def titles_of(subjects: Sequence[Subject]) -> Iterator[str]:
    """Yields titles, the best first, so that a caller can find a free one. The weightiest subject leads."""
    phrases = (
        [dict(_phrases(subject)) for subject in subjects[:_MOST_SUBJECTS]] if len(subjects) > 1 else [{}]
    )
    holders = Counter(key for own in phrases for key in own)
    shared = [key for key in phrases[0] if holders[key] > 1 and 2 * holders[key] >= len(phrases)]
    if best := max(shared, key=lambda key: (holders[key] * len(key), len(key)), default=None):
        text = phrases[0][best]
        # A name such as `rocgdb` keeps its spelling.
        yield (
            text[0].upper() + text[1:] if text.split()[0].islower() and is_english(text.split()[0]) else text
        )
    yield from (subject.told or "(no message)" for subject in subjects)


def _phrases(subject: Subject) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yields each phrase that could be a title, with the stems of its words. One everyday word is none."""
    for chunk in _chunks(subject.text):
        stems = tuple(stem(word.lower()) for word in chunk)
        if len(chunk) == 1 and len(chunk[0]) > _LONGEST_PHRASE and not chunk[0].isalpha():
            yield stems, chunk[0]
        for start in range(len(chunk) - 1):
            for end in range(start + 2, min(start + _LONGEST_PHRASE, len(chunk)) + 1):
                yield stems[start:end], " ".join(chunk[start:end])


def _chunks(text: str) -> list[list[str]]:
    """The runs of words that name things."""
    chunks: list[list[str]] = []
    for clause in _BREAK.split(f"{text} ".replace(REDACTED, ", ")):
        chunks.append([])
        for word in (word.strip("`'\"." if "()" in word else "`'\".()[]") for word in clause.split()):
            if (
                is_common_verb(word)
                or is_stop_word(word)
                or word.lower() in _LINKING
                or not re.search(r"[^\W\d]", word)
            ):
                chunks.append([])
            else:
                chunks[-1].append(word)
    return chunks
