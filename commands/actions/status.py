"""`/contributor-admin status`: what has run, what will, and what has gone wrong."""

import re

from answers.snapshot.repos import Repos
from commands.actions.organizations import organization_lines
from commands.actions.queueing import INGEST_JOB
from commands.actions.schedule import digest_due, listing_due, refresh_due
from commands.actions.tying.holders import untied_members
from commands.context import Caller, Context
from commands.replies.reply import Line, Reply, Section, TextRun, bold, with_code
from commands.requests.actions import ShowStatus
from domain.cadence import name_of_key
from domain.phrases import counted, minute_name
from storage import subscriptions
from storage.people import erasure
from storage.subscriptions import Delivery, Subscription
from storage.work import audit, jobs
from storage.work.jobs import Job

_LATEST = 5
_NAMING_SOURCES = ("add", "allow", "reingest", "remove", "restrict")


def show_status(context: Context, caller: Caller, request: ShowStatus) -> Reply:
    most = _LATEST * (4 if caller.layout.is_terminal else 1)
    with context.snapshot_for(caller) as snapshot:
        everything = list(snapshot.repos.sources.values())
        organizations = snapshot.repos.organizations.values()
    hidden, said = snapshot.repos.hidden_labels(), {each.error for each in organizations}

    def is_shown(job: Job) -> bool:
        """Its texts may name any source."""
        return not any(label in f"{job.payload['label']} {job.progress} {job.error}" for label in hidden)

    with context.database.read() as connection:
        is_erasing = erasure.is_pending(connection)
        subscribed = sorted(
            subscriptions.all_subscriptions(connection), key=lambda each: (not each.paused, digest_due(each))
        )
        parts: dict[str, list[Line]] = {
            "Failing sources": [
                [
                    f"{each.label}: {each.error} ({counted(each.failures, 'time')}, last "
                    f"{minute_name(each.checked_at or 0)})"
                ]
                for each in everything
                if each.failures and each.error not in said
            ],
            "Running and waiting": [
                _pending(job, context.clock()) for job in jobs.pending_jobs(connection) if is_shown(job)
            ],
            "Last runs": [
                _ended(job) for job in jobs.ended_jobs(connection, INGEST_JOB, most) if is_shown(job)
            ],
            "Next digests": [_subscription(each) for each in subscribed[:most]],
            "Deliveries": [_delivery(each) for each in subscriptions.latest_deliveries(connection, most)],
            "Admin actions": [
                [
                    f"{minute_name(at)}, ",
                    TextRun(actor, member=actor if actor.isupper() else None),
                    f": {_without_hidden_names(action, snapshot.repos)}",
                ]
                for at, actor, action in audit.latest_actions(connection, most)
            ],
        }
    failing = sum(bool(source.failures) for source in everything)
    lead: list[Line] = [
        [
            f"{counted(len(everything), 'source')}, {failing or 'none'} failing. "
            f"{counted(len(subscribed), 'subscribed channel')}."
        ]
    ]
    if is_erasing:
        lead.append(
            [
                bold("An erasure is pending."),
                " The running bot finishes it, and so does `reingest` or the same `forget` again.",
            ]
        )
    if checked := [source.checked_at for source in everything if source.checked_at]:
        due = [at for source in everything if (at := refresh_due(source, context.policy)) is not None]
        due += [listing_due(each, context.policy) for each in organizations]
        following = minute_name(max(min(due), context.clock())) if due else "none is scheduled"
        lead.append([f"Last read: {minute_name(max(checked))}. Next refresh: {following}."])
    return Reply(
        "Status",
        lead=lead,
        sections=[
            Section(
                [
                    *organization_lines(snapshot.repos, each, not caller.in_slack),
                    with_code(untied_members(context, each)[1]),
                ]
            )
            for each in organizations
        ]
        + [Section([[bold(title)]], lines) for title, lines in parts.items() if lines],
    )


def _without_hidden_names(action: str, repos: Repos) -> str:
    """An action is recorded as it was typed, so it keeps only names that are known to be visible."""
    verb, _, target = action.partition(" ")
    if verb not in _NAMING_SOURCES or (repos.has_all and not repos.hidden_labels()):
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
