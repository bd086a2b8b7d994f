"""Runs an ingest in a child process, so that it takes neither time nor memory from the answers."""

import os
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection

from domain.errors import UserError
from ingest.options import IngestOptions
from ingest.processes import SPAWN, end_with_parent
from ingest.publishing.report import Progress, Report
from ingest.run.work import IngestRequest, perform
from storage.database import Database


class IngestProcess:
    def __init__(self, database: Database, options: IngestOptions, request: IngestRequest, now: int) -> None:
        self._updates, sender = SPAWN.Pipe(duplex=False)
        self._process = SPAWN.Process(target=_run, args=(sender, database.url, options, request, now))
        with sender:
            self._process.start()

    def result(self, progress: Progress) -> Report:
        try:
            while isinstance(update := self._updates.recv(), tuple):
                progress(*update)
        except EOFError:
            self._process.join()
            update = f"The ingest ended unexpectedly (status {self._process.exitcode}); see the log."
        finally:
            self.stop()
            self._process.join()
            self._updates.close()
        if isinstance(update, Report):
            return update
        raise UserError(update)

    def stop(self) -> None:
        self._process.kill()


StartIngest = Callable[[Database, IngestOptions, IngestRequest, int], IngestProcess]


def _run(
    parent: Connection, database_url: str, options: IngestOptions, request: IngestRequest, now: int
) -> None:
    """Sends progress as tuples, and then the report or the text of an error."""
    end_with_parent()
    os.nice(10)
    last_sent, sending = 0.0, threading.Lock()

    def progress(what: str, done: int, total: int) -> None:
        nonlocal last_sent
        with sending:
            if time.monotonic() - last_sent > 1:
                last_sent = time.monotonic()
                parent.send((what, done, total))

    try:
        parent.send(perform(Database(database_url), options, request, now, progress))
    except UserError as error:
        parent.send(str(error))
