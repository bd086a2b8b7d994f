"""GitHub's device flow, by which a member shows which account is theirs."""

from contextlib import closing
from typing import NamedTuple

from domain.forges import Account
from domain.phrases import clipped, printable
from ingest.options import ForgeAccess
from ingest.sources.forges.forge import ForgeError
from ingest.sources.forges.github import endpoints
from ingest.sources.forges.http import PassingError, Server

_GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
_USUAL_INTERVAL = _SLOWER_BY = 5  # seconds
EXPIRED = "The code has expired"
_CAUSES = {
    "expired_token": EXPIRED,
    "token_expired": EXPIRED,
    "access_denied": "The request was declined on GitHub",
    "device_flow_disabled": "The device flow is switched off in the GitHub app's settings",
    "incorrect_client_credentials": "GitHub does not know WHOWORKED_GITHUB_CLIENT_ID",
}


class Code(NamedTuple):
    user_code: str
    url: str  # where the member enters it
    device_code: str
    lasts: int
    interval: int  # seconds between two polls


class Waiting(NamedTuple):
    interval: int


def request_code(access: ForgeAccess) -> Code:
    """Gets a code for a member. It asks for no scope, since any token tells whose it is."""
    answer = _post(access, "login/device/code")
    if "device_code" not in answer:
        raise _refusal(answer)
    return Code(
        answer["user_code"],
        answer["verification_uri"],
        answer["device_code"],
        int(answer["expires_in"]),
        int(answer.get("interval", _USUAL_INTERVAL)),
    )


def poll(access: ForgeAccess, device_code: str, interval: int) -> Account | Waiting:
    """The member's token goes no further than this function."""
    try:
        answer = _post(access, "login/oauth/access_token", device_code=device_code, grant_type=_GRANT_TYPE)
    except PassingError:
        return Waiting(interval)
    if answer.get("error") == "authorization_pending":
        return Waiting(interval)
    if answer.get("error") == "slow_down":
        return Waiting(max(int(answer.get("interval", 0)), interval + _SLOWER_BY))
    if "access_token" not in answer:
        raise _refusal(answer)
    api_url, rest_prefix, _ = endpoints.endpoints_of(access.url)
    with closing(Server(api_url, wait=None)) as server:
        user = server.send("GET", f"{rest_prefix}user", f"Bearer {answer['access_token']}").json()
    return Account(user["id"], user["login"])


def _post(access: ForgeAccess, path: str, **fields: str) -> dict[str, str]:
    with closing(Server(f"{access.url}/", wait=None)) as server:
        return dict(server.send("POST", path, None, data={"client_id": access.client_id, **fields}).json())


def _refusal(answer: dict[str, str]) -> ForgeError:
    code = str(answer.get("error"))
    return ForgeError(_CAUSES.get(code) or f"GitHub answered {clipped(printable(code), 60)}")
