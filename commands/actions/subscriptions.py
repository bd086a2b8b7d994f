"""`/contributor-digest subscribe`, `unsubscribe` and `list`."""

import calendar
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from answers.questions.digest.coverage import Coverage, resolve_coverage
from answers.questions.digest.digest import digest_of
from answers.resolving.scopes import in_full, repos_in, resolve_scopes, scope_labels
from answers.resolving.teams import resolve_team, teams_by_name
from answers.results.assumptions import Assumption
from answers.snapshot.access import Channel
from answers.snapshot.snapshot import Snapshot
from commands.actions.schedule import digest_due, first_period
from commands.context import Caller, Context
from commands.language.table import ADMIN, DIGEST
from commands.replies.channels import TEAM_NOT_SHOWN, channel_trouble
from commands.replies.digest.opening import scope_name
from commands.replies.digest.post import digest_post
from commands.replies.notes import assumption_lines
from commands.replies.reply import Line, Reply, Section, Status, bold, notice, with_code
from commands.requests.actions import ShowSubscription, Subscribe, Unsubscribe
from domain.cadence import Every, key_at, name_of_key, period_of, previous_key
from domain.errors import UserError
from domain.likeness import squash
from domain.months import month_of
from domain.phrases import joined, listed
from domain.repositories import EVERYTHING, covers
from storage import subscriptions
from storage.subscriptions import Subscription

_DEFAULT_DAY, _DEFAULT_HOUR = 1, 9


def subscribe(context: Context, caller: Caller, request: Subscribe) -> Reply:
    channel_id = caller.channel
    assumptions: list[Assumption] = []
    # The whole channel will read the digest.
    with (
        context.snapshot_for(caller) as own,
        context.catalog.open(caller.principal, Channel(channel_id)) as snapshot,
    ):
        withheld = _withheld_from_channel(own, snapshot, request)
        coverage = resolve_coverage(snapshot, request.scopes, request.path, request.team, assumptions)
    context.workspace.check_joined_channel(channel_id)
    with context.database.write() as connection:
        old = subscriptions.find_subscription(connection, channel_id)
        new = _updated(context, old and _with_full_names(snapshot, old), channel_id, request, coverage)
        new.subscriber = caller.user_id
        if old is None or old.paused:
            subscriptions.abandon_unsent(connection, channel_id, new.next_month)
        subscriptions.save_subscription(connection, new)
    reply = notice("Subscribed", _described(snapshot, new, "first" if old is None else "next"))
    reply.lead[:0] = assumption_lines(assumptions)
    reply.lead += _missed_by_new_schedule(old, new) if old else []
    reply.lead += [with_code(_not_allowed(withheld))] if withheld else []
    reply.sections = _preview(context, caller, new)
    return reply


def coverage_of(subscription: Subscription) -> Coverage:
    return Coverage(subscription.scopes, subscription.excluded, subscription.path, subscription.team)


def _withheld_from_channel(own: Snapshot, in_channel: Snapshot, request: Subscribe) -> list[str]:
    """Returns the wanted repositories that the channel is not shown. Refuses if a scope has no others."""
    wanted = resolve_coverage(own, request.scopes, request.path, request.team, [])
    if wanted.team and wanted.team not in teams_by_name(in_channel):
        raise UserError(channel_trouble(TEAM_NOT_SHOWN))
    shown = in_channel.repos
    withheld = [repo.name for repo in repos_in(own, wanted.scopes) if repo.id not in shown.by_id]
    if withheld and not all(scope == EVERYTHING or shown.names.in_scope(scope) for scope in wanted.scopes):
        raise UserError(_not_allowed(withheld))
    return withheld


