"""Chooses a few people who together know every area of a change."""

from collections.abc import Mapping, Sequence
from posixpath import commonpath

from answers.ranking.reviewers.candidates import ReviewCandidates, Trail
from answers.ranking.weights import is_active
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import folder_of

MOST_TOGETHER = 4


def people_by_area(candidates: ReviewCandidates, able: Sequence[Person]) -> dict[str, set[Person]]:
    """The areas are the folders at which the paths part. Empty for a change in one place."""
    paths = list(candidates.files)
    top = commonpath([path.lstrip("/") for path in paths])
    depth = len(top.split("/")) + 1 if top else 1
    areas: dict[str, list[str]] = {}
    for path in paths:
        folder = path if path in candidates.paths.folder_paths else folder_of(path)
        areas.setdefault("/".join(folder.split("/")[:depth]), []).append(path)
    if len(areas) < 2:
        return {}
    newest, found = candidates.paths.newest, {}
    for area, own in areas.items():
        on_files = {person for path in own for person in _lately(candidates.files[path], newest)}
        around = (
            trail for folder, trail in candidates.folders.items() if f"{folder}/".startswith(f"{area}/")
        )
        found[area] = on_files.intersection(able) or {
            person for trail in around for person in _lately(trail, newest)
        }.intersection(able)
    return found


def covering_first(ranked: Sequence[Person], by_area: Mapping[str, set[Person]]) -> list[Person]:
    """The best, then whoever adds most areas, then the next best. These few keep their order, and lead."""
    team = list(ranked[:1])
    uncovered = [people for people in by_area.values() if people and people.isdisjoint(team)]
    while uncovered and len(team) < MOST_TOGETHER:
        team.append(max(ranked, key=lambda person: sum(person in people for people in uncovered)))
        uncovered = [people for people in uncovered if team[-1] not in people]
    chosen = set(list(dict.fromkeys([*team, *ranked]))[:MOST_TOGETHER])
    return sorted(ranked, key=lambda person: person not in chosen)


def _lately(trail: Trail, newest: int) -> set[Person]:
    people = trail.wrote.keys() | trail.reviewed.keys()
    return {person for person in people if any(is_active(at, newest) for at in trail.moments_of(person))}
