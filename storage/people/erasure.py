"""The statements that erase a forgotten person."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from domain.nested import map_strings
from storage.forges.accounts import access_mark
from storage.people.identities import awaiting_erasure, salt
from storage.search.documents import commit_document_id
from storage.sql import DATA_REVISION, PEOPLE_REVISION, advance, among, read_counters
from storage.tables import (
    audit,
    commits,
    counters,
    explanations,
    histories,
    identities,
    jobs,
    links,
    members,
    notices,
    sightings,
    unanswered,
)

_BATCH = 2000
# Counts erasures whose rows may linger in the database's files.
UNSCRUBBED = "unscrubbed erasures"


class Subject(NamedTuple):
    id: int
    author_id: int
    at: int
    subject: str

    @property
    def document_id(self) -> int:
        return commit_document_id(self.id, self.at)


def is_pending(connection: Connection) -> bool:
    return bool(awaiting_erasure(connection) or read_counters(connection).get(UNSCRUBBED))


def note_scrubbed(connection: Connection) -> None:
    connection.execute(delete(counters).where(counters.c.name == UNSCRUBBED))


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


def redact_records(connection: Connection, redact: Callable[[str], str]) -> None:
    """Messages that wait to be sent, and admins' actions, which may name a page's file."""
    for key, column in (
        (audit.c.id, audit.c.action),
        (notices.c.id, notices.c.message),
        (unanswered.c.event_id, unanswered.c.event),
        (unanswered.c.event_id, unanswered.c.message),
    ):
        for id_, held in connection.execute(select(key, column)).all():
            connection.execute(
                update(key.table).where(key == id_).values({column: map_strings(redact, held)})
            )


def rewrite_codeowners(connection: Connection, history_id: int, text: str) -> None:
    connection.execute(update(histories).where(histories.c.id == history_id).values(codeowners=text))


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
