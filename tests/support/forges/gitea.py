"""A real Gitea on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import httpx2

from tests.support.ports import free_port
from tests.support.slack.server import wait_for

_PASSWORD = "invented-123"
_CONFIGURATION = """WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = bcrypt$4
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="gitea-"))
        port, self._client = free_port(), httpx2.Client()
        self.url, self.tokens = f"http://127.0.0.1:{port}", {}
        (self._folder / "app.ini").write_text(_CONFIGURATION.format(folder=self._folder, port=port))
        # It refuses to run as root.
        user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.getuid() == 0 else {}
        for path in (self._folder, self._folder / "app.ini") if user else ():
            shutil.chown(path, "nobody")
        options = {
            "env": {"HOME": str(self._folder), "PATH": os.environ["PATH"]},
            "cwd": self._folder,
            **user,
        }
        command = [shutil.which("gitea"), "-c", self._folder / "app.ini"]
        admin = ["--username", "root", "--password", _PASSWORD, "--email", "root@gitea.example", "--admin"]
        for step in (["migrate"], ["admin", "user", "create", *admin, "--must-change-password=false"]):
            subprocess.run([*command, *step], check=True, capture_output=True, **options)
        self._process = subprocess.Popen(
            [*command, "web"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
        )
        wait_for(lambda: self._is_listening(port), 60)
        self.tokens["root"] = self.token("root", "all")
        return self

    def __exit__(self, *_):
        self._client.close()
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _is_listening(self, port):
        assert self._process.poll() is None, "Gitea has ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def token(self, login, *scopes):
        body = {"name": f"token {time.time_ns()}", "scopes": scopes}
        return self._client.post(
            f"{self.url}/api/v1/users/{login}/tokens", json=body, auth=(login, _PASSWORD)
        ).json()["sha1"]

    def call(self, request, by="root", **body):
        method, path = request.split()
        headers = {"Authorization": f"token {self.tokens[by]}"}
        for _ in range(100):
            response = self._client.request(
                method, f"{self.url}/api/v1/{path}", headers=headers, json=body or None, timeout=60
            )
            # A pull request cannot be merged until it has been checked for conflicts.
            if response.status_code != 405:
                break
            time.sleep(0.2)
        assert response.is_success, (request, response.text)
        return response.json() if response.content else None

    def shows(self, request, by=None):
        """Whether it answers that user, or somebody who has not signed in."""
        headers = {"Authorization": f"token {self.tokens[by]}"} if by else {}
        return self._client.get(f"{self.url}/api/v1/{request}", headers=headers).is_success

    def add_user(self, login, name, email):
        self.call(
            "POST admin/users",
            username=login,
            full_name=name,
            email=email,
            password=_PASSWORD,
            must_change_password=False,
        )
        self.tokens[login] = self.token(login, "all")

    def add_team(self, organization, name, members, repos=(), units=("repo.code", "repo.pulls")):
        team = self.call(
            f"POST orgs/{organization}/teams", name=name, units_map=dict.fromkeys(units, "write")
        )["id"]
        for login in members:
            self.call(f"PUT teams/{team}/members/{login}")
        for repo in repos:
            self.call(f"PUT teams/{team}/repos/{organization}/{repo}")
        return team

    def push(self, repo, path, *refs):
        repo.git(
            "push",
            "-q",
            f"http://root:{self.tokens['root']}@{self.url.removeprefix('http://')}/{path}.git",
            *refs,
        )
