"""Keeps the small tables in memory, and opens a snapshot for each question."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache
from sqlalchemy import Connection

from answers.snapshot.access import Access, Audience, Principal
from answers.snapshot.cache import Cache, Revisions
from answers.snapshot.directory import Directory
from answers.snapshot.index.reads import IndexCache, IndexReads
from answers.snapshot.people import People, Whereabouts
from answers.snapshot.reads import Lookups, Reads
from answers.snapshot.repos import Repos, RepoTables
from answers.snapshot.snapshot import Snapshot
from answers.snapshot.teachings import Teachings
from domain.months import Clock
from storage.database import Database
from storage.sql import DATA_REVISION, INDEX_REVISION, PEOPLE_REVISION, TEACHING_REVISION, read_counters

_MOST_VIEWS = 64
_MOST_CACHED_ROWS = 160_000  # of some 300 bytes each


class _Tables:
    """The store's small tables at one revision, and what each set of visible repositories makes of them."""

    def __init__(
        self,
        connection: Connection,
        revisions: Revisions,
        directory: Directory,
        opens_private_repos: bool,
        earlier: "_Tables | None",
    ) -> None:
        self.revisions, self.directory = revisions, directory
        self.repo_tables = RepoTables.load(connection)
        self.access = Access(connection, self.repo_tables, opens_private_repos)
        # People turn up in a repository only with a change in who is who, or with its pull requests.
        self._basis = (
            directory,
            [(each.source_id, each.pulls_read_until) for each in self.repo_tables.forge_repos.values()],
        )
        self._whereabouts: Whereabouts | None = (
            earlier._whereabouts if earlier and earlier._basis == self._basis else None
        )
        self._views: LRUCache[frozenset[int], tuple[Repos, People]] = LRUCache(_MOST_VIEWS)

    def view(self, connection: Connection, visible: frozenset[int]) -> tuple[Repos, People]:
        if visible not in self._views:
            repos = Repos(self.repo_tables, self.directory, visible)
            if self._whereabouts is None and (self.directory.by_account or not repos.has_all):
                self._whereabouts = Whereabouts(connection, self.directory, self.repo_tables)
            self._views[visible] = repos, People(self.directory, self._whereabouts, repos)
        return self._views[visible]


class Catalog:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        lookups: Lookups,
        shows_generated: bool = False,
        opens_private_repos: bool = False,
    ) -> None:
        self._shows_generated, self._opens_private_repos = shows_generated, opens_private_repos
        self._database, self._clock, self._lookups = database, clock, lookups
        self._cache, self._index_cache = Cache(_MOST_CACHED_ROWS), IndexCache()
        self._lock = threading.Lock()
        self._tables: _Tables | None = None

    @contextmanager
    def open(self, principal: Principal, audience: Audience) -> Iterator[Snapshot]:
        with self._database.read() as connection:
            now = self._clock()
            # The transaction's first read is under the lock, so no question finds the tables ahead of it.
            with self._lock:
                counters = read_counters(connection)
                tables = self._current_tables(connection, counters)
                visible = tables.access.visible(connection, principal, audience, now)
                repos, people = tables.view(connection, visible.repositories)
            reads = Reads(
                connection,
                self._cache,
                self._lookups,
                repos,
                people,
                tables.revisions,
                IndexReads(connection, self._index_cache, counters.get(INDEX_REVISION, 0)),
                self._shows_generated,
            )
            teachings = Teachings(connection, reads, repos, people, counters.get(TEACHING_REVISION, 0), now)
            yield Snapshot(principal, audience, now, repos, people, reads, visible, teachings)

    def _current_tables(self, connection: Connection, counters: dict[str, int]) -> _Tables:
        held = self._tables
        people, data = counters.get(PEOPLE_REVISION, 0), counters.get(DATA_REVISION, 0)
        if held and held.revisions[1:] == (people, data):
            return held
        if held and held.revisions.people == people:
            directory, regrouping = held.directory, held.revisions.regrouping
        else:
            directory = Directory(connection)
            regrouping = held.revisions.regrouping if held and directory.continues(held.directory) else people
        revisions = Revisions(regrouping, people, data)
        self._cache.drop_outdated(revisions)
        self._tables = _Tables(connection, revisions, directory, self._opens_private_repos, held)
        return self._tables
