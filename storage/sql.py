"""The few statements that differ between SQLite and PostgreSQL, and the counters."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Dialect, Table, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import UserDefinedType

from storage.tables import counters

# Counters that tell other processes to drop what they have cached.
PEOPLE_REVISION = "people revision"
DATA_REVISION = "data revision"
TEACHING_REVISION = "teaching revision"  # contacts, steps back and absences
INDEX_REVISION = "index revision"
# How many values one `IN` may list. `among` has no such limit, but takes only numbers.
MOST_PARAMETERS = 900


class _IdList(UserDefinedType[Any]):
    """Sent with no type of its own. As text, PostgreSQL would parse it again for every row."""

    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str]:
        brackets = "[{}]" if dialect.name == "sqlite" else "{{{}}}"
        return lambda ids: brackets.format(json.dumps(ids, separators=(",", ":"))[1:-1])


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _compile_among(element: _Among, compiler: Any, **options: Any) -> str:
    column, ids = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"(({column}) IN (SELECT value FROM json_each({ids})))"
    return f"(({column}) = ANY(CAST({ids} AS bigint[])))"


def among(column: ColumnElement[Any], ids: Iterable[int]) -> ColumnElement[bool]:
    """`IN` for any number of ids, as one parameter."""
    return _Among(column, bindparam(None, list(ids), type_=_IdList()))


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def insert_rows(connection: Connection, table: Table, rows: Collection[Sequence[Any]]) -> None:
    """Inserts tuples in the table's column order by the driver's fastest way. Not for JSON columns."""
    load_rows(connection, table.name, [column.name for column in table.columns], rows)


def load_rows(
    connection: Connection, table: str, columns: list[str], rows: Collection[Sequence[Any]]
) -> None:
    if not rows:
        return
    names = ", ".join(f'"{column}"' for column in columns)
    if is_sqlite(connection):
        marks = ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {table} ({names}) VALUES ({marks})", list(map(tuple, rows)))
        return
    driver_error: type[Exception] = connection.dialect.loaded_dbapi.Error
    cursor: Any = connection.connection.cursor()
    try:
        with cursor, cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    except driver_error as error:
        raise DBAPIError.instance(f"COPY {table}", None, error, driver_error) from error


def upsert(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    if not rows:
        return
    statement = (sqlite.insert if is_sqlite(connection) else postgresql.insert)(table)
    keys = [column.name for column in table.primary_key]
    updates = {name: statement.excluded[name] for name in rows[0] if name not in keys}
    if updates:
        connection.execute(statement.on_conflict_do_update(index_elements=keys, set_=updates), rows)
    else:
        connection.execute(statement.on_conflict_do_nothing(), rows)


def read_counters(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(select(counters.c.name, counters.c.value)).all())


def advance(connection: Connection, counter: str, by: int = 1) -> int:
    """Takes the next `by` numbers of a counter, and returns the first."""
    taken: int = connection.scalar(select(counters.c.value).where(counters.c.name == counter)) or 0
    upsert(connection, counters, [{"name": counter, "value": taken + by}])
    return taken + 1
