"""Runs the command in a process of its own, for what only that shows: signals, limits and serving."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

from tests.support.slack.server import wait_for

ROOT = Path(__file__).parents[2]
WHOWORKED = [sys.executable, "-m", "bot"]


def process_environment(settings):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("WHOWORKED_", "SLACK_"))
    }
    return {**inherited, "PYTHONPATH": str(ROOT), **settings}


def run_process(settings, *arguments, input="", **options):
    folder = Path(settings["WHOWORKED_SOURCE_ROOTS"])
    return subprocess.run(
        [*WHOWORKED, *map(str, arguments)],
        env=process_environment(settings),
        cwd=folder,
        input=input,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
        **options,
    )


def get(url):
    try:
        with urllib.request.urlopen(url, timeout=30) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


class Serving:
    """`whoworked serve`, or another command that serves."""

    def __init__(self, settings, log, command=(*WHOWORKED, "serve")):
        self._log = log
        with log.open("w") as file:
            self.process = subprocess.Popen(
                command, env=process_environment(settings), cwd=log.parent, stderr=file
            )

    def listening_at(self):
        found = re.search(r"health at (\S+)/healthz", self._log.read_text())
        return found and found[1]

    def has_started_or_ended(self):
        return self.listening_at() or self.process.poll() is not None

    @property
    def url(self):
        wait_for(self.has_started_or_ended, 60)
        assert self.listening_at(), self._log.read_text()
        return self.listening_at()

    @property
    def log_text(self):
        return self._log.read_text()

    @property
    def log(self):
        return [json.loads(line) for line in self._log.read_text().splitlines()]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
