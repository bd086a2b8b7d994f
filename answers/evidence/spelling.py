"""Reads a message, and mends the slips in it by the words and names that the asker's repositories have."""

import re
from collections.abc import Collection, Sequence

from answers.evidence.message import Message
from answers.results.assumptions import Assumption, Corrected
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.clues.code_names import code_names_in, in_other_styles, one_slip_away
from domain.clues.pastes import as_printed
from domain.dictionary import is_english
from domain.index.postings import keys_of
from domain.people.redaction import REDACTED
from domain.terms import TopicWord, character_pairs, near_spellings, topic_words

# A longer message has enough words that are right.
_MOST_WORDS, _MOST_SLIPS = 12, 3
_VERSIONED = re.compile(r"\b([A-Za-z]{2,10}) ?(\d)\b(?![./-]\w)")


def read_message(
    snapshot: Snapshot, text: str, repos: Sequence[Repo] | None, assumptions: list[Assumption]
) -> Message:
    # A search for the name of somebody who opted out would show whom "(unnamed)" stands for.
    message = Message.of(snapshot.people.redactor.redact_lines(as_printed(text)).replace(REDACTED, " "))
    if len(message.words) > _MOST_WORDS:
        return message
    speller = _Speller(snapshot, snapshot.repos.all if repos is None else repos)
    message = speller.with_names_mended(message, assumptions)
    return speller.with_words_mended(message, assumptions)


class _Speller:
    def __init__(self, snapshot: Snapshot, repos: Sequence[Repo]) -> None:
        self._snapshot, self._histories = snapshot, [repo.history for repo in repos if repo.history]

    def with_names_mended(self, message: Message, assumptions: list[Assumption]) -> Message:
        names = code_names_in(message.text)[:_MOST_SLIPS]
        for typed in set(names) - self._counts_in_git(names).keys():
            # Without brackets, `WebSocket` is a topic, even where there is a `web_socket`.
            meant = self._defined(in_other_styles(typed) if f"{typed}(" in message.text else ())
            meant = meant or self._defined(one_slip_away(typed))
            # A name that the project uses is a library's or a removed one. A plural has the same terms.
            if meant and self._counts(terms := _terms_of(typed)):
                meant = [name for name in meant if _terms_of(name) == terms]
            if len(meant) == 1 and self._snapshot.redact(meant[0]) == meant[0]:
                assumptions.append(Corrected(typed=typed, meant=meant[0]))
                message = Message.of(re.sub(rf"\b{typed}\b", meant[0], message.text))
        return message

    def with_words_mended(self, message: Message, assumptions: list[Assumption]) -> Message:
        odd = [word for word in message.words if not (word.parts or is_english(word.written))]
        known, meant = self._counts([word.term for word in odd]), dict[str, list[TopicWord]]()
        for word in [each for each in odd if each.term not in known][:_MOST_SLIPS]:
            spellings = near_spellings(word.written)
            counts = self._counts(spellings.keys() - self._snapshot.people.hidden_terms)
            if term := max(sorted(counts), key=counts.__getitem__, default=None):
                meant[word.term] = [TopicWord(spellings[term], term)]
                assumptions.append(Corrected(typed=word.written, meant=spellings[term], is_word=True))
        # Text without spaces may be several words: those of its pairs of characters that stand anywhere.
        for word in (each for each in message.words if each.is_unspaced and len(each.parts) > 2):
            known = self._counts(word.parts)
            meant[word.term] = [pair for pair in character_pairs(word) if pair.term in known] or [word]
        # `http 3` is `HTTP/3`, where that is a word.
        for name, number in _VERSIONED.findall(message.title):
            if self._counts([each.term for each in topic_words(f"{name}/{number}")[:1]]):
                meant |= {word.term: topic_words(f"{name}/{number}") for word in topic_words(name)}
        return message.with_words_replaced(meant)

    def _counts_in_git(self, terms: Collection[str]) -> dict[str, int]:
        """Returns how often each term occurs. Unknown terms are left out."""
        if not terms:
            return {}
        counts = self._snapshot.reads.index.counts_of(self._histories, keys_of(terms)).tolist()
        return {term: count for term, count in zip(terms, counts, strict=True) if count}

    def _counts(self, terms: Collection[str]) -> dict[str, int]:
        """The same, with the terms that only pages have."""
        found = self._counts_in_git(terms)
        if self._snapshot.repos.cards_by_page and len(found) < len(terms):
            return self._snapshot.reads.terms_on_pages(set(terms) - found.keys()) | found
        return found

    def _defined(self, names: Collection[str]) -> list[str]:
        return self._snapshot.reads.index.defined_among(self._histories, list(names))


def _terms_of(name: str) -> list[str]:
    return [word.term for word in topic_words(name)]
