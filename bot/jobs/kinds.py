"""Every kind of job: its payload, how it is run, and what is done when it is given up."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection

from answers.snapshot.access import Asker, MemberElsewhere
from bot.summaries.writing import write_summaries
from commands.actions.organizations import ties_after_connecting
from commands.actions.queueing import INGEST_JOB
from commands.context import Context
from commands.replies.ingest_report import report_reply, summary
from commands.replies.reply import Reply, notice
from domain.phrases import counted
from handlers.slack.members import sync_members
from handlers.slack.services import Services
from handlers.slack.uploads import download_all
from ingest.publishing.report import Report
from ingest.run.forges.refreshing import record_failure
from ingest.run.work import (
    ConnectOrganization,
    IngestRequest,
    JobPayload,
    ReadUploads,
    RefreshOrganization,
    RefreshSources,
)
from storage import sources
from storage.sql import DATA_REVISION, advance
from storage.work.jobs import Job

MEMBERS_JOB = "members"
SUMMARIES_JOB = "summaries"
ROUNDS = "rounds of all sources"
_FIRST_READINGS = "first readings"

# Runs an ingest in a child process, and shows its progress.
Ingest = Callable[[IngestRequest], Report]


class JobResult(NamedTuple):
    outcome: str  # a line for the log and for `status`
    reply: Reply  # for those who are waiting


class JobKind(NamedTuple):
    payload: TypeAdapter[Any]
    run: Callable[[Services, Any, Ingest], JobResult]
    # Given the payload, the time and the last error.
    on_give_up: Callable[[Connection, Any, int, str], None] = lambda *_: None


def _run_ingest(services: Services, request: IngestRequest, ingest: Ingest) -> JobResult:
    hidden = private_labels(services.context)
    if isinstance(request, ReadUploads):
        with tempfile.TemporaryDirectory(prefix="whoworked-") as folder:
            refused = download_all(services.slack, request.uploads, Path(folder))
            report = ingest(request.model_copy(update={"folder": folder}))
        report.refused += refused
    else:
        report = ingest(request)
    report = report.without(hidden | private_labels(services.context))
    reply = report_reply(request, report)
    if isinstance(request, ConnectOrganization):
        reply.lead += ties_after_connecting(services.context, request)
    return JobResult(summary(request, report), reply)


def private_labels(context: Context) -> set[str]:
    """Returns the names to keep out of a job's progress and report, which go to any admin."""
    with context.catalog.open(MemberElsewhere(), Asker()) as snapshot:
        return snapshot.repos.hidden_labels()


def _mark_sources_failing(connection: Connection, request: IngestRequest, now: int, error: str) -> None:
    if isinstance(request, RefreshOrganization):
        record_failure(connection, request.organization_id, now, error)
    if not isinstance(request, RefreshSources):
        return
    for source in sources.all_sources(connection):
        if request.targets is None or source.id in {target.source_id for target in request.targets}:
            sources.record_outcome(connection, source.id, now, error)
    advance(connection, DATA_REVISION)


def _run_member_sync(services: Services, *_: object) -> JobResult:
    context = services.context
    outcome = counted(sync_members(services.slack, context.database, context.clock), "member")
    return JobResult(outcome, notice(outcome))


def _run_summaries(services: Services, *_: object) -> JobResult:
    model = services.context.language_model
    outcome = write_summaries(services.context, model) if model else "No language model is set."
    return JobResult(outcome, notice(outcome))


def lane_of(job: Job) -> str:
    """Each lane has a worker, so that a long reading holds up no erasure, permission or small refresh."""
    if job.kind != INGEST_JOB:
        return job.kind
    match job.payload:
        case {"action": "add" | "connect"} | {"extent": "new"}:
            return _FIRST_READINGS
        case {"action": "refresh", "targets": None} | {"is_scheduled": True}:
            return ROUNDS
        case {"action": "erase" | "follow" as action}:
            return str(action)
    return INGEST_JOB


LANES = (MEMBERS_JOB, "erase", "follow", INGEST_JOB, ROUNDS, _FIRST_READINGS, SUMMARIES_JOB)
JOB_KINDS = {
    MEMBERS_JOB: JobKind(TypeAdapter(JobPayload), _run_member_sync),
    INGEST_JOB: JobKind(TypeAdapter(IngestRequest), _run_ingest, _mark_sources_failing),
    SUMMARIES_JOB: JobKind(TypeAdapter(JobPayload), _run_summaries),
}
