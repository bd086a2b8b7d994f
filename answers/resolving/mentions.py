"""Which repositories a question keeps to: those it was given, or one whose name stands among its words."""

import re
from typing import NamedTuple

from answers.resolving.repos import match_repo, refuse_unknown_owner, resolve_repo_or_holder
from answers.results.assumptions import Assumption
from answers.snapshot.reads import Scope
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.remotes import pasted_location

_WORD = re.compile(
    r"(?<!\S)(?P<before>(?:in|within|inside|for|of|on|from|with|using) (?:the )?)?"
    r"[(\"'`]*+(?P<name>[\w.:/*@-]+?)"
    r"(?:'s)?(?P<after> (?:repo|repository|project|codebase))?[)\"'`,.:;!?]*+(?!\S)",
    re.I,
)
_MOST_WORDS = 60


class RepoScope(NamedTuple):
    repos: tuple[Repo, ...] | None = None  # None for all of them
    label: str | None = None

    @property
    def only_one(self) -> Repo | None:
        return self.repos[0] if self.repos and len(self.repos) == 1 else None


class Mention(NamedTuple):
    within: RepoScope
    rest: str  # the message without it
    is_certain: bool  # otherwise the name may be an ordinary word here, as in `git mirrors`


def given_scope(
    snapshot: Snapshot, name: str | None, path: str | None, assumptions: list[Assumption]
) -> RepoScope:
    if not name and not path:
        return RepoScope()
    if name and not path and (owned := _owned(snapshot, name)).repos:
        return owned
    repo = resolve_repo_or_holder(snapshot, name, [path or ""], assumptions)
    return RepoScope((repo,), repo.name)


def repo_mentioned(snapshot: Snapshot, message: str, scope: Scope) -> Mention | None:
    """The surest, and of those the last. No name is mended, since any word could be a slip for one."""
    words = list(_WORD.finditer(message))
    mentions = []
    # In something pasted, the asker's own words come first or last.
    for word in (
        words if len(words) <= _MOST_WORDS else words[: _MOST_WORDS // 2] + words[-_MOST_WORDS // 2 :]
    ):
        within = _named(snapshot, word["name"])
        if word["before"] and len(words) < _MOST_WORDS:
            refuse_unknown_owner(snapshot, word["name"])
        if within.repos and (scope is None or set(within.repos) <= set(scope)):
            rest = f"{message[: word.start()]} {message[word.end() :]}".strip()
            is_certain = bool(
                word["after"]
                or "/" in word["name"]
                or (word["before"] or "").lower().startswith(("in", "within"))
            )
            mentions.append(Mention(within, rest, is_certain))
    return max(reversed(mentions), key=lambda mention: mention.is_certain, default=None)


def _owned(snapshot: Snapshot, name: str) -> RepoScope:
    names, owner = snapshot.repos.names, name.removesuffix("/*")
    owned = names.owned_by(owner) if owner != name else []
    return RepoScope(tuple(owned), f"{names.owner_spelling(owner)}/*") if owned else RepoScope()


def _named(snapshot: Snapshot, name: str) -> RepoScope:
    if name.endswith("/*"):
        return _owned(snapshot, name)
    if pasted := pasted_location(name):
        is_its_top = name.rstrip("/").removesuffix(".git").endswith(pasted.remote.path)
        found = match_repo(snapshot, name).found if is_its_top else []
    else:
        found = snapshot.repos.names.named(name)
    return RepoScope(tuple(found), found[0].name if len(found) == 1 else name)
