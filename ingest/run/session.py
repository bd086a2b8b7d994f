"""An ingest's lease, and the clearing up before and after it. Several ingests may run at once."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from domain.months import wall_clock
from ingest.options import IngestOptions
from ingest.publishing.report import Progress
from ingest.publishing.staging import Staging
from ingest.run.source_types import SOURCE_TYPES
from storage.database import Database, StoreError
from storage.people import erasure, identities
from storage.work import claims
from storage.work.leases import Lease


@contextmanager
def ingesting(database: Database, options: IngestOptions, now: int, progress: Progress) -> Iterator[Staging]:
    lease = Lease(database, f"{claims.INGEST}{uuid.uuid4().hex}", wall_clock)
    lease.acquire()
    with lease:
        staging = Staging(database, lease, options, now, progress)
        _sweep(staging)
        try:
            yield staging
        except StoreError:
            # On a full disk, what was half written should not go on taking up the room.
            with suppress(StoreError):
                _sweep(staging)
            raise
        _sweep(staging)
        erasure.drop_lingering_rows(database, erasure.LINGERING_FILES)


def _sweep(staging: Staging) -> None:
    """Deletes what no question sees: rows that were replaced, and those that a killed ingest left."""
    for source_type in SOURCE_TYPES:
        source_type.sweep(staging)
    with staging.write() as connection:
        # Another ingest's new identities are nobody's until it publishes them.
        if claims.is_alone(connection, staging.lease):
            identities.remove_unused_identities(connection)
