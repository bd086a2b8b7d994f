"""The one way from a request to its result."""

from answers.questions.advice.knows import who_knows
from answers.questions.changes.history import changes
from answers.questions.digest.digest import digest
from answers.questions.overview.areas import area_map
from answers.questions.overview.worked_on import who_worked_on
from answers.questions.ownership.audit import audit_owners
from answers.questions.ownership.bus_factor import bus_factor
from answers.questions.ownership.hand_over import hand_over
from answers.questions.people.profile import commit_list, current_work, profile, work_history
from answers.questions.people.team import team
from answers.questions.reviewing.reviewers import who_should_review
from answers.questions.suspects.suspects import suspects
from answers.requests import (
    AreasRequest,
    BusFactorRequest,
    ChangeQuestion,
    ChangesRequest,
    CommitsRequest,
    CurrentWorkRequest,
    DigestRequest,
    HandOverRequest,
    KnowsRequest,
    OwnersRequest,
    ProfileRequest,
    QuestionRequest,
    ReviewersRequest,
    TeamRequest,
    WorkedOnRequest,
    WorkHistoryRequest,
)
from answers.results.advice import Referral, Reviewers
from answers.results.areas import AreaMap, Organization
from answers.results.bus_factor import BusFactor, BusFactors, HandOver
from answers.results.changes import Changes
from answers.results.digest import Digest
from answers.results.owners import OwnersAudit
from answers.results.profile import CommitList, CurrentWork, Profile, WorkHistory
from answers.results.suspects import Suspects
from answers.results.teams import Team
from answers.results.unresolved import NotFound, Obstacle, Unanswerable, Unresolved, UnresolvedError
from answers.results.worked_on import WorkedOn
from answers.snapshot.snapshot import Snapshot

Answer = (
    WorkedOn
    | AreaMap
    | Organization
    | Referral
    | Changes
    | Suspects
    | Reviewers
    | Profile
    | WorkHistory
    | CurrentWork
    | CommitList
    | Team
    | BusFactor
    | BusFactors
    | HandOver
    | OwnersAudit
    | Digest
)


def ask(snapshot: Snapshot, request: QuestionRequest) -> Answer | Unresolved:
    # A topic's contact needs no repository.
    if not snapshot.repos.all and not (isinstance(request, KnowsRequest) and snapshot.teachings.all):
        return Unanswerable(obstacle=Obstacle.NOTHING_INGESTED)
    try:
        return _answer(snapshot, request)
    except UnresolvedError as ending:
        return ending.result


def _answer(snapshot: Snapshot, request: QuestionRequest) -> Answer:
    match request:
        case WorkedOnRequest():
            return who_worked_on(snapshot, request)
        case AreasRequest():
            return area_map(snapshot, request)
        case KnowsRequest():
            return who_knows(snapshot, request)
        case ChangesRequest():
            return _commits_or_advice(snapshot, request)
        case ReviewersRequest():
            return who_should_review(snapshot, request)
        case ProfileRequest():
            return profile(snapshot, request)
        case WorkHistoryRequest():
            return work_history(snapshot, request)
        case CurrentWorkRequest():
            return current_work(snapshot, request)
        case CommitsRequest():
            return commit_list(snapshot, request)
        case TeamRequest():
            return team(snapshot, request)
        case BusFactorRequest():
            return bus_factor(snapshot, request)
        case HandOverRequest():
            return hand_over(snapshot, request)
        case OwnersRequest():
            return audit_owners(snapshot, request)
        case DigestRequest():
            return digest(snapshot, request)


def _commits_or_advice(snapshot: Snapshot, request: ChangesRequest) -> Answer:
    """A sentence that seemed to ask about commits, and fits none, goes to the ranker."""
    answer = suspects if request.question is ChangeQuestion.SUSPECTS else changes
    try:
        result = answer(snapshot, request)
    except UnresolvedError as ending:
        if request.otherwise is None or not isinstance(ending.result, NotFound):
            raise
        return who_knows(snapshot, request.otherwise)
    is_empty = not (
        result.listed.total or (result.unnamed if isinstance(result, Suspects) else result.uncited)
    )
    return who_knows(snapshot, request.otherwise) if is_empty and request.otherwise else result
