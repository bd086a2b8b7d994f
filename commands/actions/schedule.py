"""When digests and refreshes fall due."""

import calendar
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from commands.context import Policy
from domain.cadence import Every, key_at, next_key, period_of, previous_key
from storage.forges.organizations import Organization
from storage.sources import Source, SourceKind
from storage.subscriptions import Subscription
from storage.work.jobs import retry_pause

# After this many failures in a row, the admins are told and digests stop waiting for the source.
PERSISTENT_FAILURES = 3


def digest_due(subscription: Subscription, key: str | None = None) -> int:
    """Returns when a period's digest is due. In a short month, the last day stands for the later ones."""
    end = period_of(key or subscription.next_month).until
    first = datetime.fromtimestamp(end, UTC).replace(
        hour=subscription.hour, tzinfo=ZoneInfo(subscription.timezone)
    )
    last_day = 7 if subscription.every == Every.WEEK else calendar.monthrange(first.year, first.month)[1]
    local = first + timedelta(days=min(subscription.day, last_day) - 1)
    # Periods are counted in UTC, and east of Greenwich the next begins before this one has ended.
    return max(int(local.timestamp()), end)


def first_period(subscription: Subscription, now: int) -> str:
    """Returns the key of the earliest period whose digest is still to come."""
    key = previous_key(previous_key(key_at(subscription.every, now)))
    while digest_due(subscription, key) <= now:
        key = next_key(key)
    return key


def refresh_due(source: Source, policy: Policy) -> int | None:
    # One that was never checked is still being added. A forge's are refreshed with their organization.
    if source.kind in (SourceKind.UPLOAD, SourceKind.FORGE) or source.checked_at is None:
        return None
    return source.checked_at + retry_pause(source.failures, policy.refresh_seconds)


def listing_due(organization: Organization, policy: Policy) -> int:
    return (organization.checked_at or 0) + retry_pause(organization.failures, policy.forge_refresh_seconds)
