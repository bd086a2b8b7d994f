"""Ranks people by their work on a topic, in commits and on pages."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from answers.catalog import View
from answers.directory import Person
from answers.periods import Period
from answers.ranking import recency, worth
from answers.repos import Card, Repo
from profiles.months import month_end, numbered_month
from profiles.terms import TopicWord, near_spellings
from storage import activity, search
from storage.search import Field
from storage.tables import POSITION_BITS

MOST_WORDS = 12
_NEWEST_MATCHES = 600
_FIELD_WEIGHTS = {Field.SUBJECT: 1.0, Field.PATH: 0.5, Field.BODY: 0.2, Field.SKILL: 3.0, Field.PROSE: 2.0}


@dataclass(slots=True)
class TopicExpert:
    person: Person
    score: float = 0
    words: int = 0  # a bit for each word of the topic that their work matches
    commits: dict[int, float] = field(default_factory=dict)  # each with how well it shows the topic
    cards: list[Card] = field(default_factory=list)


@dataclass
class TopicRanking:
    words: list[TopicWord]  # as searched for, with slips mended
    experts: list[TopicExpert]  # best first; those who cannot be asked are here too
    unmatched: list[TopicWord]
    capped: bool  # some word has more matches than were weighed


def rank_by_topic(
    view: View, words: list[TopicWord], repo: Repo | None, period: Period, tagged: set[int] | None
) -> TopicRanking:
    finder = _Finder(view, repo, period, tagged)
    experts: dict[Person, TopicExpert] = {}
    ranking = TopicRanking([], [], [], capped=False)
    for word in words[:MOST_WORDS]:
        commits, cards = finder.matches(word)
        if not commits and not cards and (mended := finder.mend(word)):
            word = mended
            commits, cards = finder.matches(word)
        ranking.words.append(word)
        if not commits and not cards:
            ranking.unmatched.append(word)
        amounts: dict[Person, float] = defaultdict(float)
        for (person, _), value in (*commits.items(), *cards.items()):
            amounts[person] += value
        total = sum(amounts.values())
        rarity = 1 / math.sqrt(1 + total)
        for person, amount in amounts.items():
            expert = experts.get(person) or experts.setdefault(person, TopicExpert(person))
            expert.score += amount * rarity
            expert.words |= 1 << len(ranking.words) - 1
        for (person, commit_id), value in commits.items():
            experts[person].commits[commit_id] = experts[person].commits.get(commit_id, 0) + value * rarity
        for person, card in cards:
            if card not in experts[person].cards:
                experts[person].cards.append(card)
    for expert in experts.values():
        expert.score *= expert.words.bit_count() ** 2
    humans = (expert for expert in experts.values() if expert.person.is_human)
    ranking.experts = sorted(humans, key=lambda expert: (-expert.score, expert.person.name))
    ranking.capped = finder.capped
    return ranking


class _Finder:
    def __init__(self, view: View, repo: Repo | None, period: Period, tagged: set[int] | None) -> None:
        self._view, self._repo, self._period, self._tagged = view, repo, period, tagged
        self._history_ids = None if repo is None else [repo.history.id] if repo.history else []
        self.capped = False

    def matches(
        self, word: TopicWord
    ) -> tuple[dict[tuple[Person, int], float], dict[tuple[Person, Card], float]]:
        return self._commits(word), self._cards(word)

    def mend(self, word: TopicWord) -> TopicWord | None:
        """Only a word that stands nowhere at all is taken for a slip."""
        connection = self._view.connection
        spellings = near_spellings(word.written)
        if not spellings or search.commonest_term(connection, [word.term], None):
            return None
        term = search.commonest_term(connection, spellings, self._history_ids)
        return TopicWord(spellings[term], term) if term else None

    def _commits(self, word: TopicWord) -> dict[tuple[Person, int], float]:
        view, period = self._view, self._period
        if self._history_ids == [] or not view.repos.by_history:
            return {}
        values: dict[int, float] = {}
        workers = []
        for where in (Field.SUBJECT, Field.PATH, Field.BODY):
            hits = search.newest_commits(
                view.connection, word, where, self._history_ids, period[:2], _NEWEST_MATCHES
            )
            self.capped |= len(hits) == _NEWEST_MATCHES
            for hit in hits:
                repo = view.repos.by_history.get(hit.id >> POSITION_BITS)
                if (
                    not repo
                    or not repo.history
                    or hit.id >= repo.history.end_id
                    or not period.since <= hit.at < period.until
                ):
                    continue
                if self._tagged is None or hit.id in self._tagged:
                    values[hit.id] = values.get(hit.id, 0) + _FIELD_WEIGHTS[where] * worth(
                        hit.at, repo.newest, hit.substance, hit.lines
                    )
                    workers.append((hit.id, hit.author_id))
        workers += activity.co_authors_of(view.connection, values)
        return {(view.directory.by_identity[identity_id], id_): values[id_] for id_, identity_id in workers}

    def _cards(self, word: TopicWord) -> dict[tuple[Person, Card], float]:
        view = self._view
        if not view.repos.cards_by_page:
            return {}
        if self._period:
            months = search.matching_page_months(view.connection, word)
            found = [
                (page_id, Field.PROSE)
                for page_id, month in months
                if self._period.touches(numbered_month(month))
            ]
        else:
            found = [
                (id_, where)
                for where in (Field.SKILL, Field.PROSE)
                for id_ in search.matching_pages(view.connection, word, where)
            ]
        values: dict[tuple[Person, Card], float] = defaultdict(float)
        for page_id, where in found:
            for card in view.repos.cards_by_page.get(page_id, ()):
                if self._repo is None or card.repo is self._repo:
                    values[card.person, card] += (
                        _FIELD_WEIGHTS[where]
                        * recency(month_end(card.last), card.repo.newest)
                        * math.log(2 + card.commits)
                    )
        return values
