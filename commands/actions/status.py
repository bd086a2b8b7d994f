"""`/contributor-admin status`: what has run, what will, and what has gone wrong."""

import re

from answers.snapshot.repos import Repos
from commands.actions.organizations import organization_lines
from commands.actions.queueing import INGEST_JOB
from commands.actions.schedule import digest_due, listing_due, refresh_due
from commands.actions.tying.holders import untied_members
from commands.context import Caller, Context
from commands.replies.reply import Line, Reply, Section, TextRun, bold, titled_sections, with_code
from commands.requests.actions import ShowStatus
from domain.cadence import name_of_key
from domain.phrases import counted, minute_name
from storage import subscriptions
from storage.people import erasure
from storage.subscriptions import Delivery, Subscription
from storage.work import audit, jobs
from storage.work.jobs import Job

_MOST_IN_A_MESSAGE, _MOST_IN_A_TERMINAL = 5, 20
_ERASURE_PENDING: Line = [
    bold("An erasure is pending."),
    " The running bot finishes it, and so does `reingest` or the same `forget` again.",
]
_VERBS_THAT_NAME_SOURCES = ("add", "allow", "reingest", "remove", "restrict")


def show_status(context: Context, caller: Caller, request: ShowStatus) -> Reply:
    most = _MOST_IN_A_TERMINAL if caller.layout.is_terminal else _MOST_IN_A_MESSAGE
    with context.snapshot_for(caller) as snapshot:
        repos = snapshot.repos
    with context.database.read() as connection:
        is_erasing = erasure.is_pending(connection)
        subscribed = subscriptions.all_subscriptions(connection)
        pending = _visible(jobs.pending_jobs(connection), repos)
        ended = _visible(jobs.ended_jobs(connection, INGEST_JOB, most), repos)
        deliveries = subscriptions.latest_deliveries(connection, most)
        actions = audit.latest_actions(connection, most)

    reply = Reply("Status", lead=[_totals(repos, len(subscribed))])
    if is_erasing:
        reply.lead.append(_ERASURE_PENDING)
    reply.lead += _last_and_next_reading(context, repos)
    for each in repos.organizations.values():
        ties = with_code(untied_members(context, each).sentence)
        reply.sections.append(Section([*organization_lines(repos, each, caller), ties]))
    paused_first = sorted(subscribed, key=lambda each: (not each.paused, digest_due(each)))
    reply.sections += titled_sections(
        {
            "Failing sources": _failing_sources(repos),
            "Running and waiting": [_pending(job, context.clock()) for job in pending],
            "Last runs": [_ended(job) for job in ended],
            "Next digests": [_subscription(each) for each in paused_first[:most]],
            "Deliveries": [_delivery(each) for each in deliveries],
            "Admin actions": [_admin_action(*each, repos) for each in actions],
        }
    )
    return reply


def _totals(repos: Repos, channels: int) -> Line:
    failing = sum(bool(source.failures) for source in repos.sources.values())
    sources = counted(len(repos.sources), "source")
    return [f"{sources}, {failing or 'none'} failing. {counted(channels, 'subscribed channel')}."]


def _last_and_next_reading(context: Context, repos: Repos) -> list[Line]:
    sources = repos.sources.values()
    if not (checked := [source.checked_at for source in sources if source.checked_at]):
        return []
    due = [at for source in sources if (at := refresh_due(source, context.policy)) is not None]
    due += [listing_due(each, context.policy) for each in repos.organizations.values()]
    following = minute_name(max(min(due), context.clock())) if due else "none is scheduled"
    return [[f"Last read: {minute_name(max(checked))}. Next refresh: {following}."]]


def _failing_sources(repos: Repos) -> list[Line]:
    """Leaves out the failures that stand under an organization already."""
    known_errors = {each.error for each in repos.organizations.values()}
    lines: list[Line] = []
    for source in repos.sources.values():
        if source.failures and source.error not in known_errors:
            how_often = f"{counted(source.failures, 'time')}, last {minute_name(source.checked_at or 0)}"
            lines.append([f"{source.label}: {source.error} ({how_often})"])
    return lines


def _visible(all_jobs: list[Job], repos: Repos) -> list[Job]:
    """Leaves out each job whose texts name a source that the admin may not see."""
    hidden = repos.hidden_labels()
    return [
        job
        for job in all_jobs
        if not any(label in f"{job.payload['label']} {job.progress} {job.error}" for label in hidden)
    ]


def _admin_action(at: int, actor: str, action: str, repos: Repos) -> Line:
    who = TextRun(actor, member=actor if actor.isupper() else None)
    return [f"{minute_name(at)}, ", who, f": {_without_hidden_names(action, repos)}"]


def _without_hidden_names(action: str, repos: Repos) -> str:
    """An action is recorded as it was typed, so it keeps only names that are known to be visible."""
    verb, _, target = action.partition(" ")
    if verb not in _VERBS_THAT_NAME_SOURCES or (repos.has_all and not repos.hidden_labels()):
        return action
    shown = {repo.name for repo in repos.all}
    shown |= {name for source in repos.sources.values() for name in (source.label, source.location)}
    if verb == "restrict":
        named = target.split()[:1]
    elif verb == "allow":
        named = [word for word in re.split(",? ", target)[1:] if word not in ("and", "off")]
    else:
        named = [target] if target else []
    return action if shown.issuperset(named) else f"{verb} (a source that is not shown here)"


def _pending(job: Job, now: int) -> Line:
    if job.run_after > now:
        return [f"{job.payload['label']}: failed ({job.error}); next try {minute_name(job.run_after)}"]
    return [f"{job.payload['label']}: {job.progress or ('running' if job.attempts else 'waiting')}"]


def _ended(job: Job) -> Line:
    return [f"{minute_name(job.ended_at or 0)}, {job.payload['label']}: {job.error or job.progress}"]


def _subscription(subscription: Subscription) -> Line:
    state = (
        f"paused ({subscription.paused})" if subscription.paused else minute_name(digest_due(subscription))
    )
    return [f"Channel {subscription.channel_id}, {name_of_key(subscription.next_month)}: {state}"]


def _delivery(delivery: Delivery) -> Line:
    if delivery.is_skipped:
        state = "skipped, since there was nothing to tell"
    elif delivery.sent_at:
        state = f"sent {minute_name(delivery.sent_at)}"
    else:
        state = f"not sent yet ({delivery.error or 'under way'})"
    return [f"Channel {delivery.channel_id}, {name_of_key(delivery.month)}: {state}"]
