"""Parses `git log -z --raw --numstat` in `LOG_FORMAT`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.errors import UserError
from domain.git.commits import Commit, FileChange

# NUL is the only byte that no name, message or path can hold.
LOG_FORMAT = "%H %at%x00%an%x00%ae%x00%cn%x00%ce%x00%s%x00%b"
_SHA_AND_DATE = re.compile(rb"([0-9a-f]{40}|[0-9a-f]{64}) (\d*)")
_SUBMODULE_MODE = b"160000"


class LogError(UserError):
    """The output is not what git writes."""


def decode(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        # Old commits often hold a Western code page without saying so.
        return raw.decode("cp1252", errors="replace")


def parse_log(output: bytes) -> list[Commit]:
    try:
        return [commit for commit, _ in _commits(output)]
    except (IndexError, ValueError) as error:
        raise LogError("git's log was cut off or garbled") from error


class ChangedBlobs(NamedTuple):
    ids: list[bytes]  # the old and the new one. All zeros stands for none
    paths: list[bytes]  # as git wrote them. A move has two


def blobs_in_log(output: bytes) -> dict[str, list[ChangedBlobs]]:
    """Returns the blobs of each commit's changes, in the order of the changes."""
    return {
        commit.sha: [ChangedBlobs(modes_and_ids.split()[2:4], paths) for modes_and_ids, *paths in entries]
        for commit, entries in _commits(output)
    }


def _commits(output: bytes) -> Iterator[tuple[Commit, list[list[bytes]]]]:
    fields = output.split(b"\0")
    if fields.pop():
        raise ValueError("no closing NUL")
    at, end = 0, len(fields)
    while at < end:
        opening, *texts = fields[at : at + 7]
        if not (known := _SHA_AND_DATE.fullmatch(opening)):
            raise ValueError("no commit id")
        at += 7
        entries = []
        while at < end and fields[at].startswith((b":", b"\n:")):
            width = 3 if fields[at].rpartition(b" ")[2].startswith(b"R") else 2
            entries.append(fields[at : at + width])
            at += width
        counts = {}
        while at < end and b"\t" in fields[at]:
            added, removed, path = fields[at].split(b"\t", 2)
            counts[path or fields[at + 2]] = (added, removed)
            at += 1 if path else 3
        changes = [_change(entry, counts.get(entry[-1])) for entry in entries]
        name, email, committer, address, subject, body = (decode(text).strip() for text in texts)
        commit = Commit(known[1].decode(), name, email, subject, body, changes, int(known[2] or 0))
        yield commit if address == email else commit._replace(committer=(committer, address)), entries


def _change(entry: list[bytes], counts: tuple[bytes, bytes] | None) -> FileChange:
    old_mode, new_mode, old_blob, new_blob, status = entry[0].lstrip(b"\n:").split()
    path, letter = decode(entry[1:][-1]), chr(status[0])
    old_path = decode(entry[1]) if letter == "R" else None
    blob = old_blob if letter == "D" else new_blob
    if (old_mode if letter == "D" else new_mode) == _SUBMODULE_MODE:
        return FileChange(path, letter, 0, 0, old_path, submodule=True, blob=blob)
    if counts is None or counts[0] == b"-":
        return FileChange(path, letter, None, None, old_path, binary=counts is not None, blob=blob)
    if not (counts[0].isdigit() and counts[1].isdigit()):
        raise ValueError("no line counts")
    return FileChange(path, letter, int(counts[0]), int(counts[1]), old_path, False, False, blob)
