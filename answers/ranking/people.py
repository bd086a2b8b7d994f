"""From places to people. Advice and reviewers are one model with two sets of weights."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from answers.evidence.commits import VOTERS
from answers.ranking.linear import contributions, softmax
from answers.snapshot.directory import Person
from domain.git.work import AS_AUTHOR, LASTING, RECENT, WORK, Part, faded
from domain.index.postings import Flags, Floats, Integers, Records, joined_records
from domain.months import DAY

_CO_AUTHOR_PART = 0.5
# Added to each place's total, so that a scrap of old work is no whole share.
_SMOOTHING = {"recent": 0.5, "lasting": 1.0, "ever": 1.0}
# Of all the work at a place. Where hardly any merge or review is on record, a few are no large share.
_LEAST_WHOLE = 0.2
_DOING = {
    "wrote": (Part.WROTE, Part.CO_WROTE, Part.UPDATED),
    "reviewed": (Part.REVIEWED,),
    "merged": (Part.MERGED,),
}


class Scope(StrEnum):
    PLACE = "place"
    FOLDER = "folder"
    REPOSITORY = "repository"


class WorkAt(NamedTuple):
    scope: Scope
    path: str  # a folder ends in a slash
    weight: float  # those of a scope add up to 1
    records: Records


class Credit(NamedTuple):
    """For one commit outside the table of work: one that is like the message, or a review of the author."""

    person: Person
    commit_id: int
    at: int
    weight: float
    is_near: bool = True  # it is reason enough to name them


@dataclass
class Workforce:
    """Everybody who has worked at some places, around them, and in their repository."""

    places: Sequence[WorkAt]
    person_of: Mapping[int, Person]
    newest: int
    alike: Sequence[Credit] = ()
    reviews_of_author: Sequence[Credit] = ()
    people: list[Person] = field(init=False)  # the humans, whether or not they can be asked

    def __post_init__(self) -> None:
        rows = joined_records((each.records for each in self.places), WORK)
        place = np.repeat(np.arange(len(self.places)), [len(each.records) for each in self.places])
        identities, of_row = np.unique(rows["identity"], return_inverse=True)
        known = list(map(self.person_of.get, identities.tolist()))
        credited = [each.person for each in (*self.alike, *self.reviews_of_author)]
        self.people = [each for each in dict.fromkeys([*known, *credited]) if each and each.is_human]
        self.numbers: dict[Person | None, int] = {person: number for number, person in enumerate(self.people)}
        person = np.array([self.numbers.get(each, -1) for each in known], np.intp)[of_row]
        kept = np.flatnonzero(person >= 0)
        self._rows, self._place, self._person = rows.take(kept), place[kept], person[kept]
        self._starts = self._place.searchsorted(np.arange(len(self.places) + 1)).tolist()
        self._weights = np.array([each.weight for each in self.places])[self._place]
        self._scopes = np.array([list(Scope).index(each.scope) for each in self.places], np.intp)[self._place]

    def rows_of(self, person: Person, place: int) -> Records:
        at_place = self._person[self._starts[place] : self._starts[place + 1]]
        return self.rows_at(place).compress(at_place == self.numbers[person])

    def commits_at(self, place: int, people: Collection[Person]) -> int:
        rows, counted = self.rows_at(place), set(people)
        written = rows.compress(_has_part(rows, AS_AUTHOR))[["identity", "changes"]].tolist()
        return sum(count for id_, count in written if self.person_of[id_] in counted)

    def latest_at(self, place: int) -> dict[Person, int]:
        """When each person last did something there."""
        rows = self.rows_at(place)
        moments = rows.take(np.lexsort((rows["identity"], rows["last_at"])))[["identity", "last_at"]]
        return {self.person_of[id_]: at for id_, at in moments.tolist()}

    def shares_of(self, person: Person) -> dict[int, float]:
        """Their lasting work by place, as a share of everybody's there."""
        rows = np.flatnonzero(self._person == self.numbers[person])
        own = np.bincount(self._place[rows], self._sizes["lasting"][rows])
        return {at: float(own[at] / self._totals["lasting"][at]) for at in np.flatnonzero(own).tolist()}

    def rows_at(self, place: int) -> Records:
        return self._rows[self._starts[place] : self._starts[place + 1]]

    @cached_property
    def has_all_alike(self) -> bool:
        """Whether no commit that is near enough can have been left out."""
        commits = {each.commit_id: each.is_near for each in self.alike}
        return len(commits) < VOTERS or sum(commits.values()) < VOTERS / 2

    @cached_property
    def last_active(self) -> Floats:
        """Returns each person's latest commit or review. Co-authoring counts only if they have neither."""
        own, shared = np.zeros((2, len(self.people)))
        moments, is_shared = self._rows["last_at"].astype(float), self._rows["part"] == Part.CO_WROTE
        np.maximum.at(own, self._person, moments * ~is_shared)
        np.maximum.at(shared, self._person, moments * is_shared)
        last = np.where(own > 0, own, shared)
        for credit in (*self.alike, *self.reviews_of_author):
            if (number := self.numbers.get(credit.person)) is not None:
                last[number] = max(last[number], credit.at)
        return last

    @cached_property
    def reviewed_share(self) -> float:
        """How much of the repository's recent work has reviews on record."""
        recent = self._sizes["recent"] * self._within(Scope.REPOSITORY)
        reviewed, written = (
            recent[_has_part(self._rows, _DOING[each])].sum() for each in ("reviewed", "wrote")
        )
        return min(1, float(reviewed / (written + 1)) * 2)

    def totals(self, rows: Integers, values: Floats | Integers) -> Mapping[Scope, Floats]:
        """Adds the rows' values up for each scope and person, with each place counted by its weight."""
        groups = self._scopes[rows] * len(self.people) + self._person[rows]
        sums = np.bincount(groups, values * self._weights[rows], len(Scope) * len(self.people))
        return dict(zip(Scope, sums.astype(float).reshape(len(Scope), -1), strict=True))

    def reach(self, column: str = "real_changes") -> Floats:
        """The weight of the places at which each person has some of those changes."""
        rows = np.flatnonzero(self._within(Scope.PLACE) & (self._rows[column] > 0))
        _, firsts = np.unique(self._place[rows] * len(self.people) + self._person[rows], return_index=True)
        return self.totals(rows[firsts], np.ones(len(firsts)))[Scope.PLACE]

    def most(self, scope: Scope, column: str) -> Floats:
        """The most that each person has at any one place."""
        most = np.zeros(len(self.people))
        for place, (start, end) in zip(self.places, pairwise(self._starts), strict=True):
            if place.scope is scope:
                most = np.maximum(
                    most, np.bincount(self._person[start:end], self._rows[column][start:end], len(most))
                )
        return most

    def features(self) -> dict[str, Floats]:
        features: dict[str, Floats] = {}
        for doing, parts in _DOING.items():
            rows = np.flatnonzero(_has_part(self._rows, parts))
            places = self._place[rows]
            for age, sizes in self._sizes.items():
                own = sizes[rows]
                whole = np.maximum(
                    np.bincount(places, own, len(self.places)), _LEAST_WHOLE * self._totals[age]
                )
                shares = self.totals(rows, own / (whole[places] + _SMOOTHING[age]))
                features |= {f"{doing} {scope} {age}": np.sqrt(shares[scope]) for scope in Scope}
        for name, credits in (("alike", self.alike), ("author", self.reviews_of_author)):
            for age, half_life in (("recent", RECENT), ("lasting", LASTING)):
                sums = self.credited(credits, half_life)
                features[f"{name} {age}"] = np.sqrt(sums / (sums.sum() + _SMOOTHING[age] / 2))
        idle_days = np.maximum(self.newest - self.last_active, 0) / DAY
        at_places = sum(features[f"{doing} place lasting"] ** 2 for doing in _DOING)
        return features | {
            "reach": np.sqrt(self.reach()),
            "has some share": np.log(at_places + features["alike lasting"] ** 2 / 3 + 0.003) / 4,
            "idle": np.log1p(idle_days / 30) / 2,
            "gone": np.minimum(idle_days / 730, 1),
            "is a regular": np.log1p(np.minimum(self.most(Scope.REPOSITORY, "changes"), 50)) / 4,
        }

    def credited(self, credits: Sequence[Credit], half_life: int = LASTING) -> Floats:
        own = [each for each in credits if each.person.is_human]
        left = faded(np.array([each.at for each in own]), self.newest, half_life)
        numbers = np.array([self.numbers[each.person] for each in own], np.intp)
        return np.bincount(numbers, left * [each.weight for each in own], len(self.people)).astype(float)

    @cached_property
    def _sizes(self) -> dict[str, Floats]:
        rows = self._rows
        part = np.where(rows["part"] == Part.CO_WROTE, _CO_AUTHOR_PART, 1)
        return {
            "recent": part * rows["recent"] * faded(rows["last_at"], self.newest, RECENT),
            "lasting": part * rows["lasting"] * faded(rows["last_at"], self.newest, LASTING),
            "ever": part * rows["ever"],
        }

    @cached_property
    def _totals(self) -> dict[str, Floats]:
        """The sizes of all the work at each place."""
        return {
            age: np.bincount(self._place, own, len(self.places)).astype(float)
            for age, own in self._sizes.items()
        }

    def _within(self, scope: Scope) -> Flags:
        within: Flags = self._scopes == list(Scope).index(scope)
        return within


