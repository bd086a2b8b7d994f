"""Words that stand side by side both in the message and in a string of a file, as an error's do."""

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import DECISIVE, Evidence, Searched
from domain.dictionary import rarity
from domain.index.postings import Field, Floats, keys_of, spans
from domain.source.messages import looks_like_output, phrases_in, words_beside_the_error
from domain.terms import is_stop_word
from storage.search.segments import Kind

_MOST_PHRASES = 3000
_PAIR_PART = 0.4  # of a triple's weight: two words stand side by side by chance far more often
# A test or a doc quotes the message with its values filled in, and so matches more of it than the source.
_QUOTING_PART = 0.5
_BESIDE_PART = 0.2  # for a value, or the chat around a paste, which no source has
_WHOLE_ERROR = 8  # words


class ErrorText:
    def __init__(self, message: Message) -> None:
        words, phrases = phrases_in(message.text)
        # In a long paste, the error stands at the start or at the end.
        kept = sorted(phrases, key=lambda term: min(phrases[term][0], len(words) - phrases[term][-1]))[
            :_MOST_PHRASES
        ]
        self._sizes = np.array([len(phrases[term]) for term in kept], np.intp)
        self._positions = np.array([at for term in kept for at in phrases[term]], np.intp)
        weights = {word: 0.3 if is_stop_word(word) else max(0.5, rarity(word)) for word in set(words)}
        self._weights = np.array([weights[word] for word in words])
        self._pasted_weights = self._weights * np.where(words_beside_the_error(message.text), _BESIDE_PART, 1)
        self._is_output = looks_like_output(message.text)
        self.keys = {Kind.FILES: keys_of(kept)}

    def evidence(self, searched: Searched) -> Evidence:
        hits = searched.by_file(searched.hits(Kind.FILES, self.keys[Kind.FILES], Field.PHRASE))
        sizes, length = self._sizes[hits.terms], max(1, len(self._weights))
        positions = self._positions[spans((np.cumsum(self._sizes) - self._sizes)[hits.terms], sizes)]
        pairs, of_pair = np.unique(np.repeat(hits.documents, sizes) * length + positions, return_inverse=True)
        files, words = np.divmod(pairs, length)
        role = np.where(searched.is_source, 1, _QUOTING_PART)

        def covered(of_hits: Floats, weights: Floats = self._weights) -> Floats:
            """Each word of the message counts once for a file, with the best phrase that holds it."""
            best = np.zeros(len(pairs))
            np.maximum.at(best, of_pair, np.repeat(of_hits, sizes))
            return searched.total(files, best * weights[words])

        holders = np.bincount(hits.terms)[hits.terms]
        scores = covered(np.where(sizes > 2, 1, _PAIR_PART) * np.log(2 + len(role) / holders)) * role
        in_triples = covered((sizes > 2) * 1.0)
        wholeness = np.minimum(in_triples / _WHOLE_ERROR, 1)
        pasted = self._pasted_weights
        share = covered(np.ones(len(sizes)), pasted) / (pasted.sum() or 1)
        most = covered((sizes > 2) * 1.0, pasted) / max(pasted.sum(), _WHOLE_ERROR / 2)
        nearness = (scores / (scores.max(initial=0) or 1)) ** 3
        return Evidence(
            of_files={
                "has its phrases": searched.relative(scores),
                "has its error": np.sqrt(wholeness) * nearness,
                "has its pasted error": np.sqrt(wholeness) * nearness * self._is_output,
                "has all that is pasted": DECISIVE * share * nearness,
                "has most of what is pasted": DECISIVE * most * nearness**2,
            },
            of_fit={"has its error": wholeness, "has all that is pasted": share},
        )
