"""Finds repositories by name, owner or pasted URL, forgivingly."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from domain.git.remotes import Remote, without_routing
from domain.likeness import Match, is_mistyped, squash
from domain.repositories import Address, best_fitting, repo_key

Item = TypeVar("Item", bound=Hashable)


class Naming(NamedTuple):
    address: Address
    short_name: str  # the `owner/name` that its source spells
    former_paths: tuple[str, ...] = ()


class _Keys(NamedTuple):
    last_part: str
    squashed_last_part: str
    names: Collection[str]
    spellings: Collection[str]
    owners: Mapping[str, str]  # each with its spelling


# Members see different sets of repositories, and each set has an index of its own.
@lru_cache(maxsize=20_000)
def _keys_of(address: Address, short_name: str) -> _Keys:
    names = {repo_key(name): name for name in (short_name, *address.names)}
    last_part = repo_key(address.path.rpartition("/")[2])
    squashed = squash(last_part)
    spellings = {squashed, squashed + squash(_owner_of(address)), *map(squash, names)}
    return _Keys(
        last_part,
        squashed,
        names,
        spellings,
        {repo_key(each): each for name in names.values() for each in _owners_in(name)},
    )


class RepoNames(Generic[Item]):
    def __init__(self, repos: Mapping[Item, Naming]) -> None:
        """Matches come in this order."""
        self._namings, self._repos = repos, list(repos)
        self._keys = [_keys_of(each.address, each.short_name) for each in repos.values()]

    # Each member's view has tables of its own, and most questions need one of them.

    @cached_property
    def _by_name(self) -> dict[str, list[Item]]:
        return self._table(keys.names for keys in self._keys)

    @cached_property
    def _by_spelling(self) -> dict[str, list[Item]]:
        return self._table(keys.spellings for keys in self._keys)

    @cached_property
    def _by_owner(self) -> dict[str, list[Item]]:
        return self._table(keys.owners for keys in self._keys)

    @cached_property
    def _by_former_name(self) -> dict[str, list[Item]]:
        return self._table(map(_former_keys, self._namings.values()))

    def _table(self, keys_of_each: Iterable[Collection[str]]) -> dict[str, list[Item]]:
        table: dict[str, list[Item]] = {}
        for repo, keys in zip(self._repos, keys_of_each, strict=True):
            for key in keys:
                table.setdefault(key, []).append(repo)
        return table

    def has_owner(self, owner: str) -> bool:
        return squash(owner) in map(squash, self._by_owner)

    def owned_by(self, owner: str) -> list[Item]:
        """An organization's, or a group's at any depth."""
        return self._by_owner.get(repo_key(owner), [])

    def owner_spelling(self, owner: str) -> str:
        return next(keys.owners[repo_key(owner)] for keys in self._keys if repo_key(owner) in keys.owners)

    def in_scope(self, scope: str) -> list[Item]:
        """For a name or `owner/*` that was resolved earlier. No other owner's repository stands in for it."""
        return self.owned_by(scope[:-2]) if scope.endswith("/*") else self._called(repo_key(scope))

    def named(self, text: str) -> list[Item]:
        """Finds those with exactly that name, with as much of its owner and host as was typed."""
        key = _key_of(text)
        return (
            self._called(key)
            or self._called(without_routing(key))
            or [repo for repo in self.spelled(text) if repo_key(self._address(repo).path).endswith(f"/{key}")]
            or self._by_former_name.get(key, [])
        )

    def at(self, remote: Remote) -> list[Item]:
        """Finds the repository of a pasted URL. The host decides only between those of one path."""
        address = remote.address
        if found := self._called(repo_key(address.full_name)) or self._called(repo_key(address.path)):
            return found
        # A page, or a name that the operator gave, may hold only the end of the path.
        for name in (*reversed(address.names), remote.short_name):
            if found := [repo for repo in self._called(repo_key(name)) if not self._address(repo).host]:
                return found
        return []

    def spelled(self, text: str) -> list[Item]:
        """Finds those with that name, ignoring spaces and punctuation."""
        return self._by_spelling.get(squash(_key_of(text)), [])

    def find(self, text: str) -> Match[Item]:
        if named := self.named(text):
            return Match(named, exact=True)
        owner, _, name = _key_of(text).rpartition("/")
        if not squash(name):
            return Match()
        if alike := self.spelled(text):
            return Match(alike)
        last_parts = [keys.squashed_last_part for keys in self._keys]
        close = process.extract(squash(name), last_parts, scorer=OSA.distance, score_cutoff=2, limit=None)
        slips = [
            (distance, self._repos[at])
            for _, distance, at in close
            if is_mistyped(name, self._keys[at].last_part) and self._fits_owner(owner, self._repos[at])
        ]
        if slips:
            return Match([repo for distance, repo in slips if distance == slips[0][0]])
        nearest = process.extract(squash(name), last_parts, scorer=fuzz.WRatio, score_cutoff=55, limit=5)
        owners = [
            each for each in self._by_owner if each == owner or (len(name) > 2 and each.startswith(name))
        ]
        owned = {repo for each in owners for repo in self._by_owner[each]}
        neighbours = (repo for repo in self._repos if repo in owned)
        return Match(
            nearest=list(dict.fromkeys([*(self._repos[at] for _, _, at in nearest), *neighbours]))[:5]
        )

    def _called(self, key: str) -> list[Item]:
        current = best_fitting(key, self._by_name.get(key, []), self._address)
        return current or (self._by_former_name.get(key, []) if "/" in key else [])

    def _address(self, repo: Item) -> Address:
        return self._namings[repo].address

    def _fits_owner(self, typed: str, repo: Item) -> bool:
        owner = "/".join(self._address(repo).path.split("/")[:-1][-1 - typed.count("/") :])
        if not typed or squash(typed) == squash(owner):
            return True
        return not self.has_owner(typed) and (not owner or is_mistyped(typed, owner))


def _former_keys(naming: Naming) -> set[str]:
    addresses = (naming.address._replace(path=path) for path in naming.former_paths)
    return {repo_key(name) for each in addresses for name in (each.path.rpartition("/")[2], *each.names)}


def _key_of(typed: str) -> str:
    return repo_key(typed).strip("/").removesuffix(".git")


def _owner_of(address: Address) -> str:
    return "".join(address.path.split("/")[-2:-1])


def _owners_in(name: str) -> list[str]:
    """`payments` and `payments/backend`, for `payments/backend/api`. A host alone owns nothing."""
    parts = name.split("/")
    owners = ["/".join(parts[:end]) for end in range(1, len(parts))]
    return owners[1:] if len(parts) > 2 and "." in parts[0] else owners
