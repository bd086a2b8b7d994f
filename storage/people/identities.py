"""Identities, the people they make up, and admins' corrections."""

from collections.abc import Collection
from enum import StrEnum
from sys import intern
from typing import Any, NamedTuple

from more_itertools import sliced
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from domain.people.model import Correction, Doubt, Kind, Merge, SetKind, Split
from domain.people.redaction import HashedIdentities
from storage.sql import MOST_PARAMETERS, advance, among, insert_rows, upsert
from storage.tables import (
    accounts,
    assignments,
    corrections,
    counters,
    doubts,
    forgotten_marks,
    hash_key,
    identities,
    links,
    opt_outs,
    people,
    sightings,
)

_FORGETTINGS = "forgettings"


class Origin(StrEnum):
    GIT = "git"
    PAGE = "page"
    FORGE = "forge"


class IdentityRow(NamedTuple):
    id: int
    fingerprint: str
    name: str
    email: str
    origin: str
    forgotten: bool
    person_id: int | None
    reason: str

    @property
    def from_page(self) -> bool:
        return self.origin == Origin.PAGE

    @property
    def is_account(self) -> bool:
        return self.origin == Origin.FORGE


def salt(connection: Connection) -> str:
    key: str = connection.execute(select(hash_key.c.salt)).scalar_one()
    return key


def forgotten_mark_rows(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(select(forgotten_marks.c.mark, forgotten_marks.c.person_id)).all())


def forgotten_people(connection: Connection) -> HashedIdentities:
    return HashedIdentities(salt(connection), forgotten_mark_rows(connection))


def forgettings(connection: Connection) -> int:
    return connection.scalar(select(counters.c.value).where(counters.c.name == _FORGETTINGS)) or 0


def forgotten_ids(connection: Connection) -> set[int]:
    return set(connection.scalars(select(identities.c.id).where(identities.c.forgotten)))


def respell(connection: Connection, identity_id: int, name: str, email: str) -> None:
    connection.execute(
        update(identities).where(identities.c.id == identity_id).values(name=name, email=email)
    )


def identity_rows(connection: Connection, ids: Collection[int] | None = None) -> list[IdentityRow]:
    query = select(identities).order_by(identities.c.id)
    if ids is not None:
        query = query.where(among(identities.c.id, ids))
    return list(map(IdentityRow._make, connection.execute(query).all()))


def placed_identities(connection: Connection) -> list[IdentityRow]:
    """Returns those that belong to a person, in as little memory as can be, and so without fingerprints."""
    query = select(*identities.c[IdentityRow._fields[:1] + IdentityRow._fields[2:]]).where(
        identities.c.person_id.is_not(None)
    )
    return [
        IdentityRow(id_, "", intern(name), email, intern(origin), forgotten, person_id, intern(reason))
        for id_, name, email, origin, forgotten, person_id, reason in connection.execute(
            query.order_by(identities.c.id)
        )
    ]


def awaiting_erasure(connection: Connection) -> list[IdentityRow]:
    """The identities of forgotten people that still have a name or an address."""
    is_named = (identities.c.name != "") | (identities.c.email != "")
    return list(
        map(IdentityRow._make, connection.execute(select(identities).where(identities.c.forgotten, is_named)))
    )


def identities_by_fingerprint(connection: Connection, fingerprints: list[str]) -> list[IdentityRow]:
    found: list[IdentityRow] = []
    for chunk in sliced(fingerprints, MOST_PARAMETERS):
        query = select(identities).where(identities.c.fingerprint.in_(chunk))
        found += map(IdentityRow._make, connection.execute(query))
    return found


def add_identities(connection: Connection, rows: Collection[IdentityRow]) -> None:
    insert_rows(connection, identities, rows)


def mapped_spellings(connection: Connection) -> list[tuple[int, str, str]]:
    """The names and addresses that .mailmap files give to identities."""
    query = select(sightings.c.identity_id, sightings.c.mapped_name, sightings.c.mapped_email)
    rows = connection.execute(query.where(sightings.c.mapped_name.is_not(None)).distinct())
    return sorted(map(tuple, rows))


