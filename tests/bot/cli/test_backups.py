import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.command_line import run
from tests.support.processes import WHOWORKED, process_environment

# The real command, which sends itself the signal once its temporary copy exists.
STOPPED_MIDWAY = """
import os, signal, sys
from bot.cli import app, backups
backups.copy_store = lambda *_: os.kill(os.getpid(), signal.{})
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it would be ignored
app.run_as_process()
"""


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_command_that_is_stopped_leaves_no_copy(world, rocket, command, signal):
    world.ingest(rocket)
    (folder := world.folder / "backups").mkdir()
    if command == "restore":
        run(world.environment, "backup", world.folder / "saved.db")
    file = world.folder / "saved.db" if command == "restore" else folder / "new.db"
    done = subprocess.run(
        [WHOWORKED[0], "-c", STOPPED_MIDWAY.format(signal), command, file],
        env=process_environment({**world.environment, "TMPDIR": str(folder)}),
        check=False,
    )
    assert (done.returncode > 128, list(folder.iterdir())) == (True, [])


@pytest.mark.parametrize("table", ["notes (text)", "alembic_version (version_num)"])
def test_another_programs_database_is_no_backup(world, table):
    with closing(sqlite3.connect(world.folder / "other.db", isolation_level=None)) as other:
        other.executescript(f"CREATE TABLE {table}; INSERT INTO {table} VALUES ('0001')")
    done = run(world.environment, "restore", "other.db")
    assert (done.returncode, "is not a backup" in done.stderr) == (1, True)


@pytest.mark.parametrize("command", [("backup", "saved.db"), ("copy", "sqlite:///saved.db")])
def test_a_mistyped_data_folder_is_neither_made_nor_copied(world, command):
    mistyped = {"WHOWORKED_DATABASE_URL": "", "WHOWORKED_DATA_DIR": str(world.folder / "dta")}
    for settings in ({**world.environment, **mistyped}, world.environment):
        done = run(settings, *command)
        assert (done.returncode, "There is no store at" in done.stderr) == (1, True)
    assert [name for name in ("dta", "saved.db") if (world.folder / name).exists()] == []
