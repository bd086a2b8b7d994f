"""Copies a whole store, as of one moment, between any two databases. Backup and restore are copies."""

from collections.abc import Callable

from sqlalchemy import JSON, Connection, Table, delete, exists, insert, select

from storage.database import Database, StoreError
from storage.search import documents
from storage.sql import insert_rows
from storage.tables import counters, hash_key, leases, metadata

_BATCH = 5000
# A new store has these two filled already, and nobody holds a lease on a copy.
_BOOKKEEPING = (counters, hash_key, leases)
_DATA = [table for table in metadata.sorted_tables if table not in _BOOKKEEPING]


def is_empty(connection: Connection) -> bool:
    return not any(connection.scalar(select(exists().select_from(table))) for table in _DATA)


def copy_store(source: Database, target: Database, progress: Callable[[str], None]) -> int:
    """Returns the number of rows. The target gets all of them or none."""
    rows = 0
    with source.read() as reader, target.write() as writer:
        if not is_empty(writer):
            raise StoreError(
                f"The store at {target.name} is not empty, and has not been changed. Copy into a new one."
            )
        for table in (counters, hash_key, *_DATA):
            progress(table.name)
            writer.execute(delete(table))
            rows += _copy_table(reader, writer, table)
        for index in documents.INDEXES:
            progress(index)
            for batch in documents.all_documents(reader, index, _BATCH):
                documents.add_documents(writer, index, batch)
    target.empty_log()
    target.maintain(postgres="VACUUM (ANALYZE)")
    return rows


def _copy_table(reader: Connection, writer: Connection, table: Table) -> int:
    copied = 0
    has_json = any(isinstance(column.type, JSON) for column in table.columns)
    result = reader.execute(
        select(table).order_by(*table.primary_key), execution_options={"yield_per": _BATCH}
    )
    for batch in result.partitions(_BATCH):
        if has_json:
            writer.execute(insert(table), [row._asdict() for row in batch])
        else:
            insert_rows(writer, table, batch)
        copied += len(batch)
    return copied
