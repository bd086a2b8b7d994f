"""Works out which commits each tag holds, so that answers can take `v1..v2` without git."""

from collections.abc import Collection, Mapping

from ingest.sources.git.command import Git
from storage.git.histories import TagReach


def tag_reach(
    git: Git, tags: Mapping[str, str], head: str, positions: Mapping[str, int]
) -> dict[str, TagReach]:
    """Returns for each tag the positions at which its runs of commits start and end."""
    names = list(tags)
    edges: dict[str, list[int]] = {name: [] for name in names}
    if not names:
        return {}
    # One bit a tag, handed from each commit to its parents.
    waiting: dict[str, int] = {}
    for bit, name in enumerate(names):
        waiting[tags[name]] = waiting.get(tags[name], 0) | 1 << bit
    held = [0] * (len(positions) + 1)
    for line in git.text(
        "rev-list", "--topo-order", "--parents", "--stdin", lines=list(waiting)
    ).splitlines():
        sha, *parents = line.split()
        bits = waiting.pop(sha)
        if sha in positions:
            held[positions[sha]] = bits
        for parent in parents:
            waiting[parent] = waiting[parent] | bits if parent in waiting else bits
    before = 0
    for position, bits in enumerate(held):
        flipped, before = bits ^ before, bits
        while flipped:
            bit = flipped.bit_length() - 1
            edges[names[bit]].append(position)
            flipped ^= 1 << bit
    merges_or_elsewhere = {name: sha for name, sha in tags.items() if sha not in positions}
    elsewhere = _beyond(git, merges_or_elsewhere, head) if merges_or_elsewhere else set()
    return {name: TagReach(edges[name], tags[name] not in elsewhere) for name in names}


def tags_hold_any(git: Git, tags: Mapping[str, str], known_head: str, shas: Collection[str]) -> bool:
    """Whether a tag that was on a side branch holds commits that have now landed."""
    return bool(tags and shas) and not _beyond(git, tags, known_head).isdisjoint(shas)


def _beyond(git: Git, tags: Mapping[str, str], head: str) -> set[str]:
    return set(
        git.text("rev-list", "--stdin", lines=[*set(tags.values()), *([f"^{head}"] if head else [])]).split()
    )
