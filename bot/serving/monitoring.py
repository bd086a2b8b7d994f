"""Health checks and Prometheus metrics."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from storage import sources, subscriptions
from storage.database import Database, StoreError
from storage.sql import read_counters
from storage.work import jobs

# Slack links and databases come back by themselves. Only after this long may a restart help.
GRACE_SECONDS = 60


class Health:
    def __init__(
        self, checks: dict[str, Callable[[], bool]], now: Callable[[], float] = time.monotonic
    ) -> None:
        self._checks, self._now = checks, now
        self._failing_since: dict[str, float] = {}

    def probe(self) -> dict[str, bool]:
        results = {name: check() for name, check in self._checks.items()}
        self._failing_since = {
            name: self._failing_since.get(name, self._now()) for name, ok in results.items() if not ok
        }
        return results

    @property
    def needs_restart(self) -> bool:
        """Whether the last probe found a lasting fault. A worker that has died never comes back."""
        return any(
            name == "worker" or self._now() - since >= GRACE_SECONDS
            for name, since in self._failing_since.items()
        )


def database_answers(database: Database) -> bool:
    try:
        with database.read() as connection:
            read_counters(connection)
    except StoreError:
        return False
    return True


class Metrics(Collector):
    def __init__(self, database: Database, health: Health) -> None:
        self._database, self._health = database, health
        self._registry = CollectorRegistry()
        self._commands = Counter(
            "whoworked_commands", "Commands answered", ["command", "status"], registry=self._registry
        )
        self._seconds = Histogram(
            "whoworked_command_seconds", "Time to reply", ["command"], registry=self._registry
        )
        ProcessCollector(registry=self._registry)
        self._registry.register(self)

    def observe(self, command: str, status: str, seconds: float) -> None:
        self._commands.labels(command, status).inc()
        self._seconds.labels(command).observe(seconds)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = GaugeMetricFamily("whoworked_up", "Whether a part of the bot is working", labels=["part"])
        for part, ok in self._health.probe().items():
            up.add_metric([part], ok)
        yield up
        with suppress(StoreError), self._database.read() as connection:
            everything = sources.all_sources(connection)
            unsent = subscriptions.unsent_deliveries(connection)
            gauges = {
                "sources": ("Registered sources", len(everything)),
                "sources_failing": (
                    "Sources whose last read failed",
                    sum(bool(each.failures) for each in everything),
                ),
                "oldest_read_timestamp_seconds": (
                    "When the stalest source was last read",
                    min(
                        (
                            each.succeeded_at or 0
                            for each in everything
                            if each.kind != sources.SourceKind.UPLOAD
                        ),
                        default=0,
                    ),
                ),
                "jobs_pending": ("Jobs running or waiting", len(jobs.pending_jobs(connection))),
                "digests_unsent": ("Digests begun and not delivered", len(unsent)),
                "subscriptions_paused": (
                    "Paused digests",
                    sum(bool(each.paused) for each in subscriptions.all_subscriptions(connection)),
                ),
            }
            yield from (
                GaugeMetricFamily(f"whoworked_{name}", text, value) for name, (text, value) in gauges.items()
            )
