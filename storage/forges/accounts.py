"""Accounts on forges, their addresses, and the members that they are tied to. An account is an identity."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from more_itertools import sliced
from sqlalchemy import Connection, delete, select, union, update

from domain.people.redaction import fingerprint
from storage.sql import DATA_REVISION, MOST_PARAMETERS, PEOPLE_REVISION, advance, among, upsert
from storage.tables import account_addresses, accounts, ties

# In place of an organization, for an address that the forge only links commits by. That grants no access.
FROM_COMMITS = 0


class AccountRow(NamedTuple):
    id: int
    url: str  # the forge's
    forge_id: int
    login: str  # empty once they are forgotten, as is an address. The marks still give them their access
    login_mark: str


class AddressRow(NamedTuple):
    account_id: int
    organization_id: int
    mark: str
    email: str


def access_mark(salt: str, login_or_address: str) -> str:
    return fingerprint(salt, "access", login_or_address.casefold())


def all_accounts(connection: Connection, ids: Collection[int] | None = None) -> list[AccountRow]:
    query = select(accounts) if ids is None else select(accounts).where(among(accounts.c.id, ids))
    return list(map(AccountRow._make, connection.execute(query.order_by(accounts.c.id))))


def save_accounts(connection: Connection, rows: Collection[AccountRow]) -> None:
    """Takes each login from any other account that had it, since one that was given up can be reused."""
    for row in rows:
        namesakes = update(accounts).where(accounts.c.url == row.url, accounts.c.login_mark == row.login_mark)
        connection.execute(namesakes.values(login="", login_mark=""))
    upsert(connection, accounts, [row._asdict() for row in rows])


def all_addresses(connection: Connection) -> list[AddressRow]:
    return sorted(map(AddressRow._make, connection.execute(select(account_addresses))))


def account_spellings(connection: Connection) -> list[tuple[int, str, str]]:
    """Each login as a name, and each address, with its account."""
    logins = [(row.id, row.login.casefold(), "") for row in all_accounts(connection) if row.login]
    return logins + sorted(
        {(row.account_id, "", row.email) for row in all_addresses(connection) if row.email}
    )


def known_marks(connection: Connection, marks: Sequence[str]) -> set[str]:
    column = account_addresses.c.mark
    chunks = sliced(marks, MOST_PARAMETERS)
    return {mark for chunk in chunks for mark in connection.scalars(select(column).where(column.in_(chunk)))}


def add_addresses(connection: Connection, rows: Collection[AddressRow]) -> None:
    upsert(connection, account_addresses, [row._asdict() for row in rows])


def remove_confirmed_addresses(connection: Connection, organization_id: int) -> None:
    connection.execute(
        delete(account_addresses).where(account_addresses.c.organization_id == organization_id)
    )


def accounts_of_member(connection: Connection, user_id: str, address_mark: str) -> set[int]:
    """Returns the accounts that are theirs by a tie or by a confirmed address. Nothing else may count."""
    confirmed = account_addresses.c.organization_id != FROM_COMMITS
    by_address = select(account_addresses.c.account_id).where(
        account_addresses.c.mark == address_mark, confirmed
    )
    return set(
        connection.scalars(union(by_address, select(ties.c.account_id).where(ties.c.user_id == user_id)))
    )


def all_ties(connection: Connection) -> list[tuple[str, int]]:
    return sorted(map(tuple, connection.execute(select(ties))))


def ties_of(connection: Connection, user_id: str) -> list[int]:
    return list(connection.scalars(select(ties.c.account_id).where(ties.c.user_id == user_id)))


def set_ties(connection: Connection, user_id: str, account_ids: Collection[int]) -> None:
    """Ties these accounts to the member, in place of the member's earlier ones and of anybody else's ties."""
    connection.execute(
        delete(ties).where((ties.c.user_id == user_id) | among(ties.c.account_id, account_ids))
    )
    upsert(connection, ties, [{"user_id": user_id, "account_id": id_} for id_ in account_ids])
    advance(connection, PEOPLE_REVISION)
    advance(connection, DATA_REVISION)


def blank_accounts(connection: Connection, ids: Collection[int], emails: Collection[str]) -> None:
    connection.execute(update(accounts).where(among(accounts.c.id, ids)).values(login=""))
    theirs = among(account_addresses.c.account_id, ids) | account_addresses.c.email.in_(emails)
    connection.execute(update(account_addresses).where(theirs).values(email=""))


def remove_accounts(connection: Connection, ids: Collection[int]) -> None:
    for column in (accounts.c.id, account_addresses.c.account_id, ties.c.account_id):
        connection.execute(delete(column.table).where(among(column, ids)))
