"""A row for each of somebody's commits. Totals by month, area and skill are sums over these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domain.classifying.kinds.classifier import CommitKind
from domain.index.postings import Floats, Records

NO_AREA = 255
LABELS_A_COMMIT = 8
ACTIVITY = np.dtype(
    [
        ("id", "<i8"),
        ("history", "<u4"),
        ("at", "<i8"),
        ("change", "<i8"),  # the same for every copy of the commit
        ("theme", "<i8"),  # as in `timeline`
        ("lines", "<u4"),
        ("weight", "<f4"),  # how much it says of their work
        ("kind", "u1"),
        ("is_assisted", "?"),
        ("is_shared", "?"),  # they are its co-author
        ("area", "u1"),  # the position of the one that it is mostly about
        ("labels", "<u2", (LABELS_A_COMMIT,)),  # positions among the labels, counted from 1. 0 is none
    ]
)
_KIND_PARTS = {CommitKind.FEATURE: 1.6, CommitKind.FIX: 1.0, CommitKind.OTHER: 0.8}
_BESIDE_THE_SOURCE = 0.5
UPKEEP_WEIGHT = 0.1  # at most. Any other commit weighs more
_MOST_LINES = 1500


class Label(NamedTuple):
    """A language or a skill that a commit shows."""

    name: str
    is_language: bool = False
    is_said: bool = False  # by its subject
    is_touched: bool = False  # by its files, or by what those import


class Activity(NamedTuple):
    """One identity's, in one history."""

    history_id: int
    identity_id: int
    records: Records
    labels: Sequence[Label]


def weights_of(records: Records, changes_source: np.ndarray, is_upkeep: np.ndarray) -> Floats:
    """Lines count by their logarithm, and removed ones as much as added ones."""
    kinds = np.array([_KIND_PARTS[kind] for kind in sorted(CommitKind)])[records["kind"]]
    sizes = 0.35 + np.log1p(np.minimum(records["lines"], _MOST_LINES) / 20) / 2.5
    weights: Floats = sizes * kinds * np.where(changes_source, 1, _BESIDE_THE_SOURCE)
    return np.where(is_upkeep, UPKEEP_WEIGHT * weights / (1 + weights), weights)
