"""Which members are away, and until when. Why is never kept."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from storage.sql import TEACHING_REVISION, advance, upsert
from storage.tables import absences, members

_STATUS, _OWN_WORD = "status", "own word"


class Absence(NamedTuple):
    user_id: str
    until: int  # `FOREVER` if that is not known
    utc_offset: int


def all_absences(connection: Connection) -> list[Absence]:
    """Some may have ended. A member's own word comes after their status."""
    query = select(absences.c.user_id, absences.c.until, members.c.utc_offset).outerjoin_from(
        absences, members, members.c.user_id == absences.c.user_id
    )
    rows = connection.execute(query.where(~absences.c.is_over).order_by(absences.c.source.desc()))
    return [Absence(user_id, until, offset or 0) for user_id, until, offset in rows]


def save_statuses(connection: Connection, ends: Mapping[str, int | None]) -> None:
    """Stores until when each member's status says that they are away, or None if it does not."""
    by_status = absences.c.source == _STATUS
    stored = dict(connection.execute(select(absences.c.user_id, absences.c.until).where(by_status)).all())
    if changed := {user_id: until for user_id, until in ends.items() if stored.get(user_id) != until}:
        connection.execute(delete(absences).where(by_status, absences.c.user_id.in_(changed)))
        rows = [_row(user_id, _STATUS, until) for user_id, until in changed.items() if until]
        upsert(connection, absences, rows)
        advance(connection, TEACHING_REVISION)


def go_away(connection: Connection, user_id: str, until: int) -> None:
    upsert(connection, absences, [_row(user_id, _OWN_WORD, until)])
    advance(connection, TEACHING_REVISION)


def come_back(connection: Connection, user_id: str) -> None:
    """A status that they have not cleared yet no longer counts."""
    theirs = absences.c.user_id == user_id
    connection.execute(delete(absences).where(theirs, absences.c.source == _OWN_WORD))
    connection.execute(update(absences).where(theirs).values(is_over=True))
    advance(connection, TEACHING_REVISION)


def remove_absences(connection: Connection, user_ids: Collection[str], ended_by: int = 0) -> None:
    """Deletes those members' absences, and any that has ended."""
    if connection.execute(
        delete(absences).where(absences.c.user_id.in_(user_ids) | (absences.c.until < ended_by))
    ).rowcount:
        advance(connection, TEACHING_REVISION)


def _row(user_id: str, source: str, until: int) -> dict[str, object]:
    return {"user_id": user_id, "source": source, "until": until, "is_over": False}
