"""Queues slow work, and messages to members."""

from sqlalchemy import Connection

from commands.context import Caller, Context
from commands.replies.ingest_report import report_reply
from commands.replies.reply import Reply, notice
from ingest.publishing.report import Progress, Report
from ingest.run.work import IngestRequest, perform
from storage.people import members
from storage.work import jobs

INGEST_JOB = "ingest"


def ingest_now(context: Context, request: IngestRequest, progress: Progress = lambda *_: None) -> Report:
    """Does the work in this process, with no job."""
    return perform(context.database, context.ingest_options, request, context.clock(), progress)


def start(context: Context, caller: Caller, request: IngestRequest) -> Reply:
    """In Slack the work becomes a job, whose report follows. At a terminal it is done now."""
    if not caller.in_slack:
        return report_reply(request, ingest_now(context, request, caller.progress))
    now = context.clock()
    with context.database.write() as connection:
        job_id, is_new = jobs.enqueue(connection, INGEST_JOB, request.key, request.model_dump(), now)
        jobs.watch(connection, job_id, jobs.Watcher(caller.user_id, caller.response_url, now))
    context.wake_workers()
    state = "Started" if is_new else "That is already waiting its turn"
    return notice(
        request.label, f"{state}. I will report when it is done, by direct message if it takes long."
    )


def tell(
    context: Context, connection: Connection, user_id: str, reply: Reply, response_url: str | None = None
) -> None:
    context.outbox.queue(connection, user_id, reply, response_url)
    context.wake_workers()


def admins_to_tell(context: Context, connection: Connection) -> list[str]:
    """Returns the configured admins, or if there are none the workspace's."""
    return sorted(context.policy.admins) or members.workspace_admins(connection)


def tell_admins(context: Context, connection: Connection, reply: Reply) -> None:
    for user_id in admins_to_tell(context, connection):
        tell(context, connection, user_id, reply)
