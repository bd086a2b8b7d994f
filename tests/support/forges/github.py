"""A stand-in for GitHub: its schema run over invented data, App tokens, the device flow, and git over HTTP.

It plays an Enterprise Server, unless `edition` is set to github.com's schema.
"""

import base64
import json
import os
import re
import subprocess
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

import graphql
import jwt

from tests.support.forges import schema
from tests.support.forges.device_flow import DeviceFlow
from tests.support.forges.model import (
    Organization,
    Repository,
    User,
    connection,
    paged,
    refusal,
    stamp,
)

TOKEN = "invented-token-0123456789"
_POINTS_AN_HOUR, _POINTS_FOR_A_TIMEOUT = 5000, 10
# The scope that a classic token needs for each of these.
_SCOPES = {
    "organization(": "read:org",
    "on Team": "read:org",
    " email ": "read:user",
    "enterprises(": "read:enterprise",
    "on Enterprise": "read:enterprise",
    "suspendedAt": "site_admin",
}


class FakeGitHub:
    """`faults` holds pairs of a text and what the next query that has it gets."""

    def __init__(self, folder, port=0):
        if not schema.ENTERPRISE_SERVER.is_file():
            raise FileNotFoundError("GitHub's schema is missing. `./run test` fetches it, with npm.")
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.github = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.settings = {"WHOWORKED_GITHUB_URL": self.url, "WHOWORKED_GITHUB_TOKEN": TOKEN}
        self.reset(folder)

    def reset(self, folder):
        """Makes it as new, at the same address."""
        self.folder, self.users, self.organizations, self.repos = Path(folder), [], [], []
        self.tokens, self.scopes, self.faults = {TOKEN}, set(_SCOPES.values()), []
        self.points, self.queries, self.fetches, self.seen_secrets = 0, [], [], set()
        self.largest_page = 100  # a query for more times out
        self.is_down = self.is_private_mode = self.withholds_pulls = False
        self.edition, self.hides_roles, self.has_timed_out, self.timeouts = (
            schema.ENTERPRISE_SERVER,
            False,
            False,
            0,
        )
        self.hours_used_up = 0
        self.device_flow = DeviceFlow(self.url)
        self.redirects = {}  # from the start of a path to an address
        self.app_key, self.app_permissions, self.token_seconds = (
            None,
            ["contents", "pull_requests", "members"],
            3600,
        )

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def user(self, *arguments, **facts):
        self.users.append(User(*arguments, **facts))
        return self.users[-1]

    def organization(self, *arguments, **facts):
        self.organizations.append(Organization(*arguments, **facts))
        return self.organizations[-1]

    def repository(self, owner, name, folder, *arguments, **facts):
        self.repos.append(Repository(owner, name, str(folder), *arguments, **facts))
        return self.repos[-1]

    def user_with(self, email):
        if self._by_address is None:
            self._by_address = {
                address: each for each in self.users[::-1] for address in (*each.verified, *each.commits_as)
            }
        return self._by_address.get(email)

    def named(self, path):
        return next((each for each in self.repos if path in (each.path, each.name)), None)

    def execute(self, text, variables):
        """The status, headers and body."""
        document, errors = schema.checked(self.edition, text)
        if errors:
            return (
                200,
                {},
                {
                    "errors": [
                        {"message": each.message, "extensions": {"code": "undefinedField"}} for each in errors
                    ]
                },
            )
        if lacking := [scope for part, scope in _SCOPES.items() if part in text and scope not in self.scopes]:
            return (
                200,
                {},
                {"errors": [{"type": "INSUFFICIENT_SCOPES", "message": f"The field requires {lacking[0]}"}]},
            )
        points, nodes, _ = schema.cost(document, variables)
        assert nodes <= schema.MOST_NODES
        self.points += points
        self.queries.append((text, variables))
        quota = {
            "x-ratelimit-limit": _POINTS_AN_HOUR,
            "x-ratelimit-remaining": max(0, _POINTS_AN_HOUR - self.points),
            "x-ratelimit-reset": int(time.time()),
        }
        fault = next((each for each in self.faults if each[0] in text), None)
        if fault:
            self.faults.remove(fault)
        kind = fault[1] if fault else None
        kind = kind() if callable(kind) else kind
        if self.points > _POINTS_AN_HOUR:
            # Here the wait for the next hour takes a second.
            kind, self.points, self.hours_used_up = "rate limit", 0, self.hours_used_up + 1
        if kind == "rate limit":
            return (
                200,
                {**quota, "x-ratelimit-remaining": 0},
                {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]},
            )
        if kind == "secondary limit":
            return 403, {"retry-after": 0}, {"message": "You have exceeded a secondary rate limit."}
        if (
            isinstance(kind, int)
            or (variables.get("size") or len(variables.get("ids", ()))) > self.largest_page
        ):
            return kind or 502, {}, {"message": "We couldn't respond to your request in time."}
        self.has_timed_out = False
        result = graphql.execute_sync(schema.schema(self.edition), document, self._root(), self, variables)
        if self.has_timed_out or schema.seconds_for(result.data) > schema.LONGEST_QUERY:
            self.points, self.timeouts = self.points + _POINTS_FOR_A_TIMEOUT, self.timeouts + 1
            return 502, {}, {"message": "We couldn't respond to your request in time."}
        assert all("type" in (each.extensions or {}) for each in result.errors or ()), result.errors
        body = {"data": result.data}
        if result.errors:
            body["errors"] = [
                {**each.extensions, "message": each.message, "path": each.path} for each in result.errors
            ]
        if kind == "partial":
            _blank_a_node(body["data"])
            body["errors"] = [{"message": "Something went wrong while executing your query."}]
        return 200, quota, body

    def _root(self):
        teams = [team for each in self.organizations for team in each.teams]
        by_id = cache(
            lambda: {
                each.id: each
                for group in (self.repos, teams, *(r.pulls for r in self.repos))
                for each in group
            }
        )
        enterprises = [self._enterprise(each) for each in self.organizations if each.signs_on_by_enterprise]
        self._by_address = None

        def node(_, id):
            if id.startswith("E"):
                return next(each for each in enterprises if each["id"] == id)
            if found := by_id().get(int(id[1:])):
                return found.node()
            return refusal("NOT_FOUND", f"Could not resolve to a node with the global id of '{id}'")

        def organization(_, login):
            found = next((each for each in self.organizations if each.login.lower() == login.lower()), None)
            return found and self._organization(found)

        return {
            "viewer": {"enterprises": connection(enterprises)},
            "node": node,
            "nodes": lambda info, ids: [node(info, each) for each in ids],
            "organization": organization,
            "repositoryOwner": organization,
            "repository": lambda _, owner, name, **__: (
                (found := self.named(f"{owner}/{name}")) and found.node()
            ),
        }

    def _organization(self, organization):
        def role(user):
            return {
                "role": None if self.hides_roles else "ADMIN" if user is organization.members[0] else "MEMBER"
            }

        return {
            "__typename": "Organization",
            "repositories": connection(
                sorted(
                    (each for each in self.repos if each.owner is organization), key=lambda each: each.name
                )
            ),
            "membersWithRole": lambda _, **arguments: paged(
                organization.members, arguments or {"first": 1}, role
            ),
            "teams": connection(organization.teams),
            "samlIdentityProvider": lambda _: (
                None if organization.signs_on_by_enterprise else _provider(organization)
            ),
        }

    def _enterprise(self, organization):
        return {
            "__typename": "Enterprise",
            "id": f"E{organization.login}",
            "organizations": connection([{"login": organization.login}]),
            "ownerInfo": {"samlIdentityProvider": lambda _: _provider(organization)},
        }

    def rest(self, path, secret):
        """The status, headers and body. `path` comes after the API's prefix."""
        if path.startswith("/repos/"):
            return 401 if self.is_private_mode else 200, {}, {}
        if path == "/user" and (user := self.device_flow.users_by_token.get(secret)):
            return 200, {}, {"id": user.id, "login": user.login}
        if path.startswith("/users/") and secret in self.tokens:
            [user] = [each for each in self.users if path.endswith(f"/{each.login}")]
            return 200, {}, {"suspended_at": user.suspended_at}
        if (found := re.match(r"/orgs/(.+)/members\?role=admin", path)) and secret in self.tokens:
            return (
                200,
                {},
                [{"id": each.members[0].id} for each in self.organizations if each.login == found[1]],
            )
        return self.grant(path, secret)

    def grant(self, path, claim):
        try:
            jwt.decode(claim, self.app_key, ["RS256"], issuer="77", options={"require": ["exp", "iat"]})
        except jwt.PyJWTError:
            return 401, {}, {"message": "A JSON web token could not be decoded"}
        if path.endswith("/installation"):
            return (200, {}, {"id": 5}) if "/acme/" in path else (404, {}, {"message": "Not Found"})
        self.tokens.add(token := f"ghs_invented.{len(self.tokens)}-{'x' * 500}")
        expiry = stamp(int(time.time()) + self.token_seconds)
        return (
            201,
            {},
            {
                "token": token,
                "expires_at": expiry,
                "permissions": dict.fromkeys(self.app_permissions, "read"),
            },
        )


