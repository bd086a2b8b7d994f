"""Two replicas, and the rounds of work and faults that they are put through."""

import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException

from sqlalchemy import select

from domain.months import add_months, month_start, months_between
from storage import subscriptions
from storage.people import erasure
from storage.tables import leases
from storage.work import events, jobs
from tests.support import repos
from tests.support.faults import checks
from tests.support.faults.replica import FOLDER, SharedClock, set_tripwire
from tests.support.faults.teaching import Teaching
from tests.support.forges.device_flow import CLIENT_ID
from tests.support.forges.github import FakeGitHub
from tests.support.forges.organization import HEDDA, acme, merged
from tests.support.language_model import FakeModel
from tests.support.pages import page
from tests.support.postgres import create_database, drop_database
from tests.support.processes import Serving, process_environment
from tests.support.released import assert_answers_as_before, first_store
from tests.support.slack.people import Workspace, over_http
from tests.support.slack.server import BOT_USER, FakeSlack, wait_for
from tests.support.world import World

_REPLICA = [sys.executable, "-m", "tests.support.faults.replica"]
# So long ago that no commit comes to be dated in the future, which would be corrected.
_FIRST_MONTH = "2001-06"
_CHANNELS = ("C1", "C2")
_AUTHORS = [f"Person Number{number:02} <p{number}@acme.example>" for number in range(14)]
_METHODS = ("chat.postMessage",) * 3 + (
    "conversations.history",
    "conversations.info",
    "users.list",
    "respond",
)
_SLACK_FAULTS = ("lose reply", "drop", 429, 500, "internal_error", lambda: time.sleep(0.5))
_QUERIES = ("pullRequests(", "repositories(", "collaborators(", "query")
_FORGE_FAULTS = ("rate limit", "secondary limit", 502, 500, "partial", 403)


