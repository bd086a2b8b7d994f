"""Admins' corrections of who is who. Each is kept, applies after every ingest, and can be undone."""

from domain.errors import UserError
from domain.people.model import Correction
from ingest.run.source_types import resettle
from storage.database import Database
from storage.people import identities


def correct(database: Database, correction: Correction) -> int:
    """Returns the correction's number."""
    with database.write() as connection:
        number = identities.add_correction(connection, correction)
        resettle(connection)
    return number


def undo(database: Database, number: int | None) -> int:
    """Returns its number."""
    with database.write() as connection:
        if number is None or not identities.remove_correction(connection, number):
            raise UserError("There is no such correction to undo. `corrections` lists them.")
        resettle(connection)
    return number