def people_rows(connection: Connection) -> dict[int, tuple[str, str]]:
    return {person_id: (name, kind) for person_id, name, kind in connection.execute(select(people)).all()}


def all_doubts(connection: Connection) -> list[Doubt]:
    return sorted(map(Doubt._make, connection.execute(select(doubts))))


def pinned_identities(connection: Connection) -> set[int]:
    """Those that outlast their sources: accounts, and what a correction, link, opt-out or contact names."""
    pinned = {
        *connection.scalars(select(links.c.identity_id)),
        *connection.scalars(select(opt_outs.c.identity_id)),
        *connection.scalars(select(accounts.c.id)),
        *connection.scalars(select(assignments.c.identity_id).where(assignments.c.identity_id.is_not(None))),
    }
    for row in connection.execute(select(corrections)):
        pinned.update(row.identities, row.others)
    return pinned


def remove_unused_identities(connection: Connection) -> None:
    unused = set(connection.scalars(select(identities.c.id).where(identities.c.person_id.is_(None))))
    if unused:
        connection.execute(
            delete(identities).where(among(identities.c.id, unused - pinned_identities(connection)))
        )


class Regrouping(NamedTuple):
    """What must change for the stored people to match the evidence."""

    identities: list[tuple[int, int | None, str]]  # id, person, reason
    people: dict[int, tuple[str, str] | None]  # None for a person who is gone
    doubts: list[Doubt] | None

    def apply(self, connection: Connection) -> None:
        if self.identities:
            connection.execute(
                update(identities).where(identities.c.id == bindparam("identity")),
                [
                    {"identity": id_, "person_id": person, "reason": why}
                    for id_, person, why in self.identities
                ],
            )
        connection.execute(delete(people).where(among(people.c.id, self.people)))
        insert_rows(connection, people, [(id_, *row) for id_, row in self.people.items() if row])
        if self.doubts is not None:
            connection.execute(delete(doubts))
            insert_rows(connection, doubts, self.doubts)


def all_corrections(connection: Connection) -> dict[int, Correction]:
    """Returns the corrections by id, the oldest first."""
    return {
        row.id: _correction(row) for row in connection.execute(select(corrections).order_by(corrections.c.id))
    }


def _correction(row: Any) -> Correction:
    if row.action == "merge":
        return Merge(frozenset(row.identities))
    if row.action == "split":
        return Split(frozenset(row.identities), frozenset(row.others))
    return SetKind(frozenset(row.identities), Kind(row.action))


def add_correction(connection: Connection, correction: Correction) -> int:
    match correction:
        case Merge(named):
            action, others = "merge", frozenset[int]()
        case Split(named, others):
            action = "split"
        case SetKind(named, kind):
            action, others = kind.value, frozenset()
    number = advance(connection, "corrections")
    row = {"id": number, "action": action, "identities": sorted(named), "others": sorted(others)}
    connection.execute(insert(corrections), row)
    return number


def remove_correction(connection: Connection, number: int) -> bool:
    return bool(connection.execute(delete(corrections).where(corrections.c.id == number)).rowcount)


def split_from(connection: Connection, identity_ids: set[int]) -> set[int]:
    """The identities that an admin has said are somebody else's."""
    splits = [each for each in all_corrections(connection).values() if isinstance(each, Split)]
    sides = [pair for each in splits for pair in ((each.leaving, each.staying), (each.staying, each.leaving))]
    return {id_ for side, other in sides if side & identity_ids for id_ in other} - identity_ids


def add_marks(connection: Connection, person_id: int, marks: Collection[str]) -> None:
    upsert(connection, forgotten_marks, [{"mark": mark, "person_id": person_id} for mark in marks])


def mark_forgotten(
    connection: Connection, person_id: int, identity_ids: Collection[int], marks: Collection[str]
) -> None:
    add_marks(connection, person_id, marks)
    advance(connection, _FORGETTINGS)
    theirs = update(identities).where(among(identities.c.id, identity_ids))
    connection.execute(theirs.values(forgotten=True, person_id=person_id))
    connection.execute(delete(people).where(people.c.id == person_id))
    insert_rows(connection, people, [(person_id, "", Kind.PERSON.value)])
