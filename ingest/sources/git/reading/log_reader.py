"""Reads commits from a repository's objects, on several cores, even where blobs or trees are absent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from more_itertools import sliced

from domain.git.commits import Commit
from domain.git.log import LOG_FORMAT, ChangedBlobs, blobs_in_log, parse_log
from ingest.processes import CORES, in_order
from ingest.sources.git.command import Git
from ingest.sources.git.reading.lfs import with_pointers_as_binary

_CHUNK = 1000
_LOG = (
    "log",
    "--no-walk=unsorted",
    "--stdin",
    "-z",
    "--raw",
    "--no-abbrev",
    "--root",
    f"--format={LOG_FORMAT}",
)
_CHANGED_LINE = re.compile(rb'^(?!(?:\+\+\+|---) "?(?:[ab]/|/dev/null))[+-].*', re.M)
_NEW_CONTENT = re.compile(rb"^(?:index \w+\.\.|rename to )(.+)", re.M)
# Naming each path of a commit would overrun the argument list beyond this.
_MOST_NAMED_PATHS = 2000


class Chunk(NamedTuple):
    commits: list[Commit]
    without_lines: int  # how many of the commits lack some line counts


def read_commits(git: Git, shas: Sequence[str]) -> Iterator[Chunk]:
    """Yields the commits in the order given, and holds only a few chunks at a time."""
    size = min(_CHUNK, max(100, len(shas) // (CORES * 2)))
    return in_order(ThreadPoolExecutor(CORES), partial(_read_chunk, git), sliced(shas, size))


def _read_chunk(git: Git, shas: Sequence[str]) -> Chunk:
    # A pack stores old versions as changes to newer ones, so newest first is quicker.
    commits, without_lines = _read_what_is_there(git, shas[::-1])
    return Chunk(with_pointers_as_binary(git, commits[::-1]), without_lines)


def _read_what_is_there(git: Git, shas: Sequence[str]) -> Chunk:
    if (log := git.attempt_bytes(*_LOG, "--numstat", "-M", lines=shas)) is not None:
        return Chunk(parse_log(log), 0)
    if (outline := git.attempt_bytes(*_LOG, "-M100%", lines=shas)) is not None:
        return _read_around_absent_blobs(git, shas, outline)
    return _read_around_absent_trees(git, shas)


def _read_around_absent_trees(git: Git, shas: Sequence[str]) -> Chunk:
    """A treeless clone has every commit, and the files of only those that have been checked out."""
    found = {
        commit.sha: commit._replace(has_files=False)
        for commit in parse_log(git.run(*(option for option in _LOG if option != "--raw"), lines=shas))
    }
    checked = git.run("cat-file", "--batch-check", lines=[f"{sha}:" for sha in shas]).splitlines()
    rooted = [sha for sha, line in zip(shas, checked, strict=True) if not line.endswith(b" missing")]
    middle, without_lines = len(rooted) // 2, len(shas)
    # What is absent may be a parent's tree or a folder's, and only halving finds which commits need it.
    for part in filter(None, (rooted[:middle], rooted[middle:]) if len(shas) > 1 else ()):
        chunk = _read_what_is_there(git, part)
        found |= {commit.sha: commit for commit in chunk.commits}
        without_lines += chunk.without_lines - len(part)
    return Chunk([found[sha] for sha in shas], without_lines)


def _read_around_absent_blobs(git: Git, shas: Sequence[str], outline: bytes) -> Chunk:
    """A blobless clone lacks old versions of files. The outline has every change, but no line counts."""
    found, blobs = {commit.sha: commit for commit in parse_log(outline)}, blobs_in_log(outline)
    absent = _absent_blobs(git, found, blobs)
    damaged = {sha for sha, own in blobs.items() if any(absent.intersection(each.ids) for each in own)}
    if whole := [sha for sha in shas if sha not in damaged]:
        found |= {commit.sha: commit for commit in parse_log(git.run(*_LOG, "--numstat", "-M", lines=whole))}
    for sha in damaged:
        found[sha] = _with_some_line_counts(git, found[sha], blobs[sha], absent)
    return Chunk([found[sha] for sha in shas], len(damaged))


def _absent_blobs(
    git: Git, commits: Mapping[str, Commit], blobs: Mapping[str, Sequence[ChangedBlobs]]
) -> set[bytes]:
    wanted = {
        id_.decode()
        for sha, commit in commits.items()
        for change, own in zip(commit.changes, blobs[sha], strict=True)
        for id_ in own.ids
        if id_.strip(b"0") and not change.submodule
    }
    checked = git.run("cat-file", "--batch-check", lines=sorted(wanted)).splitlines()
    return {line.split()[0] for line in checked if line.endswith(b" missing")}


def _with_some_line_counts(
    git: Git, commit: Commit, blobs: Sequence[ChangedBlobs], absent: set[bytes]
) -> Commit:
    """Counts the lines of those changes whose blobs are there."""
    lost = [at for at, own in enumerate(blobs) if absent.intersection(own.ids)]
    left_out = [b":(exclude,literal)" + path for at in lost for path in blobs[at].paths]
    if len(lost) == len(blobs) or len(left_out) > _MOST_NAMED_PATHS:
        return commit
    log = git.run(*_LOG, "--numstat", "-M", "--full-history", "--", *left_out, lines=[commit.sha])
    counted = [change for rest in parse_log(log) for change in rest.changes]
    return commit._replace(changes=[*(commit.changes[at] for at in lost), *counted])


def changed_lines(git: Git, shas: Sequence[str]) -> dict[str, set[bytes]]:
    """Returns the lines that each commit adds and removes.

    A commit whose files are absent gets its own hash instead, so that it resembles no other.
    """
    options = (
        "--no-walk=unsorted",
        "--stdin",
        "--root",
        "-p",
        "-U0",
        "-M",
        "--full-index",
        "--format=%x00%H",
    )
    found = {sha: {sha.encode()} for sha in shas}
    for chunk in sliced(shas, _CHUNK):
        log = git.attempt_bytes("log", *options, lines=chunk) or b""
        for patch in (b"\n" + log).split(b"\n\0")[1:]:
            sha, _, rest = patch.partition(b"\n")
            found[sha.decode()] = set(_CHANGED_LINE.findall(rest)) or set(_NEW_CONTENT.findall(rest))
    return found
