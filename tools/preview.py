"""Renders each kind of reply to a picture, at the width of a phone.

    python -m tools.preview FOLDER [--only NAME] [--store DATABASE_URL --ask COMMAND...]

It needs Node.js, npm and Chromium. The renderer is not Slack's own, so the pictures show layout and length,
and prove nothing about escaping. Without `--ask`, the replies come from the invented sample.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops

from bot.cli.demo import SAMPLE_QUESTIONS, write_sample
from tests.support.slack.server import FakeSlack
from tests.support.world import Clock, World

_PACKAGES = ("slack-blocks-to-jsx@1.1.1", "react@18", "react-dom@18")
_WIDTH, _SCALE = 400, 2
_RENDER = """
const fs = require("fs"), React = require("react"), server = require("react-dom/server");
const {Message} = require("slack-blocks-to-jsx");
const css = fs.readFileSync("node_modules/slack-blocks-to-jsx/dist/style.css", "utf8");
const logo = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>" +
  "<rect width='9' height='9' fill='teal'/><text x='1.6' y='6.6' font-size='7' fill='white'>w</text></svg>";
const blocks = JSON.parse(fs.readFileSync(0, "utf8"));
const time = new Date(2025, 5, 15, 12);
const message = React.createElement(Message, {blocks, name: "whoworked", logo, time});
process.stdout.write(`<meta charset=utf-8><style>${css} * {font-family: Lato, sans-serif}</style>` +
  `<body style="margin:8px;width:${process.argv[1] - 16}px">${server.renderToStaticMarkup(message)}`);
"""


def _sample_replies(bot: World) -> Iterator[tuple[str, Any]]:
    members = bot.members
    bot.ingest(*write_sample(bot.folder, bot.clock()))
    bot.work()
    for number, question in enumerate(SAMPLE_QUESTIONS, 1):
        if question.startswith("/"):
            yield question.split()[0][1:], members.command(question)
        else:
            yield f"question-{number}", members.dm(question)
    yield "profile-from-git", members.command("/contributor Bruno Okafor")
    yield "history", members.command("/contributor history Ada Quill")
    yield "not-found", members.command("/who-worked-on acme/rock-station")
    yield "help", members.command("/who-knows help")
    yield "thread", members.mention("who knows about windows builds?")
    yield "subscribed", members.command("/contributor-digest subscribe acme/*")
    bot.write("pages/empty.txt", "")
    started = members.command("/contributor-admin reingest", "UADMIN")
    bot.work()
    yield "report", started.later()[-1]
    yield "status", members.command("/contributor-admin status", "UADMIN")
    members.command("/contributor link Gwen Ashgrove")
    yield "home", members.home("UADA")


def _draw(blocks: Any, renderer: Path, picture: Path) -> None:
    html = subprocess.run(
        ["node", "-e", _RENDER, str(_WIDTH)],
        cwd=renderer,
        input=json.dumps(blocks),
        capture_output=True,
        text=True,
        check=True,
    )
    (renderer / "page.html").write_text(html.stdout, encoding="utf-8")
    offline = (
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    )
    command = [
        shutil.which("chromium") or "chromium-browser",
        "--headless",
        *offline,
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        f"--user-data-dir={renderer}/profile",
        f"--force-device-scale-factor={_SCALE}",
        "--window-size=600,3600",
        f"--screenshot={picture}",
        (renderer / "page.html").as_uri(),
    ]
    subprocess.run(command, capture_output=True, check=True)
    image = Image.open(picture).convert("RGB")
    drawn = ImageChops.invert(image).getbbox() or (0, 0, 0, 0)
    image.crop((0, 0, _WIDTH * _SCALE, drawn[3] + 16)).quantize(128).save(picture, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only")
    parser.add_argument("--store")
    parser.add_argument("--ask", nargs="+", default=[])
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        scratch, clock = Path(name), Clock()
        subprocess.run(["npm", "install", "--silent", "--prefix", scratch, *_PACKAGES], check=True)
        slack = FakeSlack(clock)
        slack.add_channel("C1")
        slack.add_user("U1")
        slack.add_user("UADMIN")
        slack.add_user("UADA", "ada@acme.example", is_admin=True)
        bot = World(scratch, arguments.store or f"sqlite:///{scratch}/store.db", clock, slack)
        asked = [
            (f"answer-{number}", bot.members.command(line)) for number, line in enumerate(arguments.ask, 1)
        ]
        for title, reply in asked or _sample_replies(bot):
            if arguments.only in (None, title):
                _draw(reply["blocks"], scratch, arguments.folder.absolute() / f"{title}.png")
        slack.close()


if __name__ == "__main__":
    main()
