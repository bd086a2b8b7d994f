"""Work by file, by folder and in the whole repository."""

from collections.abc import Mapping
from itertools import accumulate

from sqlalchemy import Connection

from domain.index.postings import Records
from storage.derived.tallying import tally_all
from storage.git.histories import History, PathRow


def file_work(
    connection: Connection, history: History, finals: Mapping[PathRow, PathRow]
) -> dict[str, Records]:
    """Work follows a file through its moves. That on a deleted file still counts in its folders."""
    places = {final: _places_of(final) for final in finals.values()}
    return tally_all(connection, history, {row: places[final] for row, final in finals.items()})


def _places_of(file: PathRow) -> list[str]:
    folders = accumulate((f"{part}/" for part in file.path.split("/")[:-1]), initial="")
    return [*folders, file.path] if file.present else list(folders)
