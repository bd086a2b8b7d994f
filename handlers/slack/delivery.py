"""Posts a period's digest to a channel exactly once. The intent is stored before each post."""

import logging
from contextlib import suppress
from enum import StrEnum

from answers.questions.digest.digest import digest_of
from answers.resolving.scopes import repos_in
from answers.resolving.teams import teams_by_name
from answers.snapshot.access import Channel, Operator
from commands.actions.queueing import tell
from commands.actions.subscriptions import coverage_of
from commands.language.table import DIGEST
from commands.replies.channels import TEAM_NOT_SHOWN, ChannelError, channel_trouble
from commands.replies.digest.post import digest_post
from commands.replies.reply import Reply, notice
from domain.cadence import name_of_key, next_key, period_of
from domain.months import DAY
from domain.people.redaction import fingerprint
from handlers.slack.client import TIMEOUT, Slack, SlackError
from handlers.slack.posting import (
    SETTLING_SECONDS,
    Posted,
    ThreadGoneError,
    own_posts_in_thread,
    post_with_key,
    posts_in_channel,
)
from handlers.slack.services import Services
from ingest.deriving.updating import derive
from storage import subscriptions
from storage.people import identities
from storage.subscriptions import Delivery, Subscription
from storage.work.jobs import backoff
from storage.work.leases import Lease

EVENT_TYPE = "whoworked_digest"
_TRIES_AT_ONCE = _REFUSALS_BEFORE_PAUSE = 3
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
    SKIPPED = "skipped, since there is nothing to tell"
    HAD_IT = "has had it already"
    ELSEWHERE = "another copy of the bot is sending it"
    PAUSED = "paused"
    FAILED = "failed, and will be tried again"


def deliver(services: Services, channel_id: str, month: str) -> tuple[Outcome, str]:
    """Returns the outcome, and the cause of a bad one. `month` may also be a week's or a quarter's key."""
    lease = Lease(services.context.database, f"digest {channel_id} {month}", services.context.clock)
    if not lease.acquire():
        return Outcome.ELSEWHERE, ""
    with lease:
        with services.context.database.read() as connection:
            subscription = subscriptions.find_subscription(connection, channel_id)
        if subscription is None or subscription.paused:
            return Outcome.PAUSED, (subscription and subscription.paused) or "unsubscribed"
        return _Sending(services, lease, subscription, month).run()


