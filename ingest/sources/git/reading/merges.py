"""Finds the merges that brought each commit. A merge is not stored as a commit of its own."""

from typing import NamedTuple

from more_itertools import chunked

from domain.clues.references import reference_terms
from domain.git.dates import Node
from domain.git.log import decode
from domain.git.merges import merge_title
from domain.highlights.headlines import headline_in
from domain.highlights.kinds import ChangeKind
from domain.highlights.notices import is_from_an_advisory, notice_in_message
from ingest.sources.git.command import Git
from storage.derived.words import MOST_TITLED

# A merge that brings more than this is a release or a sync, and no one change.
_MOST_BROUGHT = 250
# Where merges bring merges, a commit belongs to only this many of the innermost.
_MOST_NESTED = 4


class Merge(NamedTuple):
    sha: str
    name: str
    email: str
    title: str
    references: set[str]
    notice: ChangeKind | None


def merges_by_commit(git: Git, graph: dict[str, Node]) -> dict[str, list[Merge]]:
    """Returns the merges that brought each commit, with the one onto the default branch last.

    The graph has parents first, and ends in the head.
    """
    brought = {sha: own for sha, own in _brought_by_each(graph).items() if 0 < len(own) <= _MOST_BROUGHT}
    options = ("--no-walk=unsorted", "--stdin", "-z", "--format=%H%x00%an%x00%ae%x00%s%x00%b")
    log = git.run("log", *options, lines=list(brought)).split(b"\0")[:-1] if brought else []
    found: dict[str, list[Merge]] = {}
    for sha, name, email, subject, body in chunked((decode(field).strip() for field in log), 5):
        merge = Merge(sha, name, email, "", reference_terms(sha, subject, body), None)
        if len(brought[sha]) <= MOST_TITLED:
            title = headline_in(subject, body) if is_from_an_advisory(subject) else merge_title(subject, body)
            merge = merge._replace(title=title, notice=notice_in_message(subject, body))
        for commit in brought[sha]:
            found.setdefault(commit, []).append(merge)
    return found


def _brought_by_each(graph: dict[str, Node]) -> dict[str, list[str]]:
    merges = [sha for sha, node in graph.items() if len(node.parents) > 1]
    brought: dict[str, list[str]] = {sha: [] for sha in merges}
    seen: set[str] = set()
    # Oldest merge first, so that a commit belongs to those that first brought it in.
    branches: list[tuple[str, tuple[str, ...]]] = [(next(reversed(graph)), ())]
    while branches:
        sha, through = branches.pop()
        while sha in graph and sha not in seen:
            seen.add(sha)
            for merge in through:
                brought[merge].append(sha)
            parents = graph[sha].parents
            branches += [(parent, (*through, sha)[-_MOST_NESTED:]) for parent in parents[1:]]
            sha = parents[0] if parents else ""
    return brought
