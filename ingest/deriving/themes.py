"""Groups each month's changes into themes."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from more_itertools import divide

from domain.clues.references import Kind
from domain.highlights.kinds import ChangeKind
from domain.index.postings import Integers, Records
from domain.months import month_of
from domain.themes.grouping import MOST_GROUPED, Work, group
from ingest.deriving.changes import Change
from ingest.deriving.material import Material

_MOST_PATHS = 12


def themes_of(
    material: Material, records: Records, changes: Sequence[Change], references: Sequence[Collection[str]]
) -> Integers:
    """Returns for each commit the position of the one that stands for its theme."""
    moments, areas, by_month = records["at"].tolist(), records["area"].tolist(), defaultdict(list)
    for change in changes:
        if change.kind <= ChangeKind.UPKEEP:
            by_month[month_of(moments[change.commits[0]])].append(change)
    edits, authors = material.edits, material.events.commits.authors.tolist()
    paths = [file.path if file.authored else "" for file in edits.files]
    edited = edits.file.tolist()

    def work_of(change: Change) -> Work:
        lead, own = (
            change.commits[0],
            (at for commit in change.commits for at in material.edits_of(commit, _MOST_PATHS)),
        )
        tickets = frozenset(term for term in references[lead] if term.startswith(Kind.TICKET))
        return Work(
            moments[lead],
            authors[lead],
            change.subject,
            list(filter(None, dict.fromkeys(paths[edited[at]] for at in own))),
            tickets,
        )

    themes = list(range(len(records)))
    for month in by_month.values():
        # A very busy month is cut between its areas.
        in_order = (
            sorted(month, key=lambda change: areas[change.commits[0]]) if len(month) > MOST_GROUPED else month
        )
        for some in map(list, divide(-(-len(month) // MOST_GROUPED), in_order)):
            for change, first in zip(some, group(list(map(work_of, some))).tolist(), strict=True):
                for commit in change.commits:
                    themes[commit] = some[first].commits[0]
    return np.array(themes, np.int64)
