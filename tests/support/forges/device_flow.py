"""GitHub's device flow. Its refusals come with HTTP 200."""

import time

CLIENT_ID = "Iv1.invented"
_GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"


class DeviceFlow:
    def __init__(self, url):
        self._url, self.clock, self.is_enabled, self.interval = url, time.time, True, 5
        self.users_by_token, self.polls, self.scopes_asked = {}, [], []
        self._outcomes = {}  # by the user's code: a user, or an error

    def enter(self, user_code, outcome):
        """As somebody does in their browser."""
        assert user_code in self._outcomes
        self._outcomes[user_code] = outcome

    def answer(self, path, given):
        if given.get("client_id") != CLIENT_ID:
            return {"error": "incorrect_client_credentials"}
        if not self.is_enabled:
            return {"error": "device_flow_disabled"}
        if path == "/login/device/code":
            self.scopes_asked += given.get("scope", "").split()
            self._outcomes[code := f"WDJB-{len(self._outcomes):04}"] = "authorization_pending"
            addresses = {"verification_uri": f"{self._url}/login/device"}
            return {
                "user_code": code,
                "device_code": code[::-1],
                "expires_in": 900,
                "interval": self.interval,
                **addresses,
            }
        assert (path, given["grant_type"]) == ("/login/oauth/access_token", _GRANT_TYPE)
        self.polls.append(self.clock())
        outcome = self._outcomes[given["device_code"][::-1]]
        if isinstance(outcome, str):
            return {"error": outcome, **({"interval": self.interval + 5} if outcome == "slow_down" else {})}
        self.users_by_token[token := f"invented-member-token-{outcome.id}"] = outcome
        return {"access_token": token, "token_type": "bearer", "scope": ""}
