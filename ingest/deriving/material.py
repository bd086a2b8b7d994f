"""All that the store has of one history, read once for everything that is worked out from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np
from sqlalchemy import Connection

from domain.git.reverts import still_undone
from domain.git.versions import HAS_A_VERSION
from domain.highlights.releases import version_set_by
from domain.index.postings import Flags, Integers
from domain.themes.subjects import Subject, is_an_overhaul, read_subject
from storage.derived.activity import CommitFacts, commit_facts
from storage.derived.tallying import Events, events_of
from storage.git import histories
from storage.git.histories import History, PathRow
from storage.git.paths import final_names
from storage.git.relations import reverts_of

_MOST_PATHS = 10


class FileEdits(NamedTuple):
    """By the latest names of their files. Those of one commit are together, the largest first."""

    files: list[PathRow]
    # Columns.
    file: Integers  # a position among `files`
    commit: Integers  # a position among the history's commits
    lines: Integers

    @classmethod
    def of(cls, events: Events, latest_names: Mapping[PathRow, PathRow]) -> Self:
        files, rows = sorted(set(latest_names.values())), sorted(latest_names)
        numbers = {file: number for number, file in enumerate(files)}
        path_ids, commit_ids, lines = events.changes[:, np.isin(events.changes[0], [row.id for row in rows])]
        of_row = np.array([numbers[latest_names[row]] for row in rows], np.intp)
        file = of_row[np.array([row.id for row in rows], np.int64).searchsorted(path_ids)]
        order = np.lexsort((file, -lines, commit_ids))
        return cls(files, file[order], events.commits.ids.searchsorted(commit_ids[order]), lines[order])

    def to_files(self, has_it: list[bool]) -> Flags:
        """Spreads a flag for each file over that file's edits."""
        flags: Flags = np.array(has_it, bool)[self.file]
        return flags


@dataclass
class Material:
    history: History
    latest_names: Mapping[PathRow, PathRow]  # each name of a file, to its latest
    events: Events
    commits: list[CommitFacts]  # by position
    reverts: list[tuple[int, int]]
    start: int = 0  # the first position whose words are read. What earlier ones say is in the store

    @classmethod
    def of(cls, connection: Connection, history: History) -> Self:
        latest_names = final_names(histories.paths_of(connection, history.id))
        events, commits = events_of(connection, history), commit_facts(connection, history)
        return cls(history, latest_names, events, commits, reverts_of(connection, history))

    @property
    def project(self) -> str:
        return self.history.repo.rpartition("/")[2]

    @cached_property
    def edits(self) -> FileEdits:
        return FileEdits.of(self.events, self.latest_names)

    @cached_property
    def subject_at(self) -> Callable[[int], Subject]:
        return cache(lambda at: read_subject(self.commits[at].subject))

    @property
    def positions_to_read(self) -> range:
        return range(self.start, len(self.commits))

    @cached_property
    def is_reverted(self) -> Flags:
        return np.isin(self.events.commits.ids, list(still_undone(self.reverts)))

    @cached_property
    def is_routine(self) -> Flags:
        """A mass edit, a copy or a revert."""
        routine: Flags = self.events.commits.weights < 1
        for at in np.flatnonzero(routine).tolist():
            routine[at] = not is_an_overhaul(
                self.subject_at(at), self.commits[at].lines, self.events.commits.files[at]
            )
        return routine

    @cached_property
    def versions_set(self) -> dict[int, str]:
        """Returns the project's versions, by the position of the commit that set each."""
        found, edits = {}, self.edits
        for at, commit in enumerate(self.commits):
            if HAS_A_VERSION.search(commit.subject) and not self.is_reverted[at]:
                paths = [edits.files[edits.file[each]].path for each in self.edits_of(at, _MOST_PATHS)]
                if version := version_set_by(self.subject_at(at), paths):
                    found[at] = version
        return found

    @cached_property
    def is_upkeep(self) -> Flags:
        """Routine, undone, or a bump of any version."""
        upkeep: Flags = self.is_routine | self.is_reverted
        upkeep[list(self.versions_set)] = True
        upkeep[self.start :] |= np.array([self.subject_at(at).is_bump for at in self.positions_to_read], bool)
        return upkeep

    def edits_of(self, commit: int, most: int) -> range:
        start, end = self._edit_starts[commit : commit + 2]
        return range(start, min(end, start + most))

    @cached_property
    def _edit_starts(self) -> list[int]:
        return list(self.edits.commit.searchsorted(np.arange(len(self.commits) + 1)).tolist())
