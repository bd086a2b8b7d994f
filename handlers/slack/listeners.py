"""The Bolt app. Listeners acknowledge in time whatever happens, and leave the work to a pool."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from typing import Any

from slack_bolt import Ack, App

from answers.snapshot.access import Asker
from commands.context import Caller
from commands.dispatch import run_command, unexpected_failure
from domain.errors import UserError
from handlers.slack.clicks import on_click
from handlers.slack.conversation import answer, take_up
from handlers.slack.home import show_home
from handlers.slack.manifest import SHORTCUT
from handlers.slack.members import save_users
from handlers.slack.outbox import respond_or_queue
from handlers.slack.rendering.blocks import Message
from handlers.slack.rendering.text import decode
from handlers.slack.services import Services, is_direct_message, slack_caller
from handlers.slack.shortcuts import on_shortcut

Payload = dict[str, Any]
# Under half of Slack's three seconds, so that a command that queued behind another is in time too.
PATIENCE_SECONDS = 1.2
_log = logging.getLogger(__name__)


def build_app(services: Services, pool: Executor, signing_secret: str | None) -> App:
    """Builds the Bolt app. Without a signing secret, only Socket Mode may feed it."""
    app = App(
        client=services.slack.client,
        signing_secret=signing_secret,
        request_verification_enabled=signing_secret is not None,
        # Bolt otherwise polls for the acknowledgement, which costs every answer 10 ms.
        process_before_response=True,
        logger=logging.getLogger("slack_bolt"),
    )

    def later(work: Callable[..., object], *arguments: Any) -> None:
        pool.submit(work, services, *arguments).add_done_callback(_log_failure)

    @app.command(re.compile(".*"))
    def command(ack: Ack, body: Payload) -> None:
        caller = slack_caller(body["user_id"], Asker(), body.get("channel_id"), body.get("response_url"))
        answering = pool.submit(
            _reply_to, services, caller, f"{body['command']} {decode(body.get('text') or '')}"
        )
        # Slack never says whether it could show the blocks in an acknowledgement, so this one has none.
        ack("" if wait([answering], PATIENCE_SECONDS).done else "Working on it…")
        later(_follow_up, caller, answering)

    @app.action(re.compile(".*"))
    def click(ack: Ack, body: Payload) -> None:
        ack()
        later(on_click, body)

    @app.shortcut(SHORTCUT["callback_id"])
    def shortcut(ack: Ack, body: Payload) -> None:
        ack()
        later(on_shortcut, body)

    @app.event(re.compile("app_mention|message"))
    def message(body: Payload) -> None:
        if event_id := take_up(services, body):
            later(answer, event_id)

    @app.event("user_change")
    def user_changed(event: Payload) -> None:
        later(_save_user, event["user"])

    @app.event("app_home_opened")
    def home(event: Payload) -> None:
        if event.get("tab", "home") == "home":
            later(show_home, slack_caller(event["user"], Asker()))

    return app


def _save_user(services: Services, user: Payload) -> None:
    save_users(services.slack, services.context.database, services.context.clock(), [user])


def _reply_to(services: Services, caller: Caller, line: str) -> Message:
    reply = services.context.count(caller, run_command(services.context, caller, line))
    try:
        return services.message(reply, can_share=not is_direct_message(caller.channel_id))
    except Exception:
        return services.message(unexpected_failure())


def _follow_up(services: Services, caller: Caller, answering: "Future[Message]") -> None:
    respond_or_queue(services, caller, answering.result())


def _log_failure(finished: "Future[object]") -> None:
    error = None if finished.cancelled() else finished.exception()
    if error:
        _log.error("A reply was lost: %s", error, exc_info=None if isinstance(error, UserError) else error)
