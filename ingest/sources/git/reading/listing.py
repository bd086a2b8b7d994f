"""Lists the commits to read, with the date and the folder that each belongs under."""

from collections.abc import Collection
from typing import NamedTuple

from domain.git.dates import Node, corrected_dates
from domain.months import wall_clock
from ingest.sources.git.command import Git
from ingest.sources.git.reading.merges import Merge, merges_by_commit
from ingest.sources.git.reading.subtrees import imported_prefixes


class Listing(NamedTuple):
    times: dict[str, int]  # parents first, without merges
    merges: set[str]
    misdated: Collection[str]  # commits whose times are taken from a neighbour
    newest: int  # no believable date is later
    prefixes: dict[str, str]  # for commits that were made in another project, and merged into a folder
    brought_by: dict[str, list[Merge]]


def list_commits(
    git: Git, head: str, known_head: str, known_until: int, boundary: Collection[str]
) -> Listing:
    graph = _graph(git, head, f"^{known_head}") if known_head else _graph(git, head)
    now = wall_clock()
    corrected = corrected_dates(graph, known_until, now)
    times = {sha: corrected.get(sha, node.at) for sha, node in graph.items() if len(node.parents) < 2}
    merges, prefixes = graph.keys() - times.keys(), {}
    if merges:
        prefixes = imported_prefixes(git, _graph(git, head) if known_head else graph, graph, boundary)
    return Listing(
        times=times,
        merges=merges,
        misdated=corrected.keys(),
        newest=now if head in corrected else graph[head].at,
        prefixes=prefixes,
        brought_by=merges_by_commit(git, graph) if merges else {},
    )


def _graph(git: Git, *revisions: str) -> dict[str, Node]:
    # `--timestamp` still gives the date of a commit whose time zone is malformed; `%ct` does not.
    listing = git.text("rev-list", "--topo-order", "--reverse", "--timestamp", "--parents", *revisions)
    return {sha: Node(int(at), parents) for at, sha, *parents in map(str.split, listing.splitlines())}
