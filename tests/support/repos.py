"""Builds small git repositories. Everybody in them is invented."""

import atexit
import copy
import os
import shutil
import subprocess
import tempfile
from functools import cache, wraps
from pathlib import Path

ADA = "Ada Quill <ada@acme.example>"
BRUNO = "Bruno Okafor <bruno@acme.example>"
CHIARA = "Chiara Lindqvist <chiara@acme.example>"
DMITRI = "Dmitri Vale <dmitri@acme.example>"
RENOVATE = "renovate[bot] <29139614+renovate[bot]@users.noreply.github.com>"


def lines(count, word="line"):
    return "".join(f"{word} {number}\n" for number in range(count))


class Repo:
    def __init__(self, path, origin=None, options=()):
        self.path = Path(path)
        self.path.mkdir(parents=True)
        self.git("init", "-q", "--template=", "-b", "main", *options)
        if origin:
            self.git("remote", "add", "origin", origin)
        self._count = 0

    def __fspath__(self):
        return str(self.path)

    __str__ = __fspath__

    def copy_to(self, path):
        other = copy.copy(self)
        other.path = Path(shutil.copytree(self.path, path))
        return other

    def git(self, *arguments, input=None, **environment):
        nobody = {
            f"GIT_{role}_{key}": "merger@acme.example"
            for role in ("AUTHOR", "COMMITTER")
            for key in ("NAME", "EMAIL")
        }
        clean = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, **nobody, **environment}
        command = ["git", "-C", self.path, "-c", "maintenance.auto=false", *arguments]
        done = subprocess.run(command, input=input, env=clean, check=True, capture_output=True)
        return done.stdout.decode(errors="replace").strip()

    def commit(self, author=ADA, date="2025-05-10", message="Change something", files=None, written=None):
        """`files` is a path or a list of paths to add lines to, or maps paths to content or to None."""
        self._count += 1
        files = ["main.c"] if files is None else [files] if isinstance(files, str) else files
        for name in files:
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            if not isinstance(files, dict):
                with file.open("a") as appending:
                    appending.write(lines(10, f"{name} {self._count}"))
            elif files[name] is None:
                file.unlink()
            else:
                file.write_bytes(files[name] if isinstance(files[name], bytes) else files[name].encode())
        if files:
            self.git("add", "-A")
        landed = date if "T" in date else f"{date}T12:00:{self._count % 60:02}Z"
        options = ("-q", "--allow-empty", "--allow-empty-message", "--author", author, "-m", message)
        self.git("commit", *options, GIT_COMMITTER_DATE=landed, GIT_AUTHOR_DATE=written or landed)
        return self.git("rev-parse", "HEAD")

    def move(self, old, new):
        (self.path / new).parent.mkdir(parents=True, exist_ok=True)
        self.git("mv", old, new)


def built_once(build):
    """Makes a builder of a repository run once in a process. Each call gets a copy."""

    @cache
    def original():
        folder = tempfile.mkdtemp(prefix="whoworked-sample-")
        atexit.register(shutil.rmtree, folder)
        return build(Path(folder) / "repo")

    return wraps(build)(lambda path: original().copy_to(path))


@built_once
def rocket(path):
    """Ada's engine, Bruno's telemetry, and some work by others."""
    repo = Repo(path, origin="https://github.example.com/acme/rocket.git")
    repo.commit(
        DMITRI,
        "2022-02-10",
        "Add the Kalman filter",
        ["guidance/kalman.c", "guidance/imu.c", "guidance/gimbal.c"],
    )
    repo.commit(
        ADA, "2025-03-05", "Add the fuel pump driver", ["engine/pump.c", "engine/valve.c", "engine/igniter.c"]
    )
    repo.git("tag", "v1.0")
    repo.commit(
        BRUNO, "2025-04-02", "feat: send telemetry packets", ["telemetry/packets.py", "telemetry/radio.py"]
    )
    repo.commit(ADA, "2025-04-20", "Fix pump cavitation", "engine/pump.c")
    repo.git("tag", "-a", "v1.1", "-m", "Release")
    repo.commit(ADA, "2025-05-03", "Add a second pump stage", "engine/pump.c")
    repo.commit(BRUNO, "2025-05-09", "fix: dropped telemetry frames", "telemetry/radio.py")
    repo.commit(CHIARA, "2025-05-12", "Log the pump pressure", "engine/pump.c")
    repo.commit(RENOVATE, "2025-05-20", "Update dependency pyserial", "requirements.txt")
    return repo
