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
    teaching.ListOwn: Query(CONTRIBUTOR, "ask-me"),
    teaching.ComeBack: Query(CONTRIBUTOR, "back"),
}


def command_for(request: Request) -> str:
    return query_for(request).typed()


def query_for(request: Request) -> Query:
    return _question_query(request) if isinstance(request, QuestionRequest) else _action_query(request)


def _question_query(request: QuestionRequest) -> Query:
    match request:
        case WorkedOnRequest(repo, path, period):
            return _at(WORKED_ON, repo, path, period)
        case AreasRequest(repo, path):
            return _at(WORKED_ON, repo, path, show="areas")
        case KnowsRequest():
            return _knows_query(request)
        case ChangesRequest(ChangeQuestion.CHANGES, "", repo, None, period) if period:
            # After `/who-worked-on`, these words would ask for the digest.
            return Query(DIGEST, words=_quoted(repo), period=period, options={"show": "changes"})
        case ChangesRequest(question, about, repo, path, period):
            key = "order" if question in (ChangeQuestion.LAST, ChangeQuestion.FIRST) else "show"
            return replace(_at(WORKED_ON, repo, path, period, **{key: question}), words=_quoted(about))
        case ReviewersRequest(paths, repo):
            query = _at(SHOULD_REVIEW, repo, None, author=request.author, about=request.topic)
            return replace(query, words=_quoted(request.change), paths=paths, without=request.without)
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
            return _at(BUS_FACTOR, repo, path, show=request.folders)
        case HandOverRequest(person, repo):
            return Query(BUS_FACTOR, repo=repo, options={"person": person})
        case OwnersRequest(repo):
            return Query(BUS_FACTOR, "owners", repo=repo, options={"show": "file"} if request.as_file else {})
        case DigestRequest(scopes, period, path):
            query = _at(DIGEST, None, path, period, team=request.team, release=request.release)
            return replace(query, words=_quoted(*scopes))


def _knows_query(request: KnowsRequest) -> Query:
    shown = joined(
        ",",
        "reasons" if request.explains else "",
        "authors" if request.wants_authors else "",
        "" if request.about_person is PersonQuestion.KNOWS else request.about_person,
    )
    options = _options(person=request.person, show=shown, first=",".join(map(str, request.first)))
    # Beside a repository, `/who-worked-on` would take the words for a path.
    command = WORKED_ON if request.tried_as_repo and not (request.repo or options) else KNOWS
    query = _at(command, request.repo, request.path, request.period, **options)
    return replace(query, words=_quoted(request.topic), without=request.without)


def _action_query(request: ActionRequest) -> Query:
    match request:
        case actions.RequestLink(person):
            return Query(CONTRIBUTOR, "link", _quoted(person))
        case actions.Subscribe(scopes, day, hour, timezone, every, path):
            team = "off" if request.team == "" else request.team
            query = _at(DIGEST, None, path, every=every, day=day, hour=hour, tz=timezone, team=team)
            return replace(query, verb="subscribe", words=_quoted(*scopes))
        case actions.Unsubscribe(scopes, team):
            return Query(DIGEST, "unsubscribe", _quoted(*scopes), options=_options(team=team))
        case actions.Reingest(source):
            return Query(ADMIN, "reingest", _quoted(source))
        case actions.AddSource(location, repo):
            return Query(ADMIN, "add", _quoted(location), repo)
        case actions.RemoveSource(source, is_confirmed):
            return _confirmed_if(is_confirmed, Query(ADMIN, "remove", _quoted(source)))
        case actions.Forget(person, is_confirmed):
            return _confirmed_if(is_confirmed, Query(ADMIN, "forget", _quoted(person)))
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
            flags = ["forks" if forks else None, "archived" if archived else None]
            return Query(ADMIN, "connect", _quoted(forge, login, *patterns, *flags))
        case actions.Disconnect(forge, login, is_confirmed):
            return _confirmed_if(is_confirmed, Query(ADMIN, "disconnect", (Word(forge), Word(login))))
        case actions.TieAccount(user_id, login):
            return Query(
                ADMIN, "account", _quoted(user_id, login) if login else (*_quoted(user_id), Word("off"))
            )
        case actions.Restrict(repo, members):
            return Query(ADMIN, "restrict", _quoted(repo, *(members or ["off"])))
    return _teaching_query(request)


def _teaching_query(request: ActionRequest) -> Query:
    match request:
        case teaching.Claim(subject):
            return _about("ask-me", subject)
        case teaching.StepBack(subject):
            return _about("not-me", subject)
        case teaching.TakeBack(number):
            return Query(CONTRIBUTOR, "take-back", _quoted(str(number)))
        case teaching.GoAway(until):
            return Query(CONTRIBUTOR, "away", _quoted(until))
        case teaching.SuggestContact(subject, person, is_confirmed):
            return _confirmed_if(is_confirmed, _about("suggest-contact", subject, person))
        case teaching.SendQuestion(question, person, is_confirmed):
            return _confirmed_if(is_confirmed, _about("send-question", question, person))
        case teaching.DeclineQuestion(question, person):
            return _about("decline-question", question, person)
        case teaching.GiveFeedback(is_helpful, question):
            return _about("was-helpful" if is_helpful else "was-wrong", question)
        case teaching.ReportQuestion(question):
            return _about("report-question", question)
        case teaching.WithdrawQuestion(question):
            return _about("withdraw-question", question)
        case teaching.Assign(subject, person):
            query = _about("assign", subject)
            return replace(query, command=ADMIN, words=(*query.words, Word("to"), Word(person, quoted=True)))
        case teaching.Agree(number):
            return Query(ADMIN, "agree", (Word(str(number)),))
        case teaching.Decline(number):
            return Query(ADMIN, "decline", (Word(str(number)),))
        case teaching.ShowUsage(period):
            return Query(ADMIN, "usage", period=period)
    return _WITHOUT_ARGUMENTS[type(request)]


def _about(verb: str, what: teaching.Subject | teaching.Question, person: str = "") -> Query:
    words = _quoted(*what.words) if isinstance(what, teaching.Subject) else _quoted(what.text)
    return replace(_at(CONTRIBUTOR, what.repo, what.path, person=person), verb=verb, words=words)


def _confirmed_if(is_confirmed: bool, query: Query) -> Query:
    return replace(query, words=(*query.words, CONFIRM)) if is_confirmed else query


def _options(**values: object) -> dict[str, str]:
    """Leaves out those that are None or empty."""
    return {key: str(value) for key, value in values.items() if value not in (None, "")}


def _at(
    command: Command, repo: str | None, path: str | None, period: Period = ALL_TIME, **options: object
) -> Query:
    return Query(
        command, repo=repo, paths=(path,) if path else (), period=period, options=_options(**options)
    )


def _quoted(*texts: str | None) -> tuple[Word, ...]:
    return tuple(Word(text, quoted=True) for text in texts if text)
