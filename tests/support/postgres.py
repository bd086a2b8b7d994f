"""A PostgreSQL server of one's own on loopback, from the binaries that are installed."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

from tests.support.ports import free_port


def create_database(server_url, copy_of=None):
    """Returns the URL of a new database on the server: an empty one, or a copy of the one at that URL."""
    name = f"test_{uuid.uuid4().hex}"
    template = copy_of.rpartition("/")[2] if copy_of else "template1"
    _execute(server_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server_url.rpartition('/')[0]}/{name}"


def drop_database(server_url, url):
    _execute(server_url, f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


def _execute(url, statement):
    import psycopg  # Only those who test on PostgreSQL have it.

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


class Postgres:
    def __init__(self, *settings):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._bin = (debian[-1] if debian else Path(shutil.which("initdb") or "initdb")).parent
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="whoworked-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        port = free_port()
        self._options = " ".join(
            [f"-h 127.0.0.1 -p {port} -k {self._folder}", *(f"-c {each}" for each in settings)]
        )
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

    def __enter__(self):
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "--wait", "--log", self._folder / "log", "--options", self._options, "start")

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "--wait", "--mode=immediate", "stop")

    def _run(self, program, *arguments):
        command = [self._bin / program, "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
