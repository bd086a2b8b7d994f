"""Answers mentions and direct messages, once each, whatever becomes of Slack or of this process."""

import logging
from contextlib import suppress
from typing import Any

from answers.snapshot.access import Asker, Channel
from commands.asides import fuller_reply
from commands.context import Caller, UncheckedError
from commands.dispatch import error_reply, query_asked_for, reply_or_error, run_question
from commands.language.follow_ups import Previous, is_only_thanks
from commands.language.grammar import Query
from commands.language.table import CONTRIBUTOR, Needs
from commands.replies.reply import Reply
from domain.errors import UserError
from domain.months import DAY
from domain.scrubbing import scrub
from handlers.slack import uploads
from handlers.slack.client import Slack, SlackError
from handlers.slack.identity import require_insider
from handlers.slack.posting import (
    SETTLING_SECONDS,
    ThreadGoneError,
    own_posts_in_thread,
    post_with_key,
    posts_in_channel,
    posts_in_thread,
)
from handlers.slack.rendering.blocks import Message
from handlers.slack.rendering.text import decode, without_mention
from handlers.slack.services import Services, slack_caller
from storage.database import StoreError
from storage.work import events
from storage.work.events import Unanswered
from storage.work.leases import Lease, LeaseLostError

EVENT_TYPE = "whoworked_answer"
_FROM_PEOPLE = (None, "file_share", "thread_broadcast")
_RETRY_SECONDS = 5
_LEASE_SECONDS = 20
_CONVERSATION_SECONDS = 3600
_LONGEST_SEQUEL = 1500
_log = logging.getLogger(__name__)


def take_up(services: Services, body: dict[str, Any]) -> str | None:
    """Stores a message that wants an answer, and returns its id. Call it before acknowledging."""
    event = body["event"]
    if (
        not event.get("user")
        or event.get("bot_id")
        or event.get("edited")
        or event.get("subtype") not in _FROM_PEOPLE
    ):
        return None
    if event["type"] == "message" and event.get("channel_type") != "im":
        return None
    event_id = body.get("event_id") or f"{event.get('channel')} {event.get('ts')}"
    kept = {key: event.get(key) for key in ("type", "user", "user_team", "channel", "ts", "thread_ts")}
    kept |= {
        "text": scrub(decode(event.get("text") or "")),
        "uploads": uploads.described(event.get("files") or []),
    }
    with services.context.database.write() as connection:
        return event_id if events.take_up(connection, event_id, kept, services.context.clock()) else None


def answer_waiting(services: Services) -> None:
    """Answers the messages that a fault at Slack or a crash left unanswered."""
    with services.context.database.read() as connection:
        due = events.due_event_ids(connection, services.context.clock())
    for event_id in due:
        answer(services, event_id)


def answer(services: Services, event_id: str) -> None:
    context = services.context
    lease = Lease(context.database, f"answer {event_id}", context.clock, _LEASE_SECONDS)
    if not lease.acquire():
        return
    with lease:
        with context.database.read() as connection:
            waiting = events.find_unanswered(connection, event_id)
        if waiting and waiting.send_after <= context.clock():
            _Answering(services, lease, waiting).run()


def _is_whispered(query: Query) -> bool:
    """Whether a mention is answered to its author alone. Any other action is refused in the channel."""
    if query.usage.is_question:
        return query.is_private
    return query.command is CONTRIBUTOR or query.verb in ("assign", "usage")


