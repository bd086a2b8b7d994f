"""Chooses among the readings of a sentence: the first whose person or repository is known."""

from collections.abc import Sequence
from dataclasses import replace

from answers.asking import ask
from answers.questions.digest.coverage import resolve_coverage, resolve_release
from answers.requests import (
    AreasRequest,
    BusFactorRequest,
    ChangeQuestion,
    ChangesRequest,
    DigestRequest,
    KnowsRequest,
    OwnersRequest,
    QuestionRequest,
    ReviewersRequest,
    TeamRequest,
    WorkedOnRequest,
)
from answers.resolving.people import is_somebody
from answers.resolving.repos import match_repo
from answers.resolving.teams import resolve_team
from answers.results.unresolved import NotFound, UnresolvedError
from answers.snapshot.snapshot import Snapshot
from commands.language.grammar import Query
from commands.language.periods import UnknownPeriodError
from commands.requests.layout import Layout
from commands.requests.reading_questions import question_request
from domain.dictionary import is_english
from domain.errors import UserError
from domain.likeness import Match


def request_among(snapshot: Snapshot, readings: Sequence[Query], layout: Layout) -> QuestionRequest:
    """Returns the request of the first reading whose names resolve, or else that of the last."""
    *others, last = readings
    for query in others:
        try:
            request = question_request(snapshot, query, layout)
        except UnknownPeriodError:
            raise
        except UserError:
            continue
        if not _resolves(snapshot, request):
            continue
        if isinstance(request, ChangesRequest) and _may_fall_back(request):
            advice = question_request(snapshot, last, layout)
            return replace(request, otherwise=advice) if isinstance(advice, KnowsRequest) else request
        return request
    return question_request(snapshot, last, layout)


def _may_fall_back(request: ChangesRequest) -> bool:
    """Whether advice is a fair answer, should no commit match the request's words."""
    has_dates = request.period and not request.period.tags
    return bool(request.about) and request.question is not ChangeQuestion.REVERTS and not has_dates


def _resolves(snapshot: Snapshot, request: QuestionRequest) -> bool:
    match request:
        case BusFactorRequest() | OwnersRequest():
            return True
        case AreasRequest(repo, path):
            return _is_a_place(snapshot, repo, []) and (not path or _is_an_area(snapshot, request))
        case WorkedOnRequest(repo, path) | ChangesRequest(_, _, repo, path):
            return _is_a_place(snapshot, repo, [path] if path else [])
        case ReviewersRequest(paths, repo):
            named = [path for path in paths if path.isalpha()]
            return bool(request.change or request.topic) or _is_a_place(snapshot, repo, named)
        case KnowsRequest(person=None):
            # Words that name no repository are only a topic, unless they are written as a name.
            is_a_name = " " not in request.topic and (
                request.wants_authors or "/" in (request.tried_as_repo or "")
            )
            return is_a_name or not request.tried_as_repo or not is_english(request.topic.split()[0])
        case DigestRequest() | TeamRequest():
            return _is_known(snapshot, request)
    person, repo = request.person or "", request.repo
    return is_somebody(snapshot, person) and (
        isinstance(request, KnowsRequest) or _is_a_place(snapshot, repo, [])
    )


def _is_a_place(snapshot: Snapshot, repo: str | None, paths: Sequence[str]) -> bool:
    """A name with a slash or a dot is meant as one, so it is better answered with suggestions."""
    match = match_repo(snapshot, repo) if repo else Match()
    if repo is not None and "/" not in repo and (not match.found or (is_english(repo) and not match.exact)):
        return False
    trees = [snapshot.reads.tree(each.history) for each in match.found[:1] if each.history and paths]
    return all(
        tree.find(path).found or (" " not in path and not path.isalpha()) for tree in trees for path in paths
    )


def _is_an_area(snapshot: Snapshot, request: AreasRequest) -> bool:
    return not isinstance(ask(snapshot, request), NotFound)


def _is_known(snapshot: Snapshot, request: DigestRequest | TeamRequest) -> bool:
    try:
        if isinstance(request, TeamRequest):
            resolve_team(snapshot, request.team, [])
        else:
            coverage = resolve_coverage(snapshot, request.scopes, None, request.team, [])
            if request.release and not request.scopes:
                resolve_release(snapshot, coverage, request.release)
    except UnresolvedError as ending:
        return not isinstance(ending.result, NotFound) or _has_an_owner(snapshot, ending.result.typed)
    return True


def _has_an_owner(snapshot: Snapshot, name: str) -> bool:
    return "/" in name and snapshot.repos.names.has_owner(name.partition("/")[0])
