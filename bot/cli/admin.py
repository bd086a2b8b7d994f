"""The admin actions as commands of their own. Each does what its `/contributor-admin` twin does."""

import sys
from collections.abc import Callable

import typer

from bot.cli.terminal import operator, show, showing_progress
from bot.settings import load_settings
from bot.wiring import build_context
from commands.dispatch import reply_or_error, run_request
from commands.language.grammar import parse, query_of_arguments
from commands.language.table import ADMIN, Periods
from commands.replies.reply import Reply, Status
from commands.requests.actions import ActionRequest, Connect
from commands.requests.reading_access import forge_and_login, patterns_in
from commands.requests.reading_actions import action_request
from domain.forges import Selection
from domain.months import wall_clock

_MOST_LISTED = 50


def run_admin_verb(verb: str, arguments: list[str], is_confirmed: bool) -> bool:
    def read() -> ActionRequest:
        query = query_of_arguments(ADMIN, verb, arguments)
        takes_a_period = query.usage.periods is Periods.ANY
        return action_request(
            parse(" ".join([ADMIN.name, verb, *arguments]), wall_clock()) if takes_a_period else query
        )

    return _run_action(read, is_confirmed)


def connect_organization(
    forge: str, organization: str, include: list[str], exclude: list[str], forks: bool, archived: bool
) -> bool:
    selection = Selection(patterns_in(include), patterns_in(exclude), forks, archived)
    return _run_action(lambda: Connect(*forge_and_login(forge, organization), selection))


def _run_action(read_request: Callable[[], ActionRequest], is_confirmed: bool = False) -> bool:
    context = build_context(load_settings())

    def perform(request: ActionRequest) -> Reply:
        with showing_progress() as progress:
            return run_request(context, operator(_MOST_LISTED, progress), request)

    reply = reply_or_error(lambda: perform(read_request()), is_remote=False)
    if reply.awaiting_confirmation:
        if not is_confirmed and not _agrees_to(reply):
            return False
        reply = perform(reply.awaiting_confirmation)
    show(reply, to_stderr=reply.status is not Status.OK)
    return reply.status is Status.OK


def _agrees_to(question: Reply) -> bool:
    question.notes = [] if sys.stdin.isatty() else ["Nothing has changed. Add --yes to go ahead."]
    show(question, to_stderr=True)
    return sys.stdin.isatty() and typer.confirm("Go ahead?")
