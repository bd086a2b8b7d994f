"""A local git repository: its default branch, tags and origin."""

import math
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.git.log import decode
from domain.git.remotes import Remote, parse_remote
from ingest.sources.git.branches import ORIGIN, Branch, default_branch, far_ahead_of
from ingest.sources.git.command import Git


class Objects:
    """A repository's objects, without its refs, which may be many."""

    def __init__(self, folder: Path, timeout: int, deadline: float = math.inf) -> None:
        self._work_tree = folder if (folder / ".git").exists() else None
        self._timeout, self._deadline = timeout, deadline
        self._git = Git(folder / ".git" if self._work_tree else folder, timeout, deadline=deadline)
        facts = self._git.text(
            "rev-parse", "--show-object-format", "--git-path", "objects", "--git-path", "shallow"
        )
        self._hashes, objects, shallow = facts.splitlines()
        self.objects = Path(objects).resolve()
        self.shallow_commits = sorted(Path(shallow).read_text().split()) if Path(shallow).is_file() else []

    @contextmanager
    def isolated(self, is_background: bool = False) -> Iterator[Git]:
        """Git with this repository's objects and nobody's configuration.

        So no setting changes what is counted, and no program that the repository names can run.
        """
        with tempfile.TemporaryDirectory(prefix="whoworked-") as name:
            scratch = Path(name)
            (scratch / "refs").mkdir()
            (scratch / "HEAD").write_text("ref: refs/heads/none\n")
            (scratch / "config").write_text(
                f"[core]\nrepositoryformatversion = 1\nbare = true\nattributesFile = {os.devnull}\n"
                f"packedGitLimit = 128m\npackedGitWindowSize = 32m\n"
                f"[extensions]\nobjectformat = {self._hashes}\n"
            )
            if self.shallow_commits:
                (scratch / "shallow").write_text("".join(f"{sha}\n" for sha in self.shallow_commits))
            environment = {
                "GIT_OBJECT_DIRECTORY": str(self.objects),
                "GIT_CONFIG_GLOBAL": os.devnull,
                "GIT_CONFIG_NOSYSTEM": "1",
                "GIT_ATTR_NOSYSTEM": "1",
                "GIT_CONFIG_COUNT": "0",
                "GIT_CONFIG_PARAMETERS": "",
                # Otherwise glibc returns each diff's memory to the system, and asks for it again.
                "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
                "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
            }
            yield Git(scratch, self._timeout, environment, is_background, self._deadline)


class Repository(Objects):
    def __init__(self, folder: Path, timeout: int) -> None:
        super().__init__(folder, timeout)
        self.tags: dict[str, str] = {}  # each tag's commit
        self.annotated_tags: dict[str, str] = {}  # each annotated tag's own object
        self._choose(self._read_refs())

    def origin(self) -> Remote | None:
        listing = self._git.attempt("config", "--local", "--get-regexp", r"^remote\..*\.url$") or ""
        urls = {key: url for key, _, url in (line.partition(" ") for line in listing.splitlines())}
        return parse_remote(urls.get("remote.origin.url") or next(iter(urls.values()), ""))

    def edited_mailmap(self) -> str | None:
        """The work tree's .mailmap, which git prefers to the committed one."""
        if self._work_tree is None or not self._head_is_checked_out:
            return None
        file = self._work_tree / ".mailmap"
        return decode(file.read_bytes()) if file.is_file() and not file.is_symlink() else None

    def _read_refs(self) -> list[Branch]:
        """Notes the tags, and returns the branches."""
        fields = "%(refname)\t%(HEAD)\t%(symref)\t%(upstream)\t%(committerdate:unix)\t%(objectname)"
        listing = self._git.text("for-each-ref", f"--format={fields}", "refs/heads", "refs/tags", ORIGIN)
        refs = [line.split("\t") for line in listing.split("\n") if line]
        # A tag may point at another tag, or at something that is no commit.
        peeled = self._git.text("cat-file", "--batch-check", lines=[f"{ref[-1]}^{{}}" for ref in refs])
        branches = []
        for (ref, star, target, upstream, at, own), line in zip(refs, peeled.splitlines(), strict=True):
            sha, kind, *_ = line.split()
            if kind == "commit" and ref.startswith("refs/tags/"):
                name = ref.removeprefix("refs/tags/")
                self.tags[name] = sha
                if own != sha:
                    self.annotated_tags[name] = own
            elif kind == "commit":
                branches.append(Branch(ref, sha, int(at or 0), star == "*", target, upstream))
        return branches

    def _choose(self, branches: list[Branch]) -> None:
        chosen = default_branch(self._git, branches, has_work_tree=self._work_tree is not None)
        detached = None if chosen else self._git.attempt("rev-parse", "--quiet", "--verify", "HEAD^{commit}")
        chosen = chosen or (None if detached else next(iter(branches), None))
        self.head = chosen.sha if chosen else (detached or "").strip()
        self.branch = chosen.name if chosen else ""
        self._head_is_checked_out = chosen.is_current if chosen else bool(detached)
        self.newer_branch = far_ahead_of(chosen, branches) if chosen and self._work_tree else None
