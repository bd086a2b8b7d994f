"""Who should review a change: active people who review or write its files, beside the listed code owners."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from answers.questions.advice.contacts import named_expert
from answers.questions.advice.experts import experts_of
from answers.questions.advice.staff import RankedPeople, key_of, workforce_at
from answers.questions.advice.wanted import people_wanted
from answers.questions.commit_records import CommitRecords
from answers.questions.ownership.listed import listed_owners
from answers.questions.reviewing.change import ChangeToReview, change_of
from answers.questions.reviewing.covering import MOST_TOGETHER, covering_first, people_by_area
from answers.ranking.people import Credit, Scope, Workforce
from answers.requests import ReviewersRequest
from answers.resolving.repos import require_history
from answers.resolving.subjects import contacts_at, here_first, stepped_back
from answers.results.advice import Expert, Reviewers, ReviewState
from answers.results.assumptions import Assumption
from answers.results.common import MOST_PLACES, Listed, PlaceRef
from answers.results.unresolved import Obstacle, Unanswerable, UnresolvedError
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.snapshot.teachings import Taught
from domain.git.work import ACTIVE_WITHIN
from domain.terms import topic_words

_COMMITS_OF_THE_AUTHOR = 100


def who_should_review(snapshot: Snapshot, request: ReviewersRequest) -> Reviewers:
    assumptions: list[Assumption] = []
    change = change_of(snapshot, request, assumptions)
    repo, paths, pull = change.repo, change.paths, change.pull
    history = require_history(repo, Obstacle.NO_GIT_FOR_REVIEWERS)
    if not paths:
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.NO_PATHS, repo=repo.name))
    workforce = workforce_for(snapshot, change)
    is_active = workforce.last_active >= repo.newest - ACTIVE_WITHIN
    staff = RankedPeople.of(snapshot, repo, workforce, "reviewers", is_active, workforce.reviewed_share)
    # Whoever asks about somebody else's change may well be the one to review it.
    askers = [] if change.authors else snapshot.askers
    wanted = people_wanted(snapshot, request.without, None, assumptions)
    unwilling = stepped_back(snapshot, repo, paths, topic_words(request.topic or ""))
    wanted = wanted._replace(left_out=wanted.left_out.union(change.authors, askers, unwilling))
    able = wanted.askable(staff.ranked)
    by_area = {} if request.topic else people_by_area(workforce, able)
    contacts = {
        each.person: each for each in contacts_at(snapshot, repo, paths) if wanted.askable([each.person])
    }
    able = here_first(snapshot, list(dict.fromkeys([*contacts, *covering_first(able, by_area)])))
    window = (
        request.window._replace(limit=min(request.window.limit, MOST_TOGETHER)) if by_area else request.window
    )
    listed, tree = Listed.of(len(able), window), snapshot.reads.tree(history)
    numbers = {
        place.path: number for number, place in enumerate(workforce.places) if place.scope is Scope.PLACE
    }
    latest = {path: workforce.latest_at(numbers[key_of(tree, path)]) for path in paths}
    return Reviewers(
        repo=repo.name,
        paths=tuple(paths),
        change=request.change,
        pull=snapshot.cite_pull(pull) if pull else None,
        authors=tuple(
            snapshot.person_ref(each)
            for each in sorted(change.authors, key=lambda each: each.name)
            if each.is_named
        ),
        author=request.author,
        topic=request.topic,
        left_out=wanted.selection.left_out,
        asked=_asked(snapshot, change),
        uncovered=tuple(area for area, people in by_area.items() if people.isdisjoint(able[:MOST_TOGETHER])),
        places=tuple(PlaceRef(repo=repo.name, path=path) for path in paths[:MOST_PLACES]),
        experts=_with_contacts(staff, able[listed.start : listed.end], by_area, contacts),
        listed=listed,
        total_people=len(able),
        total_commits=max(workforce.commits_at(number, able) for number in numbers.values()),
        owners=listed_owners(snapshot, repo, latest, able, change.authors, pull),
        is_asker_left_out=any(each in staff.ranked for each in askers),
        inactive_authors=int(np.count_nonzero(~is_active & (workforce.reach() > 0))),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def workforce_for(snapshot: Snapshot, change: ChangeToReview) -> Workforce:
    history = change.repo.history
    assert history
    tree = snapshot.reads.tree(history)
    weights = {key_of(tree, path): 1.0 for path in change.paths}
    return workforce_at(
        snapshot, change.repo, weights, reviews_of_author=_reviews_of(snapshot, change.repo, change.authors)
    )


def _reviews_of(snapshot: Snapshot, repo: Repo, authors: Collection[Person]) -> list[Credit]:
    """One for each of the authors' latest changes and its reviewer."""
    own = (
        CommitRecords.of(snapshot.reads.derived.activity_of(list(authors), [repo]))
        .own()
        .ids[-_COMMITS_OF_THE_AUTHOR:]
    )
    reviews = {(each.change, each.reviewer): each for each in snapshot.reads.pulls.reviews_of(own)}
    return [Credit(each.reviewer, each.commit_id or 0, each.at, 1) for each in reviews.values()]


def _with_contacts(
    staff: RankedPeople,
    people: Sequence[Person],
    by_area: Mapping[str, set[Person]],
    contacts: Mapping[Person, Taught],
) -> tuple[Expert, ...]:
    with_work = [each for each in people if each in staff.ranked]
    experts = dict(zip(with_work, _experts(staff, with_work, by_area), strict=True))
    return tuple(
        named_expert(staff.snapshot, contacts[each], experts.get(each)) if each in contacts else experts[each]
        for each in people
    )


def _experts(
    staff: RankedPeople, people: Sequence[Person], by_area: Mapping[str, set[Person]]
) -> tuple[Expert, ...]:
    identity_ids = {id_ for person in people for id_ in person.identity_ids}
    asking = staff.snapshot.reads.pulls.still_open(lambda row, _: not identity_ids.isdisjoint(row.asked))
    waiting = Counter(person for each in asking for person in set(each.asked))
    return tuple(
        expert.model_copy(
            update={
                "covers": tuple(area for area, own in by_area.items() if person in own),
                "open_requests": waiting[person] if staff.repo.forge else None,
            }
        )
        for person, expert in zip(people, experts_of(staff, people), strict=True)
    )


def _asked(snapshot: Snapshot, change: ChangeToReview) -> ReviewState | None:
    if (pull := change.pull) is None:
        return None
    reviewed = {
        person: approves
        for person, approves in (pull.reviewed or {}).items()
        if person.is_named and person not in pull.asked
    }
    return ReviewState(
        people=tuple(snapshot.person_ref(person) for person in pull.asked if person.is_named),
        teams=tuple(pull.asked_teams),
        approved=tuple(snapshot.person_ref(person) for person, approves in reviewed.items() if approves),
        commented=tuple(snapshot.person_ref(person) for person, approves in reviewed.items() if not approves),
    )
