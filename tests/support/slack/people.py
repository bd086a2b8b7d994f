"""Types commands, clicks buttons and sends messages as members would, over any transport."""

import itertools
import json
import time
import urllib.request
from urllib.parse import urlencode

from slack_bolt import BoltRequest
from slack_sdk.signature import SignatureVerifier

from handlers.slack.manifest import SHORTCUT
from tests.support.slack.block_kit import buttons, visible_text
from tests.support.slack.server import BOT_USER, SIGNING_SECRET, TEAM, wait_for

_numbers = itertools.count(1)


def signed(kind, payload, secret=SIGNING_SECRET):
    """The body and headers of Slack's HTTP request."""
    form = "application/x-www-form-urlencoded"
    body, content_type = {
        "slash_commands": lambda: (urlencode(payload), form),
        "interactive": lambda: (urlencode({"payload": json.dumps(payload)}), form),
        "events_api": lambda: (json.dumps(payload), "application/json"),
    }[kind]()
    timestamp = str(int(time.time()))
    signature = SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body)
    return body, {
        "content-type": content_type,
        "x-slack-request-timestamp": timestamp,
        "x-slack-signature": signature,
    }


def _parsed(body):
    return json.loads(body) if body.startswith("{") else {"text": body} if body else None


def through_bolt(app):
    def send(kind, payload):
        body, headers = signed(kind, payload)
        response = app.dispatch(BoltRequest(body=body, headers=headers))
        assert response.status == 200, response.body
        return _parsed(response.body)

    return send


def over_http(url, secret=SIGNING_SECRET):
    def send(kind, payload):
        body, headers = signed(kind, payload, secret)
        with urllib.request.urlopen(
            urllib.request.Request(f"{url}/slack/events", body.encode(), headers), timeout=30
        ) as reply:
            return _parsed(reply.read().decode())

    return send


class Reply(dict):
    """A message that somebody got."""

    @property
    def text(self):
        return visible_text(self)

    @property
    def labels(self):
        return [button["text"]["text"] for button in buttons(self)]


class Workspace:
    """`settle` waits until the bot has done all that a request set off, where the transport can tell."""

    def __init__(self, slack, send, settle=lambda: None):
        self.slack, self.send, self._settle = slack, send, settle

    def command_payload(self, line, user="U1", channel="C1"):
        command, _, text = line.partition(" ")
        ids = {
            "team_id": TEAM,
            "api_app_id": "A1",
            "user_id": user,
            "channel_id": channel,
            "trigger_id": "1.2.abc",
        }
        return {**ids, "command": command, "text": text, "response_url": self.slack.new_response_url()}

    def command(self, line, user="U1", channel="C1"):
        payload = self.command_payload(line, user, channel)
        assert "blocks" not in (self.send("slash_commands", payload) or {})
        message = self.slack.first_response(payload["response_url"])
        return self._reply(message, payload["response_url"])

    def click(self, message, label, user="U1", channel="C1", team=TEAM):
        button = next(button for button in buttons(message) if button["text"]["text"] == label)
        return self._act(message, button, user, channel, team)

    def pick(self, message, chosen, user="U1", channel="C1"):
        """Chooses a member in the message's menu."""
        [action] = [
            {**element, "block_id": block["block_id"], "selected_user": chosen}
            for block in message["blocks"]
            for element in block.get("elements", ())
            if element["type"] == "users_select"
        ]
        return self._act(message, action, user, channel, TEAM)

    def _act(self, message, action, user, channel, team):
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user, "team_id": team},
            "actions": [action],
        }
        if message.get("type") == "home":
            return self._home_after(
                user, "interactive", {**payload, "view": message, "container": {"type": "view"}}
            )
        url = self.slack.new_response_url()
        container = {
            "type": "message",
            "channel_id": channel,
            "is_ephemeral": message.get("response_type") == "ephemeral",
        }
        self.send(
            "interactive",
            {**payload, "channel": {"id": channel}, "container": container, "response_url": url},
        )
        return self._reply(wait_for(lambda: self.slack.responses[url])[0], url)

    def shortcut(self, message, user="U1", channel="C1"):
        url = self.slack.new_response_url()
        payload = {
            "type": "message_action",
            "callback_id": SHORTCUT["callback_id"],
            "team": {"id": TEAM},
            "user": {"id": user, "team_id": TEAM},
            "channel": {"id": channel},
            "message": message,
            "response_url": url,
        }
        self.send("interactive", payload)
        return self._reply(wait_for(lambda: self.slack.responses[url])[0], url)

    def event(self, event, event_id=None):
        self.send("events_api", _event(event, event_id))
        self._settle()

    def mention(self, text, user="U1", channel="C1", event_id=None, **more):
        event = {"type": "app_mention", "user": user, "channel": channel, "ts": f"7.{next(_numbers)}"}
        return self._posted_after({**event, "text": f"<@{BOT_USER}> {text}", **more}, event_id)

    def dm(self, text, user="U1", event_id=None, **more):
        event = {
            "type": "message",
            "channel_type": "im",
            "user": user,
            "channel": f"D{user}",
            "ts": f"8.{next(_numbers)}",
        }
        return self._posted_after({**event, "text": text, **more}, event_id)

    def home(self, user="U1"):
        return self._home_after(
            user, "events_api", _event({"type": "app_home_opened", "user": user, "tab": "home"})
        )

    def _posted_after(self, event, event_id):
        messages = self.slack.messages[event["channel"]]
        before = len(messages)
        self.event(event, event_id)
        return Reply(messages[-1]) if len(messages) > before else None

    def _home_after(self, user, kind, payload):
        self.slack.homes.pop(user, None)
        self.send(kind, payload)
        return Reply(wait_for(lambda: self.slack.homes.get(user)))

    def _reply(self, message, url):
        self._settle()
        reply = Reply(message)
        reply.later = lambda: [Reply(each) for each in self.slack.responses[url][1:]]
        return reply


def _event(event, event_id=None):
    return {
        "type": "event_callback",
        "team_id": TEAM,
        "api_app_id": "A1",
        "event_id": event_id or f"Ev{next(_numbers)}",
        "event": event,
    }
