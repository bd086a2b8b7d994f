"""Finds repositories by name, owner or pasted URL, forgivingly."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from functools import lru_cache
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
        self._repos = list(repos)
        self._addresses = {repo: naming.address for repo, naming in repos.items()}
        self._by_name: dict[str, list[Item]] = defaultdict(list)
        self._by_spelling: dict[str, list[Item]] = defaultdict(list)
        self._by_owner: dict[str, list[Item]] = defaultdict(list)
        self._by_former_name: dict[str, list[Item]] = defaultdict(list)
        self._owner_spellings: dict[str, str] = {}
        self._last_parts: list[str] = []
        self._squashed_last_parts: list[str] = []
        for repo, (address, short_name, former_paths) in repos.items():
            keys = _keys_of(address, short_name)
            self._last_parts.append(keys.last_part)
            self._squashed_last_parts.append(keys.squashed_last_part)
            for key in keys.names:
                self._by_name[key].append(repo)
            for spelling in keys.spellings:
                self._by_spelling[spelling].append(repo)
            for key, owner in keys.owners.items():
                self._by_owner[key].append(repo)
                self._owner_spellings.setdefault(key, owner)
            for name in {
                each
                for path in former_paths
                for each in (path.rpartition("/")[2], *address._replace(path=path).names)
            }:
                self._by_former_name[repo_key(name)].append(repo)
        self._squashed_owners = set(map(squash, self._by_owner))

    def has_owner(self, owner: str) -> bool:
        return squash(owner) in self._squashed_owners

    def owned_by(self, owner: str) -> list[Item]:
        """An organization's, or a group's at any depth."""
        return self._by_owner.get(repo_key(owner), [])

    def owner_spelling(self, owner: str) -> str:
        return self._owner_spellings[repo_key(owner)]

    def in_scope(self, scope: str) -> list[Item]:
        """For a name or `owner/*` that was resolved earlier. No other owner's repository stands in for it."""
        return self.owned_by(scope[:-2]) if scope.endswith("/*") else self._called(repo_key(scope))

    def named(self, text: str) -> list[Item]:
        """Finds those with exactly that name, with as much of its owner and host as was typed."""
        key = _key_of(text)
        bare = [
            repo for repo in self.spelled(text) if repo_key(self._addresses[repo].path).endswith(f"/{key}")
        ]
        return (
            self._called(key)
            or self._called(without_routing(key))
            or bare
            or self._by_former_name.get(key, [])
        )

    def at(self, remote: Remote) -> list[Item]:
        """Finds the repository of a pasted URL. The host decides only between those of one path."""
        address = remote.address
        if found := self._called(repo_key(address.full_name)) or self._called(repo_key(address.path)):
            return found
        # A page, or a name that the operator gave, may hold only the end of the path.
        for name in (*reversed(address.names), remote.short_name):
            if found := [repo for repo in self._called(repo_key(name)) if not self._addresses[repo].host]:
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
        close = process.extract(
            squash(name), self._squashed_last_parts, scorer=OSA.distance, score_cutoff=2, limit=None
        )
        slips = [
            (distance, self._repos[at])
            for _, distance, at in close
            if is_mistyped(name, self._last_parts[at]) and self._fits_owner(owner, self._repos[at])
        ]
        if slips:
            return Match([repo for distance, repo in slips if distance == slips[0][0]])
        nearest = process.extract(
            squash(name), self._squashed_last_parts, scorer=fuzz.WRatio, score_cutoff=55, limit=5
        )
        owners = [
            each for each in self._by_owner if each == owner or (len(name) > 2 and each.startswith(name))
        ]
        owned = {repo for each in owners for repo in self._by_owner[each]}
        neighbours = (repo for repo in self._repos if repo in owned)
        return Match(
            nearest=list(dict.fromkeys([*(self._repos[at] for _, _, at in nearest), *neighbours]))[:5]
        )

    def _called(self, key: str) -> list[Item]:
        former = self._by_former_name.get(key, []) if "/" in key else []
        return best_fitting(key, self._by_name.get(key, []), self._addresses.__getitem__) or former

    def _fits_owner(self, typed: str, repo: Item) -> bool:
        owner = "/".join(self._addresses[repo].path.split("/")[:-1][-1 - typed.count("/") :])
        if not typed or squash(typed) == squash(owner):
            return True
        return not self.has_owner(typed) and (not owner or is_mistyped(typed, owner))


def _key_of(typed: str) -> str:
    return repo_key(typed).strip("/").removesuffix(".git")


def _owner_of(address: Address) -> str:
    return "".join(address.path.split("/")[-2:-1])


def _owners_in(name: str) -> list[str]:
    """`payments` and `payments/backend`, for `payments/backend/api`. A host alone owns nothing."""
    parts = name.split("/")
    owners = ["/".join(parts[:end]) for end in range(1, len(parts))]
    return owners[1:] if len(parts) > 2 and "." in parts[0] else owners
