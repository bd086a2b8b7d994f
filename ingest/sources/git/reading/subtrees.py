"""Finds the folder that another project's history was merged into, as `git subtree` does it."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping

from domain.git.dates import Node
from domain.git.log import decode
from ingest.sources.git.command import Git
from ingest.sources.git.reading.objects import list_tree

# A file that arrives unchanged says more about where its project went than one that shares only a name.
_SAME_CONTENT_VOTES = 3


def imported_prefixes(
    git: Git, graph: dict[str, Node], unread: Container[str], boundary: Collection[str]
) -> dict[str, str]:
    """Returns the folder of each unread commit that was imported into one. The graph has parents first."""
    # A project is known by the root that first parents lead to. A shallow clone's cut ends are all one.
    projects: dict[str, str] = {}
    for sha, node in graph.items():
        if node.parents:
            projects[sha] = projects[node.parents[0]]
        else:
            projects[sha] = "" if sha in boundary else sha
    if len(set(projects.values())) == 1:
        return {}
    finder, prefixes = _Finder(git, graph, projects), {}
    # Oldest merge first, so that a commit goes where the merge that brought it in put it.
    branches = [(next(reversed(graph)), "")]
    while branches:
        sha, prefix = branches.pop()
        while sha in unread and sha not in prefixes:
            prefixes[sha], parents = prefix, graph[sha].parents
            branches += [(parent, prefix + finder.folder_of(sha, parent)) for parent in parents[1:]]
            prefix += finder.folder_of(sha, parents[0]) if len(parents) > 1 else ""
            sha = parents[0] if parents else ""
    return {sha: prefix for sha, prefix in prefixes.items() if prefix}


class _Finder:
    def __init__(self, git: Git, graph: Mapping[str, Node], projects: Mapping[str, str]) -> None:
        self._git, self._graph, self._projects = git, graph, projects
        self._first_meetings: dict[frozenset[str], str] = {}
        for sha, node in graph.items():
            for parent in node.parents[1:]:
                self._first_meetings.setdefault(frozenset([projects[sha], projects[parent]]), sha)

    def folder_of(self, merge: str, parent: str) -> str:
        """Where the merge puts the parent's files: empty, or a folder with its closing slash."""
        project = self._projects[parent]
        other = next((each for each in self._graph[merge].parents if self._projects[each] != project), None)
        if other is None:
            return ""
        first_meeting = self._first_meetings.get(frozenset([project, self._projects[other]]), merge)
        # The project that is merged into moves, if ever, when the two first meet.
        if parent == self._graph[merge].parents[0] and merge != first_meeting:
            return ""
        if (folder := self._by_votes(merge, parent, other)) is not None or merge == first_meeting:
            return folder or ""
        theirs = (each for each in self._graph[first_meeting].parents if self._projects[each] == project)
        return self.folder_of(first_meeting, next(theirs))

    def _by_votes(self, merge: str, parent: str, other: str) -> str | None:
        """Each file that the merge brings votes for the folders under which the parent has such a file."""
        theirs = list_tree(self._git, parent)
        diff = self._git.attempt_bytes("diff-tree", "-r", "-z", "--diff-filter=d", other, merge) or b""
        fields = [decode(field) for field in diff.split(b"\0")]
        votes: Counter[str] = Counter()
        for facts, path in zip(fields[::2], fields[1::2], strict=False):
            for folder in _folders_around(path):
                if entry := theirs.get(path.removeprefix(folder)):
                    votes[folder] += _SAME_CONTENT_VOTES if entry.object_id == facts.split()[3] else 1
        return min(votes, key=lambda folder: (-votes[folder], len(folder)), default=None)


def _folders_around(path: str) -> Iterator[str]:
    yield ""
    yield from (path[: at + 1] for at, character in enumerate(path) if character == "/")
