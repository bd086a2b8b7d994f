"""The statements that erase a forgotten person."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, or_, select, update

from storage.sql import DATA_REVISION, PEOPLE_REVISION, advance, among
from storage.tables import (
    commits,
    histories,
    identities,
    jobs,
    links,
    members,
    notices,
    page_texts,
    sightings,
)


class Subject(NamedTuple):
    id: int
    at: int
    subject: str


def commits_by(connection: Connection, identity_ids: Collection[int]) -> list[Subject]:
    query = select(commits.c.id, commits.c.at, commits.c.subject).where(
        among(commits.c.author_id, identity_ids)
    )
    return list(map(Subject._make, connection.execute(query)))


def commits_mentioning(connection: Connection, words: Collection[str]) -> list[Subject]:
    mentions = or_(*(commits.c.subject.icontains(word, autoescape=True) for word in words))
    query = select(commits.c.id, commits.c.at, commits.c.subject).where(mentions)
    return list(map(Subject._make, connection.execute(query)))


def pages_mentioning(connection: Connection, words: Collection[str]) -> set[int]:
    mentions = or_(*(page_texts.c.raw.icontains(word, autoescape=True) for word in words))
    return set(connection.scalars(select(page_texts.c.page_id).where(mentions)))


def rewrite_subjects(connection: Connection, subjects: Sequence[Subject]) -> None:
    if subjects:
        rows = [{"commit": each.id, "subject": each.subject} for each in subjects]
        connection.execute(update(commits).where(commits.c.id == bindparam("commit")), rows)


def rewrite_codeowners(connection: Connection, history_id: int, text: str) -> None:
    connection.execute(update(histories).where(histories.c.id == history_id).values(codeowners=text))


def blank_identities(connection: Connection, identity_ids: Collection[int], emails: Collection[str]) -> None:
    connection.execute(
        update(identities).where(among(identities.c.id, identity_ids)).values(name="", email="")
    )
    theirs = update(sightings).where(among(sightings.c.identity_id, identity_ids))
    connection.execute(theirs.values(mapped_name=None, mapped_email=None))
    connection.execute(delete(links).where(among(links.c.identity_id, identity_ids)))
    connection.execute(update(members).where(members.c.email.in_(emails)).values(email=""))
    # Text that is waiting to be sent, or tells of past work, may name them.
    connection.execute(delete(notices))
    connection.execute(delete(jobs).where(jobs.c.ended_at.is_not(None)))
    advance(connection, PEOPLE_REVISION)
    advance(connection, DATA_REVISION)
