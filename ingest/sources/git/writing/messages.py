"""What is stored of commits' messages, without secrets or anybody who is forgotten."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from domain.git.commits import LONGEST_READ_BODY, explanation_of, prose_of
from domain.scrubbing import scrub
from domain.terms import terms_in
from ingest.publishing.staging import Staging
from storage import tables
from storage.git.activity import CommitRow
from storage.search.documents import Document, Field, commit_document

_LONGEST_SUBJECT = 300


class Draft(NamedTuple):
    row: CommitRow
    body: str
    fields: dict[Field, set[str]]  # its search terms, apart from its words
    is_searched: bool


class Worded(NamedTuple):
    commits: list[tuple[Any, ...]]
    explanations: list[tuple[int, str]]
    documents: list[Document]


def word_commits(staging: Staging, drafts: Sequence[Draft]) -> Worded:
    worded, redact, width = Worded([], [], []), staging.forgotten.redact, len(tables.commits.columns)
    for row, body, fields, is_searched in drafts:
        is_forgotten = row.author_id in staging.forgotten_ids
        subject = "" if is_forgotten else staging.clean(row.subject[:LONGEST_READ_BODY])[:_LONGEST_SUBJECT]
        worded.commits.append((row if subject == row.subject else row._replace(subject=subject))[:width])
        if is_forgotten:
            continue
        body = scrub(body[:LONGEST_READ_BODY])
        if is_searched:
            fields[Field.SUBJECT] = terms_in(subject)
            # The body of an update to a dependency is mostly that project's own news.
            fields[Field.BODY] = (
                terms_in(redact(prose_of(body)) if row.expertise_weight else "") - fields[Field.SUBJECT]
            )
        worded.documents.append(commit_document(row.id, row.at, fields))
        if explanation := explanation_of(body):
            worded.explanations.append((row.id, redact(explanation)))
    return worded
