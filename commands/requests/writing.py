"""Turns a request back into a command, for a button to carry."""

import re
from dataclasses import replace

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
    PersonQuestion,
    ProfileRequest,
    QuestionRequest,
    ReviewersRequest,
    Statistics,
    TeamRequest,
    WorkedOnRequest,
    WorkHistoryRequest,
)
from answers.results.unresolved import Ambiguous, NotFound, Sought
from commands.language.grammar import CONFIRM, Query, Word
from commands.language.table import (
    ADMIN,
    BUS_FACTOR,
    CONTRIBUTOR,
    DIGEST,
    KNOWS,
    SHOULD_REVIEW,
    WORKED_ON,
    Command,
)
from commands.requests import actions, teaching
from commands.requests.actions import ActionRequest
from commands.requests.reading_teaching import teaching_query
from domain.months import ALL_TIME, Period
from domain.phrases import joined

Request = QuestionRequest | ActionRequest

_WITHOUT_ARGUMENTS: dict[type[ActionRequest], Query] = {
    actions.OptOut: Query(CONTRIBUTOR, "opt-out"),
    actions.OptIn: Query(CONTRIBUTOR, "opt-in"),
    actions.SignInToGitHub: Query(CONTRIBUTOR, "connect"),
    actions.ShowSubscription: Query(DIGEST, "list"),
    actions.ListSources: Query(ADMIN, "sources"),
    actions.ShowStatus: Query(ADMIN, "status"),
    actions.ListLikelyPairs: Query(ADMIN, "merge"),
    actions.ListCorrections: Query(ADMIN, "corrections"),
    actions.ListLinkRequests: Query(ADMIN, "link"),
    actions.ListRestrictions: Query(ADMIN, "restrict"),
}


def command_for(request: Request) -> str:
    return query_for(request).typed()


def query_for(request: Request) -> Query:
    return _question_query(request) if isinstance(request, QuestionRequest) else _action_query(request)


def _quoted(*texts: str | None) -> tuple[Word, ...]:
    return tuple(Word(text, quoted=True) for text in texts if text)


def _at(command: Command, repo: str | None, path: str | None, period: Period = ALL_TIME) -> Query:
    return Query(command, repo=repo, paths=(path,) if path else (), period=period)


def _question_query(request: QuestionRequest) -> Query:
    match request:
        case WorkedOnRequest(repo, path, period):
            return _at(WORKED_ON, repo, path, period)
        case AreasRequest(repo, path):
            return replace(_at(WORKED_ON, repo, path), options={"show": "areas"})
        case KnowsRequest(topic, repo, path, period):
            # Beside a repository, `/who-worked-on` would take the words for a path.
            asked = "" if request.about_person is PersonQuestion.KNOWS else request.about_person.value
            shown = joined(",", "reasons" * request.explains, "authors" * request.wants_authors, asked)
            given = {"person": request.person, "show": shown, "first": ",".join(map(str, request.first))}
            options = {key: value for key, value in given.items() if value}
            command = WORKED_ON if request.tried_as_repo and not (repo or options) else KNOWS
            return replace(
                _at(command, repo, path, period),
                words=_quoted(topic),
                without=request.without,
                options=options,
            )
        case ChangesRequest(ChangeQuestion.CHANGES, "", repo, None, period) if period:
            # After `/who-worked-on`, these words would ask for the digest.
            return Query(DIGEST, words=_quoted(repo), period=period, options={"show": "changes"})
        case ChangesRequest(question, about, repo, path, period):
            key = "order" if question in (ChangeQuestion.LAST, ChangeQuestion.FIRST) else "show"
            return replace(
                _at(WORKED_ON, repo, path, period), words=_quoted(about), options={key: question.value}
            )
        case ReviewersRequest(paths, repo):
            return Query(
                SHOULD_REVIEW,
                words=_quoted(request.change),
                repo=repo,
                paths=paths,
                options={
                    key: value
                    for key, value in (("author", request.author), ("about", request.topic))
                    if value
                },
                without=request.without,
            )
        case ProfileRequest(person, repo, period):
            # A reply has a profile button for each person, and quotes take room from its text.
            words = (Word(person, quoted=not re.fullmatch(r"id:[0-9]+", person)),)
            options = {"show": "statistics"} if request.statistics is Statistics.ONLY else {}
            return Query(CONTRIBUTOR, "", words, repo, period=period, options=options)
        case WorkHistoryRequest(person, repo, period):
            return Query(CONTRIBUTOR, "history", _quoted(person), repo, period=period)
        case CurrentWorkRequest(person, repo):
            return Query(CONTRIBUTOR, "", _quoted(person), repo, options={"show": "now"})
        case CommitsRequest(person, repo, period):
            return Query(CONTRIBUTOR, "", _quoted(person), repo, period=period, options={"show": "commits"})
        case TeamRequest(team):
            return Query(CONTRIBUTOR, "team", _quoted(team))
        case BusFactorRequest(repo, path):
            return replace(
                _at(BUS_FACTOR, repo, path),
                options={"show": request.folders.value} if request.folders else {},
            )
        case HandOverRequest(person, repo):
            return Query(BUS_FACTOR, repo=repo, options={"person": person})
        case OwnersRequest(repo):
            return Query(BUS_FACTOR, "owners", repo=repo, options={"show": "file"} if request.as_file else {})
        case DigestRequest(scopes, period, path):
            options = {
                key: value for key, value in (("team", request.team), ("release", request.release)) if value
            }
            return replace(_at(DIGEST, None, path, period), words=_quoted(*scopes), options=options)


