"""Names each area as the project writes it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from domain.areas.parts import EVERYWHERE, Part
from domain.areas.splitting import is_container
from domain.classifying.file_skills import skills_of
from domain.dictionary import is_english
from domain.people.names import word_set
from domain.skills.vocabulary import usual_spelling

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]+")
_SEPARATOR = re.compile(r"[_\s]+")
_VAGUE = word_set("util utils helpers common misc base shared impl core") | EVERYWHERE
_LONGEST_ABBREVIATION = 5


class Namer:
    def __init__(self, subjects: Iterable[str], project: str, wholes: Collection[str]) -> None:
        """`wholes` are the names of folders that hold nearly everything."""
        self._project, self._wholes = project, wholes
        # A subject's first word is left out, since its capital means nothing.
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for word, count in Counter(
            word for subject in subjects for word in _WORD.findall(subject)[1:]
        ).items():
            self._spellings[word.lower()][word] = count

    def names_of_areas(self, areas: Sequence[Part]) -> list[str]:
        """A name that says little by itself gets its folder's name beside it."""
        return self._distinct_names(areas, {area.key for area in areas if self._is_vague(area)})

    def names_of_parts(self, parts: Sequence[Part]) -> list[str]:
        """The parts of one area are shown under its name, so none of theirs is vague."""
        return self._distinct_names(parts, ())

    def _distinct_names(self, parts: Sequence[Part], vague_keys: Collection[str]) -> list[str]:
        labels = Counter(part.label.lower() for part in parts)
        names: list[str] = []
        for part in parts:
            name, outer = self._spelled(part.label), self._outer(part)
            if outer and (part.key in vague_keys or labels[part.label.lower()] > 1):
                name = f"{name} {outer}" if usual_spelling(part.label) else f"{outer} {name}"
            names.append(name if name not in names else f"{name} ({part.folder.partition('/')[0] or 'top'})")
        return names

    def _is_vague(self, area: Part) -> bool:
        name = self._spelled(area.label)
        # `control` in `physics` is not about control in general.
        is_everyday_word = not area.word and is_english(name) and not skills_of(f"{name}/")
        return is_everyday_word or area.label.lower().strip("_") in _VAGUE

    def _outer(self, part: Part) -> str:
        """Returns the name of the nearest folder around the part that says anything."""
        for folder in reversed(part.folder.split("/")[: None if part.word else -1]):
            if folder and not is_container(folder, self._project) and folder not in self._wholes:
                return self._spelled(folder)
        return ""

    def _spelled(self, label: str) -> str:
        return usual_spelling(label) or " ".join(map(self._word, _SEPARATOR.split(label.strip("._"))))

    def _word(self, word: str) -> str:
        """Uses capitals where the project often writes the word with them, and not merely to shout."""
        counts = self._spellings.get(word.lower(), Counter())
        if not word.islower() or is_english(word) or not counts:
            return word
        capitalised = [(count, written) for written, count in counts.items() if _is_a_name(written)]
        count, written = max(capitalised, default=(0, word))
        return usual_spelling(word) or (written if count > 1 and count * 4 >= counts.total() else word)


def _is_a_name(written: str) -> bool:
    """Whether it is spelled like `TLS` or `gRPC`. A long word in capitals is a constant."""
    return len(written) <= _LONGEST_ABBREVIATION if written.isupper() else not written[1:].islower()
