"""Chooses a repository's areas: the heaviest parts that have a name, with the largest opened up."""

import re
from collections.abc import Collection, Iterator, Sequence

from domain.areas.parts import File, Part, common_prefix, groups_in, is_a_technology
from domain.classifying.file_roles import is_code
from domain.classifying.file_skills import CI, is_build_file, skills_of
from domain.likeness import squash
from domain.people.names import word_set

FEWEST_AREAS, MOST_AREAS, _MOST_PARTS = 6, 20, 8
# What projects in any language call a folder that only holds others.
_CONTAINERS = word_set("src lib libs pkg packages crates internal include")
# These may be a subject too, unless they are at the top or hold most of the folder around them.
_LIKELY_CONTAINERS = word_set("source sources modules app apps main java kotlin scala com org projects")
# What any of them may call a file.
_NO_SUBJECT = word_set("""
    main index init mod lib util utils helper helpers common misc base types constants version setup conftest
    cmakelists makefile pre post get set new my
""")
# These four are shares of the repository's weight.
_LEAST = 0.008  # for an area, once there are enough
_WORTH_ITS_OWN = 0.025  # for a folder that is taken out of the area around it
_LARGE = 0.15  # for an area that is opened up
_NEARLY_ALL = 0.6  # for a folder that stands for the whole repository
_MOST_OF_ITS_FOLDER = 0.55
_STEADINESS = 1.4  # what an area of the last ingest counts for, beside a newcomer
_AUTOMATION = re.compile(r"^\.git(?:hub|lab|ea)/|(?:^|/)github[_-]actions/")
CI_WORD, BUILD_WORD = "CI", "build"


class Splitter:
    def __init__(self, files: Sequence[File], project: str, earlier: Collection[str]) -> None:
        """`earlier` are the keys of the areas so far."""
        self._files, self._project, self._earlier = files, project, earlier
        self.wholes: set[str] = set()  # the names of the folders that hold nearly everything
        self._total = sum(file.weight for file in files) or 1

    def areas(self) -> list[Part]:
        """Returns the areas of the source, the weightiest first."""
        automation = Part("", [file for file in self._files if is_automation(file.path)], CI_WORD)
        root = Part("", self._files).without([automation])
        build = Part("", [file for file in root.files if _builds_the_whole(file.path)], BUILD_WORD)
        found = [
            automation,
            build,
            *(area for part in self._inside(root.without([build])) for area in self._opened(part)),
        ]
        for part in self._by_weight(found):
            has_too_few = sum(self._share(each) >= _LEAST for each in found) < FEWEST_AREAS
            if has_too_few and (inner := self.parts_of(part)):
                found = [*(each for each in found if each is not part), *inner, part.without(inner)]
        # Two places are kept for the tests and the docs.
        ranked = self._by_weight(found)[: MOST_AREAS - 2]
        return [part for at, part in enumerate(ranked) if at < FEWEST_AREAS or self._share(part) >= _LEAST]

    def parts_of(self, area: Part) -> list[Part]:
        """Returns an area's parts, or an empty list if it does not come apart."""
        inner = [each for each in self._by_weight(self._inside(area)) if each.weight >= area.weight / 25]
        return inner[:_MOST_PARTS] if len(inner) > 1 else []

    def _share(self, part: Part) -> float:
        return part.weight / self._total * (_STEADINESS if part.key in self._earlier else 1)

    def _by_weight(self, parts: Sequence[Part]) -> list[Part]:
        return sorted(
            (part for part in parts if part.files), key=lambda part: (-round(self._share(part), 9), part.key)
        )

    def _inside(self, part: Part) -> list[Part]:
        loose = [
            file for file in part.loose_files if is_code(file.path) or (part.folder and not part.folders)
        ]
        if part.word == CI_WORD:
            loose = list(part.files)
        elif part.word:
            return []
        groups = [
            each
            for each in groups_in(part.folder, loose, self._project)
            if each.word.lower() not in _NO_SUBJECT
        ]
        folders = [] if part.word else part.folders
        return [*groups, *(named for folder in folders for named in self._named(folder, part))]

    def _named(self, part: Part, outer: Part) -> list[Part]:
        """Returns the part itself, or the parts inside it if its name says nothing."""
        is_whole = part.weight >= _NEARLY_ALL * self._total and len(part.folders) > 2
        if is_whole:
            self.wholes.add(part.label)
        is_a_chain = len(part.folders) == 1 and not part.loose_files
        is_a_subject = (
            part.label.lower() in _LIKELY_CONTAINERS and outer.folder and 2 * part.weight < outer.weight
        )
        if not (is_whole or is_a_chain) and (is_a_subject or not is_container(part.label, self._project)):
            return [] if part.label.startswith(".") and self._share(part) < _WORTH_ITS_OWN else [part]
        prefix = common_prefix(part.loose_files)
        if prefix not in ("", squash(self._project)) and self._share(part) < _NEARLY_ALL:
            return [Part(part.folder, part.files, prefix)]
        return self._inside(part)

    def _opened(self, part: Part) -> Iterator[Part]:
        """Yields the part's weighty folders as areas of their own, and the rest under the part's name."""
        inner = [
            named for folder in ([] if part.word else part.folders) for named in self._named(folder, part)
        ]

        def stands_out(each: Part) -> bool:
            if is_a_technology(each.label):
                return self._share(each) >= _LEAST
            is_most_of_it = len(inner) > 1 and each.weight >= _MOST_OF_ITS_FOLDER * part.weight
            return self._share(each) >= _WORTH_ITS_OWN and (is_most_of_it or self._share(part) >= _LARGE)

        own = [
            each
            for each in inner
            if not each.word and each.label.lower().strip("_") not in _NO_SUBJECT and stands_out(each)
        ]
        yield part.without(own)
        for each in own:
            yield from self._opened(each)


def is_container(name: str, project: str) -> bool:
    return name.lower() in _CONTAINERS | _LIKELY_CONTAINERS or squash(name) == squash(project)


def is_automation(path: str) -> bool:
    return CI in skills_of(path) or _AUTOMATION.search(path) is not None


def _builds_the_whole(path: str) -> bool:
    folder = path.partition("/")[0].lower() if "/" in path else ""
    return folder in ("", "cmake", "m4", "gradle") and is_build_file(path)
