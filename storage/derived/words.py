"""The words that commits are found by."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from storage.derived.derivations import outdate_words
from storage.sql import among, insert_rows
from storage.tables import commit_words, commits, merges, pull_commits, pulls

# A title says little about each commit of a larger change.
MOST_TITLED = 25


class CommitWords(NamedTuple):
    id: int
    at: int
    headings: str  # a line for its subject, and for each title that it was merged under
    body_terms: list[str]


def words_between(connection: Connection, start: int, end: int) -> Iterator[CommitWords]:
    placed = connection.execute(
        select(pull_commits.c.commit_id, *pulls.c["id", "title", "labels"])
        .join_from(pull_commits, pulls, pulls.c.id == pull_commits.c.pull_id + 0)
        .where(pull_commits.c.commit_id.between(start, end - 1))
    ).all()
    sizes = Counter(row.id for row in placed)
    titles = {
        row.commit_id: " ".join([row.title, *row.labels]) for row in placed if sizes[row.id] <= MOST_TITLED
    }
    query = (
        select(commits.c.id, commits.c.at, commits.c.subject, merges.c.title, commit_words.c.terms)
        .join_from(commit_words, commits, commits.c.id == commit_words.c.commit_id)
        .outerjoin(merges, merges.c.commit_id == commit_words.c.commit_id)
        .where(commit_words.c.commit_id.between(start, end - 1))
    )
    for id_, at, subject, title, terms in connection.execute(query.order_by(commit_words.c.commit_id)):
        yield CommitWords(id_, at, f"{subject}\n{titles.get(id_) or title or ''}", terms.split())


def body_terms_of(connection: Connection, commit_ids: Collection[int]) -> dict[int, list[str]]:
    rows = connection.execute(select(commit_words).where(among(commit_words.c.commit_id, commit_ids)))
    return {id_: terms.split() for id_, terms in rows}


def rewrite_body_terms(connection: Connection, terms: Mapping[int, Collection[str] | None]) -> None:
    """Replaces the commits' search terms. None takes a commit out of every search."""
    connection.execute(delete(commit_words).where(among(commit_words.c.commit_id, terms)))
    insert_rows(
        connection, commit_words, [(id_, " ".join(own)) for id_, own in terms.items() if own is not None]
    )
    outdate_words(connection, list(terms))