class Trial:
    def __init__(self, folder, postgres, seed, resources):
        self._folder, self._postgres, self._rng = folder, postgres, random.Random(seed)
        self._clock, self._month = SharedClock(folder / "clock"), _FIRST_MONTH
        self._clock.move_to(month_start(self._month) + 10 * 86_400)
        self._slack, self._model, self._model_is_up = FakeSlack(self._clock), FakeModel(), threading.Event()
        self._model.answer = lambda _: self._model_is_up.wait(150) and "Improved the pump."
        self._github = acme(resources.enter_context(FakeGitHub(folder / "github")))
        for user_id, email in (("U1", None), ("UADMIN", None), ("UADA", "ada@acme.example")):
            self._slack.add_user(user_id, email)
        url = postgres.url if postgres else f"sqlite:///{folder}/store.db"
        self._world = World(
            folder,
            url,
            self._clock,
            self._slack,
            WHOWORKED_GITHUB_CLIENT_ID=CLIENT_ID,
            **self._github.settings,
        )
        self._github.device_flow.clock, self._teaching = self._clock, Teaching(self._world, self._github)
        self._repo = repos.Repo(folder / "lander")
        self._repo.commit(
            date="2001-05-01", files={f"legs/leg{number}.c": f"int leg{number};" for number in range(5)}
        )
        self._secret = repos.Repo(self._github.folder / "darkroom")
        self._secret.commit(HEDDA, "2001-05-01")
        self._github.repository(self._github.acme, "darkroom", self._secret, "PRIVATE", [self._github.ada])
        self._sources = (
            self._repo,
            self._world.write("pages/first.txt", page("Gwen Ashgrove", "acme/station")).parent,
        )
        self._read_everything(self._world)
        for channel in (*_CHANNELS, "C3"):
            self._slack.add_channel(channel)
        for channel in _CHANNELS:
            self._world.members.command("/contributor-digest subscribe", channel=channel)
        self._replicas = [self._start(number) for number in range(2)]
        for close in (self._world.close, self._slack.close, self._model.close, self._kill_both):
            resources.callback(close)
        self.outcome, self._deck, self._mentions = Counter(), [], []
        self._leavers, self._forgotten, self._tracebacks = [], [], []

    def _read_everything(self, world):
        world.ingest(*self._sources)
        assert world.ask("/contributor-admin connect github acme").status == "ok"

    def _start(self, number):
        settings = {
            **self._world.environment,
            "WHOWORKED_LLM_URL": self._model.url,
            "WHOWORKED_ANSWER_PROCESSES": self._rng.choice("1112"),
            FOLDER: str(self._folder),
        }
        return Serving(settings, self._folder / f"replica{number}.log", _REPLICA)

    def round(self, number):
        self._mend()
        self._work(number)
        if number % 4 == 0:
            # A message that is a day old is no longer answered.
            wait_for(self._has_answered, 300)
            self._month = add_months(self._month, 1)
            self._skip(month_start(self._month) + 9 * 3600 - self._clock())
        else:
            self._skip(600)
        self._teaching.round(number)
        if not self._deck:
            self._deck = [name for name in _FAULTS if self._postgres or name != "database crash"]
            self._rng.shuffle(self._deck)
        fault = self._deck.pop()
        self.outcome[fault] += 1
        _FAULTS[fault](self, lambda: self._ask(number))

    def _skip(self, seconds):
        """Posts on their way arrive first, or it would be as if Slack had held them for all that time.

        No post begins without a write.
        """
        with self._world.database.write() as connection:
            if any(
                name.startswith(("answer", "digest")) for name in connection.scalars(select(leases.c.name))
            ):
                time.sleep(0.8)
            self._clock.sleep(seconds)

    def _work(self, number):
        rng, date = self._rng, f"{self._month}-15"
        # A date that lies ahead of the clock is not believed, and a month without work gets no digest.
        for author in rng.sample(_AUTHORS, rng.choice((1, 1, 12))):
            self._repo.commit(
                author, f"{self._month}-01", f"Work of round {number}", f"part{rng.randrange(5)}.c"
            )
        if not self._leavers:
            self._leavers.append(name := f"Leaver Round{number:04}")
            self._repo.commit(f"{name} <leaver{number}@acme.example>", date, "Say goodbye")
            self._repo.commit(_AUTHORS[0], date, f"Thank {name}", {"thanks.c": f"// by {name}"})
        self._world.write(
            f"pages/{number % 7}.txt", page(f"Paged Number{number % 7}", "acme/station", lines=number)
        )
        github = self._github
        sha = self._secret.commit(HEDDA, date, f"Tune the stealth field {number}", "cloak/field.rs")
        pull = merged(
            github.named("darkroom"), 100 + number, "More stealth", github.hedda, [sha], [github.ada], date
        )
        pull.at += number

    def _ask(self, number):
        """Slack sends a message again until it is acknowledged, and a command only once."""
        event = {"type": "app_mention", "user": "U1", "channel": "C3", "ts": f"7.{number}"}
        self._mentions.append(event["ts"])
        while True:
            self._revive()
            with suppress(OSError, HTTPException):
                members = Workspace(self._slack, over_http(self._rng.choice(self._replicas).listening_at()))
                members.event({**event, "text": f"<@{BOT_USER}> who knows the cloak field"}, f"Ev{number}")
                break
        for line, user in (("/contributor-admin reingest", "UADMIN"), ("/who-knows pump", "U1")):
            with suppress(OSError, HTTPException):
                members.send("slash_commands", members.command_payload(line, user))

    def _pause(self):
        time.sleep(self._rng.uniform(0, 2.5))

    def kill(self, ask):
        ask()
        self._pause()
        self._rng.choice(self._replicas).__exit__()

    def kill_while_posting(self, ask):
        self._slack.fail("chat.postMessage", self._kill_both)
        ask()
        self._pause()

    def kill_while_indexing(self, ask):
        self._trip("index_files", 9, ask)

    def kill_while_deriving(self, ask):
        self._trip(*self._rng.choice((("derive", 60), ("take_in_loose_segments", 9))), ask)

    def kill_while_forgetting(self, ask):
        name = self._leavers.pop()
        if self._world.ask(f"/contributor {name}").names != [name]:
            self._world.ingest(self._repo)

        def forget():
            self._world.ask(f"/contributor-admin assign farewells to {name}")
            self._world.members.command(f"/contributor-admin forget {name} confirm", "UADMIN")
            self._forgotten.append(name)
            assert name not in self._world.ask("/who-worked-on lander", limit=100).text
            ask()

        self._trip("finish_erasure", 45, forget)

    def _trip(self, function, most, ask):
        wire = set_tripwire(self._folder, function, self._rng.randint(1, most))
        ask()
        # Another job may be ahead of the one that would trip it.
        with suppress(AssertionError):
            wait_for(lambda: not wire.exists(), 20)
            self.outcome[f"died in {function}"] += 1
        wire.unlink(missing_ok=True)

    def kill_while_migrating(self, ask):
        """Beside the replicas, on a store of the first format."""
        ask()
        folder = self._folder / f"migration{len(self._mentions)}"
        folder.mkdir()
        url, expected = first_store(folder / "old.db", self._postgres and create_database(self._postgres.url))
        set_tripwire(folder, "upgrade", self._rng.randint(1, 50))
        opening = subprocess.run(
            [*_REPLICA, url], env=process_environment({FOLDER: str(folder)}), check=False
        )
        assert opening.returncode == -9
        reopened = World(folder, url, self._clock)
        assert {each["name"]: each["commits"] for each in reopened.export()} == expected["commits"]
        assert_answers_as_before(reopened, expected["answers"])
        reopened.close()
        if self._postgres:
            drop_database(self._postgres.url, url)

    def crash_database(self, ask):
        ask()
        self._pause()
        self._postgres.stop()
        self._postgres.start()

    def fail_slack(self, ask):
        for _ in range(3):
            self._slack.fail(self._rng.choice(_METHODS), self._rng.choice(_SLACK_FAULTS))
        ask()
        self._pause()

    def post_late(self, ask):
        self._slack.fail("chat.postMessage", "late", "late")
        ask()
        self._pause()

    def fail_forge(self, ask):
        fault = self._rng.choice(_QUERIES), self._rng.choice(_FORGE_FAULTS)
        self._github.faults += [fault] * self._rng.choice((1, 3, 7))
        ask()
        self._pause()

    def hang_model(self, ask):
        self._model_is_up.clear()
        ask()
        self._pause()

    def _mend(self):
        """What is under way goes on failing for a round or two."""
        if self._rng.random() < 0.4:
            self._model_is_up.set()
            self._github.faults.clear()
        self._revive()

    def _kill_both(self):
        for replica in self._replicas:
            replica.__exit__()

    def _revive(self):
        """A kill comes when somebody posts, so it may also strike a replica that is still starting."""
        while not all(each.listening_at() and each.process.poll() is None for each in self._replicas):
            for number, replica in enumerate(self._replicas):
                if (status := replica.process.poll()) is not None:
                    assert status == -9, f"a replica ended by itself: {replica.log[-3:]}"
                    self._note_tracebacks(replica)
                    self._replicas[number] = self._start(number)
            for replica in self._replicas:
                wait_for(replica.has_started_or_ended, 60)

    def _note_tracebacks(self, replica):
        """They fail the trial only at its end, so that one long run shows them all."""
        self._tracebacks += re.findall(r".*Traceback.*(?:\n[^{].*)*", replica.log_text)

    def finish(self):
        self._slack.faults.clear()
        self._github.faults.clear()
        self._model_is_up.set()
        wait_for(self._has_settled, 900)
        self._world.members.command("/contributor-admin reingest", "UADMIN")
        wait_for(self._has_settled, 600)
        for replica in self._replicas:
            self._note_tracebacks(replica)
        assert not self._tracebacks, "\n".join(self._tracebacks)
        months = months_between(_FIRST_MONTH, add_months(self._month, -1))
        with closing(self._clean_run()) as clean:
            checks.assert_same_data(self._world, clean, months[-1])
        checks.assert_lexicons_are_whole(self._world.database)
        checks.assert_erased(self._world, self._forgotten)
        for channel in _CHANNELS:
            checks.assert_each_digest_came_once(self._slack, channel, months)
        checks.assert_each_mention_was_answered_once(self._slack, "C3", self._mentions)
        replicas = [Workspace(self._slack, over_http(each.url)) for each in self._replicas]
        self.outcome["sign-ins"] = self._teaching.check(replicas)
        checks.assert_nothing_private_was_shown(self._world)
        self.outcome.update(digests=len(months) * len(_CHANNELS), mentions=len(self._mentions))
        self.outcome["model requests"] = len(self._model.requests)

    def _clean_run(self):
        folder = self._folder / "clean"
        clean = World(folder, f"sqlite:///{folder}/store.db", self._clock, **self._github.settings)
        self._read_everything(clean)
        for name in self._forgotten:
            clean.ask(f"/contributor-admin forget {name} confirm")
        clean.ingest()
        return clean

    def _has_answered(self):
        self._revive()
        with self._world.database.read() as connection:
            if waiting := events.due_event_ids(connection, self._clock() + 86_400):
                time.sleep(0.5)
                self._skip(10)
        return not waiting

    def _has_settled(self):
        self._revive()
        time.sleep(0.5)
        self._skip(20)
        with self._world.database.read() as connection:
            behind = [
                each for each in subscriptions.all_subscriptions(connection) if each.next_month < self._month
            ]
            is_busy = any(job.payload.get("action") == "refresh" for job in jobs.pending_jobs(connection))
            is_busy |= erasure.is_pending(connection) or self._teaching.is_waiting(connection)
        return not (behind or is_busy) and self._has_answered()


_FAULTS = {
    "kill": Trial.kill,
    "kill while posting": Trial.kill_while_posting,
    "kill while indexing": Trial.kill_while_indexing,
    "kill while deriving": Trial.kill_while_deriving,
    "kill while forgetting": Trial.kill_while_forgetting,
    "kill while migrating": Trial.kill_while_migrating,
    "database crash": Trial.crash_database,
    "Slack fails": Trial.fail_slack,
    "late posts": Trial.post_late,
    "forge fails": Trial.fail_forge,
    "model hangs": Trial.hang_model,
}


def run_trial(folder, postgres, rounds, seed):
    """Returns how often each thing happened."""
    with ExitStack() as resources:
        trial = Trial(folder, postgres, seed, resources)
        for number in range(rounds):
            trial.round(number)
            if number % 20 == 19:
                print(f"Round {number + 1}", flush=True)
        trial.finish()
        return trial.outcome
