"""Finds the commits that were made under a wrong clock, so that none makes all the rest look old."""

from typing import NamedTuple

from domain.months import DAY

# Clocks that are merely off, and rebases that keep dates, stay well within this.
_TOLERANCE = 90 * DAY


class Node(NamedTuple):
    """A commit in the graph."""

    at: int  # as it states
    parents: list[str]


def corrected_dates(graph: dict[str, Node], earlier: int, now: int) -> dict[str, int]:
    """Returns a neighbour's date for each commit whose own is wrong.

    The graph has parents first, and ends in the head. `earlier` is the date that the history had reached
    before these commits, or 0.
    """
    wrong = {sha for sha, node in graph.items() if not 0 < node.at <= now + DAY}
    head_at = next((graph[sha].at for sha in reversed(graph) if sha not in wrong), now)
    for node in graph.values():
        for sha in node.parents:
            parent = graph.get(sha)
            if not (parent and node.at > 0 and parent.at > max(node.at, head_at) + _TOLERANCE):
                continue
            # If the grandparents are later than the child too, it is the child whose clock was behind.
            if all(graph[each].at <= node.at for each in parent.parents if each in graph):
                wrong.add(sha)
    if not wrong:
        return {}
    oldest = min((node.at for sha, node in graph.items() if sha not in wrong), default=now)
    corrected: dict[str, int] = {}
    for sha in filter(wrong.__contains__, graph):
        before = (corrected.get(each) or graph[each].at for each in graph[sha].parents if each in graph)
        corrected[sha] = max(before, default=earlier or oldest)
    return corrected
