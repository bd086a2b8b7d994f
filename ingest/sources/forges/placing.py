"""Finds the commits that each merged pull request became, and makes them findable by its title and number."""

import zlib
from collections.abc import Mapping, Sequence
from functools import partial

from more_itertools import sliced
from sqlalchemy import Connection

from domain.clues.references import hash_term, pull_request_term
from domain.months import FOREVER
from ingest.publishing.staging import Staging
from storage.derived.derivations import outdate, outdate_words
from storage.derived.words import MOST_TITLED
from storage.forges import pulls
from storage.forges.pulls import PullRow
from storage.git import activity, histories
from storage.git.histories import History
from storage.ids import first_id
from storage.search import documents, queries
from storage.search.documents import Field

_COMPARED_LENGTH = 60  # GitHub cuts a subject short soon after
_MOST_BROUGHT = 250  # commits by one merge
_BATCH = 300


def subject_checksum(subject: str) -> int:
    return zlib.crc32(subject.strip()[:_COMPARED_LENGTH].encode(errors="replace"))


def place_pulls(staging: Staging, source_id: int, history: History) -> None:
    with staging.database.read() as connection:
        unplaced = pulls.unplaced_pulls(connection, source_id, history)
        positions = histories.commit_positions(connection, history) if unplaced else {}
        ids = {sha: first_id(history.id) + position for sha, position in positions.items()}
        # A commit belongs to the first pull request that brought it, not to a later release of its branch.
        found = [
            (pull.id, commit_ids)
            for pull in sorted(unplaced, key=lambda each: each.merged_at or FOREVER)
            if (commit_ids := _commits_of(connection, pull, history, ids))
        ]
    for batch in sliced(found, _BATCH):
        with staging.write() as connection:
            _place(connection, batch)
    # A pull request that was placed before may have been reviewed since.
    with staging.write() as connection:
        outdate(connection, history.id)


def _commits_of(connection: Connection, pull: PullRow, history: History, ids: Mapping[str, int]) -> set[int]:
    own = {ids[sha] for sha, _ in pull.commits if sha in ids}
    if pull.merge_sha and pull.merge_sha in ids:
        return own | _rebased(connection, pull, history, ids[pull.merge_sha])
    if own and pull.base == history.branch and len(own) == len(pull.commits) < MOST_TITLED:
        return own
    # Merges are not stored. The commits that one brought carry its hash.
    search = partial(queries.commits_referred_to, connection, history_ids=[history.id], most=_MOST_BROUGHT)
    brought = set(search(hash_term(pull.merge_sha))) if pull.merge_sha else set()
    return brought | own if pull.base == history.branch else brought


def _rebased(connection: Connection, pull: PullRow, history: History, last_id: int) -> set[int]:
    """Returns the commits of a rebase, of which the forge names only the last.

    Those before it are known by their subjects, which a rebase keeps and a squash does not.
    """
    checksums = [checksum for _, checksum in pull.commits]
    earlier = range(last_id, max(last_id - len(checksums), first_id(history.id) - 1), -1)
    rows = activity.commits_by_id(connection, earlier) if len(earlier) > 1 else []
    found = {last_id}
    for row in sorted(rows, reverse=True):
        checksum = subject_checksum(row.subject)
        if checksum not in (checksums[-1:] if row.id == last_id else checksums):
            break
        checksums.remove(checksum)
        found.add(row.id)
    return found


def _place(connection: Connection, found: Sequence[tuple[int, set[int]]]) -> None:
    rows = {pull.id: pull for pull in pulls.pulls_by_id(connection, [id_ for id_, _ in found])}
    commit_ids = {id_ for _, own in found for id_ in own}
    taken, placed = pulls.pull_ids_of(connection, commit_ids), dict[int, int]()
    moments = {id_: at for id_, _, at in activity.authorship(connection, commit_ids)}
    additions = {}
    for id_, own in found:
        pull = rows[id_]
        for commit_id in own - taken.keys() - placed.keys():
            placed[commit_id] = id_
            fields = {Field.REFERENCE: {pull_request_term(pull.number)}}
            additions[documents.commit_document_id(commit_id, moments[commit_id])] = fields
    pulls.place_commits(connection, placed)
    documents.add_terms(connection, additions)
    outdate_words(connection, list(placed))
