"""Gives a forge's accounts their identities and addresses."""

from collections.abc import Iterable, Mapping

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
    """From the forge's id to ours. The addresses serve to recognise somebody who is forgotten."""
    staging.recall_forgotten(connection)
    distinct = {each.id: each for each in met}
    by_print = {
        fingerprint(staging.salt, Origin.FORGE, url, str(id_)): each for id_, each in distinct.items()
    }
    known = {row.fingerprint: row for row in identities.identities_by_fingerprint(connection, list(by_print))}
    stored = {row.id: row for row in accounts.all_accounts(connection, [row.id for row in known.values()])}
    ids, changed = {}, []
    for key, account in by_print.items():
        name, own = printable(account.name).strip() or account.login, sorted(addresses.get(account.id, ()))
        row = known.get(key) or IdentityRow(
            advance(connection, "identities"), key, "", "", Origin.FORGE.value, False, None, ""
        )
        if key not in known:
            identities.add_identities(connection, [row])
        email = row.email if row.email in own or not own else own[0]
        # A namesake who was here before somebody was forgotten is somebody else.
        spellings = [("", each) for each in own] + (
            [] if key in known else [(name, ""), (account.login.casefold() or name, "")]
        )
        if row.forgotten:
            staging.forgotten_ids.add(row.id)
        elif gone := staging.forgotten.person(spellings):
            # Whatever of theirs is stored already is erased as if they had been forgotten just now.
            identities.mark_forgotten(connection, gone, [row.id], ())
            staging.recall_forgotten(connection)
        elif (staging.clean_name(name), email) != (row.name, row.email):
            identities.respell(connection, row.id, staging.clean_name(name), email)
            note_news(connection)
        login = "" if row.id in staging.forgotten_ids else account.login
        mark = access_mark(staging.salt, account.login or f"#{account.id}")
        wanted = AccountRow(row.id, url, account.id, login, mark)
        changed += [] if stored.get(row.id) == wanted else [wanted]
        ids[account.id] = row.id
    if changed:
        accounts.save_accounts(connection, changed)
        note_news(connection)
    return ids


def address_rows(
    staging: Staging, organization_id: int, addresses: Mapping[int, set[str]]
) -> set[AddressRow]:
    """The keys are our ids."""
    return {
        AddressRow(
            id_,
            organization_id,
            access_mark(staging.salt, email),
            ""
            if id_ in staging.forgotten_ids or staging.forgotten.person([("", email)])
            else email.casefold(),
        )
        for id_, own in addresses.items()
        for email in own
    }