def _updated(
    context: Context, old: Subscription | None, channel_id: str, request: Subscribe, coverage: Coverage
) -> Subscription:
    blank = Subscription(channel_id, "", [], [], _DEFAULT_DAY, _DEFAULT_HOUR, context.policy.timezone, "")
    new = _rescheduled(old or blank, request)
    new.paused = None
    # Changing only the time, or resuming, does not widen a digest to everything.
    if request.scopes or old is None or (request == Subscribe(()) and not old.paused):
        _add_scopes(new, list(coverage.scopes))
    new.path = new.path if request.path is None else coverage.path
    new.team = new.team if request.team is None else coverage.team
    if old is None or old.every != new.every:
        new.next_month = first_period(new, context.clock())
    elif old.paused:
        # After a pause, the latest digest is still wanted. Earlier ones are old.
        new.next_month = max(old.next_month, previous_key(first_period(new, context.clock())))
    return new


def _missed_by_new_schedule(old: Subscription, new: Subscription) -> list[Line]:
    since = period_of(old.next_month).since
    if old.every == new.every or since >= period_of(new.next_month).since:
        return []
    command = f"{DIGEST.name} since:{month_of(since)}"
    return [with_code(f"The earlier schedule's next one will not come. `{command}` shows that time.")]


def _preview(context: Context, caller: Caller, subscription: Subscription) -> list[Section]:
    """Returns the latest digest that has something to tell, as the channel would be shown it."""
    with context.catalog.open(caller.principal, Channel(subscription.channel_id)) as snapshot:
        if subscription.team and subscription.team not in teams_by_name(snapshot):
            return []
        coverage = coverage_of(subscription)
        latest = previous_key(key_at(subscription.every, snapshot.now))
        digest = digest_of(snapshot, coverage, period_of(latest))
        if not digest.repos and digest.newest:
            digest = digest_of(snapshot, coverage, period_of(key_at(subscription.every, digest.newest)))
    post = digest_post(digest).post
    heading = Section([[bold(f"A preview, which only you can see: {post.title}")], *post.lead])
    return [heading, *post.sections] if digest.repos else []


def _not_allowed(names: list[str]) -> str:
    return (
        f"This channel is not shown {listed(names, 3)}, which not everybody may see. An admin can "
        f"change that with `{ADMIN.name} allow {names[0]}`."
    )


def unsubscribe(context: Context, caller: Caller, request: Unsubscribe) -> Reply:
    channel_id = caller.channel
    with context.snapshot_for(caller) as snapshot, context.database.write() as connection:
        stored = subscriptions.find_subscription(connection, channel_id)
        if stored is None:
            return notice("This channel gets no digest", status=Status.NOT_FOUND)
        subscription = _with_full_names(snapshot, stored)
        if request.team and resolve_team(snapshot, request.team, [])[0] != subscription.team:
            return notice(
                "This channel's digest is not that team's",
                _described(snapshot, stored),
                status=Status.NOT_FOUND,
            )
        for scope in _scopes_to_drop(snapshot, request, subscription):
            kept = [each for each in subscription.scopes if not covers(scope, each)]
            is_within_kept = _includes(kept, subscription.excluded, scope)
            if kept == subscription.scopes and not is_within_kept:
                title = (
                    f"This channel's digest does not cover {listed(scope_labels(snapshot, [scope])) or scope}"
                )
                return notice(title, _described(snapshot, stored), status=Status.NOT_FOUND)
            subscription.scopes = kept
            subscription.excluded = [name for name in subscription.excluded if not covers(scope, name)]
            if is_within_kept:
                subscription.excluded.append(scope)
        if not subscription.scopes:
            subscriptions.remove_subscription(connection, channel_id)
            return notice("Unsubscribed", "This channel gets no more digests.")
        subscriptions.save_subscription(connection, subscription)
    return notice("Unsubscribed", _described(snapshot, subscription))


def show_subscription(context: Context, caller: Caller, request: ShowSubscription) -> Reply:
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        if not caller.in_slack:
            lines = [
                joined(" ", f"{each.channel_id}:", _described(snapshot, each), _skipped(connection, each))
                for each in subscriptions.all_subscriptions(connection)
            ]
            return notice("Subscriptions", *(lines or ["There are none."]))
        subscription = subscriptions.find_subscription(connection, caller.channel)
        if subscription is None:
            return notice("This channel gets no digest", f"`{DIGEST.name} subscribe` starts one.")
        state = joined(" ", _described(snapshot, subscription), _skipped(connection, subscription))
    return notice("This channel's digest", state)


