"""Who to ask about each of some areas, by the ranker's model of people."""

from collections.abc import Sequence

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
from domain.index.postings import Flags, Floats, Integers
from domain.terms import topic_words
from storage.derived.areas import AreaWork

_MOST_KEEPERS = 3
_FAR_BEHIND = 0.1  # beside the first person's chance
_REGULAR_CHANGES = 2


def summaries_of(snapshot: Snapshot, repo: Repo, areas: Sequence[AreaWork]) -> list[AreaSummary]:
    if repo.history is None or not areas:
        return []
    whole = snapshot.reads.derived.work_at(repo.history, [""]).get("", np.zeros(0, WORK))
    places = [WorkAt(Scope.PLACE, each.area.key, 1, each.records) for each in areas]
    places += [WorkAt(scope, "", 1, whole) for scope in (Scope.FOLDER, Scope.REPOSITORY)]
    workforce = AreaWorkforce(places, snapshot.people.by_identity, repo.newest)
    # An area's name is as short as a question can be.
    scores = score("people", workforce.features(), 0)
    commits, changes = workforce.commits(), workforce.changes()
    can_be_asked = np.array([person.can_be_asked for person in workforce.people], bool)
    is_around = repo.newest - workforce.last_active <= ACTIVE_WITHIN

    def keeper(place: int, person: Person, is_contact: bool) -> Keeper:
        number = workforce.numbers.get(person)
        if number is None:
            return Keeper(
                person=snapshot.person_ref(person), commits=0, gone_since=None, is_contact=is_contact
            )
        return Keeper(
            person=snapshot.person_ref(person),
            commits=commits[place, number],
            gone_since=None if is_contact or is_around[number] else int(workforce.last_active[number]),
            is_contact=is_contact,
        )

    summaries = []
    for place, (area, _) in enumerate(areas):
        contacts, unwilling = _taught_about(snapshot, repo, area)
        is_willing = can_be_asked.copy()
        is_willing[[workforce.numbers[each] for each in unwilling if each in workforce.numbers]] = False
        is_regular, has_work = changes[place] >= _REGULAR_CHANGES, changes[place] + commits[place] > 0
        tiers = [is_willing & tier for tier in (is_around & is_regular, is_around & has_work, has_work)]
        candidates = next((tier for tier in tiers if tier.any()), tiers[-1])
        people = [*contacts, *(workforce.people[number] for number in _likeliest(scores[place], candidates))]
        summaries.append(
            AreaSummary(
                repo=repo.name,
                name=snapshot.redact(area.name),
                paths=tuple(path for path in area.paths if snapshot.redact(path) == path),
                commits=commits[place].sum(),
                keepers=tuple(keeper(place, each, each in contacts) for each in here_first(snapshot, people)),
            )
        )
    return summaries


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


def _likeliest(scores: Floats, is_candidate: Flags) -> Integers:
    numbers = np.flatnonzero(is_candidate)
    best = numbers[np.argsort(-scores[numbers].round(9), kind="stable")][:_MOST_KEEPERS]
    return best.compress(np.exp(scores[best] - scores[best].max(initial=-np.inf)) >= _FAR_BEHIND)
