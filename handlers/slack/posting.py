"""What it takes to post a message only once, though Slack has no idempotency key.

Each post carries a key in its metadata. Whoever may have sent it already waits, and then looks for that key.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from handlers.slack.client import Slack, SlackError
from handlers.slack.rendering.blocks import Message

# A post may show up well after the request for it has failed.
SETTLING_SECONDS = 20


class ThreadGoneError(Exception):
    """Somebody deleted the message that a reply was for."""


class Posted(NamedTuple):
    ts: str
    payload: dict[str, Any]  # with its `key`


def post_with_key(
    slack: Slack,
    channel: str,
    message: Message,
    thread_ts: str | None,
    event_type: str,
    payload: dict[str, Any],
) -> Posted:
    metadata = {"event_type": event_type, "event_payload": payload}
    try:
        result = slack.post(channel, message, thread_ts=thread_ts, metadata=metadata)
    except SlackError as error:
        if error.code == "thread_not_found":
            raise ThreadGoneError from None
        raise
    # Slack takes a reply to a deleted message, and shows it in the channel itself.
    if thread_ts and "thread_ts" not in result.get("message", {"thread_ts": thread_ts}):
        _delete(slack, channel, result["ts"])
        raise ThreadGoneError
    return Posted(result["ts"], payload)


def posts_in_channel(slack: Slack, channel: str, since: float) -> Iterator[Posted]:
    """Yields the posts that carry a key, newest first."""
    return _posts(slack, "conversations.history", channel=channel, oldest=f"{since:.6f}")


def posts_in_thread(slack: Slack, channel: str, thread_ts: str) -> list[Posted]:
    try:
        return list(_posts(slack, "conversations.replies", channel=channel, ts=thread_ts))
    except SlackError as error:
        if error.code != "thread_not_found":
            raise
        raise ThreadGoneError from None


def own_posts_in_thread(slack: Slack, channel: str, thread_ts: str, key_prefix: str) -> list[Posted]:
    """Returns the posts with such a key. If the thread is gone, it deletes any that landed in the channel."""

    def own(posts: Iterable[Posted]) -> list[Posted]:
        return [each for each in posts if str(each.payload["key"]).startswith(key_prefix)]

    try:
        return own(posts_in_thread(slack, channel, thread_ts))
    except ThreadGoneError:
        for stray in own(posts_in_channel(slack, channel, float(thread_ts))):
            _delete(slack, channel, stray.ts)
        raise


def _posts(slack: Slack, method: str, **where: str) -> Iterator[Posted]:
    for page in slack.pages(method, "messages", include_all_metadata=True, **where):
        for message in page:
            if "key" in (payload := (message.get("metadata") or {}).get("event_payload") or {}):
                yield Posted(str(message["ts"]), payload)


def _delete(slack: Slack, channel: str, ts: str) -> None:
    try:
        slack.call_patiently("chat.delete", channel=channel, ts=ts)
    except SlackError as error:
        # In doubt, the sender looks at the thread again, and so finds the stray.
        if error.may_pass:
            raise SlackError(error.code, in_doubt=True) from None
