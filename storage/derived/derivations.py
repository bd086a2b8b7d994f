"""Keeps track of how far each history's derived tables are up to date."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from storage.ids import history_of
from storage.sql import upsert
from storage.tables import derivations


class Derivation(NamedTuple):
    history_id: int
    basis: str = ""
    valid_until: int = 0
    serial: int = 0

    def outdated(self) -> "Derivation":
        """Returns a copy that still says what the tables were made from, but equals no history's basis."""
        return self._replace(basis=f"{self.basis.removesuffix(' outdated')} outdated")


def all_derivations(connection: Connection) -> dict[int, Derivation]:
    return {row.history_id: Derivation._make(row) for row in connection.execute(select(derivations))}


def derivation_of(connection: Connection, history_id: int) -> Derivation:
    row = connection.execute(select(derivations).where(derivations.c.history_id == history_id)).first()
    return Derivation._make(row) if row else Derivation(history_id)


def save_derivation(connection: Connection, derivation: Derivation) -> None:
    upsert(connection, derivations, [derivation._replace(serial=derivation.serial + 1)._asdict()])


def outdate(connection: Connection, history_id: int) -> None:
    """Marks a history as out of date, after a change to its reviews or to what may be said of its paths."""
    save_derivation(connection, derivation_of(connection, history_id).outdated())


def outdate_words(connection: Connection, commit_ids: list[int]) -> None:
    """Marks commits as out of date, after a change to the words that they are found by."""
    for history_id, earliest in {history_of(id_): id_ for id_ in sorted(commit_ids, reverse=True)}.items():
        before = derivation_of(connection, history_id)
        save_derivation(connection, before.outdated()._replace(valid_until=min(before.valid_until, earliest)))
