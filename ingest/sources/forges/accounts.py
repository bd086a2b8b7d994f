"""Gives a forge's accounts their identities and addresses."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection

from domain.forges import Account
from domain.people.redaction import fingerprint
from domain.phrases import printable
from ingest.publishing.staging import Staging
from ingest.sources.forges.changes import note_news
from storage.forges import accounts
from storage.forges.accounts import AccountRow, AddressRow, access_mark
from storage.people import identities
from storage.people.identities import IdentityRow, Origin
from storage.sql import advance


def identify_accounts(
    staging: Staging,
    connection: Connection,
    url: str,
    met: Iterable[Account],
    addresses: Mapping[int, set[str]] = {},
) -> dict[int, int]:
    """Returns each account's identity, by the forge's id. The addresses recognise a forgotten person."""
    staging.recall_forgotten(connection)
    distinct = {each.id: each for each in met}
    by_fingerprint = {
        fingerprint(staging.salt, Origin.FORGE, url, str(id_)): each for id_, each in distinct.items()
    }
    known = {
        row.fingerprint: row for row in identities.identities_by_fingerprint(connection, list(by_fingerprint))
    }
    stored = {row.id: row for row in accounts.all_accounts(connection, [row.id for row in known.values()])}
    ids, changed = {}, []
    for key, account in by_fingerprint.items():
        if (row := known.get(key)) is None:
            row = IdentityRow(
                advance(connection, "identities"), key, "", "", Origin.FORGE.value, False, None, ""
            )
            identities.add_identities(connection, [row])
        name, emails = printable(account.name).strip() or account.login, sorted(addresses.get(account.id, ()))
        spellings = [("", each) for each in emails]
        # A namesake who was here before somebody was forgotten is somebody else.
        if key not in known:
            spellings += [(name, ""), (account.login.casefold() or name, "")]
        if not _keep_forgotten(staging, connection, row, spellings):
            _respell(staging, connection, row, name, emails)
        login = "" if row.id in staging.forgotten_ids else account.login
        mark = access_mark(staging.salt, account.login or f"#{account.id}")
        wanted = AccountRow(row.id, url, account.id, login, mark)
        if stored.get(row.id) != wanted:
            changed.append(wanted)
        ids[account.id] = row.id
    if changed:
        accounts.save_accounts(connection, changed)
        note_news(connection)
    return ids


def _keep_forgotten(
    staging: Staging, connection: Connection, row: IdentityRow, spellings: Iterable[tuple[str, str]]
) -> bool:
    """Returns whether the identity is somebody's who was forgotten, and marks it if that is news."""
    if row.forgotten:
        staging.forgotten_ids.add(row.id)
        return True
    if gone := staging.forgotten.person(spellings):
        # Whatever of theirs is stored already is erased as if they had been forgotten just now.
        identities.mark_forgotten(connection, gone, [row.id], ())
        staging.recall_forgotten(connection)
    return bool(gone)


def _respell(
    staging: Staging, connection: Connection, row: IdentityRow, name: str, emails: Sequence[str]
) -> None:
    name, email = staging.clean_name(name), row.email if row.email in emails or not emails else emails[0]
    if (name, email) != (row.name, row.email):
        identities.respell(connection, row.id, name, email)
        note_news(connection)


def address_rows(
    staging: Staging, organization_id: int, addresses: Mapping[int, set[str]]
) -> set[AddressRow]:
    """`addresses` are by identity. Of somebody who is forgotten, only the marks are kept."""

    def row(id_: int, email: str) -> AddressRow:
        is_forgotten = id_ in staging.forgotten_ids or staging.forgotten.person([("", email)])
        kept = "" if is_forgotten else email.casefold()
        return AddressRow(id_, organization_id, access_mark(staging.salt, email), kept)

    return {row(id_, email) for id_, emails in addresses.items() for email in emails}
