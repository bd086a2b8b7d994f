"""Which repository a source speaks of, and the names that it goes by."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

# As a digest's scope. The others are `owner/*` and a repository's full name.
EVERYTHING = "*"


def repo_key(name: str) -> str:
    return name.casefold()


class Address(NamedTuple):
    """Where a repository is. A page, a folder's name or an ssh alias gives no host."""

    host: str
    path: str  # such as `payments/backend/api`

    @property
    def full_name(self) -> str:
        return f"{self.host}/{self.path}" if self.host else self.path

    @property
    def names(self) -> list[str]:
        """Returns its names, from `owner/name` up to the full name."""
        parts = self.full_name.split("/")
        fewest = min(2, self.path.count("/") + 1)
        return ["/".join(parts[-count:]) for count in range(fewest, len(parts) + 1)]


def group_addresses(addresses: Iterable[Address]) -> dict[Address, Address]:
    """Maps each address to that of its repository. Of several spellings, the first is kept.

    An address without a host joins the one repository that it fits. If it fits several, it stands alone.
    """
    repositories: dict[Address, Address] = {}
    by_name: dict[str, list[Address]] = defaultdict(list)
    fullest_first = sorted(dict.fromkeys(addresses), key=lambda each: (not each.host, -each.path.count("/")))
    for address in fullest_first:
        key = repo_key(address.full_name)
        fitting = best_fitting(key, by_name[key], lambda each: each)
        if len(fitting) == 1:
            repositories[address] = fitting[0]
            continue
        repositories[address] = address
        for name in address.names:
            by_name[repo_key(name)].append(address)
    return repositories


def shortest_names(addresses: Collection[Address]) -> dict[Address, str]:
    """Returns each repository's shortest name that no other has. On one host, its whole path will do."""
    names = {address: _keyed_names(address) for address in addresses}
    bearers = Counter([key for address in addresses for _, key in names[address]])
    paths = Counter(repo_key(address.path) for address in addresses)

    def shortest(address: Address) -> str:
        for name, key in names[address]:
            if bearers[key] == 1 or (name == address.path and paths[key] == 1):
                return name
        return address.full_name

    return {address: shortest(address) for address in addresses}


# Members see different sets of repositories, and each set has its own names.
@lru_cache(maxsize=20_000)
def _keyed_names(address: Address) -> list[tuple[str, str]]:
    return [(name, repo_key(name)) for name in address.names]


def best_fitting(key: str, bearers: list[Item], address_of: Callable[[Item], Address]) -> list[Item]:
    """Narrows the repositories that go by a name to those whose full name, or else whole path, it is."""
    return (
        [each for each in bearers if repo_key(address_of(each).full_name) == key]
        or [each for each in bearers if repo_key(address_of(each).path) == key]
        or bearers
    )


def covers(scope: str, other: str) -> bool:
    """Whether the scope takes in another, going by their names."""
    if scope.endswith("/*"):
        return f"/{repo_key(scope[:-1])}" in f"/{repo_key(other)}"
    return scope == EVERYTHING or repo_key(scope) == repo_key(other)
