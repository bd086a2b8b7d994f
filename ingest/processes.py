"""How an ingest spreads its work over the cores, and how its child processes start and end."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from loky import cpu_count

from domain.errors import UserError

# Forking a process that has threads and open connections is not safe.
SPAWN = multiprocessing.get_context("spawn")
# The count keeps to a container's limit.
# Each process takes some 150 MB, and past this many the one writer of the store cannot keep up.
CORES = min(cpu_count(), 16)

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


# Held while a pool runs, and for good inside one, so that pools never multiply.
_cores_in_use = threading.Lock()


@contextmanager
def process_pool(is_worth_it: bool) -> Iterator[ProcessPoolExecutor | None]:
    """Yields a pool, or None where the work is better done in this process."""
    if not (is_worth_it and CORES > 1 and _cores_in_use.acquire(blocking=False)):
        yield None
        return
    try:
        with ProcessPoolExecutor(CORES, SPAWN, _start_worker) as pool:
            yield pool
    except BrokenProcessPool:
        raise UserError(
            "A process that was reading sources was killed, perhaps for lack of memory."
        ) from None
    finally:
        _cores_in_use.release()


def _start_worker() -> None:
    end_with_parent()
    _cores_in_use.acquire()


def on_all_cores(
    work: Callable[[Item], Outcome], items: Iterable[Item], is_worth_it: bool, ahead: int = 2 * CORES
) -> Iterator[Outcome]:
    with process_pool(is_worth_it) as pool:
        yield from in_order(pool, work, items, ahead) if pool else map(work, items)


def in_order(
    pool: Executor, work: Callable[[Item], Outcome], items: Iterable[Item], ahead: int = 2 * CORES
) -> Iterator[Outcome]:
    """Like `pool.map`, but only so many items are taken ahead of the caller. It shuts the pool down."""
    running: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def end_with_parent() -> None:
    """Call this first in a child. It then leaves Ctrl-C to its parent, and exits if the parent is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
