"""Asks the store what is due. Nothing is remembered between ticks, so a restart loses nothing."""

import logging

from answers.resolving.scopes import repos_in
from answers.snapshot.access import Asker, Operator
from bot.jobs.alerts import send_alerts
from bot.jobs.kinds import MEMBERS_JOB, ROUNDS, SUMMARIES_JOB, lane_of
from commands.actions.opt_outs import pin_opt_outs
from commands.actions.queueing import INGEST_JOB
from commands.actions.schedule import PERSISTENT_FAILURES, digest_due, listing_due, refresh_due
from commands.actions.teaching.departures import drop_departed_contacts
from commands.actions.teaching.usage_report import tidy_usage
from commands.context import Context
from domain.errors import UserError
from domain.phrases import counted
from handlers.slack.delivery import deliver
from handlers.slack.services import Services
from ingest.run.locations import Target
from ingest.run.work import ErasePerson, IngestRequest, RefreshOrganization, RefreshSources
from storage import sources, subscriptions
from storage.forges.organizations import all_organizations
from storage.forges.repos import all_forge_repos
from storage.people import erasure, members
from storage.sources import Source, SourceKind
from storage.subscriptions import Subscription
from storage.work import claims, jobs

_log = logging.getLogger(__name__)
# Statuses come with the members. A large workspace is listed less often, to keep within Slack's limits.
_MEMBERS_EVERY, _SECONDS_A_MEMBER, _MEMBERS_AT_LEAST_EVERY = 300, 0.05, 3600
_SUMMARIES_EVERY = 4 * 3600


def queue_member_sync(context: Context) -> None:
    _queue(context, MEMBERS_JOB, MEMBERS_JOB, {"label": "Syncing members"})


def queue_due_work(context: Context, has_slack: bool = True) -> None:
    pin_opt_outs(context)
    drop_departed_contacts(context)
    tidy_usage(context)
    with context.database.read() as connection:
        everything = sources.all_sources(connection)
        pending = jobs.pending_jobs(connection)
        is_erasing = erasure.is_pending(connection)
        busy = claims.busy_sources(connection)
        members_every = max(_MEMBERS_EVERY, members.count(connection) * _SECONDS_A_MEMBER)
    if has_slack and _is_due(context, MEMBERS_JOB, min(members_every, _MEMBERS_AT_LEAST_EVERY), pending):
        queue_member_sync(context)
    if context.language_model and _is_due(context, SUMMARIES_JOB, _SUMMARIES_EVERY, pending):
        _queue(context, SUMMARIES_JOB, SUMMARIES_JOB, {"label": "Writing summaries"})
    if is_erasing and not any(job.payload.get("action") == "erase" for job in pending):
        _queue_ingest(context, ErasePerson())
    if has_slack:
        send_alerts(context)
    _queue_forge_work(context, pending, {source.id for source in everything} | busy)
    _queue_refresh(context, everything, [job for job in pending if lane_of(job) == ROUNDS], busy)


def _is_due(context: Context, kind: str, every: float, pending: list[jobs.Job]) -> bool:
    """Whether no job of this kind is pending, and none has ended in the last `every` seconds."""
    if any(job.kind == kind for job in pending):
        return False
    with context.database.read() as connection:
        ended = [job.ended_at or 0 for job in jobs.ended_jobs(connection, kind, 1)]
    return context.clock() - max(ended, default=0) >= every


def _is_waiting(job: jobs.Job) -> bool:
    """Whether it has yet to begin, or is to be tried again."""
    return bool(job.error) or not job.attempts


