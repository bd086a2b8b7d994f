"""Every read of the store that a question makes, held to the repositories that its snapshot may see.

A read of one history is safe because only visible histories are within a question's reach, and a read by id
because the ids came from another read. Each of the rest passes the visible set into its SQL.
"""

import time
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from answers.snapshot.cache import Cache, Revisions, Rows
from answers.snapshot.derived_reads import DerivedReads
from answers.snapshot.index.reads import IndexReads
from answers.snapshot.path_tree import PathTree
from answers.snapshot.people import People
from answers.snapshot.pull_reads import FetchPull, PullReads
from answers.snapshot.repos import Repo, Repos
from domain.classifying.kinds.classifier import CommitKind
from domain.clues.references import hash_term
from domain.git.commits import is_routine
from domain.git.reverts import still_undone
from domain.index.postings import Integers
from domain.months import TimeRange
from domain.pages.model import Page
from domain.people.model import Doubt
from domain.terms import TopicWord
from storage import pages, summaries
from storage.git import activity, histories, paths, relations
from storage.git.activity import AuthorTotal, CommitPath, CommitRow, FileWork
from storage.git.histories import History, Tag
from storage.ids import history_of
from storage.pages import MonthRow
from storage.people import identities
from storage.search import queries
from storage.search.documents import Field
from storage.search.queries import PageHit

_MOST_BLAMED = 60
_SECONDS_FOR_GIT = 3  # for all that one question asks of it
# How many of a file's lines each commit wrote, or None if that cannot be found out in time.
Blame = Callable[
    [History, str, tuple[int, int], Sequence[tuple[str, str]], Collection[str], float], Counter[str] | None
]
IntroducingCommit = Callable[[History, str, Sequence[tuple[str, str]], float], str | None]
Scope = Sequence[Repo] | None  # None for every repository


class Lookups(NamedTuple):
    """What a question may ask outside the store."""

    blame: Blame = lambda *_: None
    introducing_commit: IntroducingCommit = lambda *_: None
    fetch_pull: FetchPull = lambda *_: None


