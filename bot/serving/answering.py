"""Further processes that answer questions, since one Python process can use little more than one core."""

import gc
import logging
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection

from bot.allocator import tune_allocator
from bot.logs import configure_logging
from bot.settings import Settings
from bot.wiring import build_context
from commands.context import Asked, Caller
from commands.dispatch import answer, reply_or_error
from commands.replies.reply import Reply
from domain.months import Clock
from ingest.processes import SPAWN, end_with_parent
from storage.database import StoreError

_log = logging.getLogger(__name__)


class AnsweringProcess:
    """It answers one question at a time. It has caches of its own, and never talks to Slack."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings, self._clock = settings, clock
        self._start()

    def __call__(self, caller: Caller, asked: Asked) -> Reply | None:
        try:
            self._child.send((self._clock(), caller.principal, caller.audience, caller.layout, asked))
            reply: Reply = self._child.recv()
        except (EOFError, OSError):
            _log.warning("A process that answers has ended unexpectedly, and another is started")
            self._child.close()
            self._start()
            return None
        return reply

    def _start(self) -> None:
        self._child, parent = SPAWN.Pipe()
        with parent:
            SPAWN.Process(target=_answer_all, args=(parent, self._settings), daemon=True).start()


def _answer_all(parent: Connection, settings: Settings) -> None:
    end_with_parent()
    configure_logging(settings.log_level, settings.secrets)
    tune_allocator()
    now = 0  # by the parent's clock
    # If the store is down just now, each question tries again to open it.
    context = cache(lambda: build_context(settings, clock=lambda: now))
    with suppress(StoreError):
        context()
    gc.freeze()

    def answer_to(caller: Caller, asked: Asked) -> Reply:
        return reply_or_error(lambda: answer(context(), caller, asked))

    with suppress(EOFError, OSError):
        while True:
            now, principal, audience, layout, asked = parent.recv()
            parent.send(answer_to(Caller(principal, audience, layout), asked))
