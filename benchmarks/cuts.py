"""Stores that hold a repository as it stood at an earlier commit."""

import shutil
import subprocess
from pathlib import Path

from domain.git.remotes import parse_remote
from domain.months import wall_clock
from ingest.options import IngestOptions
from ingest.run.session import ingesting
from ingest.run.sync import add_sources
from storage.database import Database


def git(repo: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(repo), *arguments], check=True, capture_output=True)
    return done.stdout.decode(errors="replace").strip()


def head_before(repo: Path, moment: int) -> str:
    return git(repo, "rev-list", "-1", "--first-parent", f"--before={moment}", "HEAD")


def name_of(repo: Path) -> str:
    remote = parse_remote(git(repo, "remote", "get-url", "origin"))
    return remote.short_name if remote else repo.name


def history_up_to(repo: Path, cut: str, folder: Path) -> Path:
    """A scratch repository that borrows the objects. Its only refs are the cut and the tags before it."""
    scratch = folder / "history.git"
    if not scratch.exists():
        scratch.mkdir(parents=True)
        git(scratch, "init", "--bare")
        original = Path(git(repo, "rev-parse", "--path-format=absolute", "--git-common-dir"))
        (scratch / "objects/info/alternates").write_text(f"{original / 'objects'}\n")
        if (original / "shallow").exists():
            (scratch / "shallow").write_bytes((original / "shallow").read_bytes())
    git(scratch, "update-ref", "HEAD", cut)
    tags = git(repo, "for-each-ref", f"--merged={cut}", "--format=%(objectname) %(refname)", "refs/tags")
    (scratch / "packed-refs").write_text(tags and f"{tags}\n")
    return scratch


def store_at(repo: Path, cut: str, stores: Path, index_source: bool = True) -> Database:
    """One that is kept in `stores` is used again. Oldest first is quickest: each cut extends the last."""
    folder = stores / name_of(repo).replace("/", "+") / ("source" if index_source else "history")
    kept, moving = folder / f"{cut}.db", folder / "moving.db"
    if not kept.exists():
        scratch, database = history_up_to(repo, cut, folder), Database(f"sqlite:///{moving}")
        options = IngestOptions(folder, index_source=index_source)
        with ingesting(database, options, wall_clock(), lambda *_: None) as staging:
            add_sources(staging, [str(scratch)], name_of(repo), False)
        database.empty_log()
        database.close()
        shutil.copy(moving, kept)
    return Database(f"sqlite:///{kept}")
