"""The ways in which a folder comes apart: its folders, and groups of the files that lie in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from domain.likeness import squash
from domain.people.names import word_set
from domain.skills.vocabulary import usual_spelling

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A word that begins this share of a folder's file names tells none of them apart.
_COMMON_PREFIX = 0.4
_OWN_SCOPE = 0.35  # the share of a group's commits that must have a scope, for it to name the group
_CHANGES_WITH = 0.6  # the share of a group's commits that must change another group, for it to join that
_NEARLY_ALL = 0.8  # of a group's files
_MOST_HOSTS = 40  # only the weightiest groups take others in
# Any project may have a folder for each of these, without being about it.
EVERYWHERE = word_set("linux windows macos python java rust")


class File(NamedTuple):
    path: str
    weight: float  # its part of each commit to it, fading with age
    commits: frozenset[int] = frozenset()  # the recent ones that change few files
    scopes: tuple[str, ...] = ()  # of those, such as `parser` in `parser: be strict`


@dataclass(frozen=True)
class Part:
    folder: str
    files: Sequence[File]
    word: str = ""  # for a group of files, what they are called. Empty for the folder itself

    @cached_property
    def weight(self) -> float:
        return sum(file.weight for file in self.files)

    @cached_property
    def commits(self) -> frozenset[int]:
        return frozenset().union(*(file.commits for file in self.files))

    @property
    def key(self) -> str:
        """Identifies the part from one ingest to the next."""
        return f"{self.folder}/*{self.word}" if self.word else self.folder

    @property
    def label(self) -> str:
        return self.word or self.folder.rpartition("/")[2]

    @cached_property
    def loose_files(self) -> list[File]:
        return [file for file in self.files if file.path.rpartition("/")[0] == self.folder]

    @cached_property
    def folders(self) -> list["Part"]:
        inside, start = defaultdict(list), len(self.folder) + bool(self.folder)
        for file in self.files:
            if (end := file.path.find("/", start)) > 0:
                inside[file.path[:end]].append(file)
        return [Part(folder, files) for folder, files in inside.items()]

    def without(self, others: Sequence["Part"]) -> "Part":
        gone = {file.path for each in others for file in each.files}
        return Part(self.folder, [file for file in self.files if file.path not in gone], self.word)


def words_of(path: str) -> list[str]:
    """Returns the words of a file's name, without its ending and its numbers."""
    return [word.lower() for word in _WORD.findall(path.rpartition("/")[2].lstrip(".").partition(".")[0])]


def common_prefix(files: Sequence[File]) -> str:
    """Returns the word that opens many of the files' names, such as `tool` in `tool_cfg.c`, or nothing."""
    firsts = Counter(words[0] for file in files if len(words := words_of(file.path)) > 1)
    return next(
        (word for word, count in firsts.most_common(1) if count > max(3, _COMMON_PREFIX * len(files))), ""
    )


def groups_in(folder: str, files: Sequence[File], project: str) -> list[Part]:
    """Groups files by the first word of their names, by their commits' scope, and by changing together."""
    skipped, by_word = (common_prefix(files), squash(project)), defaultdict(list)
    for file in files:
        if word := next((each for each in words_of(file.path) if each not in skipped), ""):
            by_word[word].append(file)
    by_scope: dict[str, list[File]] = defaultdict(list)
    for word, own in by_word.items():
        by_scope[_called(word, own, folder)] += own
    groups: list[Part] = []
    for group in sorted(
        (Part(folder, own, word) for word, own in by_scope.items()),
        key=lambda each: (-each.weight, each.word),
    ):
        hosts = (at for at, host in enumerate(groups[:_MOST_HOSTS]) if _changes_with(group, host))
        if (at := next(hosts, None)) is None:
            groups.append(group)
        else:
            groups[at] = Part(folder, [*groups[at].files, *group.files], groups[at].word)
    return groups


def _called(word: str, files: Sequence[File], folder: str) -> str:
    """Names a group after its commits' scope, or else after the whole name of a lone file."""
    around = folder.lower().split("/")
    scopes = Counter(scope for file in files for scope in file.scopes if scope not in around).most_common(1)
    if scopes and scopes[0][1] > max(2, _OWN_SCOPE * sum(len(file.commits) for file in files)):
        return scopes[0][0]
    stems = {file.path.rpartition("/")[2].lstrip(".").partition(".")[0].strip("_") for file in files}
    if len(stems) == 1:
        return stems.pop()
    # As in `multi_arch_build` and `multi_arch_test`.
    seconds = Counter(
        words[1] for file in files if len(words := words_of(file.path)) > 1 and words[0] == word
    )
    return next(
        (f"{word} {each}" for each, count in seconds.items() if count > _NEARLY_ALL * len(files)), word
    )


def _changes_with(group: Part, host: Part) -> bool:
    return len(group.commits) > 3 and len(group.commits & host.commits) >= _CHANGES_WITH * len(group.commits)


def is_a_technology(name: str) -> bool:
    """Whether a folder of this name is about a technology, other than a common platform or language."""
    return usual_spelling(name) is not None and name.lower() not in EVERYWHERE
