"""Finds paths by name, in any history."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from storage.git.histories import PathRow
from storage.ids import history_in
from storage.sql import among
from storage.tables import paths

_HISTORY_OF_PATH = history_in(paths.c.id)


def files_named(connection: Connection, basename: str, history_ids: Collection[int]) -> list[tuple[int, str]]:
    """Pairs of a history and a path."""
    query = select(_HISTORY_OF_PATH, paths.c.path).where(paths.c.basename == basename)
    return [
        (id_, path) for id_, path in connection.execute(query.where(among(_HISTORY_OF_PATH, history_ids)))
    ]


def histories_with_folder(connection: Connection, folder: str, history_ids: Collection[int]) -> set[int]:
    """Returns the histories that have the folder at their top level."""
    inside = (paths.c.path > f"{folder}/") & (paths.c.path < f"{folder}0")
    query = select(_HISTORY_OF_PATH).where(inside, among(_HISTORY_OF_PATH, history_ids))
    return set(connection.scalars(query.distinct()))


def histories_with_inner_folder(
    connection: Connection, folder: str, history_ids: Collection[int]
) -> set[int]:
    """The histories that have the folder further down. This reads every path."""
    query = select(_HISTORY_OF_PATH).where(
        paths.c.path.icontains(f"/{folder}/", autoescape=True), paths.c.present
    )
    return set(connection.scalars(query.where(among(_HISTORY_OF_PATH, history_ids)).distinct()))


def final_names(rows: Sequence[PathRow]) -> dict[PathRow, PathRow]:
    """Maps each path to the one that it has moved to in the end, or to itself if it never moved."""
    by_id, latest_names = {row.id: row for row in rows}, {}
    for row in rows:
        final, seen = row, {row.id}
        while final.moved_to is not None and final.moved_to not in seen:
            seen.add(final.moved_to)
            final = by_id[final.moved_to]
        latest_names[row] = final
    return latest_names
