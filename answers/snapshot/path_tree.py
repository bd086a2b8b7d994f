"""A repository's files and folders, past and present, and the moves between them."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from answers.results.assumptions import Deleted, Moved, PathFate, Submodule
from domain.likeness import Match, is_mistyped
from storage.git.histories import PathRow

WithPath = TypeVar("WithPath")


class Place(NamedTuple):
    """A file or folder."""

    path: str
    is_file: bool
    names: list[PathRow]  # every name that its files have had
    fate: PathFate | None  # where it went, or that it is a submodule

    @property
    def ids(self) -> list[int]:
        return [row.id for row in self.names]


def clean_path(text: str) -> str:
    path = re.sub(r"(?::\d+){1,2}$|#L\d+.*$|/\*{1,2}$", "", text.replace("\\", "/"))
    return "/".join(part for part in path.split("/") if part not in ("", "."))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def under_folder(by_path: list[WithPath], folder: str) -> list[WithPath]:
    """Returns the items that lie in the folder, from a list that is sorted by their `path`."""
    if not folder:
        return by_path
    # `0` is the character after the slash.
    start, end = (bisect_left(by_path, folder + mark, key=attrgetter("path")) for mark in "/0")
    return by_path[start:end]


class PathTree:
    def __init__(self, rows: list[PathRow]) -> None:
        self.rows = {row.id: row for row in rows}
        self._earlier: dict[int, list[PathRow]] = defaultdict(list)
        for row in rows:
            if row.moved_to is not None:
                self._earlier[row.moved_to].append(row)

    def __len__(self) -> int:
        """Returns its size for the cache. With its indexes, a path takes the memory of two rows."""
        return 2 * len(self.rows)

    @cached_property
    def _latest(self) -> dict[str, PathRow]:
        return {row.path: row for row in self.rows.values()}

    @cached_property
    def _sorted(self) -> list[PathRow]:
        return sorted(self.rows.values(), key=lambda row: row.path)

    def under(self, folder: str) -> list[PathRow]:
        return under_folder(self._sorted, folder)

    def with_earlier_names(self, rows: Iterable[PathRow]) -> list[PathRow]:
        found = {row.id: row for row in rows}
        waiting = [id_ for id_ in found if id_ in self._earlier]
        while waiting:
            for row in self._earlier.get(waiting.pop(), ()):
                if row.id not in found:
                    found[row.id] = row
                    waiting.append(row.id)
        return list(found.values())

    def final_name(self, row: PathRow) -> PathRow:
        if row.moved_to is None:
            return row
        seen = {row.id}
        while row.moved_to is not None and row.moved_to not in seen:
            row = self.rows[row.moved_to]
            seen.add(row.id)
        return row

    def current_name(self, path: str) -> str | None:
        """Returns a file's name today, or None if it has been deleted."""
        row = self._latest.get(path)
        final = row and (row if row.present else self.final_name(row))
        return final.path if final and final.present else None

    def exists(self, path: str) -> bool:
        file = self._latest.get(path)
        return bool(file and file.present) or any(row.present for row in self.under(path))

    def place(self, path: str) -> Place | None:
        file, inside = self._latest.get(path), self.under(path)
        still_there = any(row.present for row in inside)
        if file and (file.present or not still_there):
            final = self.final_name(file)
            return Place(path, True, self.with_earlier_names([final]), _file_fate(file, final))
        if not inside:
            return None
        if still_there or not path:
            return Place(path, False, self.with_earlier_names(inside), None)
        latest_names = [self.final_name(row) for row in inside]
        return Place(
            path, False, self.with_earlier_names(latest_names), _folder_fate(path, inside, latest_names)
        )

    def find(self, text: str) -> Match[str]:
        path = text if text in self._latest else clean_path(text)
        if path in self._latest or self.under(path):
            # A bare name means what bears it today, and not what stood at the top long ago.
            is_bare_and_gone = "/" not in path and not self.exists(path)
            live = list(filter(self.exists, self._by_last_part[path.casefold()])) if is_bare_and_gone else []
            return Match([min(live, key=len)]) if live and self.under(path) else Match([path], exact=True)
        parts = path.casefold().split("/")
        named = self._by_last_part
        close = [
            name
            for name, _, _ in process.extract(
                parts[-1], named.keys(), scorer=OSA.distance, score_cutoff=2, limit=30
            )
        ]
        readings = (
            [each for each in named.get(parts[-1], ()) if each.casefold() == path.casefold()],
            [each for each in named.get(parts[-1], ()) if _ends_with(each, parts)],
            [
                each
                for name in named
                if name.rpartition(".")[0] == parts[-1]
                for each in named[name]
                if _ends_with(folder_of(each), parts[:-1])
            ],
            [each for name in close for each in named[name] if _is_mistyped_path(parts, each)],
        )
        if found := next(filter(None, readings), None):
            return Match(
                sorted(
                    [each for each in found if self.exists(each)] or found, key=lambda each: (len(each), each)
                )
            )
        nearest = process.extract(parts[-1], named.keys(), scorer=fuzz.ratio, score_cutoff=60, limit=8)
        offers = [each for name, _, _ in nearest for each in named[name][:20]]
        return Match(
            nearest=sorted(
                offers, key=lambda each: (not self.exists(each), -fuzz.ratio(path, each[-len(path) :]))
            )[:5]
        )

    @cached_property
    def _by_last_part(self) -> dict[str, list[str]]:
        folders: set[str] = set()
        for path in self._latest:
            while (path := folder_of(path)) and path not in folders:
                folders.add(path)
        named = defaultdict(list)
        for path in sorted(folders | self._latest.keys()):
            named[path.rpartition("/")[2].casefold()].append(path)
        return dict(named)


def _ends_with(path: str, parts: list[str]) -> bool:
    return not parts or path.casefold().split("/")[-len(parts) :] == parts


def _is_mistyped_path(parts: list[str], path: str) -> bool:
    meant = path.casefold().split("/")[-len(parts) :]
    return len(meant) == len(parts) and all(map(is_mistyped, parts, meant))


def _ended_at(rows: Iterable[PathRow]) -> int | None:
    return max((row.ended_at or 0 for row in rows), default=0) or None


def _file_fate(file: PathRow, final: PathRow) -> PathFate | None:
    if final.submodule is not None and final.present:
        moved_to = final.path if final.path != file.path else None
        return Submodule(path=file.path, url=final.submodule or None, moved_to=moved_to)
    if file.present:
        return None
    deleted = None if final.present else Deleted(path=final.path, at=_ended_at([final]))
    if final is file:
        return deleted
    return Moved(path=file.path, to=final.path, at=_ended_at([file]), later_deleted=deleted)


def _folder_fate(path: str, inside: list[PathRow], latest_names: list[PathRow]) -> PathFate:
    destinations = Counter(
        final.path.removesuffix(row.path[len(path) :])
        if final.path.endswith(row.path[len(path) :])
        else folder_of(final.path)
        for row, final in zip(inside, latest_names, strict=True)
        if final.present
    )
    if not destinations:
        return Deleted(path=path, at=_ended_at(inside))
    [(commonest, _)] = destinations.most_common(1)
    return Moved(path=path, to=commonest, at=_ended_at(inside), is_partly_elsewhere=len(destinations) > 1)
