"""Stores a repository's pull requests a page at a time, so that a reading that is cut short can go on."""

from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import Connection

from domain.forges import Pull, PullState
from domain.phrases import printable
from ingest.publishing.staging import Staging
from ingest.sources.forges.accounts import identify_accounts
from ingest.sources.forges.forge import Forge, RefusalError
from ingest.sources.forges.placing import subject_checksum
from storage.forges.pulls import PullReview, PullRow, pull_id, remove_reviews, save_pulls
from storage.forges.repos import ForgeRepo, update_forge_repo
from storage.ids import MOST_PER_HISTORY

# A forge's times are whole seconds, and its lists may lag.
_UNSETTLED_SECONDS = 3
_OVERLAP = 120  # seconds before the last reading that are read again
_LONGEST_TITLE = 300


def has_unread_pulls(repo: ForgeRepo) -> bool:
    return repo.pulls_cursor is not None or repo.pulls_updated_at > repo.pulls_read_until


def read_newest_pulls(staging: Staging, forge: Forge, url: str, repo: ForgeRepo) -> None:
    """Stores all that changed since the last reading. The first time it stores one page, and a cursor."""
    known_until = repo.pulls_read_until if repo.pulls_cursor is None else repo.pulls_goal
    if repo.pulls_updated_at <= known_until:
        return
    goal = min(repo.pulls_updated_at, repo.listed_at - _UNSETTLED_SECONDS)
    for page in forge.pulls(repo.listed, max(0, known_until - _OVERLAP), None):
        if not known_until:
            repo.pulls_cursor = page.cursor
        if not known_until or page.cursor is None:
            repo.pulls_goal = goal
            _note_if_complete(repo)
            _store(staging, url, repo, page.pulls)
            return
        _store(staging, url, repo, page.pulls)


def read_older_pulls(
    staging: Staging, forge: Forge, url: str, repo: ForgeRepo, may_go_on: Callable[[], bool]
) -> None:
    """Reads from the stored cursor on, for as long as `may_go_on` allows."""
    try:
        for page in forge.pulls(repo.listed, max(0, repo.pulls_read_until - _OVERLAP), repo.pulls_cursor):
            repo.pulls_cursor = page.cursor
            _note_if_complete(repo)
            _store(staging, url, repo, page.pulls)
            if not may_go_on():
                return
    except RefusalError:
        # The forge may no longer know the cursor. The next reading then begins again.
        repo.pulls_cursor = None
        _store(staging, url, repo, [])
        raise


def _note_if_complete(repo: ForgeRepo) -> None:
    if repo.pulls_cursor is None:
        repo.pulls_read_until = repo.pulls_goal


def _store(staging: Staging, url: str, repo: ForgeRepo, page: Sequence[Pull]) -> None:
    """Stores a page, and with it how far the reading has come."""
    with staging.write() as connection:
        _save(staging, connection, url, repo, page)
        update_forge_repo(
            connection,
            repo.source_id,
            pulls_cursor=repo.pulls_cursor,
            pulls_goal=repo.pulls_goal,
            pulls_read_until=repo.pulls_read_until,
        )


def _save(staging: Staging, connection: Connection, url: str, repo: ForgeRepo, page: Sequence[Pull]) -> None:
    by_id = {pull_id(repo.source_id, pull.number): pull for pull in page if pull.number <= MOST_PER_HISTORY}
    kept = {id_: pull for id_, pull in by_id.items() if pull.state is not PullState.CLOSED}
    met = (
        account
        for pull in kept.values()
        for account in (pull.author, *pull.asked, *(review.reviewer for review in pull.reviews))
        if account
    )
    ids = identify_accounts(staging, connection, url, met)
    reviews = {
        (id_, reviewer.id): PullReview(id_, ids[reviewer.id], at, approves)
        for id_, pull in kept.items()
        for reviewer, at, approves in pull.counting_reviews
    }
    rows = [_row(staging, id_, pull, ids) for id_, pull in kept.items()]
    remove_reviews(connection, [id_ for id_, pull in kept.items() if pull.are_reviews_known])
    save_pulls(connection, rows, list(reviews.values()), by_id.keys() - kept.keys())


def _row(staging: Staging, id_: int, pull: Pull, ids: Mapping[int, int]) -> PullRow:
    author_id, is_open = ids[pull.author.id] if pull.author else None, pull.state is PullState.OPEN

    def worded(text: str) -> str:
        if author_id in staging.forgotten_ids:
            return ""
        return staging.clean(printable(text))[:_LONGEST_TITLE].strip()

    return PullRow(
        id=id_,
        author_id=author_id,
        title=worded(pull.title),
        labels=list(filter(None, map(worded, pull.labels))),
        created_at=pull.created_at,
        updated_at=pull.updated_at,
        merged_at=None if is_open else pull.merged_at or pull.updated_at,
        merge_sha=None if is_open else pull.merge_sha,
        base=staging.clean(pull.base),
        commits=[] if is_open else [(sha, subject_checksum(subject)) for sha, subject in pull.commits],
        files=list(map(printable, pull.files)),
        asked=[ids[each.id] for each in pull.asked if is_open],
        asked_teams=list(map(staging.clean, pull.asked_teams)) if is_open else [],
    )
