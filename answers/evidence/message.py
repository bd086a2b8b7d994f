"""A message as the signals read it: its text, its first line, and its terms with their weights."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

import numpy as np

from domain.clues.chat import topic_of
from domain.dictionary import is_english, rarity
from domain.index.postings import Floats, Integers, keys_of
from domain.terms import TopicWord, joined_term, topic_words

_MOST_WORDS = 500
_LONGEST_CHAT_LINE = 400
_CHAT_LINES = 3  # at each end of a paste
_MOST_JOINED = 30
_MOST_REPEATS = 6
_WORDS_IN_A_REPORT = 36  # different ones
_NOISE = re.compile(
    r"<!--.*?-->|!\[[^\]\n]{0,200}\]\([^)\s]{0,500}\)|\b0x[0-9a-f]+\b|https?://|\b\w{2,6}n['’]t\b", re.S
)


@dataclass(frozen=True)
class Terms:
    """Columns, with a row for each term."""

    texts: list[str]
    weights: Floats  # everyday English counts less
    repeat_weights: Floats  # 0 for a term that the message has once
    title_weights: Floats  # 0 for a term that is not in the first line
    shares: Floats  # the part of the message that it stands for. They add up to 1
    title_shares: Floats
    is_jargon: Floats

    @cached_property
    def keys(self) -> Integers:
        return keys_of(self.texts)


@dataclass(frozen=True)
class Message:
    text: str
    title: str  # the first line that says something, without its chat
    words: list[TopicWord]
    title_words: list[TopicWord]

    @classmethod
    def of(cls, text: str) -> "Message":
        lines = [line for line in _NOISE.sub(" ", text).split("\n") if line.strip()]
        for at in {*range(len(lines))[:_CHAT_LINES], *range(len(lines))[-_CHAT_LINES:]}:
            lines[at] = topic_of(lines[at]) if len(lines[at]) <= _LONGEST_CHAT_LINE else lines[at]
        title = next((line[:_LONGEST_CHAT_LINE] for line in lines if topic_words(line)), "")
        words = topic_words("\n".join(lines))
        # In a long paste, the error stands at the start or at the end.
        words = words if len(words) <= _MOST_WORDS else words[: _MOST_WORDS // 2] + words[-_MOST_WORDS // 2 :]
        return cls(text, title, words, topic_words(title))

    def with_words_replaced(self, meant: Mapping[str, Iterable[TopicWord]]) -> "Message":
        """`meant` is by the term of the word that was typed."""
        words, title_words = (
            [new for word in own for new in meant.get(word.term, [word])]
            for own in (self.words, self.title_words)
        )
        return Message(self.text, self.title, words, title_words)

    @property
    def wordiness(self) -> float:
        """Rates its length, from 0 for one word to 1 for a report."""
        return min(1, math.log(max(1, len(self.words)) / 4 + 0.75) / math.log(_WORDS_IN_A_REPORT / 4 + 0.75))

    def count_of(self, word: str) -> int:
        """On how many lines it stands, up to a few. A log repeats much without meaning it more."""
        return min(max(1, self._counts[word.lower()]), _MOST_REPEATS)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(
            word for line in set(self.text.lower().split("\n")) for word in set(re.findall(r"\w+", line))
        )

    def weights_of(self, words: Sequence[TopicWord]) -> Floats:
        """Returns each word's weight. The weights add up to 1."""
        weights: Floats = np.array([_weight(word) for word in words], float)
        return weights / (weights.sum() or 1)

    @cached_property
    def terms(self) -> Terms:
        rows: dict[str, list[float]] = {}
        title_terms = {word.term for word in self.title_words}

        def add(
            term: str, weight: float, share: float, is_in_title: bool, is_jargon: bool, count: int = 1
        ) -> None:
            row = [
                weight,
                weight * math.log2(count),
                weight * is_in_title,
                share,
                share * is_in_title,
                is_jargon,
            ]
            rows[term] = list(map(max, row, rows[term])) if term in rows else row

        for word in self.words:
            weight, is_in_title = _weight(word), word.term in title_terms
            count = self.count_of(word.written)
            if not word.is_unspaced:
                share = weight / 2 if word.parts else weight
                add(
                    word.term,
                    weight,
                    share,
                    is_in_title,
                    word.written.isalpha() and not is_english(word.written),
                    count,
                )
            for part in word.parts:
                share = weight / len(word.parts) / (1 if word.is_unspaced else 2)
                add(part, rarity(part), share, is_in_title, False, count)
        # Two words may be one in the code, as in `healthcheck`.
        for pair in islice(pairwise(self.title_words), _MOST_JOINED):
            add(joined_term(pair), max(map(_weight, pair)), 0, True, False)
        weights, repeat_weights, title_weights, shares, title_shares, is_jargon = (
            np.array([*rows.values()]).reshape(-1, 6).T
        )
        return Terms(
            texts=list(rows),
            weights=weights,
            repeat_weights=repeat_weights,
            title_weights=title_weights,
            shares=shares / (shares.sum() or 1),
            title_shares=title_shares / (title_shares.sum() or 1),
            is_jargon=is_jargon,
        )


def _weight(word: TopicWord) -> float:
    """A bare number is mostly a value, and a word in capitals a name."""
    if word.written.isdigit():
        return 0.2
    return 1 if word.written.isupper() and len(word.written) > 1 else rarity(word.written)
