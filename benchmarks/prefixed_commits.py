"""Reads commits whose authors gave their kind in a prefix, and takes the prefix off."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.cuts import git
from domain.classifying.kinds.classifier import CommitKind, labelled_kind
from domain.classifying.kinds.prefixes import split_subject
from domain.git.commits import Commit
from domain.people.model import Kind
from domain.people.robots.kinds import kind_of
from ingest.sources.git.reading import log_reader
from ingest.sources.git.repository import Repository

# A squash merge repeats its commits' subjects in its body.
_BODY_PREFIX = re.compile(r"^(?:[*-] +)?[A-Za-z]+(?:\([^)\n]*\))?!?: +(?![#\d]|https?://)", re.MULTILINE)
_GIT_TIMEOUT = 1800


class Example(NamedTuple):
    commit: Commit
    truth: CommitKind


def prefixed_commits(repo: Path) -> list[Example]:
    """Without bots', whose kinds are never shown."""
    examples = []
    for commit in read_commits(repo):
        labels, text = split_subject(commit.subject)
        if (truth := labelled_kind(labels)) is not None and kind_of(commit.name, commit.email) is Kind.PERSON:
            examples.append(
                Example(commit._replace(subject=text, body=_BODY_PREFIX.sub("", commit.body)), truth)
            )
    return examples


def read_commits(repo: Path, revisions: Sequence[str] = ("HEAD",)) -> list[Commit]:
    shas = git(repo, "rev-list", "--no-merges", *revisions, "--").split()
    with Repository(repo, _GIT_TIMEOUT).isolated() as objects:
        return [commit for chunk in log_reader.read_commits(objects, shas) for commit in chunk.commits]
