"""Times the real command, as a user would run it."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

WHOWORKED = [sys.executable, "-m", "bot"]


class Run(NamedTuple):
    seconds: float
    megabytes: float


def store_in(folder: Path, database_url: str | None = None) -> dict[str, str]:
    """The environment for a store of one's own."""
    return {
        **os.environ,
        "WHOWORKED_DATA_DIR": str(folder),
        "WHOWORKED_DATABASE_URL": database_url or f"sqlite:///{folder}/store.db",
    }


def tree_megabytes(pid: int) -> float:
    """The proportional set size of a process and all below it, so shared pages count once. Linux only."""
    total = 0.0
    with suppress(OSError):
        total += (
            sum(
                int(line.split()[1])
                for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
                if line.startswith("Pss:")
            )
            / 1024
        )
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(tree_megabytes(int(child)) for child in children.read_text().split())
    return total


def timed(
    command: Sequence[str | Path], environment: dict[str, str] | None = None, weigh: bool = True
) -> Run:
    """Sampling the memory slows a busy command by up to a tenth."""
    peak, done = [0.0], threading.Event()

    def watch(pid: int) -> None:
        while weigh and not done.wait(0.5):
            peak.append(tree_megabytes(pid))

    started = time.perf_counter()
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
        _, complaint = process.communicate()
    done.set()
    if process.returncode:
        raise SystemExit(complaint[-2000:])
    return Run(time.perf_counter() - started, max(peak))


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]


class Asker:
    """One `whoworked ask --json -`, timed from writing a command to reading its answer."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._process = subprocess.Popen(
            [*WHOWORKED, "ask", "--json", "-"],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.ask("/contributor nobody at all")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def ask(self, command: str) -> tuple[dict[str, Any], float]:
        """The answer, and the milliseconds that it took."""
        assert self._process.stdout
        started = time.perf_counter()
        print(command, file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        elapsed = (time.perf_counter() - started) * 1000
        answer = json.loads(line)
        if answer["status"] == "error":
            raise SystemExit(f"{command}: {answer['text']}")
        return answer, elapsed

    def report(self, label: str, commands: Sequence[str]) -> list[float]:
        results = [self.ask(command) for command in commands]
        times = [milliseconds for _, milliseconds in results]
        answered = sum(answer["status"] == "ok" for answer, _ in results)
        figures = (
            f"p50 {percentile(times, 0.5):.0f} ms, p95 {percentile(times, 0.95):.0f} ms, most "
            f"{max(times):.0f} ms"
        )
        print(f"{label}: {figures} ({answered} of {len(commands)} found)", flush=True)
        return times
