"""Reads files and trees from a repository's objects. A partial clone may lack some of them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from domain.git.log import decode
from ingest.sources.git.command import Git


class TreeEntry(NamedTuple):
    mode: str
    object_id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"


def read_files(git: Git, head: str, names: Sequence[str]) -> dict[str, str]:
    """Returns the contents of those of the named files that the commit has."""
    found = read_objects(git, [f"{head}:{name}" for name in names])
    return {
        name.partition(":")[2]: decode(content).replace("\0", "").removeprefix("\ufeff")
        for name, content in found.items()
    }


def sizes_of(git: Git, blobs: Sequence[str]) -> dict[str, int]:
    """Returns the sizes of those blobs that are at hand."""
    checked = map(str.split, git.text("cat-file", "--batch-check", "--buffer", lines=blobs).splitlines())
    return {line[0]: int(line[2]) for line in checked if len(line) == 3}


def read_objects(git: Git, names: Collection[str], kind: str = "blob") -> dict[str, bytes]:
    """Returns the contents of those of the named objects that exist and are of that kind."""
    output, at = git.run("cat-file", "--batch", "--buffer", lines=[*names]), 0
    found: dict[str, bytes] = {}
    for name in names:
        start = output.index(b"\n", at) + 1
        header, at = output[at : start - 1], start
        if not header.endswith(b" missing"):
            at += int(header.rpartition(b" ")[2]) + 1
            if f" {kind} ".encode() in header:
                found[name] = output[start : at - 1]
    return found


def list_tree(git: Git, head: str) -> dict[str, TreeEntry]:
    """Returns every path in the commit. A treeless clone may have none."""
    tree = {}
    for line in (git.attempt_bytes("ls-tree", "-r", "-z", head) or b"").split(b"\0")[:-1]:
        facts, _, path = line.partition(b"\t")
        mode, _, object_id = facts.decode().split()
        tree[decode(path)] = TreeEntry(mode, object_id)
    return tree


def submodule_urls(git: Git, head: str) -> dict[str, str]:
    listing = git.attempt("config", "-z", "--no-includes", "--blob", f"{head}:.gitmodules", "--list") or ""
    settings = {key: value for key, _, value in (entry.partition("\n") for entry in listing.split("\0"))}
    return {
        path: settings.get(key.removesuffix("path") + "url", "")
        for key, path in settings.items()
        if key.endswith(".path")
    }
