"""Who should review a change: active people who review or write its files, beside the listed code owners."""

from collections import Counter
from collections.abc import Mapping

from answers.questions.advice.path_experts import commits_to_paths, path_experts
from answers.questions.advice.reviews import reviewing_expert, with_reviews
from answers.questions.counting import last_commits
from answers.questions.ownership.listed import listed_owners
from answers.questions.reviewing.change import Change, change_of
from answers.ranking.path_candidates import reviewer_candidates
from answers.ranking.paths import path_features, rank_reviewers
from answers.ranking.reviewers.candidates import ReviewCandidates, Trail, review_candidates
from answers.ranking.reviewers.covering import MOST_TOGETHER, covering_first, people_by_area
from answers.ranking.reviewers.scores import rank_by_reviews, reviewer_features
from answers.ranking.weights import is_active
from answers.requests import ReviewersRequest
from answers.resolving.repos import require_history
from answers.results.advice import Asked, Expert, Reviewers, ReviewScope
from answers.results.assumptions import Assumption
from answers.results.common import Listed, PlaceRef
from answers.results.unresolved import Obstacle, Unanswerable, UnresolvedError
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import MOST_LEADS
from storage.git.histories import History


def who_should_review(snapshot: Snapshot, request: ReviewersRequest) -> Reviewers:
    assumptions: list[Assumption] = []
    change = change_of(snapshot, request, assumptions)
    repo, paths, pull = change.repo, change.paths, change.pull
    history = require_history(repo, Obstacle.NO_GIT_FOR_REVIEWERS)
    if not paths:
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.NO_PATHS, repo=repo.name))
    candidates = review_candidates(
        snapshot, history, reviewer_candidates(snapshot, history, paths), change.authors
    )
    features, last = path_features(candidates.paths), last_activity(snapshot, history, candidates)
    if candidates.has_reviews:
        ranked = rank_by_reviews(reviewer_features(candidates))
    else:
        only_reviewed = (
            each for trail in candidates.files.values() for each in trail.reviewed if each.can_be_asked
        )
        ranked = list(dict.fromkeys([*rank_reviewers(features), *only_reviewed]))
    ranked = [person for person in ranked if person not in change.authors]
    # Whoever asks about somebody else's change may well be the one to review it.
    askers = [] if change.authors else snapshot.askers
    others = [person for person in ranked if person not in askers]
    active = [person for person in others if is_active(last[person], history.last_at)]
    by_area = people_by_area(candidates, active)
    active = covering_first(active, by_area)
    window = (
        request.window._replace(limit=min(request.window.limit, MOST_TOGETHER)) if by_area else request.window
    )
    listed = Listed.of(len(active), window)
    shown = active[listed.start : listed.end]
    identity_ids = {id_ for person in shown for id_ in person.identity_ids}
    asking = snapshot.reads.pulls.still_open(lambda row, _: not identity_ids.isdisjoint(row.asked))
    waiting = Counter(person for each in asking for person in set(each.asked))
    experts = [
        _expert(snapshot, history, candidates, person, last[person]).model_copy(
            update={
                "covers": tuple(area for area, people in by_area.items() if person in people),
                "open_requests": waiting[person] if repo.forge else None,
            }
        )
        for person in shown
    ]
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
        asked=_asked(snapshot, change),
        uncovered=tuple(
            area for area, people in by_area.items() if people.isdisjoint(active[:MOST_TOGETHER])
        ),
        places=tuple(PlaceRef(repo=repo.name, path=path) for path in paths[:MOST_LEADS]),
        experts=tuple(experts),
        listed=listed,
        total_people=len(active),
        total_commits=commits_to_paths([candidates.paths], active),
        owners=listed_owners(snapshot, repo, candidates.files, active, change.authors, pull),
        is_asker_left_out=len(others) < len(ranked),
        inactive_authors=sum(
            person in features and features[person].has_edited for person in set(others).difference(active)
        ),
        is_capped=bool(candidates.paths.capped),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def last_activity(snapshot: Snapshot, history: History, candidates: ReviewCandidates) -> dict[Person, int]:
    """Each candidate's latest commit or review."""
    committed = last_commits(snapshot, history)
    last = {person: committed[person] for trail in candidates.trails for person in trail.wrote}
    last |= {person: committed[person] for work in candidates.paths.direct.values() for person in work}
    for trail in candidates.trails:
        for person, own in trail.reviewed.items():
            last[person] = max(
                last.get(person, committed.get(person, 0)), *(each.at for each in own.values())
            )
    return last


def _asked(snapshot: Snapshot, change: Change) -> Asked | None:
    if (pull := change.pull) is None:
        return None
    reviewed = {
        person: approves
        for person, approves in (pull.reviewed or {}).items()
        if person.is_named and person not in pull.asked
    }
    return Asked(
        people=tuple(snapshot.person_ref(person) for person in pull.asked if person.is_named),
        teams=tuple(pull.asked_teams),
        approved=tuple(snapshot.person_ref(person) for person, approves in reviewed.items() if approves),
        commented=tuple(snapshot.person_ref(person) for person, approves in reviewed.items() if not approves),
    )


def _expert(
    snapshot: Snapshot, history: History, candidates: ReviewCandidates, person: Person, last_at: int
) -> Expert:
    """With their reviews of the narrowest scope in which they have any."""
    scopes: list[tuple[ReviewScope, Mapping[str, Trail]]] = [
        (ReviewScope.PLACE, candidates.files),
        (ReviewScope.FOLDER, {folder: trail for folder, trail in candidates.folders.items() if folder}),
        (ReviewScope.AUTHOR, {"": candidates.author}),
        (ReviewScope.REPOSITORY, {"": candidates.repository}),
    ]
    wrote = next(
        (
            at
            for at, (_, trails) in enumerate(scopes)
            if any(person in each.wrote for each in trails.values())
        ),
        None,
    )
    for at, (scope, trails) in enumerate(scopes):
        theirs = {key: trail.reviewed[person] for key, trail in trails.items() if person in trail.reviewed}
        if not theirs:
            continue
        reviews = list({change: each for own in theirs.values() for change, each in own.items()}.values())
        folder = max(theirs, key=lambda key: len(theirs[key]))
        of_author = len(candidates.author.reviewed.get(person, ()))
        reviewer = reviewing_expert(
            snapshot,
            person,
            list(theirs[folder].values()) if scope is ReviewScope.FOLDER else reviews,
            scope,
            last_at,
            folder,
            of_author,
        )
        if wrote is None or wrote > at:
            return reviewer
        return with_reviews(path_experts(snapshot, history, candidates.paths, [person])[0], reviewer)
    return path_experts(snapshot, history, candidates.paths, [person])[0]
