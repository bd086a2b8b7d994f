"""The repository's own paths in the message: as frames of a trace, as plain paths, or as names of modules."""

import re
from collections import defaultdict
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import DECISIVE, Evidence, Searched, Spot
from domain.clues.frames import Location, frames_in, locations_in
from domain.index.paths import name_term, nested_term, pieces_of
from domain.index.postings import Field, keys_of
from domain.likeness import squash
from storage.search.segments import Kind

_MOST_NAMESAKES = 300
_WORDS_AROUND_A_PATH = 8
_WORDS_AROUND_A_TRACE = 15  # as many as its own first and last lines have
_VERSION = re.compile(r"-v?\d.*")
# A trace names the compiled script, which lies under one of these in place of its source's folder.
_BUILD_FOLDERS = frozenset(("dist", "build", "out", "lib", "esm", "cjs"))
_SCRIPTS, _COMPILED_FROM = ("js", "mjs", "cjs"), ("ts", "tsx", "jsx", "mts", "cts", "vue", "svelte")


class _Fit(NamedTuple):
    """How well a file fits a location. The better of two is the greater."""

    is_believable: bool
    has_its_folders: bool  # it has some, and the location ends with all of them
    names_repo: bool
    defines_function: bool
    depth: int  # folders at the end of both paths
    is_whole: bool  # those are all of the file's
    is_exact: bool  # and not an earlier name, or the source of a compiled file


class Frames:
    def __init__(self, message: Message) -> None:
        self._locations = locations_in(message.text)
        self._length = max(1, len(message.words))
        prose = (
            [
                line
                for line in message.text.split("\n")
                if not line[:1].isspace() and not frames_in(line[:2000])
            ]
            if any(each.lines for each in self._locations)
            else []
        )
        self._bareness = min(1, _WORDS_AROUND_A_TRACE / max(1, len(" ".join(prose).split()))) ** 2
        self._terms = list(
            {term: None for each in self._locations for term in (*_names(each), *_modules(each))}
        )
        self._functions = list({name: None for each in self._locations for name in each.functions})
        self.keys = {Kind.PATHS: keys_of(self._terms), Kind.FILES: keys_of(self._functions)}

    def evidence(self, searched: Searched) -> Evidence:
        hits = searched.hits(Kind.PATHS, self.keys[Kind.PATHS], Field.LOCATION)
        rows: dict[str, list[int]] = defaultdict(list)
        for term, row in zip(hits.terms.tolist(), hits.documents.tolist(), strict=True):
            rows[self._terms[term]].append(row)
        defining = searched.by_file(searched.hits(Kind.FILES, self.keys[Kind.FILES], Field.DEFINED))
        defined = {(self._functions[term], file) for term, file in np.transpose(defining[::2]).tolist()}

        frames, named, modules = (np.zeros(len(searched.index.files)) for _ in range(3))
        order: dict[int, None] = {}
        spots: dict[int, Spot] = {}
        for location in self._locations:
            for term in _modules(location):
                own = searched.index.names["file"][rows[term]]
                modules[own] = np.maximum(modules[own], 1 / max(1, len(own)))
            fits = _best_fits(
                searched, location, [row for term in _names(location) for row in rows[term]], defined
            )
            for file, fit in fits.items():
                found = frames if location.lines else named
                found[file] = max(found[file], 1 / len(fits))
                if location.lines:
                    order[file] = None
                    spots |= {file: Spot(location.lines)} if fit.is_exact and file not in spots else {}

        ranks = np.full(len(frames), np.inf)
        ranks[sorted(order, key=lambda file: not searched.is_source[file])] = np.arange(1, len(order) + 1)
        is_asked = np.maximum(named, modules**2 / 2) * min(1, _WORDS_AROUND_A_PATH / self._length)
        return Evidence(
            of_files={
                "is a frame": frames,
                "is an inner frame": np.sqrt(frames) / ranks,
                "is the innermost frame of a bare trace": DECISIVE * (ranks == 1) * self._bareness,
                "is named": named,
                "is all that is named": DECISIVE * is_asked,
                "is a named module": modules,
            },
            of_fit={"is a frame": np.sqrt(frames), "is named": np.sqrt(named), "is a named module": modules},
            of_repo={"frames": float(np.log1p(frames.sum()))},
            spots=spots,
        )


def _names(location: Location) -> list[str]:
    name = location.name
    sources = _COMPILED_FROM if len(name) > 1 and name[-1] in _SCRIPTS else ()
    return [name_term(name), *(name_term([*name[:-1], ending]) for ending in sources)] if name else []


def _modules(location: Location) -> list[str]:
    """For `cart.totals`, `cart::totals` and `cart/totals`. A frame's folders are no modules."""
    pieces = [] if location.lines else location.folders + location.name
    return [nested_term(*pair) for pair in pairwise(pieces)]


def _best_fits(
    searched: Searched, location: Location, rows: list[int], defined: set[tuple[str, int]]
) -> dict[int, _Fit]:
    """Returns the files that fit a location best. There are several if it cannot tell them apart."""
    if len(rows) > _MOST_NAMESAKES:
        folder = location.folders[-1] if location.folders else "\0"
        rows = [row for row in rows if folder in searched.index.paths[row].lower()][:_MOST_NAMESAKES]
    fits = [(_fit(searched, location, row, defined), int(searched.index.names["file"][row])) for row in rows]
    best = max((fit for fit, _ in fits), default=None)
    return {file: fit for fit, file in fits if fit == best and fit.is_believable}


def _fit(searched: Searched, location: Location, row: int, defined: set[tuple[str, int]]) -> _Fit:
    index, typed = searched.index, location.folders
    file, (folders, name) = int(index.names["file"][row]), pieces_of(index.paths[row])
    depth = len(list(takewhile(bool, map(str.__eq__, reversed(typed), reversed(folders)))))
    rest = typed[: len(typed) - depth]
    is_compiled = location.name[-1] in _SCRIPTS and bool(rest) and rest[-1] in _BUILD_FOLDERS
    is_whole = depth == len(folders)
    names_repo = squash(searched.repo.name.rpartition("/")[2]) in {
        squash(_VERSION.sub("", each)) for each in rest
    }
    defines_function = any((function, file) in defined for function in location.functions)
    is_exact = row == file and name == location.name and not is_compiled

    if not rest or (names_repo and (is_whole or is_compiled)):
        is_believable = True
    elif location.is_installed:
        # Every package has a `lib/index.js`, so the package itself must match, if not its scope.
        is_believable = len(rest) == 1 and depth > 1
    elif location.is_package:
        # Kotlin's folders may leave out the root package.
        is_believable = depth > 0 or defines_function
    else:
        is_believable = is_whole or defines_function or depth > 1 or (is_compiled and depth > 0)
    # A file may have shrunk since, but a line far beyond its end is a namesake's.
    if location.lines and is_exact and not (is_whole and not rest) and (size := index.line_counts[file]):
        is_believable &= bool(location.lines[0] <= 2 * size + 50)
    return _Fit(
        is_believable, is_whole and depth > 0, names_repo, defines_function, depth, is_whole, is_exact
    )
