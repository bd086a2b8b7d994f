"""What is stored of commits' messages, without secrets or anybody who is forgotten."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from domain.git.commits import LONGEST_READ_BODY, explanation_of, prose_of
from domain.scrubbing import scrub
from domain.terms import terms_in
from ingest.publishing.staging import Staging
from storage import tables
from storage.git.activity import CommitRow
from storage.git.notes import Headline
from storage.search.documents import Document, commit_document

_LONGEST_SUBJECT = 300


class Landing(NamedTuple):
    """A row of `merges`, without its commit."""

    identity_id: int
    sha: str
    title: str


class PendingCommit(NamedTuple):
    row: CommitRow
    body: str
    references: set[str]
    is_searched: bool
    headline: Headline
    landing: Landing | None = None


class MessageRows(NamedTuple):
    commits: list[tuple[Any, ...]]
    explanations: list[tuple[int, str]]
    words: list[tuple[int, str]]
    merges: list[tuple[int, int, str, str]]
    documents: list[Document]
    headlines: list[tuple[int, str, int | None]]


def message_rows(staging: Staging, drafts: Sequence[PendingCommit]) -> MessageRows:
    worded = MessageRows([], [], [], [], [], [])
    redact, width = staging.forgotten.redact, len(tables.commits.columns)

    def heading(text: str) -> str:
        return text and staging.clean(text[:LONGEST_READ_BODY])[:_LONGEST_SUBJECT]

    for row, body, references, is_searched, headline, landing in drafts:
        is_forgotten = row.author_id in staging.forgotten_ids
        subject = "" if is_forgotten else heading(row.subject)
        worded.commits.append((row if subject == row.subject else row._replace(subject=subject))[:width])
        if is_forgotten:
            continue
        body = scrub(body[:LONGEST_READ_BODY])
        if is_searched:
            # The body of an update to a dependency is mostly that project's own news.
            prose = redact(prose_of(body)) if body and row.expertise_weight else ""
            worded.words.append((row.id, prose and " ".join(sorted(terms_in(prose) - terms_in(subject)))))
        if landing:
            worded.merges.append((row.id, landing.identity_id, landing.sha, heading(landing.title)))
        if any(headline):
            worded.headlines.append((row.id, heading(headline.text), headline.kind and int(headline.kind)))
        worded.documents.append(commit_document(row.id, row.at, references))
        if explanation := explanation_of(body):
            worded.explanations.append((row.id, redact(explanation)))
    return worded