def _has_part(rows: Records, parts: Collection[Part]) -> Flags:
    has_part: Flags = np.array([part in parts for part in Part])[rows["part"]]
    return has_part


class AreaWorkforce(Workforce):
    """Takes each place by itself. What is about places has a row for each, so all are scored in one go."""

    def totals(self, rows: Integers, values: Floats | Integers) -> Mapping[Scope, Floats]:
        shape = len(self.places), len(self.people)
        sums = np.bincount(self._place[rows] * shape[1] + self._person[rows], values, shape[0] * shape[1])
        return {**super().totals(rows, values), Scope.PLACE: sums.astype(float).reshape(shape)}

    def commits(self) -> Floats:
        """Each person's own, at each place."""
        rows = np.flatnonzero(_has_part(self._rows, AS_AUTHOR))
        return self.totals(rows, self._rows["changes"][rows])[Scope.PLACE]

    def changes(self) -> Floats:
        """Counts each person's changes, reviews and merges, without routine work."""
        return self.totals(np.arange(len(self._rows)), self._rows["real_changes"])[Scope.PLACE]


class Scored(NamedTuple):
    """Columns, with a row for each of a workforce's people."""

    chances: Floats
    terms: dict[str, Floats]  # what each feature adds to the score
    features: dict[str, Floats]


def score_people(workforce: Workforce, model: str, is_candidate: Flags, blend: float) -> Scored:
    features = workforce.features()
    terms, chances = contributions(model, features, blend), np.zeros(len(is_candidate))
    if is_candidate.any():
        chances[is_candidate] = softmax(np.sum(list(terms.values()), axis=0)[is_candidate])
    return Scored(chances, terms, features)
