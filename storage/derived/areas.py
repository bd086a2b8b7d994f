"""The table of areas."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Connection, delete, insert, select

from domain.areas.layout import Area
from domain.git.work import WORK
from domain.index.postings import Records
from storage.sql import among
from storage.tables import areas


class AreaWork(NamedTuple):
    area: Area
    records: Records


def areas_of(connection: Connection, history_ids: Collection[int]) -> dict[int, list[AreaWork]]:
    """Returns each history's areas without their parts, in the order of their positions."""
    found = _by_history(connection, among(areas.c.history_id, history_ids) & areas.c.parent.is_(None))
    return {id_: found[id_] for id_ in history_ids}


def areas_and_parts_of(connection: Connection, history_id: int) -> list[AreaWork]:
    return _by_history(connection, areas.c.history_id == history_id)[history_id]


def _by_history(connection: Connection, condition: ColumnElement[bool]) -> dict[int, list[AreaWork]]:
    found: dict[int, list[AreaWork]] = defaultdict(list)
    query = select(areas).where(condition).order_by(areas.c.history_id, areas.c.position)
    for history_id, _, key, name, paths, parent, records in connection.execute(query):
        found[history_id].append(
            AreaWork(Area(key, name, tuple(paths), parent), np.frombuffer(records, WORK))
        )
    return found


def replace_areas(connection: Connection, history_id: int, new: Sequence[AreaWork]) -> None:
    connection.execute(delete(areas).where(areas.c.history_id == history_id))
    rows = [
        {"history_id": history_id, "position": at, **area._asdict(), "records": records.tobytes()}
        for at, (area, records) in enumerate(new)
    ]
    if rows:
        connection.execute(insert(areas), rows)


def keys_of_parents(connection: Connection, history_id: int) -> set[str]:
    """Returns the keys of the history's areas that have parts."""
    query = select(*areas.c["key", "parent"]).where(areas.c.history_id == history_id)
    rows = connection.execute(query.order_by(areas.c.position)).all()
    return {rows[parent].key for _, parent in rows if parent is not None}
