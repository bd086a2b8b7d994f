"""A commit's or path's id is its history's id followed by its position, so a history is one range of ids."""

from sqlalchemy import ColumnElement

POSITION_BITS = 25
MOST_PER_HISTORY = (1 << POSITION_BITS) - 1


def first_id(history_id: int) -> int:
    return history_id << POSITION_BITS


def history_of(commit_or_path_id: int) -> int:
    return commit_or_path_id >> POSITION_BITS


def history_in(id_column: ColumnElement[int]) -> ColumnElement[int]:
    """`history_of` in SQL. For a pull request's id, that is its source."""
    return id_column // (1 << POSITION_BITS)


def in_id_range(column: ColumnElement[int], owner_id: int) -> ColumnElement[bool]:
    """Matches the ids that belong to one history, or to one source."""
    return column.between(first_id(owner_id), first_id(owner_id + 1) - 1)
