"""Further processes that answer questions, since one Python process can use little more than one core."""

import logging
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial

from answers.snapshot.access import Audience, Principal
from bot.logs import configure_logging
from bot.serving.allocator import tune_allocator
from bot.settings import Settings
from bot.wiring import build_context
from commands.context import Asked, Caller, Context
from commands.dispatch import answer, reply_or_error
from commands.replies.reply import Reply
from commands.requests.layout import Layout
from domain.months import Clock
from ingest.processes import SPAWN, end_with_parent

_log = logging.getLogger(__name__)


class AnsweringProcess:
    """It has caches of its own, reads the store as `serve` does, and never talks to Slack."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings, self._clock = settings, clock
        self._start()

    def __call__(self, caller: Caller, asked: Asked) -> Reply | None:
        asker = caller.principal, caller.audience, caller.layout
        try:
            return self._pool.submit(_answer, asker, asked, self._clock()).result()
        except BrokenProcessPool:
            _log.warning("A process that answers has ended unexpectedly, and another is started")
            self._start()
            return None

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, SPAWN, _set_up, (self._settings,))
        # A pool starts its process with the first task.
        self._pool.submit(int)


@dataclass
class _Child:
    context: Context
    now: int = 0  # by the clock of `serve`


_child: _Child


def _set_up(settings: Settings) -> None:
    global _child
    end_with_parent()
    configure_logging(settings.log_level, settings.secrets)
    tune_allocator()
    _child = _Child(build_context(settings, clock=lambda: _child.now))


def _answer(asker: tuple[Principal, Audience, Layout], asked: Asked, now: int) -> Reply:
    _child.now, caller = now, Caller(*asker)
    return reply_or_error(partial(answer, _child.context, caller, asked))
