"""Checks the bot against an independent Slack emulator, npm's `emulate`, on loopback.

    python -m tools.emulator

It needs Node.js 24 and npm. The emulator has no slash commands or clicks, so those are sent to the real
Bolt app directly; everything that the bot then asks of Slack goes to the emulator.
"""

import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

from slack_sdk import WebClient

from handlers.slack.delivery import deliver
from handlers.slack.manifest import SCOPES
from storage import subscriptions
from tests.support import repos
from tests.support.pages import page
from tests.support.ports import free_port
from tests.support.processes import get
from tests.support.slack.block_kit import visible_text
from tests.support.slack.server import BOT_TOKEN, wait_for
from tests.support.world import Clock, World

_PACKAGE = "emulate@0.12.2"  # The newest version under this name is an unrelated package.
_ADA_TOKEN = "xoxp-invented"
_ADA_SCOPES = [
    *SCOPES,
    "files:write",
    "im:write",
    "im:read",
    "channels:manage",
    "channels:write",
    "channels:join",
]


@contextmanager
def _emulator(folder: Path) -> Iterator[str]:
    fillers = [{"name": f"member{number}", "email": f"member{number}@acme.example"} for number in range(250)]
    seed = {
        "users": [
            {"name": "whoworked"},
            *fillers,
            {"name": "ada", "email": "ada@acme.example", "is_admin": True},
        ],
        "channels": [{"name": "rockets"}],
        "tokens": [
            {"token": BOT_TOKEN, "user": "whoworked", "scopes": SCOPES},
            {"token": _ADA_TOKEN, "user": "ada", "scopes": _ADA_SCOPES},
        ],
        "strict_scopes": True,
    }
    (folder / "seed.json").write_text(json.dumps({"slack": seed}))
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, _PACKAGE], check=True)
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = [
        "--service",
        "slack",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--base-url",
        url,
        "--seed",
        "seed.json",
    ]
    with subprocess.Popen(
        [folder / "node_modules/.bin/emulate", "start", *options],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:

        def is_up() -> bool:
            if process.poll() is not None:
                raise SystemExit("The emulator did not start. It needs Node.js 24.")
            with suppress(OSError):
                return bool(get(url))
            return False

        try:
            wait_for(is_up)
            yield url
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _checks(folder: Path, url: str) -> Iterator[tuple[str, bool]]:
    ada = WebClient(_ADA_TOKEN, base_url=f"{url}/api/")
    user = ada.auth_test()["user_id"]
    channel = next(each["id"] for each in ada.conversations_list()["channels"] if each["name"] == "rockets")
    bot = World(
        folder,
        f"sqlite:///{folder}/store.db",
        Clock("2025-05-25"),
        SimpleNamespace(url=url, new_response_url=lambda: ""),
    )
    slack, members = bot.services.slack, bot.members
    direct = ada.conversations_open(users=slack.workspace.bot_user_id)["channel"]["id"]

    def texts(where: str) -> list[str]:
        return [visible_text(message) for message in ada.conversations_history(channel=where)["messages"]]

    bot.ingest(repos.rocket(folder / "rocket"))
    bot.work()
    with bot.snapshot() as snapshot:
        yield (
            "member sync, over two pages",
            [each.name for each in snapshot.people.linked_to(user)] == ["Ada Quill"],
        )

    yield "subscribing", "Subscribed" in members.command("/contributor-digest subscribe", user, channel).text
    bot.clock.set("2025-06-01T09:00")
    bot.work()
    yield "posting a digest", ["May 2025" in text for text in texts(channel)] == [True]

    with bot.database.write() as connection:
        subscriptions.save_delivery(connection, subscriptions.Delivery(channel, "2025-05", in_doubt=True))
    outcome, _ = deliver(bot.services, channel, "2025-05")
    yield "finding it in the history after a lost reply", (outcome, len(texts(channel))) == ("sent", 1)

    question = ada.chat_postMessage(channel=channel, text="who knows about pumps?")["ts"]
    members.event(
        {
            "type": "app_mention",
            "user": user,
            "channel": channel,
            "ts": question,
            "text": "who knows about pumps?",
        }
    )
    yield (
        "answering in a thread",
        "Ada Quill" in visible_text(ada.conversations_replies(channel=channel, ts=question)["messages"][-1]),
    )

    message = {"type": "message", "channel_type": "im", "user": user, "channel": direct, "ts": "1.1"}
    members.event({**message, "text": "who am I?"})
    yield "answering a direct message", any("3 commits" in text for text in texts(direct))

    uploaded = ada.files_upload_v2(
        channel=direct, filename="gwen.txt", content=page("Gwen Ashgrove", "acme/station")
    )["file"]
    members.event(
        {
            **message,
            "subtype": "file_share",
            "text": "",
            "files": [ada.files_info(file=uploaded["id"])["file"]],
        }
    )
    bot.work()
    yield "downloading a page", bot.ask("/contributor Gwen Ashgrove").total_commits == 3
    yield "reporting by direct message", any("1 added" in text for text in texts(direct))

    published = []
    call = slack.call_patiently
    slack.call_patiently = lambda method, **arguments: (
        published.append((method, reply := call(method, **arguments))) or reply
    )
    members.event({"type": "app_home_opened", "user": user, "tab": "home"})
    yield (
        "the Home tab",
        any(
            method == "views.publish" and "Ada Quill" in visible_text(reply["view"])
            for method, reply in published
        ),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name, _emulator(Path(name)) as url:
        failed = False
        for check, passed in _checks(Path(name), url):
            print("ok  " if passed else "FAIL", check, flush=True)
            failed |= not passed
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
