import subprocess
import sys

import pytest

from bot.jobs.background import Background
from tests.support.processes import process_environment
from tests.support.slack.server import wait_for

WATCHING = """
import threading, time
from bot.serving.watchdog import watch
stopping = threading.Event()
{}
"""


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("watch(lambda: False, stopping, 0.2)", 1),
        ("watch(lambda: time.sleep(600), stopping, 0.2)", 1),
        ("watch(lambda: stopping.set() or True, stopping, 20)", 0),
    ],
)
def test_a_bot_that_stops_working_is_ended(code, status):
    done = subprocess.run(
        [sys.executable, "-c", WATCHING.format(code)],
        env=process_environment({}),
        capture_output=True,
        timeout=60,
        check=False,
    )
    assert (done.returncode, b"most recent call first" in done.stderr) == (status, bool(status))


def test_the_scheduler_shows_that_it_ticks(bot):
    background = Background(bot.services, tick_seconds=0.05)
    assert not background.has_ticked()
    background.start()
    wait_for(background.has_ticked)
    background.stop()
