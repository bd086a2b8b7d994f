"""A personal token, or an App's installation tokens, which last an hour."""

import threading
from pathlib import Path
from urllib.parse import quote

from domain.months import wall_clock
from ingest.options import ForgeAccess
from ingest.sources.forges.forge import ForgeError, RefusalError
from ingest.sources.forges.http import Server, UnauthorizedError, moment

_RENEW_BEFORE = 15 * 60  # a clone must be able to finish
NO_PULLS = "Pull requests (no reviews)"
NO_STAFF = "Members, or the scope read:org (no teams, and nobody is tied to an account by address)"
_APP_PERMISSIONS = {
    "contents": "Contents (nothing can be cloned)",
    "pull_requests": NO_PULLS,
    "members": NO_STAFF,
}


class Credentials:
    def __init__(self, access: ForgeAccess, organization: str, server: Server, rest_prefix: str) -> None:
        self._access, self._organization = access, organization
        self._server, self._prefix = server, rest_prefix
        self._token, self._expires_at, self._lock = "", 0, threading.Lock()

    def token(self) -> str:
        if not self._access.app_id:
            return self._access.token
        with self._lock:
            if self._expires_at - wall_clock() < _RENEW_BEFORE:
                self._server.patiently(self._renew)
            return self._token

    def discard(self) -> bool:
        """Drops a token that was refused, and returns whether a new one can be had."""
        self._expires_at = 0
        return bool(self._access.app_id)

    def _renew(self) -> None:
        bearer, prefix = f"Bearer {self._signed_claim()}", self._prefix
        try:
            installed = self._server.send(
                "GET", f"{prefix}orgs/{quote(self._organization)}/installation", bearer
            )
            path = f"{prefix}app/installations/{installed.json()['id']}/access_tokens"
            grant = self._server.send("POST", path, bearer).json()
        except UnauthorizedError:
            raise ForgeError(
                "GitHub does not accept the App's id and key, or this machine's clock is wrong"
            ) from None
        except RefusalError as error:
            raise ForgeError(f"the App is not installed in {self._organization}: {error}") from None
        self._token, self._expires_at = grant["token"], moment(grant["expires_at"])
        self._server.state.missing |= {
            label for name, label in _APP_PERMISSIONS.items() if name not in grant.get("permissions", name)
        }

    def _signed_claim(self) -> str:
        # Its cryptography is slow to import, and a personal token needs none.
        import jwt

        file, now = self._access.app_key_file or Path(), wall_clock()
        claim = {"iat": now - 60, "exp": now + 9 * 60, "iss": self._access.app_id}
        try:
            return jwt.encode(claim, file.read_bytes(), "RS256")
        except OSError as error:
            raise ForgeError(f"WHOWORKED_GITHUB_APP_KEY_FILE cannot be read: {error.strerror}") from None
        except (jwt.PyJWTError, ValueError, TypeError, AttributeError):
            raise ForgeError(
                "WHOWORKED_GITHUB_APP_KEY_FILE is not the App's private key, a .pem file"
            ) from None
