"""Erases a person, and keeps only the hashes that keep them out."""

from collections.abc import Sequence

from ingest.session import sweep
from ingest.settling import resettle
from ingest.staging import Staging
from profiles.marks import marks_of
from profiles.names import forge_account, full_name_key
from profiles.page_parser import parse_page
from profiles.terms import terms_in, topic_words
from storage import erasure, histories, pages, people, search
from storage.database import Database
from storage.people import IdentityRow

_BATCH = 1000


def mark_forgotten(database: Database, identity_id: int) -> None:
    """Takes the identity's person out of every answer at once. `erase_forgotten` does the slow rest."""
    with database.write() as connection:
        rows = people.identity_rows(connection)
        person_id = next((row.person_id for row in rows if row.id == identity_id), None)
        if person_id is None:
            return
        theirs = [row for row in rows if row.person_id == person_id]
        salt = people.salt(connection)
        spellings = _spellings(theirs, people.mapped_spellings(connection))
        people.mark_forgotten(
            connection, person_id, {mark for pair in spellings for mark in marks_of(salt, *pair)}
        )
        resettle(connection)


def erase_forgotten(staging: Staging) -> None:
    """Their names go last, so that a run that is killed can be finished by the next."""
    with staging.database.read() as connection:
        theirs = [
            row for row in people.identity_rows(connection) if row.forgotten and (row.name or row.email)
        ]
        spellings = _spellings(theirs, people.mapped_spellings(connection)) if theirs else set()
    if not theirs:
        return
    ids = {row.id for row in theirs}
    names = {name for name, _ in spellings if full_name_key(name)}
    emails = {email.casefold() for _, email in spellings if email}
    logins = {login for email in emails if (login := forge_account(email)[1])}
    clues = (
        emails
        | logins
        | {max(name.replace(",", " ").split(), key=len) for name, _ in spellings if name.strip(", ")}
    )
    _erase_commits(staging, ids, clues, names)
    _erase_pages(staging, ids, clues)
    with staging.write() as connection:
        for history in histories.all_histories(connection):
            erasure.rewrite_codeowners(connection, history.id, staging.forgotten.redact(history.codeowners))
    for index in (search.COMMIT_INDEX, search.PAGE_INDEX):
        more = True
        while more:
            with staging.write() as connection:
                more = search.purge_step(connection, index)
    with staging.write() as connection:
        erasure.blank_identities(connection, ids, emails)
    staging.database.maintain(sqlite="PRAGMA wal_checkpoint(TRUNCATE)", postgres="VACUUM")


def _spellings(theirs: Sequence[IdentityRow], mapped: list[tuple[int, str, str]]) -> set[tuple[str, str]]:
    ids = {row.id for row in theirs}
    return {(row.name, row.email) for row in theirs} | {
        (name, email) for id_, name, email in mapped if id_ in ids
    }


def _erase_commits(staging: Staging, ids: set[int], clues: set[str], names: set[str]) -> None:
    with staging.database.read() as connection:
        own = erasure.commits_by(connection, ids)
    for start in range(0, len(own), _BATCH):
        batch = own[start : start + _BATCH]
        with staging.write() as connection:
            erasure.rewrite_subjects(connection, [each._replace(subject="") for each in batch])
            documents = [search.commit_document_id(each.id, each.at) for each in batch]
            search.remove_documents(connection, search.COMMIT_INDEX, documents)

    with staging.database.read() as connection:
        others = erasure.commits_mentioning(connection, clues)
    changed = [
        (old, new)
        for old in others
        if (new := old._replace(subject=staging.forgotten.redact(old.subject))) != old
    ]
    phrases = {frozenset(terms_in(old.subject) - terms_in(new.subject)) for old, new in changed}
    phrases |= {frozenset(word.term for word in topic_words(name) if len(word.term) > 1) for name in names}
    with staging.write() as connection:
        for terms in filter(None, phrases):
            search.remove_phrase(connection, terms)
        erasure.rewrite_subjects(connection, [new for _, new in changed])


def _erase_pages(staging: Staging, ids: set[int], clues: set[str]) -> None:
    with staging.write() as connection:
        own = [row.id for row in pages.page_rows(connection, live=True) if row.identity_id in ids]
        pages.set_live(connection, own, False)
    sweep(staging)
    with staging.database.read() as connection:
        mentioning = erasure.pages_mentioning(connection, clues)
        for row in pages.page_rows(connection, live=True):
            if row.id in mentioning:
                _redact_page(staging, row, pages.raw_text(connection, row.id))


def _redact_page(staging: Staging, row: pages.PageRow, raw: str) -> None:
    text = staging.forgotten.redact_page(raw, parse_page(raw).name)
    if text != raw:
        with staging.write() as connection:
            pages.rewrite_page(connection, row.id, pages.prepare(parse_page(text), text))
