"""The job queue, and who is waiting for each job's report."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from domain.months import DAY
from storage.sql import advance, upsert
from storage.tables import job_watchers, jobs

_KEEP_ENDED_JOBS = 30 * DAY


class Job(NamedTuple):
    id: int
    kind: str
    payload: dict[str, Any]
    pending_key: str | None
    attempts: int
    run_after: int
    progress: str  # once it has ended, its outcome
    ended_at: int | None
    error: str | None


class Watcher(NamedTuple):
    """Somebody who is waiting for a job's report."""

    user_id: str
    response_url: str | None
    asked_at: int


def enqueue(
    connection: Connection, kind: str, key: str, payload: dict[str, Any], now: int
) -> tuple[int, bool]:
    """The job's id, and whether it is new. Asking again for a job that is waiting to retry hastens it."""
    if pending := connection.execute(select(jobs).where(jobs.c.pending_key == key)).first():
        if not pending.attempts or pending.run_after > now:
            update_job(connection, pending.id, run_after=now)
            return pending.id, False
        # A job that is running may be past what is now asked for, so it gives its key to a new one.
        update_job(connection, pending.id, pending_key=f"{key} {pending.id}")
    job = Job(advance(connection, "jobs"), kind, payload, key, 0, now, "", None, None)
    connection.execute(insert(jobs), job._asdict())
    return job.id, True


def watch(connection: Connection, job_id: int, watcher: Watcher) -> None:
    upsert(connection, job_watchers, [{"job_id": job_id, **watcher._asdict()}])


def watchers_of(connection: Connection, job_id: int) -> list[Watcher]:
    rows = connection.execute(select(job_watchers).where(job_watchers.c.job_id == job_id))
    return [Watcher(*row[1:]) for row in rows]


def pending_jobs(connection: Connection) -> list[Job]:
    query = select(jobs).where(jobs.c.pending_key.is_not(None)).order_by(jobs.c.id)
    return list(map(Job._make, connection.execute(query)))


def ended_jobs(connection: Connection, kind: str, most: int) -> list[Job]:
    query = select(jobs).where(jobs.c.kind == kind, jobs.c.ended_at.is_not(None))
    latest = query.order_by(jobs.c.ended_at.desc(), jobs.c.id.desc()).limit(most)
    return list(map(Job._make, connection.execute(latest)))


def update_job(connection: Connection, job_id: int, **values: Any) -> None:
    connection.execute(update(jobs).where(jobs.c.id == job_id).values(**values))


def end_job(connection: Connection, job_id: int, now: int, outcome: str, error: str | None) -> list[Watcher]:
    watchers = watchers_of(connection, job_id)
    connection.execute(delete(job_watchers).where(job_watchers.c.job_id == job_id))
    update_job(connection, job_id, pending_key=None, ended_at=now, progress=outcome, error=error)
    connection.execute(delete(jobs).where(jobs.c.ended_at < now - _KEEP_ENDED_JOBS))
    return watchers


def backoff(attempts: int) -> int:
    """Seconds to wait after that many failures: a minute, doubling up to an hour."""
    return min(3600, 30 << min(attempts, 7))


def retry_pause(failures: int, usual: int) -> int:
    """Seconds until a source is read again. What fails is tried sooner at first, and then ever less often."""
    return min(usual, 300 << min(failures - 1, 12)) if failures else usual
