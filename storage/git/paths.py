"""Finds paths by name or id, in any history."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from storage.git.histories import PathRow
from storage.sql import among
from storage.tables import changes, histories, history_in, history_of, paths

_HISTORY_OF_PATH = history_in(paths.c.id)


def with_later_names(connection: Connection, ids: Collection[int]) -> list[PathRow]:
    """The rows, and all that they have moved to."""
    found: dict[int, PathRow] = {}
    while ids:
        rows = connection.execute(select(paths).where(among(paths.c.id, sorted(ids)))).all()
        found |= {row[0]: PathRow._make(row) for row in rows}
        ids = {moved_to for row in rows if (moved_to := found[row[0]].moved_to) is not None} - found.keys()
    return list(found.values())


def present_ids(connection: Connection, places: Collection[tuple[int, str]]) -> dict[tuple[int, str], int]:
    """For those pairs of a history and a path that are files now."""
    query = select(paths.c.id, paths.c.path).where(
        paths.c.path.in_({path for _, path in places}), paths.c.present
    )
    rows = connection.execute(query).all() if places else []
    return {(history_of(id_), path): id_ for id_, path in rows if (history_of(id_), path) in places}


def edit_counts(connection: Connection, ids: Collection[int], newest: int) -> dict[int, int]:
    """How many of that many of its history's newest commits changed each path."""
    end = histories.c.end_id
    recent = (changes.c.path_id == paths.c.id) & changes.c.commit_id.between(end - newest, end - 1)
    query = select(
        paths.c.id, select(func.count()).where(recent).correlate(paths, histories).scalar_subquery()
    )
    query = query.join_from(paths, histories, histories.c.id == _HISTORY_OF_PATH)
    return dict(connection.execute(query.where(among(paths.c.id, ids))).all())


def files_named(connection: Connection, basename: str, history_ids: Collection[int]) -> list[tuple[int, str]]:
    """Pairs of a history and a path."""
    query = select(_HISTORY_OF_PATH, paths.c.path).where(paths.c.basename == basename)
    return [
        (id_, path) for id_, path in connection.execute(query.where(among(_HISTORY_OF_PATH, history_ids)))
    ]


def histories_with_folder(connection: Connection, folder: str, history_ids: Collection[int]) -> set[int]:
    """Those that have the folder at their top level."""
    inside = (paths.c.path > f"{folder}/") & (paths.c.path < f"{folder}0")
    query = select(_HISTORY_OF_PATH).where(inside, among(_HISTORY_OF_PATH, history_ids))
    return set(connection.scalars(query.distinct()))


def histories_with_inner_folder(
    connection: Connection, folder: str, history_ids: Collection[int]
) -> set[int]:
    """The histories that have the folder further down. This reads every path."""
    query = select(_HISTORY_OF_PATH).where(
        paths.c.path.contains(f"/{folder}/", autoescape=True), paths.c.present
    )
    return set(connection.scalars(query.where(among(_HISTORY_OF_PATH, history_ids)).distinct()))
