"""Talks to Slack. Nothing is sent twice behind the caller's back, and every failure has one shape."""

import http.client
import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.http_retry import RateLimitErrorRetryHandler, RetryState
from slack_sdk.web import SlackResponse
from slack_sdk.webhook import WebhookClient, WebhookResponse

from domain.errors import UserError
from handlers.slack.rendering.blocks import Message

TIMEOUT = 20
_LONGEST_WAIT = 120
_MAY_HAVE_WORKED = {"internal_error", "fatal_error", "service_unavailable", "request_timeout"}
_BAD_BLOCKS = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long"}
_BROKEN_LINK = (OSError, http.client.HTTPException, SlackClientError, ValueError)
_log = logging.getLogger(__name__)


class SlackError(UserError):
    def __init__(self, code: str, *, retry_after: int | None = None, in_doubt: bool = False) -> None:
        super().__init__(f"Slack could not be reached ({code})." if in_doubt else f"Slack answered {code}.")
        self.code = code
        self.details: list[str] = []  # where in the blocks Slack found a fault
        self.retry_after = retry_after
        self.in_doubt = in_doubt  # the request may have taken effect

    @property
    def may_pass(self) -> bool:
        return self.in_doubt or self.retry_after is not None


class Installation(NamedTuple):
    name: str
    url: str
    team_id: str
    enterprise_id: str | None
    bot_user_id: str
    scopes: set[str] | None  # None when Slack did not say


class _RateLimitWaits(RateLimitErrorRetryHandler):
    """Waits by the given function, which lets a sender confirm its lease, and never for long."""

    def __init__(self, sleep: Callable[[float], object]) -> None:
        super().__init__(max_retry_count=4)
        self._sleep = sleep

    def prepare_for_next_attempt(self, *, state: RetryState, response: Any = None, **_: Any) -> None:
        if (seconds := _retry_after(response.headers)) <= _LONGEST_WAIT:
            self._sleep(seconds)
            state.next_attempt_requested = True
            state.increment_current_attempt()


class Slack:
    def __init__(self, token: str, api_url: str, sleep: Callable[[float], object]) -> None:
        self.token, self.api_url, self.sleep = token, api_url.rstrip("/") + "/", sleep
        # The SDK's default handler sends a request again after a dropped connection, and so can post twice.
        self.client, self._patient_client = (
            WebClient(token, base_url=self.api_url, timeout=TIMEOUT, retry_handlers=[*handlers])
            for handlers in ([], [_RateLimitWaits(sleep)])
        )

    @cached_property
    def workspace(self) -> Installation:
        reply = self.call("auth.test")
        scopes = _header(reply.headers, "x-oauth-scopes")
        return Installation(
            reply.get("team", ""),
            reply.get("url") or "https://slack.com/",
            reply.get("team_id", ""),
            reply.get("enterprise_id"),
            reply.get("user_id", ""),
            {scope.strip() for scope in scopes.split(",")} if scopes is not None else None,
        )

    def call(self, method: str, **arguments: Any) -> SlackResponse:
        return _send(self.client, method, arguments)

    def call_patiently(self, method: str, **arguments: Any) -> SlackResponse:
        """Waits out rate limits, so it is never for the way to an acknowledgement."""
        return _send(self._patient_client, method, arguments)

    def pages(self, method: str, key: str, **arguments: Any) -> Iterator[list[dict[str, Any]]]:
        with _as_slack_error(method):
            for page in self.call_patiently(method, limit=200, **arguments):
                yield page.get(key) or []

    def post(
        self, channel: str, message: Message, method: str = "chat.postMessage", **arguments: Any
    ) -> SlackResponse:
        """Posts the message, and tries a plainer form each time that Slack refuses its blocks."""
        quiet = {"parse": "none", "unfurl_links": False, "unfurl_media": False, **arguments}
        *richer, plainest = message.forms()
        for form in richer:
            try:
                return self.call_patiently(method, channel=channel, **form, **quiet)
            except SlackError as error:
                if error.code not in _BAD_BLOCKS:
                    raise
        return self.call_patiently(method, channel=channel, **plainest, **quiet)

    def respond(self, url: str, message: Message, **arguments: Any) -> bool:
        """Answers through a `response_url`, and says whether Slack took it."""
        webhook = WebhookClient(url, timeout=TIMEOUT, retry_handlers=[])
        quiet = {"response_type": "ephemeral", "replace_original": False, "unfurl_links": False}
        for form in message.forms():
            try:
                reply = webhook.send_dict({**form, **quiet, **_given(arguments)})
            except _BROKEN_LINK as error:
                _log.warning("A reply was not delivered: %s", type(error).__name__)
                return False
            if _was_taken(reply):
                return True
            _log.warning("Slack refused a reply: %s %s", reply.status_code, reply.body[:100])
            # It answers 400 or 500 to blocks that it cannot show there.
            if reply.status_code not in (200, 400, 500):
                break
        return False


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if value is not None}


def _send(client: WebClient, method: str, arguments: dict[str, Any]) -> SlackResponse:
    with _as_slack_error(method):
        if method.startswith(("chat.", "views.")):
            return client.api_call(method, json=_given(arguments))
        return client.api_call(method, params=_given(arguments))


@contextmanager
def _as_slack_error(method: str) -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        raise _refusal(method, error.response) from None
    except _BROKEN_LINK as error:
        raise SlackError(str(getattr(error, "reason", None) or type(error).__name__), in_doubt=True) from None


def _header(headers: dict[str, Any], name: str) -> str | None:
    value = next((value for key, value in headers.items() if key.lower() == name), None)
    return value[0] if isinstance(value, list) else value


def _retry_after(headers: dict[str, Any]) -> int:
    seconds = _header(headers, "retry-after") or ""
    return int(seconds) if seconds.isdecimal() else 1


def _was_taken(reply: WebhookResponse) -> bool:
    """The body is `ok`, or JSON as from the Web API."""
    is_json = reply.body.startswith("{")
    return reply.status_code == 200 and (not is_json or json.loads(reply.body).get("ok") is not False)


def _refusal(method: str, response: Any) -> SlackError:
    data = response.data if isinstance(getattr(response, "data", None), dict) else {}
    status = getattr(response, "status_code", 500)
    code = str(data.get("error") or f"HTTP {status}")
    if status == 429 or code in ("ratelimited", "rate_limited"):
        return SlackError("ratelimited", retry_after=_retry_after(response.headers))
    if code in _BAD_BLOCKS:
        _log.warning("%s refused blocks: %s", method, (data.get("response_metadata") or {}).get("messages"))
    # An answer that is not Slack's own, such as a proxy's page, says nothing of what Slack did.
    is_slacks_own = code.isidentifier()
    error = SlackError(
        code if is_slacks_own else f"HTTP {status}",
        in_doubt=status >= 500 or code in _MAY_HAVE_WORKED or not is_slacks_own,
    )
    error.details = [
        f"{each.get('pointer')}: {each.get('message')}"
        for each in data.get("errors") or ()
        if isinstance(each, dict)
    ]
    return error
