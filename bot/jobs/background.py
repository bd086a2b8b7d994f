"""The server's unattended half: its workers, and the scheduler that drives the ticks."""

import logging
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.job import Job
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.schedulers.base import STATE_RUNNING

from bot.allocator import release_free_memory
from bot.jobs.kinds import LANES, MEMBERS_JOB
from bot.jobs.ticks import queue_due_work, queue_member_sync, send_due_digests
from bot.jobs.worker import Worker
from commands.actions.tying.signing_in import poll_sign_ins
from domain.errors import UserError
from handlers.slack.client import SlackError
from handlers.slack.conversation import answer_waiting
from handlers.slack.outbox import send_notices
from handlers.slack.services import Services

_TRIM_SECONDS = 10
TICK_SECONDS = 10
_POLL_SECONDS, _STOP_SECONDS = 2, 5
_log = logging.getLogger(__name__)


class Background:
    def __init__(self, services: Services, tick_seconds: float = TICK_SECONDS) -> None:
        self._services = services
        has_slack = services.connected is not None
        self._workers = [Worker(services, lane) for lane in LANES if has_slack or lane != MEMBERS_JOB]
        queues: list[Callable[[], object]] = [worker.run_next for worker in self._workers]
        periodic: list[tuple[Callable[[], object], float]] = [
            (self._tick, tick_seconds),
            (release_free_memory, _TRIM_SECONDS),
        ]
        if has_slack:
            queues += [lambda: send_notices(services), lambda: answer_waiting(services)]
            periodic += [
                (lambda: send_due_digests(services), tick_seconds),
                (lambda: poll_sign_ins(services.context), 1),
                (self._ping_slack, 2 * tick_seconds),
            ]
        self.slack_answers = True
        self._ticked = threading.Event()
        self._scheduler = BackgroundScheduler(
            timezone=UTC, executors={"default": ThreadPoolExecutor(len(queues) + len(periodic))}
        )
        self._queues = [self._every(_POLL_SECONDS, partial(self._drain, step)) for step in queues]
        for step, seconds in periodic:
            self._every(seconds, partial(_guarded, step))

    def start(self) -> None:
        self._services.context.wake_workers = self._wake
        if self._services.connected:
            queue_member_sync(self._services.context)
        self._scheduler.start()

    def is_alive(self) -> bool:
        return bool(self._scheduler.running)

    def has_ticked(self) -> bool:
        """Whether there has been a tick since this was last asked."""
        has_ticked = self._ticked.is_set()
        self._ticked.clear()
        return has_ticked

    def stop(self) -> None:
        """An ingest is cut short, and its job is taken up again after the restart."""
        self._scheduler.pause()
        for worker in self._workers:
            worker.stop()
        # A step may be waiting out a rate limit, so the wait for them is bounded.
        ending = threading.Thread(target=self._scheduler.shutdown, daemon=True)
        ending.start()
        ending.join(_STOP_SECONDS)

    def _every(self, seconds: float, step: Callable[[], object]) -> Job:
        return self._scheduler.add_job(
            step, "interval", seconds=seconds, next_run_time=datetime.now(UTC), misfire_grace_time=None
        )

    def _wake(self) -> None:
        for job in self._queues if self._scheduler.state == STATE_RUNNING else ():
            job.modify(next_run_time=datetime.now(UTC))

    def _drain(self, step: Callable[[], object]) -> None:
        while self._scheduler.state == STATE_RUNNING and _guarded(step):
            # A job wakes the notice sender before its transaction commits, so wake it again now.
            self._wake()

    def _tick(self) -> None:
        # A store that is down is no hang, and a restart would not help.
        try:
            queue_due_work(self._services.context, has_slack=self._services.connected is not None)
        finally:
            self._ticked.set()

    def _ping_slack(self) -> None:
        try:
            self._services.slack.call("auth.test")
            self.slack_answers = True
        except SlackError as error:
            self.slack_answers = error.retry_after is not None
            raise


def _guarded(step: Callable[[], object]) -> object:
    """Whatever goes wrong, the next round comes."""
    try:
        return step()
    except UserError as error:
        _log.warning("%s", error)
    except Exception:
        _log.exception("Background work failed")
    return None
