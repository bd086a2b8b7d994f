"""Takes the secrets out of a store whose text was not scrubbed when it came in."""

import re
from collections.abc import Iterable

from sqlalchemy import Connection, select

from domain.pages.parser import parse_page
from domain.scrubbing import scrub, scrub_address
from domain.terms import terms_in
from storage import pages, tables
from storage.git import activity
from storage.records import rewrite_column, rewrite_records
from storage.search import documents, files
from storage.search.documents import COMMIT_INDEX, COMMIT_MASK, FILE_INDEX, Field
from storage.summaries import clear_summaries

_BATCH = 2000
# Of commits' bodies and of files only loose words are kept, so a secret shows only by a word beside it.
_SIGN_OF_SECRET = re.compile(r"passw|passphras|pwd|secret|token|apikey|credenti|bearer")
_RANDOM_TERM = re.compile(r"(?=.*\d.*[a-z].*\d)\w{16}|akia\w{8}")


def scrub_store(connection: Connection) -> None:
    """What is dropped in doubt comes back with the next refresh, which reads every history again."""
    _scrub_commits(connection)
    _drop_doubtful_files(connection)
    for page_id, raw in connection.execute(select(*tables.page_texts.c["page_id", "raw"])).all():
        if (text := scrub(raw)) != raw:
            pages.rewrite_page(connection, page_id, pages.prepare(parse_page(text), text))
    rewrite_column(connection, tables.identities.c.email, scrub_address)
    rewrite_records(connection, scrub, scrub)
    for index in documents.INDEXES:
        while documents.purge_step(connection, index):
            pass


def _scrub_commits(connection: Connection) -> None:
    subjects = select(*tables.commits.c["id", "subject"])
    titles = select(tables.pull_commits.c.commit_id, tables.pulls.c.title).join(
        tables.pulls, tables.pulls.c.id == tables.pull_commits.c.pull_id
    )
    lost: dict[int, set[str]] = {}
    for query in (subjects, titles, select(tables.explanations)):
        for commit_id, text in connection.execute(query):
            if (scrubbed := scrub(text)) != text:
                lost.setdefault(commit_id, set()).update(terms_in(text) - terms_in(scrubbed))
    for column in (tables.commits.c.subject, tables.explanations.c.text, *tables.pulls.c["title", "labels"]):
        rewrite_column(connection, column, scrub)
    if lost:
        clear_summaries(connection)
    doubtful = {
        id_: text.split()
        for batch in documents.all_documents(connection, COMMIT_INDEX, _BATCH)
        for id_, text in batch
        if id_ & COMMIT_MASK in lost or _may_hold_secret(text.split(), Field.BODY, Field.SUBJECT)
    }
    explained = activity.explanations_of(connection, [id_ & COMMIT_MASK for id_ in doubtful])
    cleaned = []
    for id_, tokens in doubtful.items():
        unwanted = {Field.SUBJECT + term for term in lost.get(id_ & COMMIT_MASK, ())}
        safe = {Field.BODY + term for term in terms_in(explained.get(id_ & COMMIT_MASK, ""))}
        kept = (each for each in tokens if (each in safe if each[0] == Field.BODY else each not in unwanted))
        cleaned.append((id_, " ".join(kept)))
    documents.remove_documents(connection, COMMIT_INDEX, doubtful)
    documents.add_documents(connection, COMMIT_INDEX, cleaned)


def _drop_doubtful_files(connection: Connection) -> None:
    ids = [
        id_
        for batch in documents.all_documents(connection, FILE_INDEX, _BATCH // 10)
        for id_, text in batch
        if _may_hold_secret(text.split(), Field.WORD)
    ]
    files.mark_incomplete(connection, files.histories_of_files(ids))
    files.remove_files(connection, ids)


def _may_hold_secret(tokens: Iterable[str], *fields: Field) -> bool:
    terms = (token[1:] for token in tokens if token[0] in fields)
    return any(_SIGN_OF_SECRET.search(term) or _RANDOM_TERM.match(term) for term in terms)
