"""Turns commits into rows, a chunk at a time."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from domain.classifying.kinds.classifier import CommitKind, commit_kind
from domain.classifying.vendor_folders import EDITS_TO_ADOPT_A_DROP
from domain.clues.references import reference_terms
from domain.git.commits import (
    LONGEST_READ_BODY,
    ROUTINE_WEIGHT,
    Commit,
    FileChange,
    co_authors,
    expertise_weight_of,
    is_routine,
    is_squashed_import,
    reviewers,
)
from domain.git.copies import change_key
from domain.git.mailmap import Mailmap
from domain.git.reverts import Revert, revert_in
from domain.highlights.headlines import headline_in
from domain.highlights.notices import notice_in_message
from domain.people.model import Kind
from domain.people.names import is_personal_address
from domain.people.robots.ai_help import mentions_ai_help
from domain.people.robots.kinds import kind_of
from domain.people.signatures import people_signing
from domain.repositories import repo_key
from ingest.publishing.staging import Spelling, Staging
from ingest.sources.git.reading.listing import Listing
from ingest.sources.git.reading.merges import Merge
from ingest.sources.git.writing.messages import Landing, MessageRows, PendingCommit, message_rows
from ingest.sources.git.writing.path_table import PathTable, facts_of
from storage import tables
from storage.git.activity import CommitRow
from storage.git.histories import History
from storage.git.notes import Headline
from storage.people.identities import IdentityRow
from storage.search import documents
from storage.sql import insert_rows

_MOST_INDEXED_FILES = 40
_MOST_LABELS = 3

_Signature = tuple[str, str]  # a name and an address, as a commit spells them


class _Signers(NamedTuple):
    """Who had a part in one commit."""

    workers: list[_Signature]  # the author first, and then the co-authors
    reviewers: list[_Signature]
    mergers: list[_Signature]


@dataclass
class _ChunkRows:
    """The rows of a chunk that hold no text, and so need no redaction."""

    changes: dict[tuple[int, int], tuple[int, int, int, bool]] = field(default_factory=dict)
    co_authors: list[tuple[int, int]] = field(default_factory=list)
    reviews: list[tuple[int, int]] = field(default_factory=list)


class CommitWriter:
    """Appends to a history, beyond what its readers see.

    `seen` is kept up to date with each identity's first moment, last moment and number of commits.
    """

    def __init__(
        self,
        staging: Staging,
        history: History,
        paths: PathTable,
        mailmap: Mailmap,
        ignored: Collection[str],
        boundary: Collection[str],
        seen: dict[int, tuple[int, int, int]],
    ) -> None:
        self._staging, self._history, self._paths, self._mailmap = staging, history, paths, mailmap
        self._ignored, self._boundary = ignored, boundary
        self._spellings: dict[_Signature, Spelling] = {}
        self._ai_tools: set[_Signature] = set()
        self._committers: dict[_Signature, int] = {}
        self.reverts: dict[int, Revert] = {}
        self._seen = seen
        self._rows = _ChunkRows()

    def write(self, commits: Sequence[Commit], listing: Listing) -> None:
        signers = [self._signers(commit, listing) for commit in commits]
        identities = self._identify({pair for own in signers for role in own for pair in role})
        self._meet_committers({commit.committer for commit in commits if commit.committer})
        self._rows = _ChunkRows()
        drafts = [
            self._draft(commit, own, identities, listing)
            for commit, own in zip(commits, signers, strict=True)
        ]
        self._staging.write_redacted(partial(message_rows, self._staging, drafts), self._save)

    def _signers(self, commit: Commit, listing: Listing) -> _Signers:
        last_merge = listing.brought_by.get(commit.sha, [])[-1:]
        return _Signers(
            workers=self._signing([(commit.name, commit.email), *co_authors(commit.body)]),
            reviewers=self._signing(reviewers(commit.body)),
            mergers=self._signing([(merge.name, merge.email) for merge in last_merge]),
        )

    def _draft(
        self, commit: Commit, signers: _Signers, identities: Mapping[Spelling, IdentityRow], listing: Listing
    ) -> PendingCommit:
        worker_ids, reviewer_ids, merger_ids = (
            [identities[self._spellings[pair]].id for pair in role] for role in signers
        )
        assisted = not self._ai_tools.isdisjoint(signers.workers[1:]) or mentions_ai_help(commit.body)
        prefix, at = listing.prefixes.get(commit.sha), self._date(commit, listing)
        draft = self._add(commit.under(prefix) if prefix else commit, at, worker_ids, assisted)
        merges = listing.brought_by.get(commit.sha, [])
        draft.references.update(*(merge.references for merge in merges))
        if merges and merges[0].notice:
            draft = draft._replace(headline=draft.headline._replace(kind=merges[0].notice))
        landing = self._landing(commit, at, merges, merger_ids)
        for reviewer_id in reviewer_ids:
            if reviewer_id != worker_ids[0]:
                self._see_helper(reviewer_id, at)
                self._rows.reviews.append((draft.row.id, reviewer_id))
        return draft._replace(landing=landing)

    def _save(self, connection: Connection, worded: MessageRows) -> None:
        insert_rows(connection, tables.commits, worded.commits)
        insert_rows(connection, tables.changes, sorted(self._rows.changes.values()))
        insert_rows(connection, tables.co_authors, self._rows.co_authors)
        insert_rows(connection, tables.reviews, self._rows.reviews)
        insert_rows(connection, tables.explanations, worded.explanations)
        insert_rows(connection, tables.commit_words, worded.words)
        insert_rows(connection, tables.headlines, worded.headlines)
        insert_rows(connection, tables.merges, worded.merges)
        documents.add_documents(connection, documents.COMMIT_INDEX, worded.documents)

    def _landing(
        self, commit: Commit, at: int, merges: Sequence[Merge], mergers: Sequence[int]
    ) -> Landing | None:
        if mergers:
            self._see_helper(mergers[0], at)
            # A merge of one branch into another may have brought it to the default branch later.
            titled = next((merge for merge in merges if merge.title), merges[-1])
            return Landing(mergers[0], titled.sha, titled.title)
        committer = self._committers.get(commit.committer) if commit.committer else None
        # Forges and scripts commit too, so only somebody who has written here counts.
        if committer in self._seen and self._seen[committer][2]:
            return Landing(committer, commit.sha, "")
        return None

    def _meet_committers(self, pairs: set[_Signature]) -> None:
        spellings = {self._spelling(pair): pair for pair in pairs - self._committers.keys()}
        self._committers |= {spellings[each]: id_ for each, id_ in self._staging.known_ids(spellings).items()}

    def _spelling(self, pair: _Signature) -> Spelling:
        return Spelling(*pair, "" if is_personal_address(pair[1]) else repo_key(self._history.repo))

    def _identify(self, pairs: set[_Signature]) -> Mapping[Spelling, IdentityRow]:
        new = {}
        for pair in sorted(pairs - self._spellings.keys()):
            self._spellings[pair] = spelling = self._spelling(pair)
            new[spelling] = self._mailmap.lookup(*pair)
            if kind_of(*pair) is Kind.AI:
                self._ai_tools.add(pair)
        return self._staging.identify(new)

    def _signing(self, pairs: Sequence[_Signature]) -> list[_Signature]:
        return list(dict.fromkeys(each for pair in pairs for each in people_signing(*pair, self._mailmap)))

    def _date(self, commit: Commit, listing: Listing) -> int:
        at, history = listing.times[commit.sha], self._history
        # Where only the committer's clock was wrong, the author's date is nearer than a neighbour's.
        if commit.sha in listing.misdated and at < commit.written_at <= listing.newest:
            at = commit.written_at
        history.first_at, history.last_at = min(history.first_at or at, at), max(history.last_at, at)
        return at

    def _add(self, commit: Commit, at: int, workers: list[int], assisted: bool) -> PendingCommit:
        commit_id = self._history.end_id
        self._history.end_id += 1
        self._see_author(workers[0], at)
        for worker in workers[1:]:
            self._see_helper(worker, at)
        self._rows.co_authors += [(commit_id, worker) for worker in workers[1:]]
        # A shallow clone's oldest commit seems to add every file.
        changes = () if commit.sha in self._boundary else commit.changes
        edits = self._add_changes(commit_id, at, changes)
        is_disregarded = commit.sha in self._ignored or is_squashed_import(commit)
        weight = 0.0
        if not is_disregarded:
            weight = expertise_weight_of(edits) if commit.has_files else 1.0
        body = commit.body[:LONGEST_READ_BODY]
        headline = Headline(headline_in(commit.subject, body), notice_in_message(commit.subject, commit.body))
        kind = commit_kind(
            headline.text or commit.subject, commit.body, changes, {edit.path for edit in edits}
        )
        if revert := revert_in(commit.subject, commit.body):
            self.reverts[commit_id], weight, kind = revert, min(weight, ROUTINE_WEIGHT), CommitKind.OTHER
        facts = (
            [facts_of(edit.path) for edit in edits[:_MOST_INDEXED_FILES]] if not is_routine(weight) else []
        )
        row = CommitRow(
            id=commit_id,
            history_id=self._history.id,
            author_id=workers[0],
            at=at,
            expertise_weight=weight,
            files=len(edits),
            lines=sum(change.lines for change in changes),
            kind=int(kind),
            assisted=assisted,
            sha=commit.sha,
            subject=commit.subject,
            area="".join(_commonest([fact.area for fact in facts], 1)),
            languages=",".join(_commonest([fact.language for fact in facts if fact.language], _MOST_LABELS)),
            skills=",".join(_commonest([skill for fact in facts for skill in fact.skills], _MOST_LABELS)),
            change_key=change_key(commit),
        )
        references = reference_terms(commit.sha, commit.subject, commit.body)
        return PendingCommit(row, commit.body, references, not is_disregarded, headline)

    def _see_author(self, identity_id: int, at: int) -> None:
        first, last, count = self._seen.get(identity_id, (at, at, 0))
        self._seen[identity_id] = (min(first, at), max(last, at), count + 1) if count else (at, at, 1)

    def _see_helper(self, identity_id: int, at: int) -> None:
        """Co-authoring, reviewing and merging set somebody's first and last times only until they commit."""
        first, last, count = self._seen.get(identity_id, (at, at, 0))
        if not count:
            self._seen[identity_id] = (min(first, at), max(last, at), 0)

    def _add_changes(self, commit_id: int, at: int, changes: Sequence[FileChange]) -> list[FileChange]:
        """Returns the edits to authored files, largest first."""
        edits = []
        for change, row in zip(changes, self._paths.record(changes, at), strict=True):
            lines = max(change.lines, 1) if change.is_edit else 0
            # Whoever drops a library in does not become its author when it is worked on later.
            is_created = change.status == "A" and row.edits_to_adopt != EDITS_TO_ADOPT_A_DROP
            self._rows.changes[row.id, commit_id] = (row.id, commit_id, lines, is_created)
            if lines and row.authored:
                edits.append(change)
        return sorted(edits, key=lambda edit: -edit.lines) if len(edits) > 1 else edits


def _commonest(labels: list[str], most: int) -> list[str]:
    return labels if len(labels) < 2 else [label for label, _ in Counter(labels).most_common(most)]
