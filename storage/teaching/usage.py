"""Counts by day, and the questions that their askers chose to report. No row names a member.

A mark is a keyed hash that says only that something has been counted, so that it is not counted twice.
"""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection, delete, func, insert, select, update

from storage.sql import upsert
from storage.tables import reported_questions, usage_counts, usage_marks

DAYS_KEPT = 90


def add_counts(connection: Connection, counts: Mapping[tuple[int, str], int]) -> None:
    """Adds to the stored counts. The keys are a day and an event."""
    for (day, event), count in counts.items():
        is_row = (usage_counts.c.day == day) & (usage_counts.c.event == event)
        if not connection.execute(
            update(usage_counts).where(is_row).values(count=usage_counts.c["count"] + count)
        ).rowcount:
            connection.execute(insert(usage_counts), {"day": day, "event": event, "count": count})


def counts_between(connection: Connection, first_day: int, last_day: int) -> Counter[tuple[int, str]]:
    rows = connection.execute(select(usage_counts).where(usage_counts.c.day.between(first_day, last_day)))
    return Counter({(day, event): count for day, event, count in rows})


def marked(connection: Connection, mark: str) -> tuple[int, str] | None:
    """Returns the day and the event under which a mark was counted."""
    row = connection.execute(
        select(usage_marks.c.day, usage_marks.c.event).where(usage_marks.c.mark == mark)
    ).first()
    return (row.day, row.event) if row else None


def save_mark(connection: Connection, mark: str, event: str, day: int) -> None:
    upsert(connection, usage_marks, [{"mark": mark, "event": event, "day": day}])


def save_report(connection: Connection, mark: str, day: int, text: str) -> None:
    upsert(connection, reported_questions, [{"mark": mark, "day": day, "text": text}])


def remove_report(connection: Connection, mark: str) -> bool:
    return bool(
        connection.execute(delete(reported_questions).where(reported_questions.c.mark == mark)).rowcount
    )


def reports_between(connection: Connection, first_day: int, last_day: int) -> list[tuple[int, str]]:
    """Returns the day and text of each reported question, the latest first."""
    query = select(*reported_questions.c["day", "text"]).where(
        reported_questions.c.day.between(first_day, last_day)
    )
    return sorted(map(tuple, connection.execute(query)), reverse=True)


def has_expired_rows(connection: Connection, today: int) -> bool:
    days = (connection.scalar(select(func.min(table.c.day))) for table in (usage_marks, reported_questions))
    return any(day is not None and day <= today - DAYS_KEPT for day in days)


def remove_expired_rows(connection: Connection, today: int) -> None:
    for table in (usage_marks, reported_questions):
        connection.execute(delete(table).where(table.c.day <= today - DAYS_KEPT))
