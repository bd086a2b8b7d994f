"""Messages to one person. They wait in the store, so that a restart or a bad day at Slack loses none."""

import logging
from typing import Any

from sqlalchemy import Connection

from commands.context import Caller, Context
from commands.replies.reply import Reply
from domain.errors import UserError
from domain.months import Clock
from handlers.slack.client import TIMEOUT, Slack
from handlers.slack.rendering.blocks import Message, render
from handlers.slack.services import Services
from storage.work import notices
from storage.work.jobs import backoff
from storage.work.leases import Lease

# Somebody may be waiting for it, so the first tries come soon.
_QUICK_ATTEMPTS, _MOST_ATTEMPTS = 6, 16
_log = logging.getLogger(__name__)


class SlackOutbox:
    def __init__(self, slack: Slack | None, clock: Clock) -> None:
        """A terminal command may have no Slack. The server then sends what it queued."""
        self._slack, self._clock = slack, clock

    def queue(self, connection: Connection, user_id: str, reply: Reply, response_url: str | None) -> None:
        message = render(reply, self._slack.workspace.url if self._slack else "")
        notices.add_notice(connection, user_id, message._asdict(), self._clock(), response_url)


def respond_or_queue(services: Services, caller: Caller, message: Message, **arguments: Any) -> None:
    """Answers through the `response_url`. If Slack does not take that, the message waits in the store."""
    if caller.response_url and services.slack.respond(caller.response_url, message, **arguments):
        return
    with services.context.database.write() as connection:
        notices.add_notice(
            connection, caller.user_id, message._asdict(), services.context.clock(), caller.response_url
        )
    send_notices(services)


def send_notices(services: Services) -> None:
    context = services.context
    while notice := _claim(context):
        # Waiting out a rate limit may take longer than the claim lasts.
        lease = Lease(context.database, f"notice {notice.id}", context.clock, TIMEOUT)
        if lease.acquire():
            with lease:
                _send(services, notice)


def _send(services: Services, notice: notices.Notice) -> None:
    slack, message = services.slack, Message(**notice.message)
    try:
        if not (notice.response_url and slack.respond(notice.response_url, message)):
            slack.post(notice.user_id, message)
    except UserError as error:
        _log.warning("A message to %s was not sent: %s", notice.user_id, error)
        if notice.attempts + 1 < _MOST_ATTEMPTS:
            return
    with services.context.database.write() as connection:
        notices.remove_notice(connection, notice.id)


def _claim(context: Context) -> notices.Notice | None:
    """Postponing a notice is the claim on it, and the retry if sending fails."""
    with context.database.read() as connection:
        if notices.due_notice(connection, context.clock()) is None:
            return None
    with context.database.write() as connection:
        if notice := notices.due_notice(connection, context.clock()):
            slow_attempts = notice.attempts + 1 - _QUICK_ATTEMPTS
            wait = backoff(slow_attempts) if slow_attempts > 0 else TIMEOUT + 5
            notices.postpone_notice(connection, notice, context.clock() + wait)
        return notice
