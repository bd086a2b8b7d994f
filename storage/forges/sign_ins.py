"""Members who have been given a code to enter on a forge."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from storage.sql import upsert
from storage.tables import sign_ins


class SignIn(NamedTuple):
    user_id: str
    device_code: str
    pause: int  # seconds between two polls
    poll_at: int
    expires_at: int
    response_url: str | None


def save_sign_in(connection: Connection, sign_in: SignIn) -> None:
    """Stores a sign-in, in place of the member's earlier one."""
    upsert(connection, sign_ins, [sign_in._asdict()])


def next_due(connection: Connection, now: int) -> SignIn | None:
    query = select(sign_ins).where(sign_ins.c.poll_at <= now).order_by(sign_ins.c.poll_at).limit(1)
    return next(map(SignIn._make, connection.execute(query)), None)


def remove_sign_in(connection: Connection, sign_in: SignIn) -> bool:
    """Returns False if the sign-in had ended or been replaced already."""
    is_it = (sign_ins.c.user_id == sign_in.user_id) & (sign_ins.c.device_code == sign_in.device_code)
    return bool(connection.execute(delete(sign_ins).where(is_it)).rowcount)
