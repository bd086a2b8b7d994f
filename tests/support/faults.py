"""Runs two replicas through seeded rounds of faults, and checks that nothing was lost or doubled.

    python -m tests.support.faults [--rounds 200] [--seed 1] [--sqlite]

A round adds a commit, sometimes moves the clock on to the next digest, asks for a re-ingest, and then
kills a replica, restarts the database, or makes Slack fail, stall or drop connections.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path

from bot.serving.server import serve
from bot.settings import load_settings
from domain.months import add_months, month_start, months_between
from domain.phrases import month_name
from storage import subscriptions
from storage.work import jobs
from tests.support import repos
from tests.support.pages import page
from tests.support.people_in_slack import Reply, Workspace, over_http
from tests.support.postgres import Postgres
from tests.support.processes import Serving
from tests.support.slack import FakeSlack, wait_for
from tests.support.world import World

_CHANNELS = ("C1", "C2")
_AUTHORS = [f"Person Number{number:02} <p{number}@acme.example>" for number in range(14)]
_METHODS = ("chat.postMessage",) * 3 + (
    "conversations.history",
    "conversations.info",
    "users.list",
    "respond",
)
_SLACK_FAULTS = ("lose reply", "drop", 429, 500, "internal_error", lambda: time.sleep(0.5))


class SharedClock:
    """Runs at the real pace, plus a lead that is kept in a file so that every process sees it."""

    def __init__(self, file):
        self._file = file

    def __call__(self):
        return int(time.time()) + int(self._file.read_text())

    def move_to(self, moment):
        draft = self._file.with_suffix(".new")
        draft.write_text(str(moment - int(time.time())))
        draft.replace(self._file)

    def sleep(self, seconds):
        self.move_to(self() + int(seconds))


class Trial:
    def __init__(self, folder, postgres, seed):
        self._folder, self._postgres, self._rng = folder, postgres, random.Random(seed)
        self._clock, self._month = SharedClock(folder / "clock"), "2025-06"
        self._clock.move_to(month_start(self._month) + 10 * 86_400)
        self._slack = FakeSlack(self._clock)
        self._slack.add_user("U1")
        self._world = World(
            folder, postgres.url if postgres else f"sqlite:///{folder}/store.db", self._clock, self._slack
        )
        self._repo = repos.rocket(folder / "rocket")
        self._sources = (
            self._repo,
            self._world.write("pages/first.txt", page("Gwen Ashgrove", "acme/station")).parent,
        )
        self._world.ingest(*self._sources)
        for channel in _CHANNELS:
            self._slack.add_channel(channel)
            self._world.members.command("/contributor-digest subscribe", channel=channel)
        self._replicas = [self._start(number) for number in range(2)]
        self.faults, self._deck = Counter(), []

    def _start(self, number):
        command = [sys.executable, "-m", "tests.support.faults", "--replica", str(self._folder / "clock")]
        return Serving(self._world.environment, self._folder / f"replica{number}.log", command)

    def close(self):
        for replica in self._replicas:
            replica.__exit__()
        self._slack.close()
        self._world.close()

    def round(self, number):
        rng = self._rng
        for author in rng.sample(_AUTHORS, rng.choice((1, 1, 12))):
            self._repo.commit(
                author, f"{self._month}-15", f"Work of round {number}", f"part{rng.randrange(5)}.c"
            )
        self._world.write(
            f"pages/{number % 7}.txt", page(f"Paged Number{number % 7}", "acme/station", lines=number)
        )
        if number % 4 == 0:
            self._month = add_months(self._month, 1)
            self._clock.move_to(month_start(self._month) + 9 * 3600)
        else:
            self._clock.sleep(600)
        victim = rng.randrange(2)
        self._revive()
        with suppress(OSError, HTTPException):
            members = Workspace(
                self._slack, over_http(self._replicas[victim].listening_at() or "http://127.0.0.1:9")
            )
            members.send("slash_commands", members.command_payload("/contributor-admin reingest", "UADMIN"))
        if not self._deck:
            self._deck = [
                "kill",
                "kill while posting",
                "slack",
                "slack",
                *(["database"] if self._postgres else []),
            ]
            rng.shuffle(self._deck)
        fault = self._deck.pop()
        self.faults[fault] += 1
        if fault == "slack":
            for _ in range(3):
                self._slack.fail(rng.choice(_METHODS), rng.choice(_SLACK_FAULTS))
        elif fault == "kill while posting":
            self._slack.fail("chat.postMessage", self._kill_both)
        time.sleep(rng.uniform(0, 2.5))
        if fault == "kill":
            self._replicas[victim].__exit__()
        elif fault == "database":
            self._postgres.stop()
            self._postgres.start()
        self._revive()

    def _kill_both(self):
        for replica in self._replicas:
            replica.__exit__()

    def _revive(self):
        """A kill comes when somebody posts, so it may also strike a replica that is still starting."""
        for number, replica in enumerate(self._replicas):
            if (status := replica.process.poll()) is not None:
                assert status == -9, f"a replica ended by itself: {replica.log[-3:]}"
                self._replicas[number] = self._start(number)
        for replica in self._replicas:
            wait_for(replica.has_started_or_ended, 60)

    def finish(self):
        """Returns how many digests there should have been, each of which was posted once."""
        self._slack.faults.clear()
        self._revive()
        wait_for(self._has_settled, 600)
        self._world.members.command("/contributor-admin reingest", "UADMIN")
        wait_for(self._has_settled, 600)
        clean = World(self._folder, f"sqlite:///{self._folder}/clean.db", self._clock)
        clean.ingest(*self._sources)
        assert self._world.export() == clean.export()
        clean.close()
        months = months_between("2025-06", add_months(self._month, -1))
        for channel in _CHANNELS:
            titles = [
                Reply(post).text.splitlines()[0].partition(" in ")[0] for post in self._slack.posts(channel)
            ]
            assert titles == list(map(month_name, months))
            keys = [message["metadata"]["event_payload"]["key"] for message in self._slack.messages[channel]]
            assert len(keys) == len(set(keys))
        assert self._slack.violations == []
        return len(months) * len(_CHANNELS)

    def _has_settled(self):
        self._revive()
        time.sleep(0.5)
        self._clock.sleep(30)
        with self._world.database.read() as connection:
            behind = [
                each for each in subscriptions.all_subscriptions(connection) if each.next_month < self._month
            ]
            return not behind and all(job.kind != "ingest" for job in jobs.pending_jobs(connection))


def run_trial(folder, postgres, rounds, seed):
    trial = Trial(folder, postgres, seed)
    try:
        for number in range(rounds):
            trial.round(number)
            if number % 20 == 19:
                print(f"Round {number + 1}", flush=True)
        return trial.finish(), trial.faults
    finally:
        trial.close()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--replica", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.replica:
        serve(load_settings(), SharedClock(arguments.replica), tick_seconds=0.5)
    with ExitStack() as resources:
        folder = Path(resources.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if arguments.sqlite else resources.enter_context(Postgres())
        digests, faults = run_trial(folder, postgres, arguments.rounds, arguments.seed)
    print(
        f"{arguments.rounds} rounds {dict(faults)}: the data equals a clean run's, and each of "
        f"{digests} digests was posted once."
    )


if __name__ == "__main__":
    main()
