"""Follows a repository's files through their renames, commit by commit."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.classifying.file_languages import language_of
from domain.classifying.file_rules import FileRules
from domain.classifying.file_skills import skills_of
from domain.classifying.vendor_folders import EDITS_TO_ADOPT_A_DROP, edits_to_adopt, is_by_hand
from domain.errors import UserError
from domain.git.commits import FileChange
from domain.git.remotes import without_secrets
from ingest.sources.git.reading.objects import TreeEntry
from storage.git.histories import PathRow
from storage.ids import MOST_PER_HISTORY, first_id

_AREA_DEPTH = 2


class PathFacts(NamedTuple):
    area: str
    language: str | None
    skills: tuple[str, ...]


@lru_cache(maxsize=30_000)
def facts_of(path: str) -> PathFacts:
    language, skills = language_of(path), skills_of(path)
    area = "/".join(path.split("/")[:-1][:_AREA_DEPTH])
    return PathFacts(area, language, skills)


class PathTable:
    def __init__(self, history_id: int, stored: Iterable[PathRow], rules: FileRules) -> None:
        self._rules = rules
        self._stored = {row.id: row for row in stored}
        self._rows = dict(self._stored)
        self._latest = {row.path: row.id for row in self._rows.values()}
        self._next_id = first_id(history_id) + len(self._rows)

    def record(self, changes: Sequence[FileChange], at: int) -> list[PathRow]:
        """Notes a commit's changes, and returns the names that they were made under."""
        rows = [self._record(change, at) for change in changes]
        if vendored := [
            (row, change) for row, change in zip(rows, changes, strict=True) if row.edits_to_adopt is not None
        ]:
            self._follow_vendored(vendored)
            return [self._rows[row.id] for row in rows]
        return rows

    def _follow_vendored(self, vendored: list[tuple[PathRow, FileChange]]) -> None:
        changes = [change for _, change in vendored]
        by_hand = is_by_hand(changes)
        for row, change in vendored:
            left = self._rows[row.id].edits_to_adopt or 0
            if change.status == "A":
                left = edits_to_adopt(change.path, changes) if by_hand else EDITS_TO_ADOPT_A_DROP
            elif by_hand and change.is_edit and change.status != "D":
                left = max(0, left - 1)
            self._rows[row.id] = self._rows[row.id]._replace(edits_to_adopt=left, authored=not left)

    def _record(self, change: FileChange, at: int) -> PathRow:
        row = self._row(change.path, arriving=change.status in "AR")
        if change.binary and (row.authored or row.edits_to_adopt):
            row = self._rows[row.id] = row._replace(authored=False, edits_to_adopt=None)
        if change.submodule and row.submodule is None:
            row = self._rows[row.id] = row._replace(submodule="", authored=False, edits_to_adopt=None)
        if change.status == "D" and row.moved_to is None:
            self._rows[row.id] = row._replace(ended_at=at)
        if change.old_path is not None:
            old = self._row(change.old_path, arriving=False)
            self._rows[old.id] = old._replace(moved_to=row.id, ended_at=at)
            if row.edits_to_adopt and old.edits_to_adopt is not None:
                row = self._rows[row.id] = row._replace(edits_to_adopt=old.edits_to_adopt)
        return row

    def changed_rows(self, tree: Mapping[str, TreeEntry], submodule_urls: Mapping[str, str]) -> list[PathRow]:
        """Settles what exists by the newest tree, since merges can add and drop files unseen."""
        for path, entry in tree.items():
            row = self._row(path, arriving=True)
            submodule = without_secrets(submodule_urls.get(path, "")) if entry.is_submodule else None
            if (row.present, row.ended_at, row.submodule) != (True, None, submodule):
                authored = row.authored and not entry.is_submodule
                self._rows[row.id] = row._replace(
                    present=True, ended_at=None, submodule=submodule, authored=authored
                )
        for row in self._rows.values():
            if row.present and (row.path not in tree or self._latest[row.path] != row.id):
                self._rows[row.id] = row._replace(present=False)
        return [row for row in self._rows.values() if row != self._stored.get(row.id)]

    def all_rows(self) -> list[PathRow]:
        return list(self._rows.values())

    def authored_paths(self) -> dict[str, int]:
        return {row.path: row.id for row in self._rows.values() if row.present and row.authored}

    def _row(self, path: str, arriving: bool) -> PathRow:
        # A side branch may still edit a name that has moved; only a new file at that name starts afresh.
        row = self._rows.get(self._latest.get(path, -1))
        if row is None or (arriving and row.moved_to is not None):
            basename = path.rpartition("/")[2].casefold()
            is_authored = self._rules.is_authored(path)
            left = EDITS_TO_ADOPT_A_DROP if not is_authored and self._rules.may_be_adopted(path) else None
            row = PathRow(self._next_id, path, basename, False, is_authored, None, None, None, left)
            self._rows[row.id], self._latest[path] = row, row.id
            self._next_id += 1
            if len(self._rows) > MOST_PER_HISTORY:
                raise UserError(f"it has had more than {MOST_PER_HISTORY:,} paths, which is the limit")
        return row
