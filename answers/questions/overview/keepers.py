"""Who to ask about each of some areas, by the ranker's model of people."""

from collections.abc import Collection, Sequence

import numpy as np

from answers.ranking.linear import score
from answers.ranking.people import AreaWorkforce, Scope, WorkAt
from answers.resolving.subjects import contacts_at, contacts_on, here_first, stepped_back
from answers.results.areas import AreaSummary, Keeper
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.areas.layout import Area
from domain.git.work import ACTIVE_WITHIN, WORK
from domain.index.postings import Floats, Integers
from domain.terms import topic_words
from storage.derived.areas import AreaWork
from storage.git.histories import History

_MOST_KEEPERS = 3
_FAR_BEHIND = 0.1  # beside the first person's chance
_REGULAR_CHANGES = 2
_CELLS_IN_A_ROW = 15  # of one area and person. So many take as much memory as a row in the cache


def summaries_of(snapshot: Snapshot, repo: Repo, areas: Sequence[AreaWork]) -> list[AreaSummary]:
    if repo.history is None or not areas:
        return []
    ranking = _AreaRanking(snapshot, repo.history, areas)
    return [_summary(snapshot, repo, ranking, position) for position in range(len(areas))]


def stored_summaries(snapshot: Snapshot, repo: Repo, positions: Sequence[int]) -> list[AreaSummary]:
    """The same for the repository's own areas, by their positions. Profiles and overviews share the work."""
    if (history := repo.history) is None or not positions:
        return []
    reads = snapshot.reads
    ranking = reads.cached_with_people(
        history,
        ("area ranking", reads.derived.serial_of(history)),
        lambda: _AreaRanking(snapshot, history, reads.derived.areas_of(repo)),
    )
    return [_summary(snapshot, repo, ranking, position) for position in positions]


class _AreaRanking:
    """What history says of each person in each area, whoever asks and whatever the bot was taught."""

    def __init__(self, snapshot: Snapshot, history: History, areas: Sequence[AreaWork]) -> None:
        whole = snapshot.reads.derived.work_at(history, [""]).get("", np.zeros(0, WORK))
        places = [WorkAt(Scope.PLACE, each.area.key, 1, each.records) for each in areas]
        places += [WorkAt(scope, "", 1, whole) for scope in (Scope.FOLDER, Scope.REPOSITORY)]
        workforce = AreaWorkforce(places, snapshot.people.by_identity, history.last_at)
        self.areas = [each.area for each in areas]
        self.numbers, self.commits = workforce.numbers, workforce.commits()
        self._people, self._last_active = workforce.people, workforce.last_active
        # An area's name is as short as a question can be.
        self._scores = score("people", workforce.features(), 0)
        self._is_around = history.last_at - self._last_active <= ACTIVE_WITHIN
        self._can_be_asked = np.array([person.can_be_asked for person in self._people], bool)
        changes = workforce.changes()
        is_regular, has_work = changes >= _REGULAR_CHANGES, changes + self.commits > 0
        self._tiers = [self._is_around & is_regular, self._is_around & has_work, has_work]

    def __len__(self) -> int:
        """Its size in the cache's rows."""
        return self.commits.size // _CELLS_IN_A_ROW + len(self._people)

    def likeliest(self, position: int, unwilling: Collection[Person]) -> list[Person]:
        """Returns the best of the first tier that has anybody who can be asked."""
        is_willing = self._can_be_asked.copy()
        is_willing[[self.numbers[each] for each in unwilling if each in self.numbers]] = False
        for tier in self._tiers:
            if len(numbers := np.flatnonzero(is_willing & tier[position])):
                return [self._people[at] for at in numbers[_best(self._scores[position, numbers])]]
        return []

    def gone_since(self, person: Person) -> int | None:
        number = self.numbers[person]
        return None if self._is_around[number] else int(self._last_active[number])


def _summary(snapshot: Snapshot, repo: Repo, ranking: _AreaRanking, position: int) -> AreaSummary:
    area, commits = ranking.areas[position], ranking.commits[position]
    contacts, unwilling = _taught_about(snapshot, repo, area)
    keepers = [
        Keeper(
            person=snapshot.person_ref(person),
            commits=commits[ranking.numbers[person]] if person in ranking.numbers else 0,
            gone_since=None if person in contacts else ranking.gone_since(person),
            is_contact=person in contacts,
        )
        for person in here_first(snapshot, [*contacts, *ranking.likeliest(position, unwilling)])
    ]
    return AreaSummary(
        repo=repo.name,
        name=snapshot.redact(area.name),
        paths=tuple(path for path in area.paths if snapshot.redact(path) == path),
        commits=commits.sum(),
        keepers=tuple(keepers),
    )


def _taught_about(snapshot: Snapshot, repo: Repo, area: Area) -> tuple[list[Person], set[Person]]:
    """Its contacts, and those who have stepped back. A whole repository's contact is not each area's."""
    if not snapshot.teachings.all:
        return [], set()
    paths, words = area.paths[:1] or [""], topic_words(area.name)
    at_its_place = [each for each in contacts_at(snapshot, repo, paths) if each.row.paths or not area.paths]
    named_alike = [
        each
        for each in contacts_on(snapshot, words, has_another_answer=True)
        if len(topic_words(each.row.topic)) == len(words)
    ]
    unwilling = stepped_back(snapshot, repo, paths, words)
    return [each.person for each in (*at_its_place, *named_alike) if each.person not in unwilling], unwilling


def _best(scores: Floats) -> Integers:
    """Returns the positions of the highest few, without any that is far behind."""
    best = np.argsort(-scores.round(9), kind="stable")[:_MOST_KEEPERS]
    return best.compress(np.exp(scores[best] - scores.max()) >= _FAR_BEHIND)