class _Sending:
    def __init__(self, services: Services, lease: Lease, subscription: Subscription, month: str) -> None:
        self._services, self._lease, self._subscription = services, lease, subscription
        self._context = services.context
        with self._context.database.read() as connection:
            stored = subscriptions.find_delivery(connection, subscription.channel_id, month)
            self._key_prefix = f"{fingerprint(identities.salt(connection), 'digest')[:8]}-{month}-"
        self._delivery = stored or Delivery(subscription.channel_id, month, begun_at=services.context.clock())
        self._slack = Slack(services.slack.token, services.slack.api_url, self._wait)

    def run(self) -> tuple[Outcome, str]:
        delivery = self._delivery
        if delivery.is_posted:
            self._save()
            return Outcome.HAD_IT, ""
        delivery.sent_at = None
        for tries_left in reversed(range(_TRIES_AT_ONCE)):
            try:
                return self._send_the_rest(), ""
            except ChannelError as error:
                return self._pause(error.code)
            except SlackError as error:
                # A refusal that outlasts three waits will not pass by itself.
                is_lasting = (
                    not error.may_pass
                    and error.code == delivery.error
                    and delivery.attempts >= _REFUSALS_BEFORE_PAUSE
                )
                if is_lasting or error.code.startswith(_NEEDS_A_PERSON):
                    return self._pause(error.code)
                delivery.error = error.code
                if not (error.in_doubt and tries_left):
                    delivery.attempts += 1
                    wait = max(backoff(delivery.attempts), error.retry_after or 0)
                    delivery.send_after = self._context.clock() + wait
                    break
        self._save()
        _log.warning("%s has not had %s: %s", delivery.channel_id, delivery.month, delivery.error)
        return Outcome.FAILED, delivery.error or ""

    def _send_the_rest(self) -> Outcome:
        delivery, subscription = self._delivery, self._subscription
        self._context.workspace.check_joined_channel(delivery.channel_id)
        # If somebody deleted the post, its thread is not wanted either.
        with suppress(ThreadGoneError):
            there = self._posted_so_far()
            self._derive_what_is_covered()
            with self._context.catalog.open(Operator(), Channel(subscription.channel_id)) as snapshot:
                coverage = coverage_of(subscription)
                if coverage.team and coverage.team not in teams_by_name(snapshot):
                    raise ChannelError(TEAM_NOT_SHOWN)
                digest = digest_of(snapshot, coverage, period_of(delivery.month))
            post, thread = digest_post(digest)
            if not there and (digest.repos or digest.stale):
                post.notes[:0] = ["More in the thread."] if thread else []
                there = [self._post(post, has_thread=thread is not None)]
            if thread and len(there) == 1 and there[0].payload.get("has_thread", True):
                self._post(thread)
        delivery.sent_at, delivery.error, delivery.in_doubt = self._context.clock(), None, False
        self._save()
        return Outcome.SENT if delivery.posted else Outcome.SKIPPED

    def _derive_what_is_covered(self) -> None:
        """A source counts as read before its months are worked out, and its ingest may have died since."""
        coverage = coverage_of(self._subscription)
        with self._context.catalog.open(Operator(), Channel(self._subscription.channel_id)) as snapshot:
            repos = repos_in(snapshot, coverage.scopes, coverage.excluded)
        for repo in repos:
            if repo.history:
                derive(self._context.database, repo.history.id)

    def _posted_so_far(self) -> list[Posted]:
        """Finds the post and its replies in Slack. A first try looks too, since a backup may be restored."""
        delivery = self._delivery
        if delivery.in_doubt:
            self._wait(min(max(0, delivery.send_after - self._context.clock()), SETTLING_SECONDS))
        try:
            delivery.thread_ts = delivery.thread_ts or self._find_post()
        except SlackError:
            if delivery.in_doubt:
                raise
        there = []
        if delivery.thread_ts:
            delivery.posted = delivery.posted or 1
            there = own_posts_in_thread(
                self._slack, delivery.channel_id, delivery.thread_ts, self._key_prefix
            )
            # A deleted post that has replies leaves a placeholder, without its metadata.
            if not there or there[0].ts != delivery.thread_ts:
                raise ThreadGoneError
        delivery.in_doubt, delivery.posted = False, len(there)
        return there

    def _find_post(self) -> str | None:
        delivery = self._delivery
        earliest = min(delivery.begun_at, max(period_of(delivery.month).until, delivery.begun_at - 45 * DAY))
        # A day's margin covers any difference between our clock and Slack's.
        posts = posts_in_channel(self._slack, delivery.channel_id, earliest - DAY)
        return next((each.ts for each in posts if each.payload["key"] == f"{self._key_prefix}0"), None)

    def _post(self, reply: Reply, **facts: object) -> Posted:
        delivery = self._delivery
        if delivery.posted:
            self._wait(1)  # Slack takes about one post a second in a channel.
        delivery.in_doubt, delivery.send_after = True, self._context.clock() + TIMEOUT + SETTLING_SECONDS
        self._save()
        message = self._services.message(reply)
        payload = {"key": f"{self._key_prefix}{delivery.posted}", **facts}
        try:
            posted = post_with_key(
                self._slack, delivery.channel_id, message, delivery.thread_ts, EVENT_TYPE, payload
            )
        except SlackError as error:
            delivery.in_doubt, delivery.send_after = error.in_doubt, self._context.clock() + SETTLING_SECONDS
            raise
        delivery.in_doubt, delivery.send_after = False, 0
        delivery.posted += 1
        delivery.thread_ts = delivery.thread_ts or posted.ts
        self._save()
        return posted

    def _wait(self, seconds: float) -> None:
        """Whatever follows a wait happens only if the lease is still ours."""
        self._services.slack.sleep(seconds)
        self._save()

    def _save(self) -> None:
        delivery = self._delivery
        with self._context.database.write() as connection:
            self._lease.confirm(connection)
            subscriptions.save_delivery(connection, delivery)
            if delivery.sent_at is not None:
                subscriptions.advance_month(
                    connection, delivery.channel_id, delivery.month, next_key(delivery.month)
                )

    def _pause(self, code: str) -> tuple[Outcome, str]:
        delivery = self._delivery
        delivery.error = code
        self._save()
        message = notice(
            "A digest is paused",
            f"I could not post the digest for {name_of_key(delivery.month)} in channel "
            f"{delivery.channel_id}. {channel_trouble(code)}",
            f"Then use `{DIGEST.name} subscribe` there to resume it.",
        )
        with self._context.database.write() as connection:
            if subscriptions.pause(connection, delivery.channel_id, code):
                tell(self._context, connection, self._subscription.subscriber, message)
        return Outcome.PAUSED, code
