"""Claims jobs under a lease, runs them, tries them again with backoff, and reports on them."""

import logging
import threading
from contextlib import suppress
from functools import partial

from pydantic import ValidationError
from sqlalchemy import Connection

from bot.jobs.ingest_process import IngestProcess, StartIngest
from bot.jobs.kinds import JOB_KINDS, lane_of, private_labels
from commands.actions.queueing import tell
from commands.replies.ingest_report import progress_line
from commands.replies.reply import Reply, Status
from domain.errors import UserError
from handlers.slack.progress import ProgressMessages
from handlers.slack.services import Services
from ingest.publishing.report import Report
from ingest.run.work import IngestRequest
from storage.work import jobs
from storage.work.jobs import Job
from storage.work.leases import Lease

MOST_ATTEMPTS = 5
_LONG_RUN_SECONDS = 300
_log = logging.getLogger(__name__)


class Worker:
    """Runs the jobs of one lane, one at a time."""

    def __init__(self, services: Services, lane: str, start_ingest: StartIngest = IngestProcess) -> None:
        self._services, self._context = services, services.context
        self._lane, self._start_ingest = lane, start_ingest
        self._process: IngestProcess | None = None
        self._stopping = threading.Event()

    def run_next(self) -> bool:
        """Runs one job. Returns False if there was none to claim."""
        context = self._context
        with context.database.read() as connection:
            due = [
                job
                for job in jobs.pending_jobs(connection)
                if job.run_after <= context.clock() and lane_of(job) == self._lane
            ]
        for job in due:
            lease = Lease(context.database, f"job {job.id}", context.clock)
            if not self._stopping.is_set() and lease.acquire():
                with lease:
                    self._attempt(job.id, lease)
                return True
        return False

    def stop(self) -> None:
        self._stopping.set()
        if self._process:
            self._process.stop()

    def _attempt(self, job_id: int, lease: Lease) -> None:
        context = self._context
        with context.database.write() as connection:
            # Another worker may have ended or postponed it since it was listed.
            job = next((each for each in jobs.pending_jobs(connection) if each.id == job_id), None)
            if job is None or job.run_after > context.clock():
                return
            jobs.update_job(connection, job.id, attempts=job.attempts + 1, progress="")
        try:
            if job.attempts >= MOST_ATTEMPTS:
                raise UserError(job.error or "It was interrupted each time.")
            kind = JOB_KINDS[job.kind]
            payload = kind.payload.validate_python(job.payload)
            outcome, reply = kind.run(self._services, payload, partial(self._ingest, job, lease))
        except Exception as error:
            cause = str(error)
            if not isinstance(error, UserError):
                _log.exception("Job %s failed", job.id)
                cause = "An unexpected error; see the log."
            with context.database.write() as connection:
                lease.confirm(connection)
                self._fail(connection, job, cause)
            return
        _log.info("%s: %s", job.payload["label"], outcome)
        with context.database.write() as connection:
            lease.confirm(connection)
            self._end(connection, job, outcome, None, reply)

    def _ingest(self, job: Job, lease: Lease, request: IngestRequest) -> Report:
        context = self._context
        messages = ProgressMessages(self._services, request.label)
        hidden = private_labels(context)

        def progress(what: str, done: int, total: int) -> None:
            what = "A private repository" if any(label in what for label in hidden) else what
            text = progress_line(what, done, total)
            with context.database.write() as connection:
                lease.confirm(connection)
                jobs.update_job(connection, job.id, progress=text)
                watchers = jobs.watchers_of(connection, job.id)
            messages.show((watcher.user_id for watcher in watchers), text)

        self._process = self._start_ingest(context.database, context.ingest_options, request, context.clock())
        if self._stopping.is_set():
            self._process.stop()
        try:
            return self._process.result(progress)
        finally:
            messages.remove()

    def _fail(self, connection: Connection, job: Job, error: str) -> None:
        now = self._context.clock()
        if self._stopping.is_set():
            jobs.update_job(connection, job.id, attempts=job.attempts)
            return
        _log.warning("%s failed: %s", job.payload["label"], error)
        if job.attempts + 1 < MOST_ATTEMPTS:
            jobs.update_job(connection, job.id, error=error, run_after=now + jobs.backoff(job.attempts))
            return
        with suppress(ValidationError):
            kind = JOB_KINDS[job.kind]
            kind.on_give_up(connection, kind.payload.validate_python(job.payload), now, error)
        reply = Reply(
            f"{job.payload['label']}: failed",
            Status.ERROR,
            lead=[[f"I tried {MOST_ATTEMPTS} times. {error}"]],
        )
        self._end(connection, job, "", error, reply)

    def _end(self, connection: Connection, job: Job, outcome: str, error: str | None, reply: Reply) -> None:
        now = self._context.clock()
        for watcher in jobs.end_job(connection, job.id, now, outcome, error):
            # After a long run they have moved on, and get a direct message.
            response_url = watcher.response_url if now - watcher.asked_at < _LONG_RUN_SECONDS else None
            tell(self._context, connection, watcher.user_id, reply, response_url)
