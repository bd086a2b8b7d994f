"""What a source's reader hands over to be published, and what it is told in return."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from sqlalchemy import Connection

from domain.repositories import Address


class Appearance(NamedTuple):
    """An identity's work in one repository."""

    identity_id: int
    first_at: int
    last_at: int
    commits: int
    mapped: tuple[str, str] | None = None  # what the repository's .mailmap turns the identity into


class RepositorySightings(NamedTuple):
    """What one history, card or forge says: which repository it is of, and who worked there."""

    address: Address
    repository_id: int | None  # the row that it has pointed at until now
    appearances: Sequence[Appearance]
    former: Sequence[Address] | None = None  # its earlier addresses, which only a forge can state


class Settlement(NamedTuple):
    """Who is who, and which repository is which."""

    person_ids: Mapping[int, int]  # by identity; somebody who is forgotten is not here
    repository_ids: Mapping[Address, int]


class Changes(Protocol):
    """Rows that are written but unseen, and the live ones that they replace."""

    @property
    def needs_settling(self) -> bool:
        """Whether who is who, or which repository is which, may have changed."""

    def sightings(self, connection: Connection) -> list[RepositorySightings]:
        """Returns who appears in all sources of this kind, once the changes are live."""

    def publish(self, connection: Connection, settlement: Settlement | None) -> None:
        """Makes the changes live. There is a settlement whenever any reader's changes need one."""
