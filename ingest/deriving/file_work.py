"""Work by file, by folder, by area and in the whole repository."""

from collections.abc import Mapping
from itertools import accumulate

import numpy as np

from domain.areas.layout import Layout
from domain.git.work import WORK
from domain.index.postings import Records
from storage.derived.areas import AreaWork
from storage.derived.tallying import Events, tally_all
from storage.git.histories import PathRow


def file_work(
    events: Events, latest_names: Mapping[PathRow, PathRow], layout: Layout
) -> tuple[dict[str, Records], list[AreaWork]]:
    """Work follows a file through its moves. That on a deleted file still counts in its folders."""
    # No path begins with a slash, so an area's place is none of theirs.
    places = {
        final: [*_places_of(final), *(f"/{at}" for at in layout.areas_of(final.path))]
        for final in latest_names.values()
    }
    work = tally_all(events, {row: places[final] for row, final in latest_names.items()})
    return work, [
        AreaWork(area, work.pop(f"/{at}", np.zeros(0, WORK))) for at, area in enumerate(layout.areas)
    ]


def _places_of(file: PathRow) -> list[str]:
    folders = accumulate((f"{part}/" for part in file.path.split("/")[:-1]), initial="")
    return [*folders, file.path] if file.present else list(folders)
