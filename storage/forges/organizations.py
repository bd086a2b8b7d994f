"""Connected organizations, and their teams."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from domain.forges import Selection
from storage.sql import upsert
from storage.tables import account_addresses, forge_repos, organizations, teams


@dataclass
class Organization:
    id: int
    forge: str
    url: str
    login: str
    selection: Selection
    checked_at: int | None = None
    succeeded_at: int | None = None
    failures: int = 0
    error: str | None = None
    alerts: list[str] = field(default_factory=list)  # what the admins have been told of, while it lasts
    members: list[int] = field(default_factory=list)  # accounts, as are the owners
    owners: list[int] = field(default_factory=list)
    staff_at: int = 0  # when those two and the teams were read
    quota: list[int] = field(default_factory=list)  # remaining, limit and the moment of renewal
    missing: list[str] = field(default_factory=list)  # permissions
    page_sizes: dict[str, list[int]] = field(default_factory=dict)  # as its client last had them

    @property
    def label(self) -> str:
        return f"{self.forge} {self.login}"


class TeamRow(NamedTuple):
    organization_id: int
    slug: str
    title: str
    is_secret: bool
    members: list[int]


def all_organizations(connection: Connection) -> dict[int, Organization]:
    rows = connection.execute(select(organizations).order_by(organizations.c.id))
    return {row.id: Organization(**{**row._mapping, "selection": Selection(*row.selection)}) for row in rows}


def find_organization(connection: Connection, forge: str, login: str) -> Organization | None:
    everything = all_organizations(connection).values()
    return next(
        (each for each in everything if (each.forge, each.login.casefold()) == (forge, login.casefold())),
        None,
    )


def ids_by_login(connection: Connection, url: str) -> dict[str, int]:
    """Returns the ids of the organizations on one forge, by case-folded login."""
    everything = all_organizations(connection).values()
    return {each.login.casefold(): each.id for each in everything if each.url == url}


def save_organization(connection: Connection, organization: Organization) -> None:
    upsert(connection, organizations, [asdict(organization)])


def update_organization(connection: Connection, organization_id: int, **values: Any) -> None:
    connection.execute(update(organizations).where(organizations.c.id == organization_id).values(**values))


def record_listing(connection: Connection, organization_id: int, now: int, error: str | None) -> None:
    outcome: dict[str, Any] = (
        {"failures": organizations.c.failures + 1} if error else {"failures": 0, "succeeded_at": now}
    )
    update_organization(connection, organization_id, checked_at=now, error=error, **outcome)


def remove_organization(connection: Connection, organization_id: int) -> None:
    """Its repositories close at once, and wait to be removed."""
    theirs = update(forge_repos).where(forge_repos.c.organization_id == organization_id)
    connection.execute(theirs.values(organization_id=None))
    for table in (teams, account_addresses):
        connection.execute(delete(table).where(table.c.organization_id == organization_id))
    connection.execute(delete(organizations).where(organizations.c.id == organization_id))


def all_teams(connection: Connection) -> list[TeamRow]:
    return list(map(TeamRow._make, connection.execute(select(teams).order_by(*teams.primary_key))))


def replace_teams(connection: Connection, organization_id: int, rows: Sequence[TeamRow]) -> None:
    connection.execute(delete(teams).where(teams.c.organization_id == organization_id))
    upsert(connection, teams, [row._asdict() for row in rows])
