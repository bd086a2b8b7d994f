"""What each running ingest has to itself, such as a source. A claim lasts as long as the ingest's lease."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, delete, select

from domain.months import wall_clock
from storage.sql import upsert
from storage.tables import leases
from storage.work.leases import Lease, is_held

INGEST = "ingest "  # begins the name of each ingest's lease, which is the holder of its claims
_SOURCE = "source "
PAGES, ERASURE = "pages", "erasure"


def of_sources(source_ids: Iterable[int]) -> list[str]:
    return [f"{_SOURCE}{id_}" for id_ in source_ids]


def running_ingests(connection: Connection) -> set[str]:
    rows = connection.execute(select(leases).where(leases.c.name.startswith(INGEST)))
    return {row.name for row in rows if is_held(row.holder, row.until, wall_clock())}


def holders(connection: Connection) -> dict[str, str]:
    """Returns the ingest that holds each claim."""
    return _claims_of(connection, running_ingests(connection))


def busy_sources(connection: Connection) -> set[int]:
    return {int(name.removeprefix(_SOURCE)) for name in holders(connection) if name.startswith(_SOURCE)}


def take(connection: Connection, lease: Lease, names: Collection[str]) -> list[str]:
    """Claims those of the names that no other ingest holds, and returns them."""
    held = _claims_of(connection, _clear_up(connection))
    free = [name for name in names if held.get(name, lease.name) == lease.name]
    upsert(
        connection, leases, [{"name": name, "holder": lease.name, "until": 0} for name in dict.fromkeys(free)]
    )
    return free


def take_all(connection: Connection, lease: Lease, names: Collection[str]) -> bool:
    held = holders(connection)
    if any(held.get(name, lease.name) != lease.name for name in names):
        return False
    return len(take(connection, lease, names)) == len(names)


def release(connection: Connection, lease: Lease, names: Collection[str]) -> None:
    connection.execute(delete(leases).where(leases.c.holder == lease.name, leases.c.name.in_(list(names))))


def is_alone(connection: Connection, lease: Lease) -> bool:
    return _clear_up(connection) <= {lease.name}


def _clear_up(connection: Connection) -> set[str]:
    """Returns the running ingests. One that has stalled loses its lease here, and can write no more."""
    running = running_ingests(connection)
    for column in (leases.c.name, leases.c.holder):
        connection.execute(delete(leases).where(column.startswith(INGEST), column.not_in(running)))
    return running


def _claims_of(connection: Connection, ingests: Collection[str]) -> dict[str, str]:
    query = select(leases.c.name, leases.c.holder).where(leases.c.holder.in_(ingests))
    return dict(connection.execute(query).all())
