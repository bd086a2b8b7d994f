"""Runs the real command in a process of its own."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

from tests.support.slack import wait_for

ROOT = Path(__file__).parents[2]
WHOWORKED = [sys.executable, "-m", "bot"]


def process_environment(settings):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("WHOWORKED_", "SLACK_"))
    }
    return {**inherited, "PYTHONPATH": str(ROOT), **settings}


def run(settings, *arguments, input="", **options):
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

    @property
    def url(self):
        def started():
            assert self.process.poll() is None, self._log.read_text()
            return re.search(r"health at (\S+)/healthz", self._log.read_text())

        return wait_for(started, 60)[1]

    @property
    def log(self):
        return [json.loads(line) for line in self._log.read_text().splitlines()]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
