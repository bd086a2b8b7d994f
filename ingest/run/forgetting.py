"""Erases a person, and keeps only the hashes that keep them out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection

from domain.errors import UserError
from domain.people.names import forge_account, full_name_key, unspaced_spellings
from domain.people.redaction import HashedIdentities, marks_of
from ingest.deriving.updating import catch_up
from ingest.publishing.staging import Staging
from ingest.run.source_types import SOURCE_TYPES, resettle
from ingest.sources.reader import Erasure
from storage.database import Database, StoreError
from storage.forges import accounts
from storage.people import erasure, identities, members
from storage.people.identities import IdentityRow
from storage.records import rewrite_records
from storage.search.documents import INDEXES
from storage.search.lexicons import purge_removed_segments
from storage.sql import advance
from storage.summaries import clear_summaries
from storage.tokens import rename_tokens
from storage.work.claims import ERASURE


def mark_forgotten(database: Database, identity_id: int) -> None:
    """Takes the identity's person out of every answer at once. `finish_erasure` does the slow rest."""
    with database.write() as connection:
        rows = identities.identity_rows(connection)
        person_id = next((row.person_id for row in rows if row.id == identity_id), None) or identity_id
        theirs = [row for row in rows if person_id in (row.person_id, row.id)]
        salt = identities.salt(connection)
        spellings = _spellings(theirs, _further_spellings(connection))
        marks = {mark: person_id for pair in spellings for mark in marks_of(salt, *pair)}
        ids = {row.id for row in theirs}
        # What a later ingest would keep out goes too: their other pages, and what a running one has met.
        others = identities.split_from(connection, ids) | {
            link.identity_id for link in members.all_links(connection)
        }
        known_otherwise = {row.person_id for row in rows if not row.from_page or row.id in others} - {None}
        loose = (row for row in rows if row.person_id not in known_otherwise and row.id not in others)
        marked = HashedIdentities(salt, marks)
        ids |= {row.id for row in loose if marked.person([(row.name, row.email)])}
        identities.mark_forgotten(connection, person_id, ids, marks)
        clear_summaries(connection)
        resettle(connection)


@contextmanager
def already_hidden() -> Iterator[None]:
    """For work after `mark_forgotten`, whose failure must not read as if nothing had happened."""
    try:
        yield
    except StoreError as error:
        raise UserError(
            "The person is already hidden for good, but their data is not erased yet. The running bot "
            f"finishes that, and so does the same `forget` again. {error}"
        ) from error


def finish_erasure(staging: Staging) -> None:
    """Erases everybody who is marked as forgotten, unless another ingest is doing that already."""
    if staging.claim([ERASURE]):
        _erase_forgotten(staging)
        erasure.drop_lingering_rows(staging.database, erasure.LINGERING_ERASURES)
        staging.release([ERASURE])


def _erase_forgotten(staging: Staging) -> None:
    """Their names go last, so that a run that is killed can be finished by the next."""
    with staging.database.read() as connection:
        staging.recall_forgotten(connection)
        theirs = identities.awaiting_erasure(connection)
        spellings = _spellings(theirs, _further_spellings(connection)) if theirs else set()
    if not theirs:
        return
    ids = {row.id for row in theirs}
    logins = {login for _, email in spellings if (login := forge_account(email)[1])}
    names = {
        name
        for name in (*logins, *(name for name, _ in spellings))
        if full_name_key(name) or unspaced_spellings(name) or staging.forgotten.redact(name) != name
    }
    emails = {email.casefold() for _, email in spellings if email}
    for source_type in SOURCE_TYPES:
        source_type.erase(staging, Erasure(ids, names, emails))
    catch_up(staging.database)
    purge_removed_segments(staging.database)
    for index in INDEXES:
        staging.purge_index(index)
    with staging.write() as connection:
        erasure.blank_identities(connection, ids, emails)
        rewrite_records(connection, staging.forgotten.redact, staging.forgotten.redact_within)
        rename_tokens(connection, staging.forgotten.redact)
        advance(connection, erasure.LINGERING_ERASURES)


def _further_spellings(connection: Connection) -> list[tuple[int, str, str]]:
    return identities.mapped_spellings(connection) + accounts.account_spellings(connection)


def _spellings(theirs: Sequence[IdentityRow], mapped: list[tuple[int, str, str]]) -> set[tuple[str, str]]:
    ids = {row.id for row in theirs}
    return {(row.name, row.email) for row in theirs} | {
        (name, email) for id_, name, email in mapped if id_ in ids
    }
