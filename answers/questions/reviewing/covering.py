"""Chooses a few people who together know every area of a change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from posixpath import commonpath

from answers.ranking.people import Scope, Workforce
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import folder_of
from domain.git.work import ACTIVE_WITHIN

MOST_TOGETHER = 4


def people_by_area(workforce: Workforce, able: Sequence[Person]) -> dict[str, set[Person]]:
    """The areas are the folders at which the paths part. Empty for a change in one place."""
    paths = [each.path for each in workforce.places if each.scope is Scope.PLACE]
    top = commonpath([path.lstrip("/") for path in paths])
    depth = len(top.split("/")) + 1 if top else 1
    lately: dict[Scope, dict[str, set[Person]]] = {scope: defaultdict(set) for scope in Scope}
    for number, place in enumerate(workforce.places):
        area = "/".join(folder_of(place.path).split("/")[:depth])
        rows = workforce.rows_at(number)
        active = rows["identity"][workforce.newest - rows["last_at"] <= ACTIVE_WITHIN].tolist()
        lately[place.scope][area] |= set(map(workforce.person_of.__getitem__, active)).intersection(able)
    on_files, around = lately[Scope.PLACE], lately[Scope.FOLDER]
    return {area: people or around[area] for area, people in on_files.items()} if len(on_files) > 1 else {}


def covering_first(ranked: Sequence[Person], by_area: Mapping[str, set[Person]]) -> list[Person]:
    """The best, then whoever adds most areas, then the next best. These few keep their order, and lead."""
    team = list(ranked[:1])
    uncovered = [people for people in by_area.values() if people and people.isdisjoint(team)]
    while uncovered and len(team) < MOST_TOGETHER:
        team.append(max(ranked, key=lambda person: sum(person in people for people in uncovered)))
        uncovered = [people for people in uncovered if team[-1] not in people]
    chosen = set(list(dict.fromkeys([*team, *ranked]))[:MOST_TOGETHER])
    return sorted(ranked, key=lambda person: person not in chosen)
