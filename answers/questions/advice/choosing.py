"""From the prospects' odds to one list of people, and how sure it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from answers.questions.advice.in_history import InHistory
from answers.questions.advice.prospect import ExpertSource, Prospect
from answers.questions.advice.wanted import PeopleFilter
from answers.ranking.confidence import confidence_at, least_chance
from answers.ranking.linear import softmax
from answers.results.advice import Confidence, Expert
from answers.snapshot.directory import Person

# Beside the likeliest prospect's chance: what it takes to add people to the list, and to be its rival.
_CONTRIBUTING, _RIVALLING = 0.3, 0.6
_MOST_RIVALS = 2
_SUREST_SCORE = 30


class Choice(NamedTuple):
    named_by: Mapping[Person, ExpertSource]  # in the order in which to ask them
    # The likeliest prospect and its rivals, each with its first person.
    leaders: Sequence[tuple[ExpertSource, Person]]
    confidence: Confidence | None
    total_people: int
    total_commits: int

    def experts(self, people: Sequence[Person]) -> list[Expert]:
        by_prospect = defaultdict(list)
        for person in people:
            by_prospect[id(self.named_by[person])].append(person)
        experts: dict[Person, Expert] = {}
        for own in by_prospect.values():
            experts |= dict(zip(own, self.named_by[own[0]].experts(own), strict=True))
        return [experts[person] for person in people]


def chances_of(prospects: Sequence[Prospect]) -> list[float]:
    """What they leave of 1 is the chance that the message is about none of them."""
    scores = np.array([*(min(each.score, _SUREST_SCORE) for each in prospects), 0], float)
    return list(softmax(scores)[:-1].tolist())


def choose(prospects: Sequence[Prospect], wanted: PeopleFilter, kept_first: Sequence[int] = ()) -> Choice:
    likely = likely_among(prospects)
    lists = [
        (prospect, chance, prospect.in_order_to_ask(able))
        for prospect, chance in likely
        if (able := wanted.askable(prospect.people))
    ]
    if not lists:
        return Choice({}, [], None, 0, 0)
    top, top_chance, (first, *_) = lists[0]
    leaders = [(top, first)]
    for prospect, chance, people in lists[1 : 1 + _MOST_RIVALS]:
        are_repos = isinstance(top, InHistory) and isinstance(prospect, InHistory)
        if are_repos and chance >= _RIVALLING * top_chance and people[0] not in (each for _, each in leaders):
            leaders.append((prospect, people[0]))

    # Each list keeps its own order, so its first person gets its highest chance.
    offers = [
        (chance * own_chance, person, prospect)
        for prospect, chance, people in lists
        for person, own_chance in zip(
            people, sorted(map(prospect.people.__getitem__, people), reverse=True), strict=True
        )
    ]
    named_by = {person: prospect for prospect, person in leaders}
    for _, person, prospect in sorted(offers, key=lambda offer: -round(offer[0], 9)):
        named_by.setdefault(person, prospect)
    order = {id_: at for at, id_ in enumerate(kept_first)}
    named_by = dict(sorted(named_by.items(), key=lambda each: order.get(each[0].id, len(order))))
    counted = [(prospect, list(filter(wanted.includes, prospect.people))) for prospect, _ in likely]
    # Confidence is fitted on the first choice, so a stand-in for that person is never more than likely.
    is_a_stand_in = next(iter(top.people)) in wanted.left_out
    ceiling = least_chance(Confidence.LIKELY) if is_a_stand_in else 1
    return Choice(
        named_by,
        leaders,
        confidence_at(min(top.chance_of_being_right(first, top_chance), ceiling)),
        total_people=len({person for _, people in counted for person in people}),
        total_commits=sum(prospect.commits_of(people) for prospect, people in counted),
    )


def likely_among(prospects: Sequence[Prospect]) -> list[tuple[Prospect, float]]:
    """The likeliest first. A plain match is never too unlikely to tell of."""
    ranked = sorted(zip(prospects, chances_of(prospects), strict=True), key=lambda each: -round(each[1], 9))
    believable = [
        (each, chance)
        for each, chance in ranked
        if chances_of([each])[0] >= least_chance("naming") or each.is_plain_match
    ]
    return [
        (each, chance)
        for each, chance in believable
        if chance >= _CONTRIBUTING * believable[0][1]
        or (each.is_plain_match and not isinstance(each, InHistory))
    ]
