"""Channels' digests: what each wants, and what each has had."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, select, update

from storage.sql import upsert
from storage.tables import deliveries, subscriptions


@dataclass
class Subscription:
    channel_id: str
    subscriber: str
    scopes: list[str]
    excluded: list[str]
    day: int
    hour: int
    timezone: str
    next_month: str  # the key of the next period, which may be a week or a quarter too
    paused: str | None = None  # the reason, while it is paused
    every: str = "month"
    path: str = ""
    team: str = ""


@dataclass
class Delivery:
    channel_id: str
    month: str  # the period's key
    posted: int = 0  # how many of its messages
    in_doubt: bool = False  # whether the next message may have been posted already
    thread_ts: str | None = None
    attempts: int = 0
    send_after: int = 0
    sent_at: int | None = None
    error: str | None = None
    begun_at: int = 0

    @property
    def is_posted(self) -> bool:
        return self.sent_at is not None and self.posted > 0

    @property
    def is_skipped(self) -> bool:
        return self.sent_at is not None and not self.posted


def all_subscriptions(connection: Connection) -> list[Subscription]:
    return [
        Subscription(*row)
        for row in connection.execute(select(subscriptions).order_by(subscriptions.c.channel_id))
    ]


def find_subscription(connection: Connection, channel_id: str) -> Subscription | None:
    row = connection.execute(select(subscriptions).where(subscriptions.c.channel_id == channel_id)).first()
    return Subscription(*row) if row else None


def save_subscription(connection: Connection, subscription: Subscription) -> None:
    upsert(connection, subscriptions, [asdict(subscription)])


def remove_subscription(connection: Connection, channel_id: str) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.channel_id == channel_id))


def advance_month(connection: Connection, channel_id: str, month: str, next_month: str) -> None:
    waiting = update(subscriptions).where(
        subscriptions.c.channel_id == channel_id, subscriptions.c.next_month == month
    )
    connection.execute(waiting.values(next_month=next_month))


def pause(connection: Connection, channel_id: str, reason: str) -> bool:
    """True for the one caller that gets to tell the subscriber."""
    running = update(subscriptions).where(
        subscriptions.c.channel_id == channel_id, subscriptions.c.paused.is_(None)
    )
    return bool(connection.execute(running.values(paused=reason)).rowcount)


def find_delivery(connection: Connection, channel_id: str, month: str) -> Delivery | None:
    row = connection.execute(
        select(deliveries).where(deliveries.c.channel_id == channel_id, deliveries.c.month == month)
    ).first()
    return Delivery(*row) if row else None


def latest_delivery(connection: Connection, channel_id: str) -> Delivery | None:
    query = select(deliveries).where(deliveries.c.channel_id == channel_id)
    row = connection.execute(
        query.order_by(deliveries.c.begun_at.desc(), deliveries.c.month.desc()).limit(1)
    ).first()
    return Delivery(*row) if row else None


def save_delivery(connection: Connection, delivery: Delivery) -> None:
    upsert(connection, deliveries, [asdict(delivery)])


def unsent_deliveries(connection: Connection) -> list[Delivery]:
    """Returns the deliveries that were begun, in channels whose digest is not paused."""
    running = select(subscriptions.c.channel_id).where(subscriptions.c.paused.is_(None))
    query = select(deliveries).where(deliveries.c.sent_at.is_(None), deliveries.c.channel_id.in_(running))
    return [Delivery(*row) for row in connection.execute(query.order_by(deliveries.c.month))]


def abandon_unsent(connection: Connection, channel_id: str, kept: str) -> None:
    unsent = deliveries.c.sent_at.is_(None) & (deliveries.c.month != kept)
    connection.execute(delete(deliveries).where(deliveries.c.channel_id == channel_id, unsent))


def latest_deliveries(connection: Connection, most: int) -> list[Delivery]:
    """Returns the latest deliveries, with the unsent ones first."""
    order = (deliveries.c.sent_at.is_not(None), deliveries.c.begun_at.desc(), deliveries.c.channel_id)
    return [Delivery(*row) for row in connection.execute(select(deliveries).order_by(*order).limit(most))]
