"""A repository's areas, and the one that each file belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from domain.areas.naming import Namer
from domain.areas.parts import File, Part, is_a_technology, words_of
from domain.areas.splitting import MOST_AREAS, Splitter, is_automation
from domain.classifying.file_roles import Role, role_of
from domain.index.paths import stem_of

# A repository with less source than this is about its docs or its tests.
_LEAST_SOURCE = 0.2
_LEAST_OF_ITS_OWN = 0.04  # for the tests or docs that are about no one area
_MOST_PATHS = 12
_GENERAL = {Role.TEST: "tests", Role.DOCS: "docs"}


class Area(NamedTuple):
    key: str
    name: str
    paths: tuple[str, ...]  # folders or files
    parent: int | None = None  # the position of the area that it is a part of

    def holds(self, path: str) -> bool:
        return any(path == own or path.startswith(f"{own}/") for own in self.paths)


class Layout:
    def __init__(
        self, files: Sequence[File], subjects: Iterable[str], project: str, earlier: Mapping[str, str]
    ) -> None:
        """`earlier` has the name of each area so far, by its key."""
        source = _source_of(files)
        self._homes = _homes_of_pipelines(source)
        source = [file._replace(path=self._homes.get(file.path, file.path)) for file in source]
        splitter = Splitter(source, project, earlier)
        tops = splitter.areas()
        namer = Namer(subjects, project, splitter.wholes)
        self._by_file = {file.path: at for at, part in enumerate(tops) for file in part.files}
        self._by_folder = {part.folder: at for at, part in enumerate(tops) if not part.word}
        self._by_word = {(part.folder, part.word): at for at, part in enumerate(tops)}
        general = self._place_tests_and_docs(tops, files)
        self.areas = _as_areas([*tops, *general], namer.names_of_areas([*tops, *general]), earlier)
        self._inner: dict[str, int] = {}
        for parent, top in enumerate(tops):
            parts = splitter.parts_of(top)
            for part, area in zip(parts, _as_areas(parts, namer.names_of_parts(parts), earlier), strict=True):
                self._inner |= dict.fromkeys((file.path for file in part.files), len(self.areas))
                self.areas.append(area._replace(parent=parent))

    def areas_of(self, path: str) -> list[int]:
        """Returns the positions of a file's area and of that area's part. A deleted file goes by path."""
        path = self._homes.get(path, path)
        found = [self._by_file.get(path, self._by_place(path)), self._inner.get(path)]
        return [at for at in found if at is not None]

    def _by_place(self, path: str) -> int | None:
        folder = path.rpartition("/")[0]
        if (at := self._by_word.get((folder, "".join(words_of(path)[:1])))) is not None:
            return at
        while folder and folder not in self._by_folder:
            folder = folder.rpartition("/")[0]
        return self._by_folder.get(folder)

    def _place_tests_and_docs(self, tops: Sequence[Part], files: Sequence[File]) -> list[Part]:
        """Puts them with the code that they are about. Returns the further areas that the others make."""
        by_name: dict[str, set[int]] = defaultdict(set)
        by_commit: dict[int, set[int]] = defaultdict(set)
        for at, part in enumerate(tops):
            for file in part.files:
                by_name[stem_of(file.path)].add(at)
            for commit in part.commits:
                by_commit[commit].add(at)
        by_label = {part.label.lower(): at for at, part in reversed(list(enumerate(tops)))}

        def home_of(file: File) -> int | None:
            namesakes = by_name.get(stem_of(file.path), set())
            labels = [*reversed(file.path.lower().split("/")[1:-1]), *words_of(stem_of(file.path))[:1]]
            together = Counter(at for commit in file.commits for at in by_commit.get(commit, ()))
            homes = [
                self._by_place(file.path),
                *(namesakes if len(namesakes) == 1 else ()),
                *map(by_label.get, labels),
                *(at for at, count in together.most_common(1) if count * 2 > len(file.commits)),
            ]
            return next((each for each in homes if each is not None), None)

        unplaced = [
            file for file in files if file.path not in self._by_file and role_of(file.path) is not Role.SOURCE
        ]
        self._by_file |= {file.path: home for file in unplaced if (home := home_of(file)) is not None}
        left = _by_role([file for file in unplaced if file.path not in self._by_file])
        least = _LEAST_OF_ITS_OWN * sum(file.weight for file in files)
        general = [part for part in left if part.weight >= least][: MOST_AREAS - len(tops)]
        self._by_file |= {file.path: at for at, part in enumerate(general, len(tops)) for file in part.files}
        return general


def _source_of(files: Sequence[File]) -> Sequence[File]:
    source = [file for file in files if role_of(file.path) is Role.SOURCE]
    total = sum(file.weight for file in files)
    return source if sum(file.weight for file in source) >= _LEAST_SOURCE * total else files


def _by_role(files: Sequence[File]) -> list[Part]:
    """Returns the whole repository's tests and docs. Those within a folder of source are not among them."""
    by_role: dict[Role, list[File]] = defaultdict(list)
    for file in files:
        top = "".join(file.path.partition("/")[:2])
        by_role[role_of(top)].append(file)
    return [Part("", by_role[role], word) for role, word in _GENERAL.items() if role in by_role]


def _homes_of_pipelines(files: Sequence[File]) -> dict[str, str]:
    """A pipeline that is named after a technology counts as a file of the one folder that has that name."""
    folders = defaultdict(set)
    for file in files:
        folder = file.path.rpartition("/")[0]
        if is_a_technology(name := folder.rpartition("/")[2].lower()) and not is_automation(file.path):
            folders[name].add(folder)
    return {
        file.path: f"{min(folders[word])}/{file.path.rpartition('/')[2]}"
        for file in files
        if folders and is_automation(file.path)
        for word in words_of(file.path)
        if len(folders.get(word, ())) == 1
    }


def _as_areas(parts: Sequence[Part], names: Sequence[str], earlier: Mapping[str, str]) -> list[Area]:
    """A name that an earlier ingest gave keeps its capitals."""
    kept = {name.casefold(): name for name in earlier.values()}
    return [
        Area(part.key, kept.get(name.casefold(), name), _paths_of(part))
        for part, name in zip(parts, names, strict=True)
    ]


def _paths_of(part: Part) -> tuple[str, ...]:
    if not part.word:
        return (part.folder,)
    weights: dict[str, float] = defaultdict(float)
    for file in part.files:
        folder = file.path.rpartition("/")[0]
        top = "/".join(folder.split("/")[: 2 if folder.startswith(".") else 1])  # as in `.github/workflows`
        weights[file.path if folder == part.folder else top] += file.weight
    return tuple(sorted(weights, key=lambda path: (-weights[path], path))[:_MOST_PATHS])
