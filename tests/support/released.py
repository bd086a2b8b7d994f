"""A store as the first release wrote it, on either database, that has not been migrated."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, delete, insert, select

from tests.support.processes import ROOT

_DUMP = ROOT / "tests/storage/formats/0001.sql"


def first_store(file: Path, postgres_url=None):
    """Returns its URL, and what it must go on answering."""
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(_DUMP.read_text(encoding="utf-8"))
    if postgres_url:
        _copy(f"sqlite:///{file}", postgres_url.replace("://", "+psycopg://"))
    expected = json.loads(_DUMP.with_suffix(".json").read_text(encoding="utf-8"))
    return postgres_url or f"sqlite:///{file}", expected


def assert_answers_as_before(world, answers):
    """Advice may come to name more people, and lookups may not."""
    for question, names in answers.items():
        assert world.ask(question).names[: len(names) if "knows" in question else None] == names, question


def _copy(source_url, target_url):
    source, target, tables = create_engine(source_url), create_engine(target_url), MetaData()
    with source.connect() as reader, target.begin() as writer:
        config = Config(attributes={"connection": writer})
        config.set_main_option("script_location", str(ROOT / "storage/migrations"))
        command.upgrade(config, "0001")
        tables.reflect(writer)
        for table in tables.sorted_tables:
            writer.execute(delete(table))
            if table.name.endswith("_search"):
                for row in reader.exec_driver_sql(f"SELECT rowid, terms FROM {table.name}"):
                    writer.exec_driver_sql(f"INSERT INTO {table.name} VALUES (%s, %s::tsvector)", tuple(row))
            elif rows := reader.execute(select(table)).mappings().all():
                writer.execute(insert(table), rows)
    source.dispose()
    target.dispose()
