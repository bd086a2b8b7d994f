"""Works out which commits each tag holds, so that answers can take `v1..v2` without git."""

from collections.abc import Collection, Mapping, Sequence

from ingest.sources.git.command import Git
from storage.git.histories import TagReach


def tag_reach(
    git: Git, tags: Mapping[str, str], head: str, positions: Mapping[str, int]
) -> dict[str, TagReach]:
    """Returns for each tag the positions at which its runs of commits start and end."""
    if not tags:
        return {}
    names = list(tags)
    edges: dict[str, list[int]] = {name: [] for name in names}
    before = 0
    for position, bits in enumerate(_holders(git, list(tags.values()), positions)):
        flipped, before = bits ^ before, bits
        while flipped:
            bit = flipped.bit_length() - 1
            edges[names[bit]].append(position)
            flipped ^= 1 << bit
    merges_or_elsewhere = {name: sha for name, sha in tags.items() if sha not in positions}
    elsewhere = _beyond(git, merges_or_elsewhere, head) if merges_or_elsewhere else set()
    return {name: TagReach(edges[name], tags[name] not in elsewhere) for name in names}


def _holders(git: Git, tagged: Sequence[str], positions: Mapping[str, int]) -> list[int]:
    """Returns for each position a bit for each tagged commit that holds it. A last 0 ends every run."""
    # Each commit hands its bits on to its parents.
    waiting: dict[str, int] = {}
    for bit, sha in enumerate(tagged):
        waiting[sha] = waiting.get(sha, 0) | 1 << bit
    held = [0] * (len(positions) + 1)
    listing = git.text("rev-list", "--topo-order", "--parents", "--stdin", lines=list(waiting))
    for sha, *parents in map(str.split, listing.splitlines()):
        bits = waiting.pop(sha)
        if sha in positions:
            held[positions[sha]] = bits
        for parent in parents:
            waiting[parent] = waiting[parent] | bits if parent in waiting else bits
    return held


def tags_hold_any(git: Git, tags: Mapping[str, str], known_head: str, shas: Collection[str]) -> bool:
    """Whether a tag that was on a side branch holds commits that have now landed."""
    return bool(tags and shas) and not _beyond(git, tags, known_head).isdisjoint(shas)


def _beyond(git: Git, tags: Mapping[str, str], head: str) -> set[str]:
    """Returns the commits that a tag holds and the head does not."""
    excluded = [f"^{head}"] if head else []
    return set(git.text("rev-list", "--stdin", lines=[*set(tags.values()), *excluded]).split())
