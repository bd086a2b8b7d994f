"""The table of areas."""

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


def names_of(connection: Connection, history_ids: Collection[int]) -> dict[int, list[str]]:
    """Returns the names of each history's areas, in the order of their positions."""
    query = select(*areas.c["history_id", "name"]).where(
        among(areas.c.history_id, history_ids), areas.c.parent.is_(None)
    )
    names: dict[int, list[str]] = {id_: [] for id_ in history_ids}
    for history_id, name in connection.execute(query.order_by(areas.c.history_id, areas.c.position)):
        names[history_id].append(name)
    return names


def areas_of(connection: Connection, history_id: int) -> list[AreaWork]:
    """Returns the areas without their parts, in the order of their positions."""
    return _areas_where(connection, (areas.c.history_id == history_id) & areas.c.parent.is_(None))


def areas_and_parts_of(connection: Connection, history_id: int) -> list[AreaWork]:
    return _areas_where(connection, areas.c.history_id == history_id)


def _areas_where(connection: Connection, condition: ColumnElement[bool]) -> list[AreaWork]:
    query = select(*areas.c["key", "name", "paths", "parent", "records"]).where(condition)
    return [
        AreaWork(Area(key, name, tuple(paths), parent), np.frombuffer(records, WORK))
        for key, name, paths, parent, records in connection.execute(query.order_by(areas.c.position))
    ]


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
