"""Names from code, in the files that define them."""

import re

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import DECISIVE, Evidence, Searched, Spot, rarities
from domain.clues.code_names import code_names_in
from domain.index.postings import Field, Floats, keys_of
from domain.terms import topic_words
from storage.search.segments import Kind

_MOST_NAMES = 600
_IDENTIFIER = re.compile(r"(?<!\w)[A-Za-z_]\w{2,80}", re.ASCII)
_QUALIFIED = re.compile(r"(?:(?<=\w\.)|(?<=::)|(?<=`))[A-Za-z_]\w{2,80}|(?<!\w)\w{3,80}(?=::|\.\w)", re.ASCII)
_MEMBER = re.compile(r"(?<!\w)(\w{3,80})(?:\([^\n]{0,80}?\))?(?:\.|::|#|->)(?=(\w{3,80}))", re.ASCII)


class Names:
    def __init__(self, message: Message) -> None:
        certain = code_names_in(message.text) + [word.written for word in message.words if word.parts]
        marked = _QUALIFIED.findall(message.text)
        self._names = list(dict.fromkeys([*certain, *marked, *_IDENTIFIER.findall(message.text)]))[
            :_MOST_NAMES
        ]
        titled = {*_IDENTIFIER.findall(message.title), *(word.written for word in message.title_words)}
        self._is_certain, self._is_marked, self._is_in_title = (
            np.array([name in own for name in self._names], bool)
            for own in (set(certain), set(marked), titled)
        )
        self._repeats = np.log2([message.count_of(name) for name in self._names])
        numbers = {name: number for number, name in enumerate(self._names)}
        pairs = {(numbers.get(outer), numbers.get(inner)) for outer, inner in _MEMBER.findall(message.text)}
        self._members = [(outer, inner) for outer, inner in pairs if outer is not None and inner is not None][
            :_MOST_NAMES
        ]
        self._word_keys = keys_of(next((word.term for word in topic_words(name)), "") for name in self._names)
        self._length = max(1, len(message.words))
        self._keys = keys_of(self._names)
        self.keys = {Kind.FILES: np.concatenate([self._keys, self._word_keys])}

    def evidence(self, searched: Searched) -> Evidence:
        in_passages = searched.hits(Kind.FILES, self._keys, Field.DEFINED)
        hits = searched.by_file(in_passages)
        # A name is shared among the files that define it, and a test's double gets little of it.
        claims = np.where(searched.is_source[hits.documents], 1, 0.2)
        parts = claims / np.bincount(hits.terms, claims)[hits.terms] if len(claims) else claims

        def defined(weights: Floats) -> Floats:
            return searched.total(hits.documents, weights[hits.terms] * parts)

        certain, in_code = self._is_certain * 1.0, (self._is_certain | self._is_marked) * 1.0
        # A name that most files use, such as a base class, is part of any example.
        users = searched.by_file(searched.hits(Kind.FILES, self._word_keys, Field.WORD))
        count = len(searched.index.files)
        rarity = rarities(users, len(self._names), count) / np.log(2 + count)
        passages = searched.index.passages[in_passages.documents]
        sizes = (
            np.log1p(passages["last"] - passages["first"] * 1.0)
            / 5
            / np.sqrt(np.bincount(hits.terms)[in_passages.terms])
        )
        files = searched.index.file_of_passage[in_passages.documents]
        both = np.zeros(count)
        for outer, inner in self._members:
            both[np.intersect1d(hits.documents[hits.terms == outer], hits.documents[hits.terms == inner])] = 1
        first = hits.terms[self._is_certain[hits.terms]].min(initial=len(certain))
        is_subject = np.minimum(
            searched.total(hits.documents, certain[hits.terms] * claims) / self._length, 1
        )
        return Evidence(
            of_files={
                "defines names": np.log1p(defined(in_code)),
                "defines names of the title": np.log1p(defined(in_code * self._is_in_title)),
                "defines words": np.log1p(defined(1 - in_code)),
                "defines words of the title": np.log1p(defined((1 - in_code) * self._is_in_title)),
                "defines rare names": np.log1p(defined(rarity**2)),
                "defines repeated names": np.log1p(defined(rarity * self._repeats)),
                "defines a rare name of the title": searched.best(
                    hits.documents, (rarity * self._is_in_title)[hits.terms] * np.sqrt(parts)
                ),
                "defines much under the title": searched.best(
                    files, sizes * self._is_in_title[in_passages.terms]
                ),
                "defines a name and its member": both,
                "defines the first name": defined((np.arange(len(certain)) == first) * 1.0),
                "defines all that is asked": DECISIVE * is_subject,
            },
            of_fit={
                "defines names": np.log1p(defined(certain)),
                "defines all that is asked": DECISIVE * is_subject,
            },
            spots=self._spots(searched, in_passages.terms.tolist(), in_passages.documents.tolist()),
        )

    def _spots(self, searched: Searched, terms: list[int], passages: list[int]) -> dict[int, Spot]:
        """Finds in each file the longest definition of the first name that can only be code."""
        index, spots = searched.index, []
        for term, passage in zip(terms, passages, strict=True):
            if self._is_certain[term] or self._length == 1:
                first, last = (int(index.passages[edge][passage]) for edge in ("first", "last"))
                spots.append((-term, last - first, int(index.file_of_passage[passage]), (first, last)))
        return {file: Spot(lines, self._names[-term]) for term, _, file, lines in sorted(spots)}
