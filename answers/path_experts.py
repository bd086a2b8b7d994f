"""Ranks people by their work on files and folders."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from answers.catalog import View
from answers.directory import Person
from answers.path_tree import folder_of
from answers.periods import Period
from answers.ranking import worth
from storage import activity
from storage.histories import History, PathRow
from storage.tables import first_id

_NEARBY_COMMITS = 1500
_FOLDER_WEIGHT = 0.3


@dataclass(slots=True)
class PathExpert:
    person: Person
    score: float = 0
    # For each path that was asked about: the commits to it, each with its moment and worth.
    direct: dict[str, dict[int, tuple[int, float]]] = field(default_factory=dict)
    # Likewise for the folders around them. The top of the repository is "".
    nearby: dict[str, dict[int, tuple[int, float]]] = field(default_factory=dict)


def rank_by_paths(
    view: View, history: History, paths: Sequence[str], period: Period, tagged: set[int] | None, around: bool
) -> list[PathExpert]:
    """Best first. With `around`, work in the folders that hold the paths counts too."""
    tree = view.tree(history)
    experts: dict[Person, PathExpert] = {}

    def credit(names: list[PathRow], start: int, weight: float) -> dict[Person, dict[int, tuple[int, float]]]:
        ids = [row.id for row in names if row.authored]
        found = activity.touches(view.connection, ids, (start, history.end_id))
        commits = {
            touch.commit_id: touch
            for touch in found
            if touch.substance
            and period.since <= touch.at < period.until
            and (tagged is None or touch.commit_id in tagged)
        }
        workers = [(id_, touch.author_id) for id_, touch in commits.items()] + activity.co_authors_of(
            view.connection, commits
        )
        work: dict[Person, dict[int, tuple[int, float]]] = defaultdict(dict)
        for commit_id, identity_id in workers:
            touch = commits[commit_id]
            value = worth(touch.at, history.last_at, touch.substance, touch.lines)
            work[view.directory.by_identity[identity_id]][commit_id] = (touch.at, value)
        for person, theirs in work.items():
            experts.setdefault(person, PathExpert(person)).score += weight * sum(
                value for _, value in theirs.values()
            )
        return work

    for path in paths:
        place = tree.place(path)
        for person, theirs in credit(place.names if place else [], first_id(history.id), 1).items():
            experts[person].direct[path] = theirs
    folders = set()
    for path in paths if around else ():
        while (path := folder_of(path)) and not tree.under(path):
            pass
        folders |= {path, ""}
    for folder in sorted(folders):
        weight = _FOLDER_WEIGHT / 10 if folder else 0.0001
        for person, theirs in credit(tree.under(folder), history.end_id - _NEARBY_COMMITS, weight).items():
            experts[person].nearby[folder] = theirs
    ranked = (expert for expert in experts.values() if expert.person.can_be_asked)
    return sorted(ranked, key=lambda expert: (-expert.score, expert.person.name))
