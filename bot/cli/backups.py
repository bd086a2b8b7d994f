"""`backup`, `restore` and `copy`."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from bot.cli.terminal import showing_progress
from bot.settings import load_settings, sqlite_url
from bot.wiring import build_context
from commands.actions.queueing import ingest_now
from domain.errors import UserError
from domain.phrases import counted
from ingest.run.work import ErasePerson
from storage.copying import copy_store, is_empty
from storage.database import Database, NoStoreError
from storage.people import erasure


def copy(to: str) -> None:
    source, target = _store_to_copy(), Database(to)
    print(f"Copied {_copy(source, target)} to {target.name}. Set WHOWORKED_DATABASE_URL to use it.")


def backup(file: Path) -> None:
    if file.exists():
        raise UserError(f"{file} exists already. Give the backup a new name.")
    source = _store_to_copy()
    # A backup that was cut short must not look like a whole one, and what SIGKILL leaves must not be hidden.
    with tempfile.TemporaryDirectory(dir=file.absolute().parent, prefix=f"{file.name}.unfinished-") as folder:
        draft = Path(folder) / "backup.db"
        rows = _copy(source, Database(sqlite_url(draft)))
        draft.chmod(0o600)
        draft.rename(file)
    print(f"Backed up {rows} to {file}.")


def restore(file: Path) -> None:
    not_a_backup = UserError(f"{file} is not a backup made by `whoworked backup`.")
    with file.open("rb") as start:
        if start.read(15) != b"SQLite format 3":
            raise not_a_backup
    # Opening a backup of an older format migrates it, so a copy is opened.
    with tempfile.TemporaryDirectory(prefix="whoworked-restore-") as folder:
        try:
            source = Database(sqlite_url(shutil.copyfile(file, Path(folder) / "backup.db")), must_exist=True)
        except NoStoreError:
            raise not_a_backup from None
        target = Database(load_settings().store_url)
        rows = _copy(source, target)
    print(f"Restored {rows} to {target.name}.")


def _store_to_copy() -> Database:
    """An erasure that was cut short is finished first, so that no copy holds the person."""
    settings = load_settings()
    store = Database(settings.store_url, must_exist=True)
    with store.read() as connection:
        if is_empty(connection):
            raise NoStoreError(store.name)
        is_erasing = erasure.is_pending(connection)
    if is_erasing:
        context = replace(build_context(settings), database=store)
        with showing_progress() as progress:
            ingest_now(context, ErasePerson(), progress)
    return store


def _copy(source: Database, target: Database) -> str:
    try:
        with showing_progress() as progress:
            rows = copy_store(source, target, lambda table: progress(f"Copying {table}", 0, 0))
        return counted(rows, "row")
    finally:
        source.close()
        target.close()