def _action_query(request: ActionRequest) -> Query:
    match request:
        case actions.RequestLink(person):
            return Query(CONTRIBUTOR, "link", _quoted(person))
        case actions.Subscribe(scopes, day, hour, timezone, every, path):
            given = {
                "every": every,
                "day": day,
                "hour": hour,
                "tz": timezone,
                "team": "off" if request.team == "" else request.team,
            }
            options = {key: str(value) for key, value in given.items() if value is not None}
            return Query(
                DIGEST, "subscribe", _quoted(*scopes), paths=(path,) if path else (), options=options
            )
        case actions.Unsubscribe(scopes):
            return Query(
                DIGEST,
                "unsubscribe",
                _quoted(*scopes),
                options={"team": request.team} if request.team else {},
            )
        case actions.Reingest(source):
            return Query(ADMIN, "reingest", _quoted(source))
        case actions.AddSource(location, repo):
            return Query(ADMIN, "add", _quoted(location), repo)
        case actions.RemoveSource(subject, is_confirmed) | actions.Forget(subject, is_confirmed):
            verb = "forget" if isinstance(request, actions.Forget) else "remove"
            return Query(ADMIN, verb, (*_quoted(subject), CONFIRM) if is_confirmed else _quoted(subject))
        case actions.MergePeople(names):
            return Query(ADMIN, "merge", _quoted(*names))
        case actions.SplitPerson(names):
            return Query(ADMIN, "split", _quoted(*names))
        case actions.MarkKind(person, kind):
            return Query(ADMIN, "bot", (*_quoted(person), Word(kind.value)))
        case actions.Undo(number):
            return Query(ADMIN, "undo", () if number is None else (Word(str(number)),))
        case actions.LinkMember(user_id, name):
            return Query(ADMIN, "link", _quoted(user_id, name))
        case actions.UnlinkMember(user_id, name):
            return Query(ADMIN, "unlink", _quoted(user_id, name))
        case actions.AllowChannel(channel_id, repos):
            return Query(ADMIN, "allow", _quoted(channel_id, *repos))
        case actions.DisallowChannel(channel_id, repos):
            return Query(ADMIN, "allow", _quoted(channel_id, *repos, "off"))
        case actions.Connect(forge, login, (include, exclude, forks, archived)):
            patterns = [*(f"include:{each}" for each in include), *(f"exclude:{each}" for each in exclude)]
            return Query(
                ADMIN,
                "connect",
                _quoted(
                    forge, login, *patterns, "forks" if forks else None, "archived" if archived else None
                ),
            )
        case actions.Disconnect(forge, login, is_confirmed):
            return Query(
                ADMIN, "disconnect", (Word(forge), Word(login), *([CONFIRM] if is_confirmed else []))
            )
        case actions.TieAccount(user_id, login):
            return Query(
                ADMIN, "account", _quoted(user_id, login) if login else (*_quoted(user_id), Word("off"))
            )
        case actions.Restrict(repo, members):
            return Query(ADMIN, "restrict", _quoted(repo, *(members or ["off"])))
    return teaching_query(request) or _WITHOUT_ARGUMENTS[type(request)]


def with_choice(request: Request, result: NotFound | Ambiguous, choice: str) -> Request:
    """The request again, with a candidate in place of what was typed."""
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
            scopes = [piece for scope in request.scopes for piece in scope.split(",") if piece]
            # What was typed may be the name within a pasted URL, or all the words together.
            at = next((at for at, scope in enumerate(scopes) if scope == result.typed), None)
            at = (
                next((at for at, scope in enumerate(scopes) if result.typed in scope), None)
                if at is None
                else at
            )
            return replace(
                request, scopes=(choice,) if at is None else (*scopes[:at], choice, *scopes[at + 1 :])
            )
        case Sought.PERSON, actions.MergePeople() | actions.SplitPerson():
            names = (
                request.names if result.typed in request.names else request.names[0].partition(result.typed)
            )
            at = names.index(result.typed)
            return replace(
                request, names=tuple(name.strip(" ,") for name in (*names[:at], choice, *names[at + 1 :]))
            )
        case (
            Sought.REPO | Sought.PATH,
            teaching.Claim() | teaching.StepBack() | teaching.Assign() | teaching.SuggestContact(),
        ):
            is_path = result.sought is Sought.PATH
            return replace(
                request,
                subject=teaching.Subject((), result.repo, choice)
                if is_path
                else teaching.Subject((), choice, request.subject.path),
            )
        case _, actions.Forget():
            # What was confirmed is not this person.
            return actions.Forget(choice)
        case _, actions.AllowChannel() | actions.DisallowChannel():
            return replace(
                request, repos=tuple(choice if each == result.typed else each for each in request.repos)
            )
        case Sought.REPO_OR_TOPIC, KnowsRequest():
            return WorkedOnRequest(choice, request.path, request.period)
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
