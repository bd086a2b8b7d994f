"""The workspace's members, their links to contributors, and their opt-outs."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from storage.forges.accounts import access_mark
from storage.sql import PEOPLE_REVISION, advance, among, upsert
from storage.tables import links, members, opt_outs

_ANY_IDENTITY = 0


class Standing(StrEnum):
    ADMIN = "admin"  # or owner
    MEMBER = "member"
    GUEST = "guest"
    OUTSIDER = "outsider"  # a bot, or somebody from another organization


class Member(NamedTuple):
    user_id: str
    email: str  # only its access mark, once they are forgotten
    deactivated: bool
    standing: str
    checked_at: int
    utc_offset: int | None = None

    def address_mark(self, salt: str) -> str:
        return access_mark(salt, self.email) if "@" in self.email else self.email

    def may_ask(self, allows_guests: bool) -> bool:
        is_welcome_guest = self.standing == Standing.GUEST and allows_guests
        return (
            self.standing in (Standing.ADMIN, Standing.MEMBER) or is_welcome_guest
        ) and not self.deactivated


class Link(NamedTuple):
    user_id: str
    identity_id: int
    confirmed: bool


def all_members(connection: Connection) -> list[Member]:
    return list(map(Member._make, connection.execute(select(members).order_by(members.c.user_id)).all()))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(members)) or 0


def find_member(connection: Connection, user_id: str) -> Member | None:
    row = connection.execute(select(members).where(members.c.user_id == user_id)).first()
    return Member._make(row) if row else None


def workspace_admins(connection: Connection) -> list[str]:
    active = (members.c.standing == Standing.ADMIN.value) & ~members.c.deactivated
    return sorted(connection.scalars(select(members.c.user_id).where(active)))


def save_members(connection: Connection, fresh: Sequence[Member]) -> None:
    query = select(members).where(members.c.user_id.in_([member.user_id for member in fresh]))
    before = {row.user_id: (row.email, row.deactivated) for row in connection.execute(query)}
    upsert(
        connection, members, [member._asdict() for member in {each.user_id: each for each in fresh}.values()]
    )
    if any(before.get(member.user_id, ("", False)) != (member.email, member.deactivated) for member in fresh):
        advance(connection, PEOPLE_REVISION)


def unseen_since(connection: Connection, since: int) -> set[str]:
    """Returns the active members whose row is older than that."""
    query = select(members.c.user_id).where(
        members.c.checked_at < since, ~members.c.deactivated, members.c.standing != Standing.OUTSIDER.value
    )
    return set(connection.scalars(query))


def deactivate(connection: Connection, user_id: str) -> None:
    connection.execute(update(members).where(members.c.user_id == user_id).values(deactivated=True))
    advance(connection, PEOPLE_REVISION)


def all_links(connection: Connection) -> list[Link]:
    return sorted(map(Link._make, connection.execute(select(links))))


def save_link(connection: Connection, link: Link) -> None:
    upsert(connection, links, [link._asdict()])
    if link.confirmed:
        advance(connection, PEOPLE_REVISION)


def remove_link(connection: Connection, link: Link) -> None:
    connection.execute(
        delete(links).where(links.c.user_id == link.user_id, links.c.identity_id == link.identity_id)
    )
    advance(connection, PEOPLE_REVISION)


def all_opt_outs(connection: Connection) -> list[tuple[str, int]]:
    return [(row.user_id, row.identity_id) for row in connection.execute(select(opt_outs))]


def opt_out(connection: Connection, user_id: str, identity_ids: Collection[int]) -> None:
    upsert(
        connection,
        opt_outs,
        [{"user_id": user_id, "identity_id": id_} for id_ in (_ANY_IDENTITY, *identity_ids)],
    )
    advance(connection, PEOPLE_REVISION)


def extend_opt_out(connection: Connection, user_id: str, identity_ids: Collection[int]) -> None:
    """To identities that were linked to the member later, unless they have opted in again."""
    if (user_id, _ANY_IDENTITY) in all_opt_outs(connection):
        opt_out(connection, user_id, identity_ids)


def narrow_opt_out(connection: Connection, user_id: str, identity_ids: Collection[int]) -> None:
    """Takes identities out of an opt-out, once they have turned out to be somebody else's."""
    theirs = among(opt_outs.c.identity_id, identity_ids)
    connection.execute(delete(opt_outs).where(opt_outs.c.user_id == user_id, theirs))


def opt_in(connection: Connection, user_id: str) -> bool:
    """False if they had not opted out."""
    advance(connection, PEOPLE_REVISION)
    return bool(connection.execute(delete(opt_outs).where(opt_outs.c.user_id == user_id)).rowcount)