class Reads:
    def __init__(
        self,
        connection: Connection,
        cache: Cache,
        lookups: Lookups,
        repos: Repos,
        people: People,
        revisions: Revisions,
        index: IndexReads,
        shows_generated: bool,
    ) -> None:
        self.index = index
        self.shows_generated = shows_generated
        self._connection, self._cache, self._revisions = connection, cache, revisions
        self._history_ids, self._hidden_pages = repos.by_history.keys(), repos.hidden_pages
        self._repos, self._person_of = repos.by_history, people.by_identity
        self._sources_with, self._histories_in = repos.sources_with, repos.history_ids
        self._lookups, self._agent_ids = lookups, people.agent_ids
        self.pulls = PullReads(
            connection,
            lambda what, load: cache.get((revisions, what), load),
            lookups.fetch_pull,
            repos,
            people,
        )
        self.derived = DerivedReads(connection, repos, people)

    # Caches.

    def cached_per_revision(self, what: Hashable, load: Callable[[], Rows]) -> Rows:
        """For a value that is the same in every view, or whose key says what of the view it depends on."""
        return self._cache.get((self._revisions, what), load)

    def cached_with_people(self, history: History, what: Hashable, load: Callable[[], Rows]) -> Rows:
        """For a value that follows from one history, from its reviews, and from who is who."""
        forge, sources = self._repos[history.id].forge, self._sources_with([history.source_id])
        reviews_read = forge and (forge.pulls_read_until, *(each.checked_at for each in sources))
        return self._cache.get((self._revisions[:1], (history.id, history.head, reviews_read, what)), load)

    def _cached(self, history: History, what: Hashable, load: Callable[[], Rows]) -> Rows:
        """For a value that follows from one history alone."""
        return self._cache.get(((), (history.id, history.head, what)), load)

    # Within one history.

    def tree(self, history: History) -> PathTree:
        return self._cached(
            history, "paths", lambda: PathTree(histories.paths_of(self._connection, history.id))
        )

    def all_time_totals(self, history: History) -> list[AuthorTotal]:
        return self._cached(history, "totals", lambda: activity.all_time_totals(self._connection, history))

    def co_authorship(self, history: History) -> list[tuple[int, int, int, int]]:
        return self._cached(history, "co-authors", lambda: activity.co_authorship(self._connection, history))

    def agent_work(self, history: History) -> dict[int, int]:
        """The commits that an AI agent wrote for somebody, each with the identity of that co-author."""

        def load() -> dict[int, int]:
            pairs = activity.co_authors_beside(self._connection, history, self._agent_ids)
            return {
                id_: other for id_, other in sorted(pairs, reverse=True) if self._person_of[other].is_human
            }

        return self.cached_with_people(history, "agent work", load) if self._agent_ids else {}

    def _reverted(self, history: History) -> set[int]:
        return self._cached(
            history,
            "reverted",
            lambda: still_undone(self.reverts(history)),
        )

    def author_totals(
        self, history: History, span: TimeRange, authors: Collection[int] | None = None
    ) -> list[AuthorTotal]:
        return activity.author_totals(self._connection, history, span, authors)

    def commits_during(self, history: History, span: TimeRange) -> list[CommitRow]:
        return self._credited(activity.commits_during(self._connection, history, span))

    def commit_times(self, history: History, span: TimeRange) -> list[tuple[int, int]]:
        return activity.commit_times(self._connection, history, span)

    def changes_during(self, history: History, span: TimeRange) -> list[tuple[int, int | str, int, int]]:
        """The id, change, credited author and moment of each commit."""
        rows, instead = activity.changes_during(self._connection, history, span), self.agent_work(history)
        return [(id_, change, instead.get(id_, author_id), at) for id_, change, author_id, at in rows]

    def commits_touching(self, history: History, path_ids: Collection[int]) -> set[int]:
        return activity.commits_touching(self._connection, history, path_ids)

    def file_work(self, history: History) -> list[FileWork]:
        return activity.file_work(self._connection, history) + activity.file_work_for(
            self._connection, self.agent_work(history)
        )

    def reverts(self, history: History) -> list[tuple[int, int]]:
        """Pairs of a commit and one that it reverts."""
        load = partial(relations.reverts_of, self._connection, history)
        return self._cached(history, "reverts", load)

    def blame(self, history: History, path: str, lines: tuple[int, int]) -> dict[CommitRow, int] | None:
        """How many of the lines each commit wrote. None if that cannot be found out in time."""
        edits, reverting = self._edits_to(history, path), {id_ for id_, _ in self.reverts(history)}
        passing = [sha for sha, id_, _, weight in edits if is_routine(weight) and id_ not in reverting]
        counts = self._lookups.blame(
            history, path, lines, [(sha, name) for sha, _, name, _ in edits], passing, self._git_deadline
        )
        if counts is None:
            return None
        most = dict(counts.most_common(_MOST_BLAMED))
        commits = self._commits_with_hashes(history, most, {sha: id_ for sha, id_, _, _ in edits})
        return {commits[sha]: count for sha, count in most.items() if sha in commits}

    def introducing_commit(self, history: History, path: str, name: str) -> CommitRow | None:
        """The one that brought in a name that the file defines."""
        edits = self._edits_to(history, path)
        names = [(sha, own) for sha, _, own, _ in edits]
        sha = self._lookups.introducing_commit(history, name, names, self._git_deadline)
        known = {sha: id_ for sha, id_, _, _ in edits}
        return self._commits_with_hashes(history, [sha], known).get(sha) if sha else None

    @cached_property
    def _git_deadline(self) -> float:
        return time.monotonic() + _SECONDS_FOR_GIT

    def _edits_to(self, history: History, path: str) -> list[tuple[str, int, str, float]]:
        """Oldest first: each commit's hash and id, the file's name then, and the commit's weight."""
        names = self.index.index_of(history).names_of(path)
        edits = activity.hashes_touching(self._connection, history, names)
        return [(sha, id_, names[path_id], weight) for sha, id_, path_id, weight in edits]

    def _commits_with_hashes(
        self, history: History, hashes: Collection[str], known: dict[str, int]
    ) -> dict[str, CommitRow]:
        commits = list(self.commits_by_id([known[sha] for sha in hashes if sha in known]).values())
        # Git also follows code that was moved.
        for sha in set(hashes) - known.keys():
            commits += self.commits_referred_to(hash_term(sha), [self._repos[history.id]], _MOST_BLAMED)
        return {commit.sha: commit for commit in commits}

    def tags(self, history: History) -> dict[str, Tag]:
        load = partial(histories.tags_of, self._connection, history.id)
        return self._cached(history, ("tags", history.tags_digest), load)

    # By id.

    def commits_by_id(self, ids: Collection[int]) -> dict[int, CommitRow]:
        return {row.id: row for row in self._credited(activity.commits_by_id(self._connection, ids))}

    def live_commits(self, ids: Iterable[int]) -> list[CommitRow]:
        """Returns the published commits among them. The search index has a commit before that."""
        live = [
            id_ for id_ in ids if (history := self._repos[history_of(id_)].history) and id_ < history.end_id
        ]
        return list(self.commits_by_id(live).values())

    def explanations_of(self, commit_ids: Collection[int]) -> dict[int, str]:
        return activity.explanations_of(self._connection, commit_ids) if commit_ids else {}

    def authorship(self, commit_ids: Collection[int]) -> list[tuple[int, int, int]]:
        return activity.authorship(self._connection, commit_ids)

    def co_authors_of(self, commit_ids: Collection[int]) -> list[tuple[int, int]]:
        return sorted(activity.co_authors_of(self._connection, commit_ids))

    def paths_edited(self, commit_ids: Collection[int]) -> list[CommitPath]:
        return activity.paths_edited(self._connection, commit_ids)

    def edits_of(self, commit_ids: Collection[int]) -> Integers:
        """Columns of a commit and a path that it changed."""
        return np.array(activity.edits_of(self._connection, commit_ids), np.int64).reshape(-1, 2).T

    def changes_of(self, commit_ids: Collection[int]) -> list[tuple[int, int, int, bool]]:
        return activity.changes_of(self._connection, commit_ids)

    def references_of(self, commits: Collection[CommitRow]) -> dict[int, frozenset[str]]:
        return queries.references_of(self._connection, [(commit.id, commit.at) for commit in commits])

    def editors_of(self, path_ids: Collection[int], start: int, end: int) -> list[tuple[int, int, int]]:
        return activity.editors_of(self._connection, path_ids, start, end)

    def pages(self, page_ids: Collection[int]) -> dict[int, Page]:
        return pages.load_pages(self._connection, page_ids)

    def page_months(self, page_ids: Collection[int]) -> list[MonthRow]:
        return pages.months_of(self._connection, page_ids)

    def summary(self, key: str) -> str | None:
        """The key is a hash of what the summary was made from, so only those who can see that can ask."""
        return summaries.text_of(self._connection, key)

    def summaries_written(self) -> int:
        return summaries.written_so_far(self._connection) if self.shows_generated else 0

    def doubts(self) -> list[Doubt]:
        """Who is who is the same for everybody."""
        return self.cached_per_revision("doubts", lambda: identities.all_doubts(self._connection))

    # Across repositories.

    def histories_of(self, identity_ids: Collection[int]) -> list[int]:
        return activity.histories_of(self._connection, identity_ids, self._history_ids)

    def files_named(self, basename: str) -> list[tuple[int, str]]:
        return paths.files_named(self._connection, basename, self._history_ids)

    def histories_with_folder(self, folder: str) -> set[int]:
        return paths.histories_with_folder(self._connection, folder, self._history_ids)

    def histories_with_inner_folder(self, folder: str) -> set[int]:
        return paths.histories_with_inner_folder(self._connection, folder, self._history_ids)

    def pages_with(self, words: Sequence[TopicWord], fields: Sequence[Field]) -> list[PageHit]:
        return queries.pages_with(self._connection, words, fields, self._hidden_pages)

    def terms_on_pages(self, terms: Collection[str]) -> Counter[str]:
        return queries.terms_on_pages(self._connection, terms, self._hidden_pages)

    def commits_referred_to(self, term: str, scope: Scope, most: int) -> list[CommitRow]:
        if not (history_ids := self._histories_in(scope)):
            return []
        return self.live_commits(queries.commits_referred_to(self._connection, term, history_ids, most))

    # What later commits, and who is who, make of a row.

    def _histories_of(self, rows: Sequence[CommitRow]) -> list[History]:
        ids = {history_of(row.id) for row in rows}
        return [history for id_ in ids if (history := self._repos[id_].history)]

    def _as_they_stand(self, rows: list[CommitRow]) -> list[CommitRow]:
        """A commit that has been reverted is no feature or fix any more."""
        reverted = {history.id: self._reverted(history) for history in self._histories_of(rows)}
        return [
            row._replace(kind=CommitKind.OTHER, is_reverted=True)
            if row.id in reverted[row.history_id]
            else row
            for row in rows
        ]

    def _with_agents_replaced(self, rows: list[CommitRow]) -> list[CommitRow]:
        """Credits an AI agent's commits to the person behind them. Counts keep git's authors."""
        instead = {
            history.id: work for history in self._histories_of(rows) if (work := self.agent_work(history))
        }
        if not instead:
            return rows
        return [
            row._replace(author_id=identity_id)
            if (identity_id := instead.get(history_of(row.id), {}).get(row.id))
            else row
            for row in rows
        ]

    def _credited(self, rows: list[CommitRow]) -> list[CommitRow]:
        pairs = zip(rows, self._with_agents_replaced(self._as_they_stand(rows)), strict=True)
        return [
            new if new.author_id == old.author_id else new._replace(is_by_agent=True) for old, new in pairs
        ]