def _provider(organization):
    identities = [
        {"user": each.node(), "samlIdentity": {"nameId": each.signs_on_as, "emails": None}}
        for each in organization.members
        if each.signs_on_as
    ]
    return {"externalIdentities": connection(identities)} if identities else None


def _blank_a_node(data):
    for value in data.values() if isinstance(data, dict) else ():
        if isinstance(value, list) and value:
            value[0] = None
        _blank_a_node(value)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        github, body = self.server.github, self._body()
        scheme, _, secret = self.headers.get("Authorization", "").partition(" ")
        secret = base64.b64decode(secret).decode().partition(":")[2] if scheme == "Basic" else secret
        github.seen_secrets.add(secret)
        is_server = github.edition == schema.ENTERPRISE_SERVER
        rest = re.fullmatch(f"{'/api/v3' * is_server}(/(?:repos/|users?|orgs/|app/).*)", self.path)
        if target := next(
            (url for start, url in github.redirects.items() if self.path.startswith(start)), None
        ):
            self._reply(307, {"Location": target + self.path}, {})
        elif github.is_down:
            self._reply(400, {}, {"message": f"Down for maintenance ({secret})"})
        elif self.path.startswith("/login/"):
            self._reply(200, {}, github.device_flow.answer(self.path, dict(parse_qsl(body.decode()))))
        elif rest:
            self._reply(*github.rest(rest[1], secret))
        elif secret not in github.tokens:
            self._reply(401, {"WWW-Authenticate": 'Basic realm="GitHub"'}, {"message": "Bad credentials"})
        elif self.path == ("/api/graphql" if is_server else "/graphql"):
            request = json.loads(body)
            self._reply(*github.execute(request["query"], request["variables"]))
        else:
            self._git(github, body)

    do_GET = do_POST

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length") or 0))
        chunks = iter(lambda: self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2], b"")
        return b"".join(chunks)

    def _git(self, github, body):
        path, rest, query = re.fullmatch(r"/(.+?)\.git(/[^?]*)\??(.*)", self.path).groups()
        if not (repo := github.named(path)):
            self._reply(404, {}, {})
            return
        github.fetches += [path] if path not in github.fetches[-8:] else []
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROJECT_ROOT": repo.folder,
            "PATH_INFO": rest,
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        output = subprocess.run(
            ["git", "http-backend"], input=body, env=environment, capture_output=True, check=False
        ).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self._reply(int(headers.pop("Status", "200")[:3]), headers, content)

    def _reply(self, status, headers, body):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
