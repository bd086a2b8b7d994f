"""Reads bug reports with their fixes from SWE-bench (Jimenez and others, 2024) and SWE-bench Multimodal (Yang
and others, 2025)."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.cuts import git, name_of

# The Lite and Verified sets, in aorwall/moatless-tools.
_LISTS = ("618ec030ef229f380a850f785174ad675f38ce61", "ea71d1527ec238407bfd592b5f92a9190ed9ec3c")
_PATCHED = re.compile(r"^diff --git a/(\S+) ", re.M)
_LONGEST_TEXT = 20_000


class Report(NamedTuple):
    id: str
    base: str
    text: str
    files: frozenset[str]
    people: frozenset[str] = frozenset()  # the addresses of those who wrote or merged the fix


def reports_by_cut(repo: Path, data_sets: Sequence[Path]) -> dict[str, list[Report]]:
    """Each half-year's, under the base of its first, so that no fix is in the history. Oldest first."""
    prefix = name_of(repo).replace("/", "__") + "-"
    reports = {each.id: each for data in data_sets for each in _read(data, prefix)}
    known = [each for each in reports.values() if git(repo, "rev-list", "-1", "--ignore-missing", each.base)]
    moments = {each: int(git(repo, "log", "-1", "--format=%ct", each.base)) for each in known}
    fixers, halves = _fixers(repo), defaultdict(list)
    for report in sorted(moments, key=moments.__getitem__):
        date = time.gmtime(moments[report])
        people = frozenset(fixers(report.id.removeprefix(prefix)))
        halves[date.tm_year, date.tm_mon > 6].append(report._replace(people=people))
    return {own[0].base: own for own in halves.values()}


def _read(data: Path, prefix: str) -> Iterator[Report]:
    def report(id_: str, base: str, text: str, patch: str) -> Report:
        return Report(id_, base, text[:_LONGEST_TEXT], frozenset(_PATCHED.findall(patch)))

    if git(data, "rev-list", "--no-walk", "--objects", "--ignore-missing", _LISTS[0]):
        for row in (row for blob in _LISTS for row in json.loads(git(data, "show", blob))):
            if row["instance_id"].startswith(prefix):
                patch = row.get("patch") or row["golden_patch"]
                yield report(row["instance_id"], row["base_commit"], row["problem_statement"], patch)
        return
    for id_ in git(data, "ls-tree", "--name-only", "HEAD:tasks").split():
        if id_.startswith(prefix):
            task, text, patch = (
                git(data, "show", f"HEAD:tasks/{id_}/{name}")
                for name in ("task.yaml", "problem_statement.md", "gold.patch")
            )
            yield report(id_, re.findall(r"base_commit: ['\"]?(\w+)", task)[0], text, patch)


def _fixers(repo: Path):
    """A function from a pull request's number to the addresses of its authors and of whoever merged it."""
    landed = {}
    for line in git(repo, "log", "--format=%H %P%x00%ae%x00%s").splitlines():
        hashes, address, subject = line.split("\0")
        if found := re.match(r"Merge pull request #(\d+) ", subject) or re.search(r"\(#(\d+)\)$", subject):
            landed[found[1]] = hashes.split(), address

    def fixers(number: str) -> list[str]:
        if number not in landed:
            return []
        (sha, parent, *_), address = landed[number]
        return [address, *git(repo, "log", "--no-merges", "--format=%ae", f"{parent}..{sha}").split()]

    return fixers
