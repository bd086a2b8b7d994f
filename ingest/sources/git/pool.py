"""Reads several repositories at once."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache

from domain.months import wall_clock
from ingest.options import IngestOptions
from ingest.processes import CORES, SPAWN, process_pool
from ingest.publishing.staging import Staging
from ingest.sources.git.command import kill_running
from ingest.sources.git.tasks import Outcome, Task, perform_task
from storage.database import Database
from storage.work.leases import Lease

# Below this many new repositories, starting processes costs more than it saves.
_PROCESSES_FROM = 8

Read = Callable[[Task], Outcome]

_open = cache(Database)


@contextmanager
def reading_pool(staging: Staging, new_repositories: int) -> Iterator[tuple[ThreadPoolExecutor, Read]]:
    """Threads, and a function for them to call. There are more than cores, since some wait for a server."""

    def read(task: Task) -> Outcome:
        if processes is None:
            return perform_task(staging.branch(), task)
        lease = staging.lease
        where = (staging.database.url, lease.name, lease.holder)
        return processes.submit(_perform_apart, *where, staging.options, staging.now, task).result()

    with ExitStack() as resources:
        processes = resources.enter_context(process_pool(new_repositories >= _PROCESSES_FROM))
        threads = resources.enter_context(ThreadPoolExecutor(CORES + 2))
        try:
            yield threads, read
        except BaseException as error:
            threads.shutdown(wait=False, cancel_futures=True)
            if not isinstance(error, Exception):
                # Ctrl-C must not wait for a clone or a rate limit.
                staging.lease.give_up()
                kill_running()
                for child in SPAWN.active_children():
                    child.kill()
            raise


def _perform_apart(
    url: str, lease: str, holder: str, options: IngestOptions, now: int, task: Task
) -> Outcome:
    database = _open(url)
    shared = Lease(database, lease, wall_clock, holder=holder)
    return perform_task(Staging(database, shared, options, now, lambda *_: None), task)