def _skipped(connection: Connection, subscription: Subscription) -> str:
    latest = subscriptions.latest_delivery(connection, subscription.channel_id)
    if latest is None or not latest.is_skipped:
        return ""
    return f"The one for {name_of_key(latest.month)} was skipped, since there was nothing to tell."


def _with_full_names(snapshot: Snapshot, subscription: Subscription) -> Subscription:
    return replace(
        subscription,
        scopes=in_full(snapshot, subscription.scopes),
        excluded=in_full(snapshot, subscription.excluded),
    )


def _rescheduled(subscription: Subscription, request: Subscribe) -> Subscription:
    hour = subscription.hour if request.hour is None else request.hour
    every = request.every or subscription.every
    # A day of the week is no day of the month.
    keeps_day = (every == Every.WEEK) == (subscription.every == Every.WEEK)
    day = request.day or (subscription.day if keeps_day else _DEFAULT_DAY)
    if every == Every.WEEK and day > len(calendar.day_name):
        raise UserError("For a weekly digest, `day:` takes a day of the week, such as `day:monday`.")
    return replace(
        subscription,
        every=str(every),
        day=day,
        hour=hour,
        timezone=request.timezone or subscription.timezone,
    )


def _add_scopes(subscription: Subscription, scopes: list[str]) -> None:
    subscription.excluded = [name for name in subscription.excluded if not _includes(scopes, [], name)]
    kept = [scope for scope in subscription.scopes if not _includes(scopes, [], scope)]
    subscription.scopes = [
        *kept,
        *(scope for scope in scopes if not _includes(kept, subscription.excluded, scope)),
    ]


def _includes(scopes: list[str], excluded: list[str], name: str) -> bool:
    return any(covers(scope, name) for scope in scopes) and not any(covers(scope, name) for scope in excluded)


def _scopes_to_drop(snapshot: Snapshot, request: Unsubscribe, subscription: Subscription) -> list[str]:
    """The subscription's own names come first, since a repository may have gone from the store."""
    scopes, others = [], []
    for text in request.scopes:
        own = [scope for scope in subscription.scopes if squash(text) and squash(text) in _spellings(scope)]
        if len(own) == 1:
            scopes += own
        elif (
            "/" in text
            and not snapshot.repos.names.find(text).found
            and _includes(subscription.scopes, [], text)
        ):
            scopes.append(text)
        else:
            others.append(text)
    if others or not scopes:
        scopes += resolve_scopes(snapshot, others, [])
    return [EVERYTHING] if EVERYTHING in scopes else scopes


def _spellings(scope: str) -> set[str]:
    parts = scope.split("/")
    return {squash("".join(parts[start:])) for start in range(len(parts))}


def _days(subscription: Subscription) -> str:
    if subscription.every == Every.WEEK:
        return f"each {calendar.day_name[subscription.day - 1]}"
    return f"on day {subscription.day} of each {subscription.every}"


def _described(snapshot: Snapshot, subscription: Subscription, which: str = "next") -> str:
    name = scope_name(
        scope_labels(snapshot, subscription.scopes),
        scope_labels(snapshot, subscription.excluded),
        subscription.path,
        subscription.team
        and (subscription.team if subscription.team in teams_by_name(snapshot) else "(not shown)"),
    )
    what = (
        f"This channel gets a digest of {name} {_days(subscription)} at "
        f"{subscription.hour:02}:00 {subscription.timezone}."
    )
    if subscription.paused:
        return (
            f"{what} It is paused. {channel_trouble(subscription.paused)} `{DIGEST.name} subscribe` resumes "
            "it."
        )
    due = datetime.fromtimestamp(digest_due(subscription), ZoneInfo(subscription.timezone))
    when = f"comes on {due.day} {due:%B %Y at %H:%M}" if due.timestamp() > snapshot.now else "is on its way"
    return f"{what} The {which}, for {name_of_key(subscription.next_month)}, {when}."
