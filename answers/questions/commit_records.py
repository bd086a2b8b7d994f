"""Somebody's commits as an array, and what they add up to."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from more_itertools import unique_everseen

from answers.snapshot.repos import Repo
from domain.git.activity import ACTIVITY, LABELS_A_COMMIT, NO_AREA, Activity, Label
from domain.git.commits import without_pull_request
from domain.git.work import faded
from domain.index.postings import Flags, Floats, Integers, Records, distinct_values, joined_records
from domain.months import ALL_TIME, DAY, Period
from storage.git.activity import CommitRow

_HALF_LIFE = 365 * DAY
_MINOR = 0.25  # an area's weight, beside that of their first
AreaKey = tuple[int, int]  # a history's id, and a position among its areas


class CommitRecords:
    """In order of time. They may be from several histories."""

    def __init__(self, rows: Records, labels: Sequence[Label]) -> None:
        self.rows, self._labels = rows, labels

    @classmethod
    def of(
        cls, activities: Sequence[Activity], period: Period = ALL_TIME, only: Collection[int] | None = None
    ) -> Self:
        """`only` are the ids that may count."""
        labels = list(dict.fromkeys(label for own in activities for label in own.labels))
        numbers = {label: number for number, label in enumerate(labels, 1)}
        rows = joined_records((own.records for own in activities), ACTIVITY)
        renumbered = (
            np.array([0, *map(numbers.get, own.labels)])[own.records["labels"]] for own in activities
        )
        rows["labels"] = np.concatenate([np.zeros((0, LABELS_A_COMMIT), int), *renumbered])
        counts = (rows["at"] >= period.since) & (rows["at"] < period.until)
        chosen = np.flatnonzero(counts if only is None else counts & np.isin(rows["id"], list(only)))
        return cls(rows.take(chosen[np.lexsort((rows["id"][chosen], rows["at"][chosen]))]), labels)

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, chosen: Flags | Integers | slice) -> "CommitRecords":
        if isinstance(chosen, slice):
            return CommitRecords(self.rows[chosen], self._labels)
        # `take` is several times quicker than indexing, for rows like these.
        return CommitRecords(self.rows.take(np.arange(len(self.rows))[chosen]), self._labels)

    @property
    def ids(self) -> list[int]:
        return list(self.rows["id"].tolist())

    @property
    def history_ids(self) -> Integers:
        return self.rows["history"].astype(np.int64)

    @property
    def last_at(self) -> int:
        return int(self.rows["at"][-1]) if len(self.rows) else 0

    @property
    def weight(self) -> float:
        return float(self._weights.sum())

    def since(self, moment: int) -> "CommitRecords":
        return self.where(slice(self.rows["at"].searchsorted(moment), None))

    def before(self, moment: int) -> "CommitRecords":
        return self.where(slice(self.rows["at"].searchsorted(moment)))

    def own(self) -> "CommitRecords":
        """Returns the commits without those of which the person is only a co-author."""
        return self.where(~self.rows["is_shared"]) if self.rows["is_shared"].any() else self

    def within(self, repo: Repo | None) -> "CommitRecords":
        return self.where(self.history_ids == (repo.history.id if repo and repo.history else -1))

    def one_of_each(self) -> "CommitRecords":
        """A fork holds its upstream's commits, and a cherry-pick is the same change again."""
        if len(distinct_values(self.rows["change"])) == len(self.rows):
            return self
        # Their own commit stands for a change before a shared one, and the original before a copy.
        order = np.lexsort((-self.rows["lines"].astype(int), self.rows["is_shared"]))
        return self.where(np.sort(order[np.unique(self.rows["change"][order], return_index=True)[1]]))

    def commits_by_area(self) -> Counter[AreaKey]:
        return Counter({key: int(count) for key, count in self._by_area(np.ones(len(self.rows))).items()})

    def weight_by_area(self) -> dict[AreaKey, float]:
        return self._by_area(self._weights)

    def main_areas(self, most: int) -> list[AreaKey]:
        """Returns the areas that have much of the work, the weightiest first."""
        weights = self.weight_by_area()
        ranked = sorted(weights, key=lambda key: (-round(weights[key], 6), key))[:most]
        return [key for key in ranked if weights[key] >= _MINOR * weights[ranked[0]]]

    def weightiest(self, most: int) -> list[int]:
        """Their ids."""
        heavy = np.flatnonzero(self._weights >= np.sort(self._weights)[-most:].min(initial=np.inf))
        return list(self.rows["id"][heavy[np.argsort(-self._weights[heavy], kind="stable")[:most]]].tolist())

    def commits_by_label(self) -> Counter[Label]:
        counts = np.bincount(self.rows["labels"].ravel(), minlength=len(self._labels) + 1)[1:].tolist()
        return Counter({label: count for label, count in zip(self._labels, counts, strict=True) if count})

    @cached_property
    def _weights(self) -> Floats:
        """Later work counts for more."""
        weights: Floats = self.rows["weight"] * faded(self.rows["at"], self.last_at, _HALF_LIFE)
        return weights

    def _by_area(self, values: Floats) -> dict[AreaKey, float]:
        keys, of_row = np.unique(self.history_ids * (NO_AREA + 1) + self.rows["area"], return_inverse=True)
        totals = zip(keys.tolist(), np.bincount(of_row, values).tolist(), strict=True)
        return {divmod(key, NO_AREA + 1): total for key, total in totals if key % (NO_AREA + 1) != NO_AREA}


def distinct(commits: Iterable[CommitRow]) -> list[CommitRow]:
    """The first of those that have the same subject."""
    return list(unique_everseen(commits, key=lambda commit: without_pull_request(commit.subject).casefold()))