class _Answering:
    """A mention is answered in its thread for all to see. A direct message is answered privately."""

    def __init__(self, services: Services, lease: Lease, waiting: Unanswered) -> None:
        self._services, self._context = services, services.context
        self._slack = Slack(services.slack.token, services.slack.api_url, self._wait)
        self._lease, self._waiting, self._event = lease, waiting, waiting.event
        self._user_id, self._channel_id = self._event["user"], self._event["channel"]
        self._is_direct = self._event["type"] == "message"
        self._thread_ts = self._event["thread_ts"] or (None if self._is_direct else self._event["ts"])
        self._uploads = self._event["uploads"] if self._is_direct else []
        self._sequel: dict[str, str | int] = {}
        self._aside: Reply | None = None

    def run(self) -> None:
        waiting = self._waiting
        try:
            if self._context.clock() - waiting.received_at < DAY:
                with suppress(ThreadGoneError):
                    self._send_unless_posted()
        except (SlackError, UncheckedError) as error:
            _log.warning("An answer was not sent: %s", error)
            if isinstance(error, UncheckedError) or error.may_pass:
                delay = max(_RETRY_SECONDS, getattr(error, "retry_after", None) or 0)
                waiting.send_after = max(waiting.send_after, self._context.clock() + delay)
                self._save()
                return
        except (StoreError, LeaseLostError):
            raise
        except Exception:
            # Trying again would fail again, and might repeat an action.
            _log.exception("An answer was given up")
        with self._context.database.write() as connection:
            events.remove_unanswered(connection, waiting.event_id)

    def _send_unless_posted(self) -> None:
        waiting = self._waiting
        if is_only_thanks(self._text) and not self._uploads:
            return
        if waiting.in_doubt and self._was_posted():
            return
        waiting.in_doubt = False
        message, is_for_all = self._message()
        if not (is_for_all or self._is_direct):
            self._whisper(message)
            return
        waiting.in_doubt, waiting.send_after = True, self._context.clock() + SETTLING_SECONDS
        self._save()
        payload = {"key": self._key, **self._sequel}
        try:
            post_with_key(self._slack, self._channel_id, message, self._thread_ts, EVENT_TYPE, payload)
        except SlackError as error:
            waiting.in_doubt = error.in_doubt
            waiting.send_after = self._context.clock() + (SETTLING_SECONDS if error.in_doubt else 0)
            raise
        if self._aside:
            self._whisper(self._services.message(self._aside))

    def _whisper(self, message: Message) -> None:
        where = {"user": self._user_id, "thread_ts": self._event["thread_ts"]}
        self._slack.post(self._channel_id, message, "chat.postEphemeral", **where)

    def _was_posted(self) -> bool:
        try:
            if self._thread_ts:
                return bool(own_posts_in_thread(self._slack, self._channel_id, self._thread_ts, self._key))
            posts = posts_in_channel(self._slack, self._channel_id, float(self._event["ts"]))
            return any(each.payload["key"] == self._key for each in posts)
        except SlackError as error:
            if error.may_pass:
                raise
            # Where the bot may not read, an answer that may come twice is better than none.
            return False

    def _message(self) -> tuple[Message, bool]:
        """Returns the answer, and whether it is for the whole channel.

        An action's reply is stored, so that a retry does not act again. A question is answered afresh each
        time, so that a later opt-out holds.
        """
        if self._waiting.message:
            return Message(**self._waiting.message), False
        query = query_asked_for(self._text, self._context.clock())
        is_action = query is not None and not query.usage.is_question
        is_private = self._is_direct or (query is not None and _is_whispered(query))
        # Anybody may opt out, from anywhere.
        is_open_to_all = query is not None and is_action and query.usage.needs is Needs.NOTHING
        if (self._uploads or not is_open_to_all) and (refusal := self._refusal()):
            return self._services.message(refusal), False
        caller = slack_caller(
            self._user_id, Asker() if is_private else Channel(self._channel_id), self._channel_id
        )
        reply = reply_or_error(lambda: self._reply(caller))
        message = self._services.message(self._context.count(caller, reply))
        if not is_private:
            self._aside = fuller_reply(self._context, caller, reply, self._reply)
        # What a follow-up needs travels with the answer, so that the store keeps no question.
        if reply.sequel and len(reply.sequel.command) <= _LONGEST_SEQUEL:
            self._sequel = {"command": reply.sequel.command, "next": reply.sequel.next_offset or 0}
        if is_private and (is_action or self._uploads):
            self._waiting.message = message._asdict()
            self._save()
        return message, not is_private

    def _reply(self, caller: Caller) -> Reply:
        if self._uploads:
            return uploads.receive(self._context, caller, self._uploads)
        return run_question(self._context, caller, self._text, self._previous)

    def _previous(self) -> Previous | None:
        """Returns the latest answer in this thread, or a recent one in this direct conversation."""
        asked_at = float(self._event["ts"])
        if self._event["thread_ts"]:
            posts = posts_in_thread(self._slack, self._channel_id, self._event["thread_ts"])
        elif self._is_direct:
            posts = list(posts_in_channel(self._slack, self._channel_id, asked_at - _CONVERSATION_SECONDS))
        else:
            return None
        answers = [each for each in posts if "command" in each.payload]
        latest = max(answers, key=lambda each: float(each.ts), default=None)
        if latest is None:
            return None
        return Previous(str(latest.payload["command"]), int(latest.payload.get("next") or 0) or None)

    def _refusal(self) -> Reply | None:
        """Returns why the message is not answered, if so. Raises if Slack could not say."""
        needs = Needs.ADMIN if self._uploads else Needs.MEMBER
        try:
            require_insider(self._services, self._user_id, self._event["user_team"], needs)
            if not self._is_direct:
                self._context.workspace.check_channel(self._channel_id)
        except UserError as error:
            if isinstance(error, UncheckedError) or (isinstance(error, SlackError) and error.may_pass):
                raise
            return error_reply(error)
        return None

    @property
    def _text(self) -> str:
        return without_mention(self._event["text"], self._services.slack.workspace.bot_user_id)

    @property
    def _key(self) -> str:
        return f"{self._waiting.event_id}."

    def _wait(self, seconds: float) -> None:
        """Whatever follows a wait happens only if the lease is still ours."""
        self._services.slack.sleep(seconds)
        if self._waiting.in_doubt:
            self._waiting.send_after = self._context.clock() + SETTLING_SECONDS
        self._save()

    def _save(self) -> None:
        with self._context.database.write() as connection:
            self._lease.confirm(connection)
            events.save_unanswered(connection, self._waiting)
