"""Formats, copies, leases and simultaneous starts."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from bot.settings import sqlite_url
from ingest.deriving.updating import derive_missing
from storage.copying import copy_store
from storage.database import SCHEMA_REVISION, Database, StoreError
from storage.migrate import known_revisions
from storage.tables import leases, metadata
from storage.work.leases import LEASE_SECONDS, Lease, LeaseLostError
from tests.support.command_line import run
from tests.support.processes import process_environment, run_process
from tests.support.released import assert_answers_as_before, first_store
from tests.support.slack.people import Reply
from tests.support.world import World, environment

pytestmark = pytest.mark.both_databases

FORMATS = Path(__file__).with_name("formats")
CHANGED_BY_UPGRADES = ("files", "definitions", "counters")


def rows_of(database):
    with database.read() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in metadata.sorted_tables
            if table is not leases
        }


@pytest.fixture(params=sorted(FORMATS.glob("*.sql")), ids=lambda file: file.stem)
def released(request, tmp_path):
    """A store as a release wrote it, and what it must go on answering."""
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    database = Database(sqlite_url(tmp_path / "released.db"))
    yield database, json.loads(request.param.with_suffix(".json").read_text(encoding="utf-8"))
    database.close()


def test_the_migrations_make_todays_tables(world):
    assert known_revisions()[0] == SCHEMA_REVISION
    assert (FORMATS / f"{SCHEMA_REVISION}.sql").exists()
    options = {"include_name": lambda name, kind, _: kind != "table" or "_search" not in name}
    with world.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_a_released_store_opens_whole(world, released):
    database, expected = released
    with database.read() as connection:
        kept = {name: count for name, count in expected["rows"].items() if name not in CHANGED_BY_UPGRADES}
        assert {
            name: connection.scalar(select(func.count()).select_from(metadata.tables[name])) for name in kept
        } == kept
    assert all(expected["rows"].values())
    copy_store(database, world.database, lambda _: None)
    assert rows_of(world.database) == rows_of(database)
    world = world.another_copy()
    assert_answers_as_before(world, expected["answers"])
    assert {each["name"]: each["commits"] for each in world.export()} == expected["commits"]


def test_a_released_stores_jobs_subscriptions_and_buttons_still_work(bot, released, rocket):
    copy_store(released[0], bot.database, lambda _: None)
    derive_missing(bot.database)
    with bot.database.write() as connection:
        connection.exec_driver_sql("UPDATE job_watchers SET response_url = NULL")
        for table in ("sources", "histories"):
            moving = f"UPDATE {table} SET location = :here WHERE location = '/srv/sources/rocket'"
            connection.execute(text(moving), {"here": str(rocket)})
    rocket.commit(date="2025-06-10", message="Add a third pump stage")
    bot.clock.set("2025-07-01T09:00")
    bot.work()
    request, report = map(Reply, bot.slack.messages["UADMIN"][:2])
    assert "Reading every source: done" in report.text
    assert "is Gwen Ashgrove" in bot.members.click(request, "Confirm", "UADMIN").text
    for moment in ("09:05", "09:15"):
        bot.clock.set(f"2025-07-01T{moment}")
        bot.work()
    [digest] = map(Reply, bot.slack.posts("C1"))
    assert ("June 2025 in acme/*" in digest.text, "third pump stage" in digest.text) == (True, True)
    assert bot.ask("/who-worked-on rocket").names == ["Ada Quill", "Chiara Lindqvist"]


def test_a_backup_restores_to_the_same_store_and_never_over_one(world, released, rocket):
    copy_store(released[0], world.database, lambda _: None)
    with world.database.write():
        assert run(world.environment, "backup", "saved.db").returncode == 0
    assert "not empty" in run(world.environment, "restore", "saved.db").stderr
    assert "exists already" in run(world.environment, "backup", "saved.db").stderr
    restored = world.another_copy(
        WHOWORKED_DATABASE_URL=sqlite_url(world.folder / "new place/restored 100%.db")
    )
    assert run(restored.environment, "restore", "saved.db").returncode == 0
    assert rows_of(restored.database) == rows_of(world.database)
    assert restored.ingest(rocket, repo="acme/second").commits == 8


def test_copy_moves_a_store_to_another_database(world, released):
    settings = {**world.environment, "WHOWORKED_DATABASE_URL": released[0].url}
    assert run(settings, "copy", world.database.url).returncode == 0
    assert rows_of(world.database) == rows_of(released[0])


def test_a_newer_store_is_refused(world):
    with world.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="written by a newer whoworked"):
        Database(world.database.url)


def test_a_file_that_is_no_store_is_refused_and_kept(tmp_path):
    (tmp_path / "notes.db").write_text("Some notes. " * 100)
    with pytest.raises(StoreError, match="not a whoworked store"):
        Database(sqlite_url(tmp_path / "notes.db"))
    assert (tmp_path / "notes.db").read_text().startswith("Some notes")


def test_simultaneous_first_starts_migrate_once(tmp_path, new_database_url):
    with ThreadPoolExecutor(4) as pool:
        starts = list(
            pool.map(lambda _: run_process(environment(tmp_path, new_database_url), "export"), range(4))
        )
    assert [(done.returncode, done.stderr) for done in starts] == [(0, "")] * 4


def test_a_stalled_holder_cannot_write_once_its_lease_has_passed_on(world):
    first, second = (Lease(world.database, "work", world.clock) for _ in range(2))
    assert (first.acquire(), second.acquire()) == (True, False)
    world.clock.sleep(LEASE_SECONDS)
    assert second.acquire()
    with pytest.raises(LeaseLostError), world.database.write() as connection:
        first.confirm(connection)


def test_a_dead_processs_lease_is_taken_at_once(world):
    taking = (
        "import sys; from storage.work.leases import *; assert Lease(Database(sys.argv[1]), 'work', lambda: "
        "2**40).acquire()"
    )
    subprocess.run(
        [sys.executable, "-c", taking, world.database.url], env=process_environment({}), check=True
    )
    assert Lease(world.database, "work", world.clock).acquire()


def test_the_first_format_migrates_in_place_on_either_database(tmp_path, new_database_url, clock):
    url, expected = first_store(
        tmp_path / "old.db", None if new_database_url.startswith("sqlite") else new_database_url
    )
    world = World(tmp_path, url, clock)
    assert_answers_as_before(world, expected["answers"])
    assert {each["name"]: each["commits"] for each in world.export()} == expected["commits"]
    world.close()
