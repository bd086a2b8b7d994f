"""The admin actions as commands of their own. Each does what its `/contributor-admin` twin does."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import typer

from bot.cli.terminal import operator, show, showing_progress
from bot.settings import Settings, load_settings
from bot.wiring import build_context, connect_slack
from commands.actions.tying.from_a_table import tie_all
from commands.dispatch import reply_or_error, run_request
from commands.language.grammar import parse, query_of_arguments
from commands.language.table import ADMIN
from commands.replies.reply import Reply, Status
from commands.requests.actions import ActionRequest, Connect
from commands.requests.reading_access import forge_and_login, patterns_in
from commands.requests.reading_actions import action_request
from domain.errors import UserError
from domain.forges import Selection
from domain.months import wall_clock
from domain.people.account_table import MOST_BYTES, read_table
from domain.phrases import printable
from handlers.slack.members import sync_members
from storage.database import Database

_MOST_LISTED = 50


def run_admin_verb(verb: str, arguments: list[str], is_confirmed: bool) -> bool:
    def read() -> ActionRequest:
        query = query_of_arguments(ADMIN, verb, arguments)
        if query.usage.takes_period:
            query = parse(" ".join([ADMIN.name, verb, *arguments]), wall_clock())
        return action_request(query)

    return _run_action(read, is_confirmed)


def connect_organization(
    forge: str, organization: str, include: list[str], exclude: list[str], forks: bool, archived: bool
) -> bool:
    selection = Selection(patterns_in(include), patterns_in(exclude), forks, archived)
    request = Connect(*forge_and_login(forge, organization), selection)
    learn_members(load_settings())
    return _run_action(lambda: request)


def tie_from_table(file: Path) -> bool:
    with file.open("rb") as opened:
        try:
            rows = read_table(opened.read(MOST_BYTES + 1))
        except UserError as error:
            raise UserError(f"{file} cannot be used: {error}.") from None
    learn_members(settings := load_settings())
    return _show_outcome(tie_all(build_context(settings), operator(_MOST_LISTED), rows))


def learn_members(settings: Settings) -> None:
    """Stores Slack's members. The running bot does that too, but it may not have been started yet."""
    if settings.bot_token:
        try:
            with closing(Database(settings.store_url)) as database:
                sync_members(connect_slack(settings), database, wall_clock)
        except UserError as error:
            print(printable(f"Slack's members could not be listed. {error}"), file=sys.stderr)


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
    return _show_outcome(reply)


def _show_outcome(reply: Reply) -> bool:
    """Returns whether the action succeeded."""
    succeeded = reply.status is Status.OK
    show(reply, sys.stdout if succeeded else sys.stderr)
    return succeeded


def _agrees_to(question: Reply) -> bool:
    question.notes = [] if sys.stdin.isatty() else ["Nothing has changed. Add --yes to go ahead."]
    show(question, sys.stderr)
    return sys.stdin.isatty() and typer.confirm("Go ahead?")
