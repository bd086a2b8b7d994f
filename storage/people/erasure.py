"""The statements that erase a forgotten person."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from storage.database import Database
from storage.forges.accounts import access_mark
from storage.people.identities import awaiting_erasure, salt
from storage.search.documents import commit_document_id
from storage.sql import DATA_REVISION, PEOPLE_REVISION, advance, among, read_counters
from storage.tables import (
    commits,
    counters,
    explanations,
    identities,
    jobs,
    links,
    members,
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

    @property
    def document_id(self) -> int:
        return commit_document_id(self.id, self.at)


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


def rewrite_subjects(connection: Connection, subjects: Mapping[Subject, str]) -> None:
    rows = [{"commit": each.id, "subject": text} for each, text in subjects.items()]
    connection.execute(update(commits).where(commits.c.id == bindparam("commit")), rows)


def rewrite_explanations(connection: Connection, texts: Mapping[int, str]) -> None:
    for commit_id, text in texts.items():
        connection.execute(
            update(explanations).where(explanations.c.commit_id == commit_id).values(text=text)
        )


def remove_explanations(connection: Connection, commit_ids: Collection[int]) -> None:
    connection.execute(delete(explanations).where(among(explanations.c.commit_id, commit_ids)))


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
