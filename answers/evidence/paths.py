"""The message's words in a file's name and folders. Names are short: `parsedate`, `trigsimp`, `idn`."""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import Evidence, Searched, rarities
from domain.index.postings import Field, Floats, distinct_values, keys_of
from domain.terms import stem
from storage.search.segments import Kind

_MOST_WORDS = 25
_SHORTEST_PART = 4
_MOST_NAMES_A_WORD = 200
_MOST_WORDS_WITH_INITIALS = 6


class Paths:
    def __init__(self, message: Message) -> None:
        self._terms = message.terms
        self._initials = keys_of(_initials(message))
        self.keys = {Kind.PATHS: np.concatenate([message.terms.keys, self._initials])}
        shares = dict(zip(message.terms.texts, message.terms.title_shares.tolist(), strict=True))
        parts = [
            term for term, share in shares.items() if share and len(term) >= _SHORTEST_PART and term.isalpha()
        ]
        self._parts = {term.removesuffix("i").encode(): shares[term] for term in parts[:_MOST_WORDS]}

    def evidence(self, searched: Searched) -> Evidence:
        terms, count = self._terms, len(searched.index.files)
        hits = searched.found.hits(Kind.PATHS, terms.keys)
        in_names, in_folders = (hits.where(hits.fields == field) for field in (Field.BASENAME, Field.FOLDER))
        scores = {}
        for (part, weights), (where, own) in product(
            [("message", terms.weights), ("title", terms.title_weights)],
            [("name", in_names), ("folder", in_folders)],
        ):
            values = (weights * rarities(own, len(weights), count))[own.terms]
            scores[f"{part} in its {where}"] = searched.relative(searched.total(own.documents, values))
        # How much of a file's name the message spells out, by the rarity of that name.
        parts_of_names = 1 / searched.index.name_lengths(in_names.documents)
        rarity = rarities(in_names, len(terms.texts), count) / np.log(2 + count)
        for part, weights in (
            ("message", terms.weights),
            ("repeats", terms.repeat_weights),
            ("title", terms.title_weights),
        ):
            spelled = searched.total(in_names.documents, (weights > 0)[in_names.terms] * parts_of_names)
            weight = searched.best(in_names.documents, (weights * rarity)[in_names.terms])
            scores[f"its name in the {part}"] = np.minimum(spelled, 1) ** 2 * weight
        asked, explained = self._within_names(searched)
        initials = searched.hits(Kind.PATHS, self._initials, Field.BASENAME).documents
        term, file = np.divmod(distinct_values(hits.terms * count + hits.documents), max(count, 1))
        has_title = searched.total(file, terms.title_shares[term])
        return Evidence(
            of_files=scores
            | {
                "title within its name": np.sqrt(asked),
                "its name within the title": explained**2,
                "initials in its name": searched.best(initials, np.ones(len(initials))),
                "path has the title": has_title,
            },
            of_fit={"path has the title": np.maximum(has_title, np.minimum(asked, 0.9))},
        )

    def _within_names(self, searched: Searched) -> tuple[Floats, Floats]:
        """The share of the title that each name holds, and the share of the name that this is."""
        text, ends = searched.index.stems
        asked, letters = np.zeros(len(ends)), np.zeros(len(ends))
        for part, share in self._parts.items():
            starts = list(islice(_starts_of(part, text), _MOST_NAMES_A_WORD))
            files = ends.searchsorted(starts, side="right")
            asked[files] += share
            letters[files] += len(part) + 1
        return asked, np.minimum(letters / np.maximum(np.diff(ends, prepend=0) - 1, 1), 1)


def _starts_of(part: bytes, text: bytes) -> Iterator[int]:
    """It is several times quicker than a regular expression."""
    start = text.find(part)
    while start >= 0:
        yield start
        start = text.find(part, start + len(part))


def _initials(message: Message) -> list[str]:
    """Such as `ups` and `asan`. The last word may give several letters."""
    words = [
        word.written.lower() for word in message.words if word.written.isalpha() and word.written.isascii()
    ]
    if len(message.words) > _MOST_WORDS_WITH_INITIALS:
        return []
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 2, len(words) + 1))
    found = {"".join(word[0] for word in run[:-1]) + run[-1][:length] for run in runs for length in (1, 3, 4)}
    return sorted(stem(letters) for letters in found if len(letters) > 2)
