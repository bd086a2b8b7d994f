"""A store with the real application around it, and a clock that tests move."""

import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime
from pathlib import Path

from answers.questions.people.profile import all_profiles
from answers.snapshot.access import Asker, Operator
from bot.cli.terminal import operator
from bot.jobs.kinds import LANES
from bot.jobs.ticks import queue_due_work, send_due_digests
from bot.jobs.worker import Worker
from bot.settings import Settings, sqlite_url
from bot.wiring import build_context, connect_slack
from commands.actions.tying.signing_in import poll_sign_ins
from commands.dispatch import run_command, run_typed
from commands.replies.export import profile_json
from commands.replies.plain_text import plain_text
from domain.index.postings import keys_of
from handlers.slack.conversation import answer_waiting
from handlers.slack.listeners import build_app
from handlers.slack.outbox import send_notices
from handlers.slack.services import Services
from ingest.run.work import AddSources, RefreshSources, perform
from storage.copying import copy_store
from storage.database import Database
from tests.support.ports import REFUSING_URL
from tests.support.slack.people import Workspace, through_bolt
from tests.support.slack.server import BOT_TOKEN, SIGNING_SECRET


def moment(text):
    return int(datetime.fromisoformat(text + ("" if "T" in text else "T00:00") + "+00:00").timestamp())


class Clock:
    def __init__(self, text="2025-06-15T12:00"):
        self.set(text)

    def __call__(self):
        return self.now

    def set(self, text):
        self.now = moment(text)

    def sleep(self, seconds):
        self.now += int(seconds)


class _Pool(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(128)
        self._submitted = []

    def submit(self, *arguments):
        self._submitted.append(future := super().submit(*arguments))
        return future

    def settle(self):
        wait(list(self._submitted))


class _IngestHere:
    """Stands in for `IngestProcess`, whose start takes a second. It shows no progress."""

    def __init__(self, database, options, request, now):
        self.result = lambda _: perform(database, options, request, now, lambda *_: None)


def environment(folder, database_url, slack=None, **more):
    """Settings as a user would give them. Slack's address is on loopback even where no Slack is wanted."""
    settings = {
        "WHOWORKED_DATA_DIR": str(folder / "data"),
        "WHOWORKED_DATABASE_URL": database_url,
        "WHOWORKED_SLACK_API_URL": f"{slack.url if slack else REFUSING_URL}/api/",
        "WHOWORKED_SOURCE_ROOTS": str(folder),
        "WHOWORKED_ADMINS": "UADMIN",
        "WHOWORKED_PORT": "0",
    }
    tokens = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_SIGNING_SECRET": SIGNING_SECRET} if slack else {}
    return {**settings, **tokens, **more}


def settings_from(variables):
    return Settings(
        **{
            name.removeprefix("WHOWORKED_").lower() if "WHOWORKED_" in name else name: value
            for name, value in variables.items()
        }
    )


class World:
    """One copy of the bot. Its workers and ticks run only when `work` is called."""

    def __init__(self, folder, database_url, clock, slack=None, **settings):
        self.folder, self.clock, self.slack = folder, clock, slack
        self.environment = environment(folder, database_url, slack, **settings)
        self._again = lambda **more: World(folder, database_url, clock, slack, **{**settings, **more})
        self._copies = []
        loaded = settings_from(self.environment)
        client = connect_slack(loaded, clock.sleep) if slack else None
        self.context = build_context(loaded, client, clock)
        self.services, self.database = Services(self.context, client), self.context.database
        self._pool = _Pool()
        if slack:
            self.members = Workspace(
                slack, through_bolt(build_app(self.services, self._pool, SIGNING_SECRET)), self._pool.settle
            )

    def another_copy(self, **settings):
        """A replica, or the same bot after a restart."""
        self._copies.append(self._again(**settings))
        return self._copies[-1]

    def close(self):
        self._pool.shutdown()
        self.database.close()
        for copy in self._copies:
            copy.close()

    def write(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def ingest(self, *sources, repo=None, progress=lambda *_: None):
        request = RefreshSources(label="Test")
        if sources:
            request = AddSources(label="Test", sources=list(map(str, sources)), repo=repo)
        return perform(self.database, self.context.ingest_options, request, self.clock(), progress)

    def ask(self, line, limit=10):
        return self._readable(run_command(self.context, operator(limit), line))

    def say(self, text):
        """A command or a message in plain words."""
        return self._readable(run_typed(self.context, operator(10), text))

    def _readable(self, reply):
        reply.text = plain_text(reply)
        reply.names = [person.name for person, *_ in reply.people]
        reply.counts = [(person.name, commits) for person, commits, *_ in reply.people]
        assert "went wrong on my side" not in reply.text
        return reply

    def stored_bytes(self):
        """In lower case. On SQLite that includes what was deleted and not yet overwritten."""
        folder = self.folder / "data"
        if not self.database.is_sqlite:
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            copy_store(self.database, Database(sqlite_url(folder / "whoworked.db")), lambda _: None)
        return b"".join(file.read_bytes() for file in folder.glob("whoworked.db*")).lower()

    def is_indexed(self, term):
        """The index holds checksums, which a search of the store's bytes would not find."""
        with self.snapshot() as snapshot:
            return bool(snapshot.reads.index.counts_of(snapshot.repos.histories, keys_of([term]))[0])

    def snapshot(self):
        return self.context.catalog.open(Operator(), Asker())

    def export(self):
        with self.snapshot() as snapshot:
            return [profile_json(profile) for profile in all_profiles(snapshot)]

    def profile(self, name):
        [profile] = [each for each in self.export() if each["name"] == name]
        return profile

    def work(self, start_ingest=_IngestHere):
        """One tick of the scheduler, and all the jobs and messages that it leads to."""
        queue_due_work(self.context)
        for lane in LANES:
            while Worker(self.services, lane, start_ingest).run_next():
                pass
        poll_sign_ins(self.context)
        for send in (send_due_digests, send_notices, answer_waiting) if self.slack else ():
            send(self.services)