def _queue_refresh(
    context: Context, everything: list[Source], rounds: list[jobs.Job], busy: set[int]
) -> None:
    """One job is kept waiting while sources are due, so that any idle replica joins in."""
    if any(map(_is_waiting, rounds)):
        return
    now = context.clock()
    # An admin's `reingest` of everything makes each source due that has not been read since.
    asked_at = max((job.run_after for job in rounds if job.payload.get("targets") is None), default=0)
    due = {
        source.id
        for source in everything
        if (at := refresh_due(source, context.policy)) and (at <= now or (source.checked_at or 0) < asked_at)
    }
    for subscription in _due_subscriptions(context):
        due |= {source.id for source in _sources_of(context, subscription) if _predates(source, subscription)}
    if targets := [Target(id_) for id_ in sorted(due - busy)]:
        label = f"Refreshing {counted(len(targets), 'source')}"
        _queue_ingest(context, RefreshSources(label=label, targets=targets, is_scheduled=True, due_at=now))


def _queue_forge_work(context: Context, pending: list[jobs.Job], begun: set[int]) -> None:
    with context.database.read() as connection:
        organizations = all_organizations(connection).values()
        repos = all_forge_repos(connection) if organizations else []
    unread = {repo.organization_id for repo in repos if repo.source_id not in begun}
    for each in organizations:
        listing = RefreshOrganization(
            label=f"Refreshing {each.label}", organization_id=each.id, extent="known"
        )
        is_pending = any(job.pending_key == listing.key for job in pending)
        if listing_due(each, context.policy) <= context.clock() and not is_pending:
            _queue_ingest(context, listing)
        # One such job is kept waiting while there is work, so that any idle replica joins in.
        reading = RefreshOrganization(
            label=f"Reading new repositories of {each.label}", organization_id=each.id, extent="new"
        )
        is_waiting = any(job.pending_key == reading.key and _is_waiting(job) for job in pending)
        if each.id in unread and not each.failures and not is_waiting:
            _queue_ingest(context, reading)


def _queue_ingest(context: Context, work: IngestRequest) -> None:
    _queue(context, INGEST_JOB, work.key, work.model_dump())


def _queue(context: Context, kind: str, key: str, payload: dict[str, object]) -> None:
    with context.database.write() as connection:
        jobs.enqueue(connection, kind, key, payload, context.clock())
    context.wake_workers()


def send_due_digests(services: Services) -> None:
    """A digest waits for its sources to be read, and for a failing one to be tried a few times."""
    context = services.context
    with context.database.read() as connection:
        begun = subscriptions.unsent_deliveries(connection)
    due = [(each.channel_id, each.month) for each in begun if each.send_after <= context.clock()]
    waiting = {(each.channel_id, each.month) for each in begun}
    for subscription in _due_subscriptions(context):
        theirs = _sources_of(context, subscription)
        is_held = any(
            _predates(each, subscription) or 0 < each.failures < PERSISTENT_FAILURES for each in theirs
        )
        if not is_held and (subscription.channel_id, subscription.next_month) not in waiting:
            due.append((subscription.channel_id, subscription.next_month))
    for channel_id, month in due:
        try:
            deliver(services, channel_id, month)
        except UserError:
            raise
        except Exception:
            _log.exception("The digest for %s failed, and the other channels' go on", channel_id)


def _due_subscriptions(context: Context) -> list[Subscription]:
    with context.database.read() as connection:
        return [
            each
            for each in subscriptions.all_subscriptions(connection)
            if not each.paused and digest_due(each) <= context.clock()
        ]


def _sources_of(context: Context, subscription: Subscription) -> list[Source]:
    """Returns a digest's sources. Under a wildcard that is all, since any may have gained a repository."""
    with context.catalog.open(Operator(), Asker()) as snapshot:
        ids = {id_ for repo in repos_in(snapshot, subscription.scopes) for id_ in repo.source_ids}
        any_source = any(scope.endswith("*") for scope in subscription.scopes)
        readable = [each for each in snapshot.repos.sources.values() if each.kind != SourceKind.UPLOAD]
    return [source for source in readable if any_source or source.id in ids]


def _predates(source: Source, subscription: Subscription) -> bool:
    """Whether the source was last read before the digest fell due."""
    return (source.checked_at or 0) < digest_due(subscription)
