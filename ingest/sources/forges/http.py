"""Requests to one server, which wait out its rate limits and passing faults."""

from collections.abc import Callable
from datetime import datetime
from email.utils import mktime_tz, parsedate_tz
from typing import Any, TypeVar

import httpx2

from domain.months import wall_clock
from domain.phrases import clipped, printable
from ingest.sources.forges.forge import AbsentError, ClientState, ForgeError, Quota, RefusalError, Wait

_TRIES = 6
_FIRST_WAIT = 0.25  # it doubles with each failure
_SECONDS, _SECONDS_IN_A_HURRY = 60, 5
_LONGEST_WAIT = 3700
_UNSTATED_LIMIT_WAIT = 60

Result = TypeVar("Result")


class PassingError(ForgeError):
    """It may work later."""


class TooSlowError(PassingError):
    """It may work for fewer items."""


class RateLimitError(PassingError):
    def __init__(self, seconds: float | None) -> None:
        super().__init__("its rate limit is used up")
        self.seconds = seconds


class UnauthorizedError(ForgeError):
    pass


class Server:
    def __init__(self, api_url: str, wait: Wait | None) -> None:
        self.state = ClientState()
        self._url, self._wait = httpx2.URL(api_url), wait
        self._client = httpx2.Client(
            base_url=api_url,
            headers={"User-Agent": "whoworked", "Accept": "application/json"},
            timeout=_SECONDS if wait else _SECONDS_IN_A_HURRY,
            follow_redirects=True,
            event_hooks={"request": [self._stay_home]},
        )

    def patiently(self, attempt: Callable[[], Result]) -> Result:
        failures = 0
        while True:
            try:
                return attempt()
            except PassingError as error:
                failures += 1
                seconds: float = _FIRST_WAIT * 2 ** (failures - 1)
                if isinstance(error, RateLimitError):
                    seconds = _UNSTATED_LIMIT_WAIT * failures if error.seconds is None else error.seconds
                if self._wait is None or failures == _TRIES or seconds > _LONGEST_WAIT:
                    raise
                self._wait(seconds, str(error))

    def send(self, method: str, path: str, authorization: str | None, **options: Any) -> httpx2.Response:
        """One try. The reply is a success, and holds JSON."""
        headers = {"Authorization": authorization} if authorization else {}
        try:
            response = self._client.request(method, path, headers=headers, **options)
        except httpx2.ConnectError as error:
            raise PassingError(f"{self._url.host} cannot be reached ({error})") from None
        except httpx2.HTTPError as error:
            raise TooSlowError(f"{self._url.host} did not answer ({type(error).__name__})") from None
        date = parsedate_tz(response.headers.get("date"))
        self.state.last_reply_at = mktime_tz(date) if date else wall_clock()
        self.state.first_reply_at = self.state.first_reply_at or self.state.last_reply_at
        status = response.status_code
        try:
            body = response.json()
        except ValueError:
            body = None
        message = str(body.get("message", "")) if isinstance(body, dict) else ""
        if status == 429 or (
            status == 403 and ("retry-after" in response.headers or "rate limit" in message.lower())
        ):
            raise self.rate_limit(response)
        if status == 401:
            raise UnauthorizedError(f"{self._url.host} does not accept the token")
        # A server's error page may repeat the request's headers.
        secret = (authorization or "").rpartition(" ")[2]
        said = clipped(printable(message.replace(secret, "***") if secret else message), 200)
        cause = f"{self._url.host} answered HTTP {status}{f' ({said})' if said else ''}"
        if status >= 500 or status == 408:
            raise (PassingError if status == 503 else TooSlowError)(cause)
        if not response.is_success:
            raise (AbsentError if status == 404 else RefusalError)(cause)
        if body is None and response.content.strip() != b"null":
            raise TooSlowError(f"{self._url.host} gave no JSON. Check that its address is the forge's")
        return response

    def rate_limit(self, response: httpx2.Response) -> RateLimitError:
        if (after := response.headers.get("retry-after", "")).isdecimal():
            return RateLimitError(int(after))
        quota = quota_in(response)
        if quota and not quota.remaining:
            return RateLimitError(max(quota.resets_at - self.state.last_reply_at, 0) + 1)
        return RateLimitError(None)

    def shows_to_anybody(self, path: str) -> bool:
        try:
            self.patiently(lambda: self.send("GET", path, None))
        except (RefusalError, UnauthorizedError):
            return False
        return True

    def public_text(self, url: str) -> str:
        """What the server shows there to somebody who has not signed in, which may be nothing."""
        try:
            response = self._client.get(url, follow_redirects=False)
        except httpx2.HTTPError as error:
            raise PassingError(f"{self._url.host} did not answer ({type(error).__name__})") from None
        return response.text if response.is_success else ""

    def close(self) -> None:
        self._client.close()

    def _stay_home(self, request: httpx2.Request) -> None:
        url, home = request.url, self._url
        if (url.scheme, url.host, url.port) != (home.scheme, home.host, home.port):
            raise ForgeError(
                f"{home.host} redirects to {url.scheme}://{url.netloc.decode()}, and the token goes only to "
                "the address in the settings"
            )


def quota_in(response: httpx2.Response) -> Quota | None:
    values = [response.headers.get(f"x-ratelimit-{name}", "") for name in ("remaining", "limit", "reset")]
    return Quota(*map(int, values)) if all(map(str.isdecimal, values)) else None


def moment(text: str | None) -> int:
    return max(0, int(datetime.fromisoformat(text).timestamp())) if text else 0
