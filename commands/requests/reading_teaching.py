"""Reads the commands by which members teach the bot."""

from collections.abc import Callable
from dataclasses import replace

from commands.language.grammar import CONFIRM, Query, Word
from commands.language.table import ADMIN, CONTRIBUTOR
from commands.requests import teaching
from commands.requests.actions import ActionRequest
from commands.requests.teaching import Question, Subject
from domain.errors import UserError


def _path(query: Query) -> str | None:
    if len(query.paths) > 1:
        raise UserError("Give one file or folder at a time.")
    return next(iter(query.paths), None)


def _subject(query: Query) -> Subject:
    has_a_preposition = query.words and query.words[0] in (Word("about"), Word("for"))
    words = query.texts[1:] if has_a_preposition else query.texts
    return Subject(tuple(words), query.repo, _path(query))


def _question(query: Query) -> Question:
    return Question(query.text, query.repo, _path(query))


def _split_confirmation(query: Query) -> tuple[Query, bool]:
    """Returns the query without a closing `confirm`, and whether it had one."""
    if query.words[-1:] == (CONFIRM,):
        return replace(query, words=query.words[:-1]), True
    return query, False


def _person(query: Query) -> str:
    if not (person := query.options.get("person")):
        raise UserError("Say who, with `person:`.")
    return person


def _number(query: Query) -> int:
    if not ((given := query.text.lstrip("#")).isdecimal() and len(given) < 18):
        raise UserError(f"`{query.verb}` takes a number.")
    return int(given)


def _assign(query: Query) -> ActionRequest:
    ends = [at for at, word in enumerate(query.words) if word == Word("to") and at + 1 < len(query.words)]
    subject = _subject(replace(query, words=query.words[: max(ends, default=0)]))
    if not ends or not any(subject):
        raise UserError(
            f"Write it like `{ADMIN.name} assign rocket src/engine to Ada Quill`, or `assign VPN to @ada`."
        )
    return teaching.Assign(subject, " ".join(query.texts[ends[-1] + 1 :]))


def _suggest(query: Query) -> ActionRequest:
    rest, is_confirmed = _split_confirmation(query)
    return teaching.SuggestContact(_subject(rest), _person(query), is_confirmed)


def _send(query: Query) -> ActionRequest:
    rest, is_confirmed = _split_confirmation(query)
    return teaching.SendQuestion(_question(rest), _person(query), is_confirmed)


def _usage(query: Query) -> ActionRequest:
    if query.words or query.period.tags:
        raise UserError("`usage` takes a period, such as `last 90 days` or `May 2025`.")
    return teaching.ShowUsage(query.period)


def _come_back(query: Query) -> ActionRequest:
    if query.text.lower() not in ("", "now", "again"):
        raise UserError(f"`back` takes nothing. To give a date, use `{CONTRIBUTOR.name} away until <date>`.")
    return teaching.ComeBack()


TEACHING_READERS: dict[tuple[str, str], Callable[[Query], ActionRequest]] = {
    (CONTRIBUTOR.name, "ask-me"): lambda query: (
        teaching.Claim(own) if any(own := _subject(query)) else teaching.ListOwn()
    ),
    (CONTRIBUTOR.name, "not-me"): lambda query: (
        teaching.StepBack(own) if any(own := _subject(query)) else teaching.ListOwn()
    ),
    (CONTRIBUTOR.name, "take-back"): lambda query: teaching.TakeBack(_number(query)),
    (CONTRIBUTOR.name, "away"): lambda query: teaching.GoAway(query.text),
    (CONTRIBUTOR.name, "back"): _come_back,
    (CONTRIBUTOR.name, "suggest-contact"): _suggest,
    (CONTRIBUTOR.name, "send-question"): _send,
    (CONTRIBUTOR.name, "decline-question"): lambda query: teaching.DeclineQuestion(
        _question(query), _person(query)
    ),
    (CONTRIBUTOR.name, "was-helpful"): lambda query: teaching.GiveFeedback(True, _question(query)),
    (CONTRIBUTOR.name, "was-wrong"): lambda query: teaching.GiveFeedback(False, _question(query)),
    (CONTRIBUTOR.name, "report-question"): lambda query: teaching.ReportQuestion(_question(query)),
    (CONTRIBUTOR.name, "withdraw-question"): lambda query: teaching.WithdrawQuestion(_question(query)),
    (ADMIN.name, "assign"): _assign,
    (ADMIN.name, "agree"): lambda query: teaching.Agree(_number(query)),
    (ADMIN.name, "decline"): lambda query: teaching.Decline(_number(query)),
    (ADMIN.name, "usage"): _usage,
}
