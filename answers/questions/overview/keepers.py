"""Who to ask about each of some areas, by the ranker's model of people."""

from collections.abc import Sequence

import numpy as np

from answers.ranking.linear import score
from answers.ranking.people import AreaWorkforce, Scope, WorkAt
from answers.results.advice import LastActive
from answers.results.areas import AreaSummary, Keeper
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.work import ACTIVE_WITHIN, WORK
from domain.index.postings import Flags, Floats, Integers
from storage.derived.areas import AreaWork

_MOST_KEEPERS = 3
_FAR_BEHIND = 0.1  # beside the first person's chance
_REGULAR_CHANGES = 2


def summaries_of(snapshot: Snapshot, repo: Repo, areas: Sequence[AreaWork]) -> list[AreaSummary]:
    if repo.history is None or not areas:
        return []
    whole = snapshot.reads.index.work_at(repo.history, [""]).get("", np.zeros(0, WORK))
    places = [WorkAt(Scope.PLACE, each.area.key, 1, each.records) for each in areas]
    places += [WorkAt(scope, "", 1, whole) for scope in (Scope.FOLDER, Scope.REPOSITORY)]
    workforce = AreaWorkforce(places, snapshot.people.by_identity, repo.newest)
    # An area's name is as short as a question can be.
    scores, commits, changes = (
        score("people", workforce.features(), 0),
        workforce.commits(),
        workforce.changes(),
    )
    can_be_asked = np.array([person.can_be_asked for person in workforce.people], bool)
    is_around = repo.newest - workforce.last_active <= ACTIVE_WITHIN

    def keeper(place: int, number: int) -> Keeper:
        return Keeper(
            person=snapshot.person_ref(workforce.people[number]),
            commits=commits[place, number],
            last_active=LastActive(at=workforce.last_active[number], is_recent=is_around[number]),
        )

    summaries = []
    for place, (area, _) in enumerate(areas):
        is_regular, has_work = changes[place] >= _REGULAR_CHANGES, changes[place] + commits[place] > 0
        tiers = [is_around & is_regular, is_around & has_work, has_work]
        candidates = next(
            (own for tier in tiers if (own := tier & can_be_asked).any()), has_work & can_be_asked
        )
        summaries.append(
            AreaSummary(
                repo=repo.name,
                name=snapshot.redact(area.name),
                paths=tuple(path for path in area.paths if snapshot.redact(path) == path),
                commits=commits[place].sum(),
                keepers=tuple(keeper(place, number) for number in _likeliest(scores[place], candidates)),
            )
        )
    return summaries


def _likeliest(scores: Floats, is_candidate: Flags) -> Integers:
    numbers = np.flatnonzero(is_candidate)
    best = numbers[np.argsort(-scores[numbers].round(9), kind="stable")][:_MOST_KEEPERS]
    return best.compress(np.exp(scores[best] - scores[best].max(initial=-np.inf)) >= _FAR_BEHIND)
