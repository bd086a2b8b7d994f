"""Posts a month's digest to a channel exactly once.

Slack has no idempotency key. So the intent is stored before each post, each post carries a key in its
metadata, and whoever finds an intent without its result looks in the channel before sending again.
"""

import logging
from enum import StrEnum

from answers.commands import DIGEST
from answers.digest import build_digest
from answers.results import Answer, Viewer, notice
from handlers.access import ChannelError, channel_trouble, check_channel
from handlers.blocks import Message
from handlers.notices import backoff, tell
from handlers.services import Services
from handlers.slack_api import SlackError
from profiles.marks import fingerprint
from profiles.months import DAY, add_months
from profiles.phrases import month_name
from storage import people, subscriptions
from storage.leases import Lease
from storage.subscriptions import Delivery, Subscription

EVENT_TYPE = "whoworked_digest"
_TRIES_AT_ONCE = 3
# A post may show up a little after the request for it has failed, and later still if that timed out.
_SETTLING_SECONDS, _SETTLING_AFTER_TIMEOUT = 2, 20
_NEEDS_A_PERSON = (
    "is_archived",
    "not_in_channel",
    "channel_not_found",
    "restricted_action",
    "ekm_access_denied",
)
_log = logging.getLogger(__name__)


class Outcome(StrEnum):
    SENT = "sent"
    HAD_IT = "has had it already"
    ELSEWHERE = "another copy of the bot is sending it"
    PAUSED = "paused"
    FAILED = "failed, and will be tried again"


def deliver(services: Services, subscription: Subscription, month: str) -> tuple[Outcome, str]:
    """Returns the outcome, and its cause if it is a bad one."""
    lease = Lease(services.database, f"digest {subscription.channel_id} {month}", services.clock)
    if not lease.acquire():
        return Outcome.ELSEWHERE, ""
    with lease:
        return _Sending(services, lease, subscription, month).run()


class _Sending:
    def __init__(self, services: Services, lease: Lease, subscription: Subscription, month: str) -> None:
        self._services, self._lease, self._subscription = services, lease, subscription
        with services.database.read() as connection:
            stored = subscriptions.find_delivery(connection, subscription.channel_id, month)
            self._store_key = fingerprint(people.salt(connection), "digest")[:8]
        self._delivery = stored or Delivery(subscription.channel_id, month, begun_at=services.clock())

    def run(self) -> tuple[Outcome, str]:
        delivery = self._delivery
        if delivery.sent_at is not None:
            self._save()
            return Outcome.HAD_IT, ""
        for tries_left in reversed(range(_TRIES_AT_ONCE)):
            try:
                self._send_the_rest()
                return Outcome.SENT, ""
            except (ChannelError, SlackError) as error:
                delivery.error = error.code
                if isinstance(error, ChannelError) or error.code.startswith(_NEEDS_A_PERSON):
                    return self._pause(error.code)
                if not (error.in_doubt and tries_left):
                    delivery.attempts += 1
                    delivery.send_after = self._services.clock() + max(
                        backoff(delivery.attempts), error.retry_after or 0
                    )
                    break
        self._save()
        _log.warning(
            "The digest for %s did not reach %s: %s", delivery.month, delivery.channel_id, delivery.error
        )
        return Outcome.FAILED, delivery.error or ""

    def _send_the_rest(self) -> None:
        delivery, slack = self._delivery, self._services.slack
        check_channel(self._services, delivery.channel_id, must_be_member=True)
        if delivery.in_doubt:
            timed_out = "time" in (delivery.error or "").lower()
            slack.sleep(_SETTLING_AFTER_TIMEOUT if timed_out else _SETTLING_SECONDS)
            self._record(self._find_in_channel())
        for message in self._messages()[delivery.posted :]:
            if delivery.posted:
                slack.sleep(1)  # Slack takes about one post a second in a channel.
            delivery.in_doubt = True
            self._save()
            metadata = {"event_type": EVENT_TYPE, "event_payload": {"key": self._key}}
            try:
                self._record(
                    slack.post(delivery.channel_id, message, thread_ts=delivery.thread_ts, metadata=metadata)
                )
            except SlackError as error:
                delivery.in_doubt = error.in_doubt
                raise
        delivery.sent_at, delivery.error = self._services.clock(), None
        self._save()

    @property
    def _key(self) -> str:
        """Of the next message."""
        return f"{self._store_key}-{self._delivery.month}-{self._delivery.posted}"

    def _messages(self) -> list[Message]:
        subscription = self._subscription
        with self._services.catalog.view(Viewer(private=False)) as view:
            post, detail = build_digest(
                view, subscription.scopes, subscription.excluded, self._delivery.month
            )
        if detail:
            post.notes.insert(0, "Who did what is in the thread.")
        return [
            self._services.message(answer)
            for answer in (post, *(Answer("", sections=[each]) for each in detail))
        ]

    def _find_in_channel(self) -> str | None:
        delivery = self._delivery
        if delivery.thread_ts:
            method, where = "conversations.replies", {"ts": delivery.thread_ts}
        else:
            # A day's margin covers any difference between our clock and Slack's.
            method, where = "conversations.history", {"oldest": str(delivery.begun_at - DAY)}
        for page in self._services.slack.pages(
            method, "messages", channel=delivery.channel_id, include_all_metadata=True, **where
        ):
            for message in page:
                if ((message.get("metadata") or {}).get("event_payload") or {}).get("key") == self._key:
                    return str(message["ts"])
        return None

    def _record(self, ts: str | None) -> None:
        """`ts` is the message that was in doubt, or None if Slack never got it."""
        delivery = self._delivery
        delivery.in_doubt = False
        if ts:
            delivery.posted += 1
            delivery.thread_ts = delivery.thread_ts or ts
        self._save()

    def _save(self) -> None:
        delivery = self._delivery
        with self._services.database.write() as connection:
            self._lease.confirm(connection)
            subscriptions.save_delivery(connection, delivery)
            if delivery.sent_at is not None:
                subscriptions.move_on(
                    connection, delivery.channel_id, delivery.month, add_months(delivery.month, 1)
                )

    def _pause(self, code: str) -> tuple[Outcome, str]:
        delivery = self._delivery
        self._save()
        message = notice(
            "A digest is paused",
            f"I could not post the digest for {month_name(delivery.month)} in channel "
            f"{delivery.channel_id}. {channel_trouble(code)}",
            f"Then use `{DIGEST.name} subscribe` there to resume it.",
        )
        with self._services.database.write() as connection:
            if subscriptions.pause(connection, delivery.channel_id, code):
                tell(self._services, connection, self._subscription.subscriber, message)
        return Outcome.PAUSED, code
