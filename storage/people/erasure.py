"""The statements that erase a forgotten person."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from storage.database import Database
from storage.forges.accounts import access_mark
from storage.people.identities import awaiting_erasure, salt
from storage.search.documents import COMMIT_INDEX, commit_document_id, remove_documents
from storage.sql import DATA_REVISION, PEOPLE_REVISION, advance, among, read_counters
from storage.tables import (
    commits,
    counters,
    explanations,
    headlines,
    identities,
    jobs,
    links,
    members,
    merges,
    sightings,
)

_BATCH = 2000
# These count erasures, and removals from the index of files, whose rows may linger in the database's files.
LINGERING_ERASURES = "unscrubbed erasures"
LINGERING_FILES = "lingering files"


class Subject(NamedTuple):
    id: int
    author_id: int
    at: int
    subject: str


def is_pending(connection: Connection) -> bool:
    return bool(awaiting_erasure(connection) or read_counters(connection).get(LINGERING_ERASURES))


def drop_lingering_rows(database: Database, counter: str) -> None:
    with database.read() as connection:
        if not read_counters(connection).get(counter):
            return
    database.drop_deleted_rows()
    with database.write() as connection:
        connection.execute(delete(counters).where(counters.c.name == counter))


def all_subjects(connection: Connection) -> Iterator[list[Subject]]:
    query = select(commits.c.id, commits.c.author_id, commits.c.at, commits.c.subject)
    for rows in connection.execute(query, execution_options={"yield_per": _BATCH}).partitions(_BATCH):
        yield list(map(Subject._make, rows))


def merge_titles(connection: Connection, commit_ids: Collection[int]) -> dict[int, str]:
    query = select(merges.c.commit_id, merges.c.title).where(among(merges.c.commit_id, commit_ids))
    return dict(connection.execute(query).all())


def rewrite_messages(
    connection: Connection,
    subjects: Mapping[int, str],
    titles: Mapping[int, str],
    new_explanations: Mapping[int, str],
    new_headlines: Mapping[int, str],
) -> None:
    """Each mapping gives new texts by their commits' ids."""
    for key, column, texts in (
        (commits.c.id, commits.c.subject, subjects),
        (merges.c.commit_id, merges.c.title, titles),
        (explanations.c.commit_id, explanations.c.text, new_explanations),
        (headlines.c.commit_id, headlines.c.text, new_headlines),
    ):
        statement = update(key.table).where(key == bindparam("commit")).values({column: bindparam("new")})
        if rows := [{"commit": id_, "new": text} for id_, text in texts.items()]:
            connection.execute(statement, rows)


def remove_messages(connection: Connection, own: Collection[Subject]) -> None:
    """Removes all but the subjects, which a commit's row holds."""
    for table in (explanations, headlines, merges):
        connection.execute(delete(table).where(among(table.c.commit_id, [each.id for each in own])))
    remove_documents(connection, COMMIT_INDEX, [commit_document_id(each.id, each.at) for each in own])


def blank_identities(connection: Connection, identity_ids: Collection[int], emails: Collection[str]) -> None:
    connection.execute(
        update(identities).where(among(identities.c.id, identity_ids)).values(name="", email="")
    )
    theirs = update(sightings).where(among(sightings.c.identity_id, identity_ids))
    connection.execute(theirs.values(mapped_name=None, mapped_email=None))
    connection.execute(delete(links).where(among(links.c.identity_id, identity_ids)))
    for email in emails:
        mark = access_mark(salt(connection), email)
        connection.execute(update(members).where(members.c.email == email).values(email=mark))
    # The record of past work may name their files.
    connection.execute(delete(jobs).where(jobs.c.ended_at.is_not(None)))
    advance(connection, PEOPLE_REVISION)
    advance(connection, DATA_REVISION)
