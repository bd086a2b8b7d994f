"""Takes the secrets out of a store whose text was not scrubbed when it came in."""

import re

from sqlalchemy import Connection, select

from domain.pages.parser import parse_page
from domain.scrubbing import scrub, scrub_address
from domain.terms import terms_in
from storage import pages, tables
from storage.derived.words import rewrite_body_terms
from storage.git import activity
from storage.records import rewrite_column, rewrite_records
from storage.search import documents
from storage.summaries import clear_summaries

# Of commits' bodies only loose words are kept, so a secret shows only by its shape or by a word beside it.
_MAY_BE_SECRET = re.compile(
    r"passw|passphras|pwd|secret|token|apikey|credenti|bearer|\b(?=\w*\d\w*[a-z]\w*\d)\w{16}|\bakia\w{8}",
    re.I,
)


def scrub_store(connection: Connection) -> None:
    """What is dropped in doubt comes back with the next refresh, which reads every history again."""
    _scrub_commits(connection)
    for page_id, raw in connection.execute(select(*tables.page_texts.c["page_id", "raw"])).all():
        if (text := scrub(raw)) != raw:
            pages.rewrite_page(connection, page_id, pages.prepare(parse_page(text), text))
    rewrite_column(connection, tables.identities.c.email, scrub_address)
    rewrite_records(connection, scrub, scrub)
    for index in documents.INDEXES:
        while documents.purge_step(connection, index):
            pass


def _scrub_commits(connection: Connection) -> None:
    columns = (tables.commits.c.subject, tables.explanations.c.text, *tables.pulls.c["title", "labels"])
    if sum(rewrite_column(connection, column, scrub) for column in columns):
        clear_summaries(connection)
    query = select(tables.commit_words, tables.commits.c.subject).join(
        tables.commits, tables.commits.c.id == tables.commit_words.c.commit_id
    )
    doubtful = [
        id_
        for id_, terms, subject in connection.execute(query)
        if terms and _MAY_BE_SECRET.search(f"{terms} {subject}")
    ]
    explained = activity.explanations_of(connection, doubtful)
    rewrite_body_terms(connection, {id_: terms_in(explained.get(id_, "")) for id_ in doubtful})
