"""Tells which words of a command name a repository. That depends on what the store holds."""

from collections.abc import Sequence

from answers.resolving.paths import linked_path
from answers.resolving.repos import match_repo, repos_holding
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from commands.language.grammar import Query, Word
from domain.git.remotes import pasted_location
from domain.repositories import repo_key

_LONGEST_REPO_NAME = 5  # words


def name_if_one(repos: Sequence[Repo]) -> str | None:
    return repos[0].name if len(repos) == 1 else None


def repo_if_one(snapshot: Snapshot, text: str) -> Repo | None:
    found = match_repo(snapshot, text).found
    return found[0] if len(found) == 1 else None


def topic_scope(snapshot: Snapshot, query: Query) -> tuple[str | None, list[str]]:
    """Returns the repository that a topic is asked about in, if any, and the other words."""
    words, texts, names = query.words, query.texts, snapshot.repos.names
    if query.repo:
        return query.repo, texts
    for at in reversed(range(1, len(words) - 1)):
        name = " ".join(texts[at + 1 :])
        # `build in docker` is a topic, unless a repository has that name.
        if words[at] != Word("in") or len(words) - at > _LONGEST_REPO_NAME + 1:
            continue
        is_repo = _is_repo_name(snapshot, name) or names.find(name).found
        if is_repo and not _is_only_a_path(snapshot, name):
            return name, texts[:at]
        if names.owned_by(name):
            return f"{repo_key(name)}/*", texts[:at]
    is_named_first = words and not words[0].quoted and _is_repo_name(snapshot, texts[0])
    return (repo_and_rest(snapshot, query) if is_named_first else None) or (None, texts)


def _is_only_a_path(snapshot: Snapshot, text: str) -> bool:
    return "/" in text and not snapshot.repos.names.named(text) and bool(repos_holding(snapshot, [text]))


def _is_repo_name(snapshot: Snapshot, text: str) -> bool:
    return " " not in text and bool(pasted_location(text) or _owner_depth(snapshot, text.split("/")))


def _owner_depth(snapshot: Snapshot, parts: Sequence[str]) -> int:
    """Returns how many of a name's first parts are a known organization and its groups."""
    depths = range(1, min(len(parts), 2 * _LONGEST_REPO_NAME))
    return max(
        (depth for depth in depths if snapshot.repos.names.has_owner("/".join(parts[:depth]))), default=0
    )


def repo_and_rest(snapshot: Snapshot, query: Query) -> tuple[str, list[str]] | None:
    """Returns the repository that the words begin with, as typed, and the words after it, or None."""
    words, names = query.texts, snapshot.repos.names
    if query.repo:
        return query.repo, words
    if not words:
        return None
    if pasted_location(words[0]):
        path = linked_path(snapshot, repo_if_one(snapshot, words[0]), words[0])
        return words[0], [path, *words[1:]] if path else words[1:]

    parts = words[0].split("/")
    depth = _owner_depth(snapshot, parts)
    if depth and parts[depth] in ("", "*"):
        return words[0], words[1:]
    readings = _possible_splits(snapshot, words, depth)
    # An exact reading comes first: `rocket a` is rocket's folder `a`, and no slip for `rocket`.
    exact = (each for each in readings if names.named(each[0]) or names.spelled(each[0]))
    found = next(exact, None)
    # `core/setup.py` may be a path, though a repository is called core.
    if not (found and (found[0] == words[0] or _has_path(snapshot, *found))) and _is_only_a_path(
        snapshot, words[0]
    ):
        return None
    similar = (each for each in readings if names.find(each[0]).found)
    # Under a known owner, a name is a repository's even if there is none.
    unknown = (each for each in readings if depth and each[0] == "/".join(parts[: depth + 1]))
    return found or next(similar, None) or next(unknown, None)


def _has_path(snapshot: Snapshot, name: str, rest: list[str]) -> bool:
    """`curl/lib/vtls` may be a folder of curl/curl, though curl is an owner too."""
    named = snapshot.repos.names.named(name)
    history = named[0].history if len(named) == 1 else None
    return bool(history and rest and snapshot.reads.tree(history).place(rest[0]))


def _possible_splits(snapshot: Snapshot, words: list[str], depth: int) -> list[tuple[str, list[str]]]:
    """Returns each way to split the words into a repository's name and the rest, the likeliest first.

    `depth` is how many parts of the first word name a known owner.
    """
    parts = words[0].split("/")
    readings = [
        (" ".join(words[:cut]), words[cut:]) for cut in range(min(len(words), _LONGEST_REPO_NAME), 0, -1)
    ]
    readings += [
        ("/".join(parts[:cut]), ["/".join(parts[cut:]), *words[1:]])
        for cut in range(min(max(depth + 1, 2), len(parts) - 1), 0, -1)
    ]
    if len(words) > 1 and words[0].lower() == "the":
        readings.append((words[1], words[2:]))
    if len(words) > 2 and words[-2].lower() in ("in", "of"):
        readings.append((words[-1], words[:-2]))
    if depth:
        readings = [
            (name, rest)
            for name, rest in readings
            if "/" in name or ("/" in "".join(rest[:1]) and _has_path(snapshot, name, rest))
        ]
    return readings
