"""What profile pages say to a question: their skills, and the prose of their months."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from answers.evidence.gathering import Search
from answers.evidence.message import Message
from answers.questions.advice.page_evidence import page_evidence
from answers.questions.pages_beside_git import counts_in_full
from answers.ranking.confidence import least_chance
from answers.ranking.places import text_score
from answers.results.advice import Confidence, Expert, Finding, LastActive, OnPage
from answers.snapshot.directory import Person
from answers.snapshot.repos import Card
from answers.snapshot.snapshot import Snapshot
from domain.git.work import LASTING, faded, is_active
from domain.index.postings import Floats
from domain.months import month_end, numbered_month
from domain.terms import TopicWord
from storage.search.documents import Field

_MOST_WORDS = 16
_MOST_EVIDENCE = 3
_LEAST_BESIDE_THE_BEST = 0.7  # of the share of the words that a page has
_SKILL_PART = 1.5  # as many months' prose


def _mentions(snapshot: Snapshot, words: Sequence[TopicWord], search: Search) -> tuple[list[Card], Floats]:
    """Returns the cards that have any of the words, and a row for each of how much it says of each word."""
    may_match = snapshot.repos.cards_by_page and not (search.path or search.period.tags)
    hits = snapshot.reads.pages_with(words, (Field.SKILL, Field.PROSE)) if may_match else []
    in_scope = set(snapshot.repos.all if search.repos is None else search.repos)
    positions: dict[Card, int] = {}
    found = []
    for word, field, page_id, number in hits:
        month = None if number is None else numbered_month(number)
        if search.period and not (month and search.period.touches(month)):
            continue
        for card in snapshot.repos.cards_by_page.get(page_id, ()):
            if card.repo in in_scope:
                age = card.repo.reference_time - month_end(month or card.last)
                found.append((positions.setdefault(card, len(positions)), word, age, field is Field.SKILL))
    rows, columns, ages, is_skill = np.array(found, np.int64).reshape(-1, 4).T
    mentions = np.zeros((len(positions), len(words)))
    np.add.at(mentions, (rows, columns), faded(-ages, 0, LASTING) * np.where(is_skill, _SKILL_PART, 1))
    return list(positions), mentions


class OnPages:
    def __init__(self, snapshot: Snapshot, message: Message, search: Search) -> None:
        self._snapshot, self._message, self._period = snapshot, message, search.period
        self._words = list(dict.fromkeys([*message.title_words, *message.words]))[:_MOST_WORDS]
        self._weights = message.weights_of(self._words)
        cards, mentions = _mentions(snapshot, self._words, search)
        self._mentions = dict(zip(cards, mentions, strict=True))
        shares = (mentions > 0) @ self._weights
        self._share = float(shares.max(initial=0))
        sizes = np.log([3 + card.commits for card in cards])
        strengths = (shares**4 * (np.sqrt(mentions) @ self._weights) * sizes).tolist()
        is_close = shares >= _LEAST_BESIDE_THE_BEST * self._share
        self._strengths = {cards[at]: strengths[at] for at in np.flatnonzero(is_close).tolist()}
        self._cards: dict[Person, list[Card]] = defaultdict(list)
        for card in sorted(self._strengths, key=lambda each: (-self._strengths[each], each.repo.key)):
            self._cards[card.person].append(card)

    @property
    def cards(self) -> list[Card]:
        return list(self._strengths)

    @cached_property
    def score(self) -> float:
        """A page counts less as it ages, and where git tells of the same months."""
        ends = np.array([month_end(card.last) for card in self.cards])
        left = faded(ends, np.array([card.repo.reference_time for card in self.cards]), LASTING)
        best = (left * [1 if counts_in_full(card) else 0.5 for card in self.cards]).max()
        return text_score(self._share, self._message) + float(np.log(best))

    @property
    def is_plain_match(self) -> bool:
        return self._share > 0.99

    @cached_property
    def people(self) -> dict[Person, float]:
        strengths = {
            person: self._strengths[cards[0]] for person, cards in self._cards.items() if person.is_human
        }
        ranked = sorted(strengths, key=lambda person: (-round(strengths[person], 9), person.name))
        total = sum(strengths.values())
        return {person: strengths[person] / total for person in ranked}

    def in_order_to_ask(self, able: Sequence[Person]) -> list[Person]:
        return list(able)

    def experts(self, people: Sequence[Person]) -> list[Expert]:
        snapshot, experts = self._snapshot, []
        pages = snapshot.reads.pages({self._cards[person][0].page_id for person in people})
        in_git = snapshot.reads.derived.last_active(people)
        for person in people:
            card = self._cards[person][0]
            last_at = max(
                *(month_end(each.last) - 1 for each in snapshot.repos.cards_by_person[person]),
                in_git.get(person, 0),
            )
            is_around, is_found = is_active(last_at, card.repo.newest), self._mentions[card] > 0
            experts.append(
                Expert(
                    person=snapshot.person_ref(person),
                    repo=card.repo.name,
                    commits=self.commits_of([person]),
                    strength="strong" if is_around and self._weights @ is_found > 0.5 else "weak",
                    last_active=LastActive(at=last_at, is_recent=is_around),
                    reasons=(
                        OnPage(words=tuple(self._words[at].written for at in np.flatnonzero(is_found))),
                    ),
                    evidence=tuple(
                        page_evidence(snapshot, pages[card.page_id], self._words, self._period)[
                            :_MOST_EVIDENCE
                        ]
                    ),
                )
            )
        return experts

    def commits_of(self, people: Sequence[Person]) -> int:
        return sum(card.commits for person in people for card in self._cards[person] if counts_in_full(card))

    def finding(self, first: Expert) -> Finding:
        return Finding(repo=first.repo, first=first, places=(), closest=None)

    def chance_of_being_right(self, first: Person, own_chance: float) -> float:
        """No page has been measured against the truth, so none is better than likely."""
        return (
            least_chance(Confidence.LIKELY)
            if self._weights @ (self._mentions[self._cards[first][0]] > 0) > 0.99
            else 0
        )
