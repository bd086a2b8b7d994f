"""Opens a store and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    LargeBinary,
    Select,
    create_engine,
    event,
    exc,
    inspect,
    make_url,
)

from domain.errors import UserError

SCHEMA_REVISION = "0013"
_SCRUBBED_SINCE = "0007"  # earlier formats may hold secrets
_WRITE_LOCK = 0x77686F77
_BUSY_SECONDS = 60
_POSTGRES_SETTINGS = (
    # Every question is a few short index look-ups. Compiling one or starting workers takes longer.
    "jit = off",
    "max_parallel_workers_per_gather = 0",
    "random_page_cost = 1.1",
    # A frozen replica must not keep the write lock.
    "idle_in_transaction_session_timeout = '10min'",
)
_DISK_FULL = "the disk is full. Free some space and try again; nothing that was stored is damaged"
# By SQLite's primary result code, or PostgreSQL's SQLSTATE.
_REMEDIES: dict[int | str, str] = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    "53100": _DISK_FULL,
    sqlite3.SQLITE_IOERR: "the disk refused a write, and may be full. Nothing that was stored is damaged",
    sqlite3.SQLITE_READONLY: "it cannot be written. Check who owns it and its folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its folder exists and can be written",
    sqlite3.SQLITE_NOTADB: "that file is not a whoworked store",
    sqlite3.SQLITE_CORRUPT: "the file is damaged. Restore a backup, or move it away and ingest again",
}


class StoreError(UserError):
    """The database cannot be reached, read or written."""


class NoStoreError(StoreError):
    def __init__(self, name: str | None) -> None:
        super().__init__(f"There is no store at {name}. Check WHOWORKED_DATA_DIR and WHOWORKED_DATABASE_URL.")


class Database:
    """A store at the current schema, created or migrated on opening."""

    def __init__(self, url: str, must_exist: bool = False) -> None:
        self.url = url
        parsed = _parse(url)
        self.is_sqlite = parsed.get_backend_name() == "sqlite"
        self.name = parsed.database if self.is_sqlite else parsed.set(query={}).render_as_string()
        if must_exist and self.is_sqlite and not Path(parsed.database or "").is_file():
            raise NoStoreError(self.name)
        self._engine = _sqlite_engine(parsed) if self.is_sqlite else _postgres_engine(parsed)
        self._upgrade(must_exist)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One unchanging view of the store. It waits for no writer."""
        begin = "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self._as_store_error(), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Writers take turns on both databases, so reading and then writing is never a race."""
        begin = "BEGIN IMMEDIATE" if self.is_sqlite else f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
        with self._as_store_error(), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    def maintain(self, *, sqlite: str | None = None, postgres: str | None = None) -> None:
        """Runs this database's form of a statement that no transaction may hold."""
        if statement := sqlite if self.is_sqlite else postgres:
            with self._as_store_error(), self._engine.connect() as connection:
                connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(statement)

    def empty_log(self) -> None:
        """SQLite's write-ahead log keeps copies of deleted rows until they happen to be overwritten."""
        self.maintain(sqlite="PRAGMA wal_checkpoint(TRUNCATE)")

    def drop_deleted_rows(self) -> None:
        """Removes deleted rows from the database's files, where they linger."""
        self.empty_log()
        self.maintain(postgres="VACUUM")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _as_store_error(self) -> Iterator[None]:
        try:
            yield
        except exc.DBAPIError as error:
            said = str(error.orig).strip().partition("\n")[0]
            remedy = _REMEDIES.get(_error_code(error.orig))
            if remedy is None and not isinstance(error, exc.OperationalError | exc.InterfaceError):
                raise
            raise StoreError(f"The store at {self.name} is not usable: {remedy or said}.") from error

    def _upgrade(self, must_exist: bool) -> None:
        with self.read() as connection:
            if must_exist and not (_revision_of(connection) and inspect(connection).has_table("hash_key")):
                raise NoStoreError(self.name)
            if _revision_of(connection) == SCHEMA_REVISION:
                return
        # Alembic takes a fifth of a second to import, and most runs have nothing to migrate.
        from storage.migrate import known_revisions, upgrade
        from storage.scrubbing import scrub_store

        with self.write() as connection:
            found = _revision_of(connection)
            if found is not None and found not in known_revisions():
                raise StoreError(
                    f"The store at {self.name} was written by a newer whoworked (format {found}; this one "
                    f"knows up to {SCHEMA_REVISION}). Upgrade whoworked. The store has not been changed."
                )
            upgrade(connection)
            if found is None or found >= _SCRUBBED_SINCE:
                return
            scrub_store(connection)
        self.drop_deleted_rows()


def _error_code(error: BaseException | None) -> int | str:
    # The low byte of SQLite's extended code is the primary one.
    return getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorcode", 0) & 0xFF


def _revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _parse(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        parsed = None
    if parsed and parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed and parsed.get_backend_name() == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed
    raise StoreError("A database URL is postgresql://user:password@host/name or sqlite:///path/to/file.")


def _sqlite_engine(url: URL) -> Engine:
    folder = Path(url.database or "").parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"The data folder {folder} cannot be made: {error.strerror}. Set WHOWORKED_DATA_DIR to a "
            "folder that can be written."
        ) from error
    options = {"timeout": _BUSY_SECONDS, "isolation_level": None}
    # Each connection has its own cache of pages, so the one that was used last is the best to use again.
    engine = create_engine(
        url, connect_args=options, pool_size=4, max_overflow=-1, pool_use_lifo=True, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        _switch_to_wal(connection)
        # Zeroing freed pages is what makes `forget` hold for the file as well as its rows.
        for setting in ("secure_delete=ON", "cache_size=-6000", "journal_size_limit=67108864"):
            connection.execute(f"PRAGMA {setting}")

    return engine


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    # The switch ignores the busy timeout, so of several first starts all but one would fail.
    for attempts_left in reversed(range(100)):
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            connection.executescript("BEGIN IMMEDIATE; COMMIT")


def _postgres_engine(url: URL) -> Engine:
    options = {
        "connect_timeout": 5,
        "tcp_user_timeout": 30_000,
        # A plan made for one repository or word can be a hundred times too slow for another.
        "prepare_threshold": None,
    }
    try:
        engine = create_engine(
            url, connect_args=options, pool_size=8, max_overflow=16, pool_pre_ping=True, hide_parameters=True
        )
    except ImportError as error:
        raise StoreError(
            "PostgreSQL needs its driver: install whoworked with its extra, as in pipx install '.[postgres]'."
        ) from error

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute("; ".join(f"SET {setting}" for setting in _POSTGRES_SETTINGS))
        connection.commit()

    @event.listens_for(engine, "before_cursor_execute", named=True)
    def read_bytes_as_bytes(cursor: Any, context: Any, **_: Any) -> None:
        """By default they come as hexadecimal text, which takes up to three times as long."""
        query = context.compiled and context.compiled.statement
        if isinstance(query, Select) and any(
            isinstance(each.type, LargeBinary) for each in query.selected_columns
        ):
            cursor.format = engine.dialect.loaded_dbapi.pq.Format.BINARY

    return engine
