"""A history's changes, by the latest names of their files."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from domain.index.postings import Integers
from storage.derived.tallying import Events
from storage.git.histories import PathRow


class FileEdits(NamedTuple):
    files: list[PathRow]  # by their latest names
    # Columns.
    file: Integers  # a position among `files`
    commit: Integers  # a position among the history's commits
    lines: Integers

    @classmethod
    def of(cls, events: Events, finals: Mapping[PathRow, PathRow]) -> Self:
        files, rows = sorted(set(finals.values())), sorted(finals)
        numbers = {file: number for number, file in enumerate(files)}
        path_ids, commit_ids, lines = events.changes[:, np.isin(events.changes[0], [row.id for row in rows])]
        of_row = np.array([numbers[finals[row]] for row in rows], np.intp)
        file = of_row[np.array([row.id for row in rows], np.int64).searchsorted(path_ids)]
        return cls(files, file, events.commits.ids.searchsorted(commit_ids), lines)
