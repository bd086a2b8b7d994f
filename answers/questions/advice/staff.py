"""Reads who has worked at some places, and puts them in the order in which to ask them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from answers.ranking.people import Credit, Scope, Scored, WorkAt, Workforce, score_people
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import PathTree, folder_of
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.work import WORK, is_active
from domain.index.postings import Flags, Floats, Records
from storage.git.histories import History, PathRow

# Work on a place counts as a reason to be named if the place weighs this much beside the likeliest.
_LIKELY_ENOUGH = 0.2
_SMALL_COMMIT = 20  # lines
_CONTENDERS = 12
_FAR_BEHIND = 0.2  # beside the first person's chance. Such a one is no better, however regular


def key_of(tree: PathTree, path: str) -> str:
    """What the table of work calls a file or folder: its name of today, and a folder's ends in a slash."""
    place = tree.place(path)
    if place and not place.is_file:
        return folder_key(path)
    return tree.current_name(path) or path


def folder_key(folder: str) -> str:
    return f"{folder}/" if folder else ""


def workforce_at(
    snapshot: Snapshot,
    repo: Repo,
    weights: Mapping[str, float],
    commit_ids: Collection[int] | None = None,
    alike: Sequence[Credit] = (),
    reviews_of_author: Sequence[Credit] = (),
) -> Workforce:
    """`weights` are by the places' keys. With `commit_ids`, only those count at the places."""
    assert repo.history
    whole = sum(weights.values())
    around: dict[str, float] = defaultdict(float)
    outwards = {key: _folders_around(key) for key in weights}
    stored = snapshot.reads.derived.work_at(repo.history, {"", *weights}.union(*outwards.values()))
    for key, weight in weights.items():
        around[next((folder for folder in outwards[key] if folder in stored), "")] += weight / whole
    unstored = [key for key in weights if commit_ids is not None or key not in stored]
    tallied = _tallied(snapshot, repo.history, unstored, commit_ids) if unstored else {}
    nothing = np.zeros(0, WORK)
    places = [
        WorkAt(
            Scope.PLACE, key, weight / whole, tallied.get(key, nothing) if key in unstored else stored[key]
        )
        for key, weight in weights.items()
    ]
    places += [WorkAt(Scope.FOLDER, key, weight, stored.get(key, nothing)) for key, weight in around.items()]
    places.append(WorkAt(Scope.REPOSITORY, "", 1, stored.get("", nothing)))
    return Workforce(places, snapshot.people.by_identity, repo.newest, alike, reviews_of_author)


def _folders_around(key: str) -> list[str]:
    """The nearest first."""
    folder = folder_of(key.removesuffix("/"))
    return [folder_key(folder), *_folders_around(folder)] if folder else []


def _tallied(
    snapshot: Snapshot, history: History, keys: Sequence[str], commit_ids: Collection[int] | None
) -> dict[str, Records]:
    tree = snapshot.reads.tree(history)
    names: dict[PathRow, list[str]] = defaultdict(list)
    for key in keys:
        place = tree.place(key.removesuffix("/"))
        for row in place.names if place else ():
            names[row].append(key)
    return snapshot.reads.derived.work_among(history, names, commit_ids) if names else {}


@dataclass
class RankedPeople:
    """The people of a workforce who have some reason to be named, with their scores."""

    snapshot: Snapshot
    repo: Repo
    workforce: Workforce
    scored: Scored
    ranked: list[Person]  # those who cannot be asked too

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        repo: Repo,
        workforce: Workforce,
        model: str,
        is_candidate: Flags,
        blend: float,
    ) -> "RankedPeople":
        scored = score_people(workforce, model, is_candidate, blend)
        numbers = sorted(
            np.flatnonzero(is_candidate).tolist(),
            key=lambda number: (-round(float(scored.chances[number]), 9), workforce.people[number].name),
        )
        return cls(snapshot, repo, workforce, scored, [workforce.people[number] for number in numbers])

    def chance_of(self, person: Person) -> float:
        number = self.workforce.numbers.get(person)
        return 0 if number is None else float(self.scored.chances[number])

    def last_active(self, person: Person) -> int:
        """Somebody who has moved on to another repository is still around."""
        number = self.workforce.numbers.get(person)
        here = 0 if number is None else int(self.workforce.last_active[number])
        return max(here, self._last_anywhere.get(person, 0))

    def is_around(self, person: Person) -> bool:
        return is_active(self.last_active(person), self.repo.newest)

    def is_passer_by(self, person: Person) -> bool:
        """Whether they have one small commit there at most."""
        number = self.workforce.numbers[person]
        changes, lines = (own[number] for own in self._most_at_a_place)
        alike = sum(credit.person is person and credit.is_near for credit in self.workforce.alike)
        return bool(max(changes, alike) < 2 and lines <= _SMALL_COMMIT)

    def in_order_to_ask(self, able: Sequence[Person]) -> list[Person]:
        """Somebody who has gone, or only passed by, comes first only when there is nobody better."""
        least = _FAR_BEHIND * self.chance_of(able[0]) if able and self.is_around(able[0]) else 0
        contenders = (each for each in able[:_CONTENDERS] if self.chance_of(each) >= least)
        better = [each for each in contenders if self.is_around(each) and not self.is_passer_by(each)]
        return list(dict.fromkeys([*better[:1], *able]))

    @cached_property
    def _most_at_a_place(self) -> list[Floats]:
        return [self.workforce.most(Scope.PLACE, column) for column in ("real_changes", "lines")]

    @cached_property
    def _last_anywhere(self) -> dict[Person, int]:
        return self.snapshot.reads.derived.last_active(self.ranked[: 3 * _CONTENDERS])


def has_grounds(workforce: Workforce) -> Flags:
    """Who has real work on a likely place or an alike commit. Routine work counts only if nobody has."""
    least = _LIKELY_ENOUGH * max(
        (each.weight for each in workforce.places if each.scope is Scope.PLACE), default=1
    )
    is_alike = workforce.credited([each for each in workforce.alike if each.is_near]) > 0
    real: Flags = (workforce.reach() >= least) | is_alike
    return real if real.any() else workforce.reach("changes") >= least
