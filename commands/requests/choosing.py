"""Puts a candidate that somebody may choose into their request, in place of what they typed."""

from dataclasses import replace

from answers.requests import (
    AreasRequest,
    BusFactorRequest,
    ChangesRequest,
    CommitsRequest,
    DigestRequest,
    KnowsRequest,
    ProfileRequest,
    ReviewersRequest,
    WorkedOnRequest,
    WorkHistoryRequest,
)
from answers.results.unresolved import Ambiguous, NotFound, Sought
from commands.requests import actions, teaching
from commands.requests.writing import Request
from domain.months import Period


def with_choice(request: Request, result: NotFound | Ambiguous, choice: str) -> Request:
    """Returns the request again, with the choice in place of the name that was not resolved."""
    match result.sought, request:
        case Sought.PATH, DigestRequest() | actions.Subscribe():
            return replace(request, path=choice)
        case Sought.TEAM, DigestRequest() | actions.Subscribe() | actions.Unsubscribe():
            return replace(request, team=choice)
        case Sought.TAG, DigestRequest() if request.release:
            return replace(request, release=choice)
        case Sought.TAG, DigestRequest():
            return replace(request, period=_with_tag(request.period, result.typed, choice))
        case _, DigestRequest() | actions.Subscribe() | actions.Unsubscribe():
            return replace(request, scopes=_with_scope(request.scopes, result.typed, choice))
        case Sought.PERSON, actions.MergePeople() | actions.SplitPerson():
            return replace(request, names=_with_name(request.names, result.typed, choice))
        case (
            Sought.REPO | Sought.PATH,
            teaching.Claim() | teaching.StepBack() | teaching.Assign() | teaching.SuggestContact(),
        ):
            repo, path = (
                (result.repo, choice) if result.sought is Sought.PATH else (choice, request.subject.path)
            )
            return replace(request, subject=teaching.Subject((), repo, path))
        case _, actions.Forget():
            # What was confirmed is not this person.
            return actions.Forget(choice)
        case _, actions.AllowChannel() | actions.DisallowChannel():
            return replace(
                request, repos=tuple(choice if each == result.typed else each for each in request.repos)
            )
        case Sought.REPO_OR_TOPIC | Sought.OWNER, KnowsRequest() if request.tried_as_repo == result.typed:
            return WorkedOnRequest(choice, request.path, request.period)
        case Sought.OWNER, KnowsRequest() | ReviewersRequest() if request.topic:
            return replace(request, topic=request.topic.replace(result.typed, choice))
        case Sought.OWNER, ChangesRequest():
            return replace(request, about=request.about.replace(result.typed, choice))
        case (
            Sought.PATH,
            WorkedOnRequest() | AreasRequest() | KnowsRequest() | ChangesRequest() | BusFactorRequest(),
        ) if result.repo:
            return replace(request, repo=result.repo, path=choice)
        case (
            Sought.TAG,
            WorkedOnRequest()
            | KnowsRequest()
            | ChangesRequest()
            | ProfileRequest()
            | WorkHistoryRequest()
            | CommitsRequest(),
        ):
            return replace(request, period=_with_tag(request.period, result.typed, choice))
    # Every other request that can miss a person, a team or a repository has a field of that name.
    return replace(request, **{result.sought.value: choice})  # type: ignore[type-var]


def _with_tag(period: Period, typed: str, choice: str) -> Period:
    tags = "..".join(choice if tag == typed else tag for tag in period.tags or ())
    return period._replace(written=(tags, *period.written[1:]))


def _with_scope(given: tuple[str, ...], typed: str, choice: str) -> tuple[str, ...]:
    """What was typed may be one scope, the name within a pasted URL, or all the words together."""
    scopes = [piece for scope in given for piece in scope.split(",") if piece]
    meant = typed if typed in scopes else next((scope for scope in scopes if typed in scope), None)
    if meant is None:
        return (choice,)
    scopes[scopes.index(meant)] = choice
    return tuple(scopes)


def _with_name(given: tuple[str, ...], typed: str, choice: str) -> tuple[str, ...]:
    """What was typed may be one of two names, or part of one text that holds both."""
    names = list(given if typed in given else given[0].partition(typed))
    names[names.index(typed)] = choice
    return tuple(name.strip(" ,") for name in names)
