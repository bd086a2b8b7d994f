"""The tables of each month's commits, and of releases."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
from more_itertools import constrained_batches
from sqlalchemy import Connection, delete, select

from domain.git.timeline import TIMELINE
from domain.highlights.releases import Release
from domain.index.postings import Records
from domain.months import TimeRange, month_of
from storage.sql import among, insert_rows
from storage.tables import releases, timeline

_BATCH_BYTES = 4 << 20
_LAST_MOMENT = 253_402_300_799  # of the year 9999


def months_of(connection: Connection, history_id: int) -> dict[str, Records]:
    query = select(timeline.c.month, timeline.c.records).where(timeline.c.history_id == history_id)
    return {month: np.frombuffer(records, TIMELINE) for month, records in connection.execute(query)}


def rows_during(connection: Connection, history_ids: Collection[int], span: TimeRange) -> Iterator[Records]:
    """Yields the rows of the months that the span touches, a few whole months at a time."""
    first, last = (month_of(min(max(at, 0), _LAST_MOMENT)) for at in (span[0], span[1] - 1))
    query = select(timeline.c.records).where(
        among(timeline.c.history_id, history_ids), timeline.c.month.between(first, last)
    )
    months = connection.scalars(
        query.order_by(timeline.c.history_id, timeline.c.month), execution_options={"yield_per": 50}
    )
    for batch in constrained_batches(months, _BATCH_BYTES, strict=False):
        yield np.frombuffer(b"".join(batch), TIMELINE)


def replace_months(connection: Connection, history_id: int, changed: Mapping[str, Records | None]) -> None:
    """Replaces the rows of some months. None removes a month."""
    connection.execute(
        delete(timeline).where(timeline.c.history_id == history_id, timeline.c.month.in_(changed))
    )
    rows = [(history_id, month, own.tobytes()) for month, own in sorted(changed.items()) if own is not None]
    insert_rows(connection, timeline, rows)


def releases_of(
    connection: Connection, history_ids: Collection[int], span: TimeRange
) -> dict[int, list[Release]]:
    """Returns each history's releases in the span, the oldest first."""
    query = select(releases).where(
        among(releases.c.history_id, history_ids), releases.c.at.between(span[0], span[1] - 1)
    )
    found: dict[int, list[Release]] = {id_: [] for id_ in history_ids}
    for history_id, *rest in connection.execute(query):
        found[history_id].append(Release(*rest))
    return {id_: sorted(own, key=lambda each: (each.at, each.name)) for id_, own in found.items()}


def replace_releases(connection: Connection, history_id: int, new: Sequence[Release]) -> None:
    connection.execute(delete(releases).where(releases.c.history_id == history_id))
    insert_rows(connection, releases, [(history_id, *each) for each in new])
