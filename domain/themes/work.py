"""A commit as themes see it, and how much effort it shows."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.areas.splitting import is_automation
from domain.classifying.file_languages import language_of
from domain.classifying.file_roles import Role, role_of
from domain.classifying.kinds.classifier import CommitKind
from domain.months import DAY
from domain.themes.subjects import Subject

_KIND_PARTS = {CommitKind.FEATURE: 1.6, CommitKind.FIX: 1.0, CommitKind.OTHER: 0.55}
_BESIDE_THE_SOURCE = 0.5  # for a commit to docs, tests or CI alone
_SHORT_LIVED = 0.15
_NEW_CODE = 1.4
_MOST_LINES = 1500


class Work(NamedTuple):
    id: int
    at: int
    author: int
    subject: Subject
    paths: Sequence[str]  # by their latest names, the largest edit first
    lines: int
    kind: CommitKind
    references: frozenset[str] = frozenset()  # pull requests and tickets
    lasting: float = 1  # the part of its lines in files that were not soon deleted
    creates_code: bool = False

    @property
    def effort(self) -> float:
        """Lines count only by their logarithm."""
        size = 0.35 + math.log1p(min(self.lines, _MOST_LINES) / 20) / 2.5
        lasted = _SHORT_LIVED + (1 - _SHORT_LIVED) * self.lasting
        product = [path for path in self.paths if is_working_file(path) and not is_automation(path)]
        where = _BESIDE_THE_SOURCE if not product else _NEW_CODE if self.creates_code else 1
        return size * lasted * where * _KIND_PARTS[self.kind]


@lru_cache(maxsize=20_000)
def is_working_file(path: str) -> bool:
    """Code or configuration, and no doc, test or list of names."""
    return role_of(path) is Role.SOURCE and language_of(path) is not None


def weight_of(theme: Sequence[Work]) -> float:
    """Work that goes on for days weighs more than one sitting in as many commits, or a chore that recurs."""
    days: dict[tuple[int, int], list[float]] = defaultdict(list)
    for work in {each.subject.text.casefold(): each for each in theme}.values():
        days[work.author, work.at // DAY].append(work.effort)
    return sum(
        effort / math.sqrt(at)
        for day in days.values()
        for at, effort in enumerate(sorted(day, reverse=True), 1)
    )
