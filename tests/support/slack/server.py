"""A stand-in for Slack on loopback: the Web API, response_url, file downloads and Socket Mode."""

import itertools
import json
import queue
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from handlers.slack.manifest import SCOPES
from tests.support.slack.block_kit import problems

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-invented", "xapp-invented", "invented-signing-secret"
TEAM, BOT_USER = "T1", "UBOT"
# From Slack's reference, and not from our manifest, so that a scope missing there fails here.
_NEEDS = {
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.update": "chat:write",
    "chat.delete": "chat:write",
    "users.info": "users:read",
    "users.list": "users:read",
}


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class _Refusal(Exception):
    pass


class FakeSlack:
    """Faults are queued by method: an error code, an HTTP status, a function to run first, or
    "drop" (the request is lost), "lose reply" (it takes effect, and the connection then drops) or
    "late" (a post is answered with HTTP 504, and shows up ten seconds later).
    """

    def __init__(self, clock=time.time):
        self.clock = clock
        self.users, self.channels, self.files, self.homes = {}, {}, {}, {}
        self.messages, self.ephemerals, self.responses = defaultdict(list), [], defaultdict(list)
        self.calls, self.violations = [], []
        self.responded = threading.Condition()
        self.scopes = set(SCOPES)
        self.shows_charts = True
        self.enterprise_id = None
        self.redirects, self.deleted, self._late = {}, set(), []
        self.faults = defaultdict(deque)
        self.sockets, self._acks = [], defaultdict(queue.Queue)
        self._numbers = itertools.count(1)
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.slack = self
        self._websocket = serve(
            self._on_socket, "127.0.0.1", 0, compression=None, ping_interval=None, close_timeout=0.1
        )
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        threading.Thread(target=self._websocket.serve_forever, daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()
        self._websocket.shutdown()

    def add_user(self, user_id, email=None, **flags):
        self.users[user_id] = {"id": user_id, "team_id": TEAM, "profile": {"email": email}, **flags}

    def add_channel(self, channel_id, **flags):
        self.channels[channel_id] = {"id": channel_id, "is_member": True, **flags}

    def add_file(self, name, data):
        path = f"/files/{next(self._numbers)}"
        self.files[path] = data
        return {"name": name, "size": len(data), "url_private": self.url + path}

    def fail(self, method, *faults):
        self.faults[method].extend(faults)

    def posts(self, channel_id):
        return [message for message in self.messages[channel_id] if not message.get("thread_ts")]

    def new_response_url(self):
        return f"{self.url}/respond/{next(self._numbers)}"

    def first_response(self, url):
        with self.responded:
            assert self.responded.wait_for(lambda: self.responses[url], 30), "no reply came"
        return self.responses[url][0]

    def send_envelope(self, kind, payload):
        """Over Socket Mode. Returns the acknowledgement's payload."""
        envelope_id = f"E{next(self._numbers)}"
        acks = self._acks[envelope_id]
        envelope = {
            "envelope_id": envelope_id,
            "type": kind,
            "payload": payload,
            "accepts_response_payload": True,
        }
        wait_for(lambda: self.sockets)[-1].send(json.dumps(envelope))
        return acks.get(timeout=30).get("payload")

    def _on_socket(self, socket):
        socket.send(json.dumps({"type": "hello"}))
        self.sockets.append(socket)
        with suppress(ConnectionClosed):
            for frame in socket:
                ack = json.loads(frame)
                self._acks[ack["envelope_id"]].put(ack)
        self.sockets.remove(socket)

    def check(self, payload, home=False):
        found = problems(payload, home)
        self.violations += found
        if found or (not self.shows_charts and "data_visualization" in json.dumps(payload)):
            raise _Refusal("invalid_blocks")

    def answer(self, method, token, given):
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            raise _Refusal("invalid_auth")
        if method in _NEEDS and _NEEDS[method] not in self.scopes:
            raise _Refusal("missing_scope")
        if method.startswith("conversations."):
            self._require_scope_for(given["channel"], "read" if method.endswith("info") else "history")
        while self._late and self._late[0][0] <= self.clock():
            self._chat_postMessage(self._late.pop(0)[1])
        return getattr(self, "_" + method.replace(".", "_"))(given)

    def post_late(self, given):
        self._late.append((self.clock() + 10, given))

    def delete(self, channel_id, ts):
        self.messages[channel_id][:] = [each for each in self.messages[channel_id] if each["ts"] != ts]
        self.deleted.add(ts)

    def _require_scope_for(self, channel_id, action):
        is_group_message = self.channels.get(channel_id, {}).get("is_mpim")
        kind = "im" if channel_id.startswith("D") else "mpim" if is_group_message else "channels"
        if f"{kind}:{action}" not in self.scopes:
            raise _Refusal("missing_scope")

    def _blocks_validate(self, given):
        is_view = "view" in given
        self.check(
            json.loads(given["view"]) if is_view else {"blocks": json.loads(given["blocks"])}, home=is_view
        )
        return {}

    def _auth_test(self, _):
        return {
            "enterprise_id": self.enterprise_id,
            "team": "Acme",
            "team_id": TEAM,
            "user_id": BOT_USER,
            "bot_id": "B1",
            "url": "https://acme.slack.example/",
        }

    def _apps_connections_open(self, _):
        return {"url": f"ws://127.0.0.1:{self._websocket.socket.getsockname()[1]}/link"}

    def _channel(self, given, must_be_member=True):
        channel_id = given["channel"]
        if channel_id in self.users or channel_id.startswith("D"):
            return {"id": channel_id}
        if channel_id not in self.channels:
            raise _Refusal("channel_not_found")
        if must_be_member and not self.channels[channel_id]["is_member"]:
            raise _Refusal("not_in_channel")
        return self.channels[channel_id]

    def _chat_postMessage(self, given):
        if self._channel(given).get("is_archived"):
            raise _Refusal("is_archived")
        self.check(given)
        message = {**given, "ts": f"{int(self.clock())}.{next(self._numbers):06}"}
        if message.get("thread_ts") in self.deleted:
            del message["thread_ts"]
        self.messages[given["channel"]].append(message)
        return {"ts": message["ts"], "channel": given["channel"], "message": message}

    def _chat_update(self, given):
        self.check(given)
        next(each for each in self.messages[given["channel"]] if each["ts"] == given["ts"]).update(given)
        return {}

    def _chat_delete(self, given):
        self.delete(given["channel"], given["ts"])
        return {}

    def _chat_postEphemeral(self, given):
        self.check(given)
        self.ephemerals.append(given)
        return {}

    def _views_publish(self, given):
        self.check(given["view"], home=True)
        self.homes[given["user_id"]] = given["view"]
        return {}

    def _conversations_info(self, given):
        return {"channel": self._channel(given, must_be_member=False)}

    def _conversations_history(self, given):
        posts = self.posts(self._channel(given)["id"])
        return self._history(
            [post for post in reversed(posts) if float(post["ts"]) >= float(given.get("oldest", 0))], given
        )

    def _conversations_replies(self, given):
        if given["ts"] in self.deleted:
            raise _Refusal("thread_not_found")
        messages = self.messages[self._channel(given)["id"]]
        return self._history(
            [each for each in messages if given["ts"] in (each["ts"], each.get("thread_ts"))], given
        )

    def _history(self, messages, given):
        if given.get("include_all_metadata") not in ("1", "true"):
            messages = [{**message, "metadata": {}} for message in messages]
        return _page("messages", messages, given)

    def _visible(self, user):
        return user if "users:read.email" in self.scopes else {**user, "profile": {}}

    def _users_info(self, given):
        if given["user"] not in self.users:
            raise _Refusal("user_not_found")
        return {"user": self._visible(self.users[given["user"]])}

    def _users_list(self, given):
        return _page(
            "members", [self._visible(user) for user in self.users.values() if user["team_id"] == TEAM], given
        )


def _page(key, items, given):
    """Pages are shorter than was asked for, as Slack's may be."""
    start = int(given.get("cursor") or 0)
    end = start + 3
    return {key: items[start:end], "response_metadata": {"next_cursor": str(end) if end < len(items) else ""}}


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """A bot that is killed leaves its requests half made."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        slack = self.server.slack
        slack.calls.append(("download", self.headers.get("Authorization")))
        if self.path in slack.redirects:
            self._reply(302, b"", {"Location": slack.redirects[self.path]})
            return
        allowed = self.headers.get("Authorization") == f"Bearer {BOT_TOKEN}" and "files:read" in slack.scopes
        self._reply(200, slack.files[self.path] if allowed else b"<html>Sign in to Slack</html>")

    def do_POST(self):
        slack, url = self.server.slack, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()
        given = (
            json.loads(body or "{}")
            if "json" in self.headers.get("Content-Type", "")
            else dict(parse_qsl(body))
        )
        method = "respond" if url.path.startswith("/respond/") else url.path.removeprefix("/api/")
        slack.calls.append((method, given))
        fault = slack.faults[method].popleft() if slack.faults[method] else None
        if callable(fault):
            fault = fault()
        if fault == "drop":
            return
        if fault == "late":
            slack.post_late(given)
            fault = 504
        if isinstance(fault, int):
            self._reply(
                fault,
                b'{"ok": false, "error": "ratelimited"}' if fault == 429 else b"Bad day",
                {"Retry-After": "1"},
            )
            return
        status, reply = self._respond(given) if method == "respond" else self._call(method, given, fault)
        if fault != "lose reply":
            self._reply(status, reply, {"x-oauth-scopes": ",".join(sorted(slack.scopes))})

    def _respond(self, given):
        slack = self.server.slack
        earlier = slack.responses[slack.url + self.path]
        if len(earlier) >= 5:
            return 404, b"used_url"
        try:
            slack.check(given)
        except _Refusal as refusal:
            return 400, str(refusal).encode()
        with slack.responded:
            earlier.append(given)
            slack.responded.notify_all()
        return 200, b"ok"

    def _call(self, method, given, fault):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ") or given.get("token")
        try:
            if fault not in (None, "lose reply"):
                raise _Refusal(fault)
            reply = {"ok": True, **self.server.slack.answer(method, token, given)}
        except _Refusal as refusal:
            reply = {"ok": False, "error": str(refusal)}
        return 200, json.dumps(reply).encode()

    def _reply(self, status, body, headers=None):
        self.send_response(status)
        kind = "application/json" if body.startswith(b"{") else "text/plain"
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
