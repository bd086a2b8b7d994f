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
_SUREST_SCORE = 30  # log odds. It stands for the infinite score of a place that was asked for by name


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


NOBODY = Choice(named_by={}, leaders=[], confidence=None, total_people=0, total_commits=0)


class _Shortlist(NamedTuple):
    prospect: Prospect
    chance: float  # of the message being about it
    people: list[Person]  # in the order in which to ask them


def chances_of(prospects: Sequence[Prospect]) -> list[float]:
    """What they leave of 1 is the chance that the message is about none of them."""
    scores = np.array([*(min(each.score, _SUREST_SCORE) for each in prospects), 0], float)
    return list(softmax(scores)[:-1].tolist())


def choose(prospects: Sequence[Prospect], wanted: PeopleFilter, kept_first: Sequence[int] = ()) -> Choice:
    """`kept_first` are the ids of people who stay at the head of the list, in that order."""
    likely = likely_among(prospects)
    shortlists = [
        _Shortlist(prospect, chance, prospect.in_order_to_ask(able))
        for prospect, chance in likely
        if (able := wanted.askable(prospect.people))
    ]
    if not shortlists:
        return NOBODY
    leaders = _leaders(shortlists)
    named_by = _merged(shortlists, leaders)
    order = {id_: at for at, id_ in enumerate(kept_first)}
    counted = [(prospect, list(filter(wanted.includes, prospect.people))) for prospect, _ in likely]
    return Choice(
        named_by=dict(sorted(named_by.items(), key=lambda each: order.get(each[0].id, len(order)))),
        leaders=leaders,
        confidence=_confidence_in(shortlists[0], wanted),
        total_people=len({person for _, people in counted for person in people}),
        total_commits=sum(prospect.commits_of(people) for prospect, people in counted),
    )


def _leaders(shortlists: Sequence[_Shortlist]) -> list[tuple[Prospect, Person]]:
    """A rival is another repository that is nearly as likely, and has another first person."""
    top, *others = shortlists
    leaders = {top.people[0]: top.prospect}
    for prospect, chance, people in others[:_MOST_RIVALS]:
        are_repos = isinstance(top.prospect, InHistory) and isinstance(prospect, InHistory)
        if are_repos and chance >= _RIVALLING * top.chance:
            leaders.setdefault(people[0], prospect)
    return [(prospect, person) for person, prospect in leaders.items()]


def _merged(
    shortlists: Sequence[_Shortlist], leaders: Sequence[tuple[Prospect, Person]]
) -> dict[Person, Prospect]:
    """Returns the leaders, and then everybody else by their chance."""
    offers = []
    for prospect, chance, people in shortlists:
        # Each list keeps its own order, so its first person gets its highest chance.
        chances = sorted(map(prospect.people.__getitem__, people), reverse=True)
        offers += [(chance * own, person, prospect) for person, own in zip(people, chances, strict=True)]
    named_by = {person: prospect for prospect, person in leaders}
    for _, person, prospect in sorted(offers, key=lambda offer: -round(offer[0], 9)):
        named_by.setdefault(person, prospect)
    return named_by


def _confidence_in(top: _Shortlist, wanted: PeopleFilter) -> Confidence:
    """Confidence is fitted on the first choice, so a stand-in for that person is never more than likely."""
    chance = top.prospect.chance_of_being_right(top.people[0], top.chance)
    is_a_stand_in = next(iter(top.prospect.people)) in wanted.left_out
    return confidence_at(min(chance, least_chance(Confidence.LIKELY)) if is_a_stand_in else chance)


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
