"""Runs a command for a caller, from any surface, and turns every failure into words."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from answers.asking import ask
from answers.requests import QuestionRequest
from answers.resolving.repos import match_repo
from answers.results.unresolved import UnresolvedError
from answers.snapshot.access import Asker, SlackMember
from commands.actions.table import ACTIONS
from commands.actions.tying.signing_in import note_untied
from commands.context import Asked, Caller, Context, RefusedError
from commands.language.follow_ups import FollowUp, Previous, continued, read_follow_up
from commands.language.grammar import MAX_COMMAND_LENGTH, MAX_QUESTION_LENGTH, Query, check_length, parse
from commands.language.sentences import command_in, is_judgement, is_whole_question, readings_of
from commands.language.table import CONTRIBUTOR, HELP, KNOWS, Needs
from commands.language.teaching import FEEDBACK_VERBS
from commands.replies.help import help_for, no_judgement, nobody_else, nothing_to_continue
from commands.replies.questions.wording import word_result
from commands.replies.reply import Reply, Status, failure, notice
from commands.replies.unresolved import unresolved_reply
from commands.requests.actions import ActionRequest
from commands.requests.reading_actions import action_request
from commands.requests.reading_sentences import request_among
from commands.requests.teaching import GiveFeedback, Question
from commands.requests.writing import Request, query_for
from domain.errors import UserError
from domain.scrubbing import scrub
from storage.database import StoreError

_log = logging.getLogger(__name__)


def run_command(context: Context, caller: Caller, line: str) -> Reply:
    if question := _question_in(line):
        return run_question(context, caller, question)
    return _run_line(context, caller, line)


def _question_in(line: str) -> str | None:
    """`/who-knows who last touched it` is as good as asking that."""
    name, text = [*line.split(None, 1), "", ""][:2]
    is_knows = f"/{name.lower().lstrip('/')}" == KNOWS.name
    return text if is_knows and len(text) <= MAX_QUESTION_LENGTH and is_whole_question(text) else None


def _run_line(context: Context, caller: Caller, line: str) -> Reply:
    def read() -> list[Query]:
        query = parse(line, context.clock())
        # An action may need what looks like a secret, such as the credentials in a source's address.
        return [
            parse(scrubbed, context.clock())
            if (query.usage.is_question or query.command is CONTRIBUTOR or query.verb == "assign")
            and (scrubbed := scrub(line)) != line
            else query
        ]

    return (
        help_for(None) if line.strip().lower().lstrip("/") in ("", HELP.verb) else _run(context, caller, read)
    )


def _run(context: Context, caller: Caller, read: Callable[[], Sequence[Query]]) -> Reply:
    """`read` gives one query, or the questions that a sentence may be."""
    started, name = time.perf_counter(), "unread"

    def run() -> Reply:
        nonlocal name
        readings = read()
        name = readings[0].command.name
        return _run_query(context, _admitted(context, caller, readings[0]), readings)

    reply = reply_or_error(run, caller.is_remote)
    context.observe(name, reply.status.value, time.perf_counter() - started)
    return reply


def run_question(
    context: Context, caller: Caller, typed: str, previous: Callable[[], Previous | None] = lambda: None
) -> Reply:
    """For plain words. `previous` is called only for a message that may continue an earlier one."""

    def run() -> Reply:
        check_length(typed, MAX_QUESTION_LENGTH)
        text = _question_in(scrubbed := scrub(typed)) or scrubbed
        if is_judgement(text):
            return no_judgement()
        if follow_up := read_follow_up(text):
            if (earlier := previous()) and parse(earlier.command, context.clock()).usage.is_question:
                return _continue(context, caller, earlier, follow_up)
            if follow_up.change is None or (follow_up.about_person and follow_up.about_person[1] == "right"):
                return nothing_to_continue()
        if line := command_in(text):
            if line.rpartition(" ")[2] in FEEDBACK_VERBS:
                return _feedback_on(context, caller, previous(), is_helpful=line.endswith("helpful"))
            return _run_line(context, caller, line)
        return _run(context, caller, partial(readings_of, text, context.clock()))

    return reply_or_error(run, caller.is_remote)


def _feedback_on(context: Context, caller: Caller, previous: Previous | None, is_helpful: bool) -> Reply:
    if previous is None:
        return notice(
            "Which answer?", "Say that in its thread, or use the buttons under it.", status=Status.NOT_FOUND
        )
    query = parse(previous.command, context.clock())
    return run_request(
        context,
        caller,
        GiveFeedback(is_helpful, Question(query.text, query.repo, next(iter(query.paths), None))),
    )


def _continue(context: Context, caller: Caller, previous: Previous, follow_up: FollowUp) -> Reply:
    if follow_up == FollowUp(None):
        if previous.next_offset is None:
            return nobody_else(previous)
        return _run_line(
            context,
            replace(caller, layout=caller.layout._replace(offset=previous.next_offset)),
            previous.command,
        )
    with context.snapshot_for(caller) as snapshot:
        query = continued(
            previous.command,
            follow_up,
            context.clock(),
            lambda name: bool(match_repo(snapshot, name).exact or name.endswith("/*")),
        )
    return _run(context, caller, lambda: [query])


def query_asked_for(text: str, now: int) -> Query | None:
    """What plain words would run, if anything. Of several readings, one that is private."""
    text = _question_in(text) or text
    if len(text) > MAX_COMMAND_LENGTH or (line := command_in(text)) == HELP.verb:
        return None
    try:
        return parse(line, now) if line else max(readings_of(text, now), key=lambda query: query.is_private)
    except UserError:
        return None


def run_typed(context: Context, caller: Caller, text: str, previous: Previous | None = None) -> Reply:
    """At a terminal, a line is a command or a plain question. One that begins with a path is a question."""
    if re.match(r"\s*/[\w-]*(?:\s|$)", text):
        return run_command(context, caller, text)
    return run_question(context, caller, text, lambda: previous)


def run_request(context: Context, caller: Caller, request: Request) -> Reply:
    """Runs a typed request, for a surface that has no text to parse."""

    def run() -> Reply:
        admitted = _admitted(context, caller, query_for(request))
        if not isinstance(request, QuestionRequest):
            return _act(context, admitted, request)
        return _answer_in_turn(context, admitted, request)

    return reply_or_error(run, caller.is_remote)


def _admitted(context: Context, caller: Caller, query: Query) -> Caller:
    """The caller, with the standing that they have just been found to have."""
    if caller.only_asks and not query.usage.is_question:
        raise UserError(f"Only questions are answered here, and `{query.command.name} {query.verb}` is none.")
    principal, needs = caller.principal, query.usage.needs
    if isinstance(principal, SlackMember) and needs is not Needs.NOTHING and not principal.is_admin:
        caller = replace(caller, principal=context.workspace.admit(principal.user_id, needs))
    if not query.usage.is_question and not isinstance(caller.audience, Asker):
        raise UserError(f"`{query.command.name} {query.verb}` is private. Use it as a slash command.")
    return caller


def _run_query(context: Context, caller: Caller, readings: Sequence[Query]) -> Reply:
    query = readings[0]
    if query.usage is HELP:
        return help_for(query.command)
    if not query.usage.is_question:
        return _act(context, caller, action_request(query))
    return _answer_in_turn(context, caller, readings)


def _answer_in_turn(context: Context, caller: Caller, asked: Asked) -> Reply:
    # No snapshot is held while it waits, so an opt-out that comes meanwhile holds.
    with context.turns.take() as other_process:
        return (other_process and other_process(caller, asked)) or answer(context, caller, asked)


def answer(context: Context, caller: Caller, asked: Asked) -> Reply:
    """Answers a question of a caller who has been admitted."""
    with context.snapshot_for(caller) as snapshot:
        request = (
            asked if isinstance(asked, QuestionRequest) else request_among(snapshot, asked, caller.layout)
        )
        reply = word_result(ask(snapshot, request), request, caller.layout)
    reply.is_an_answer = True
    if snapshot.visible.is_untied and reply.status is Status.NOT_FOUND:
        note_untied(context, reply)
    return reply


def _act(context: Context, caller: Caller, request: ActionRequest) -> Reply:
    try:
        return ACTIONS[type(request)](context, caller, request)
    except UnresolvedError as ending:
        return unresolved_reply(ending.result, request)


def reply_or_error(work: Callable[[], Reply], is_remote: bool = True) -> Reply:
    try:
        return work()
    except UserError as error:
        return error_reply(error, is_remote)
    except Exception:
        return unexpected_failure()


def error_reply(error: UserError, is_remote: bool = True) -> Reply:
    if isinstance(error, RefusedError):
        return notice("Not allowed", str(error), status=Status.ERROR)
    if isinstance(error, StoreError) and is_remote:
        _log.error("%s", error)
        return failure("I cannot reach my store just now. Please try again shortly.", is_our_fault=True)
    return failure(str(error), is_our_fault=isinstance(error, StoreError))


def unexpected_failure() -> Reply:
    """Logs the exception that is being handled, and shows only a reference to it."""
    reference = secrets.token_hex(4)
    _log.exception("Unexpected failure %s", reference)
    return failure(
        f"Something went wrong on my side. It is in the log under `{reference}`.", is_our_fault=True
    )
