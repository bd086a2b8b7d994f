"""Groups of identities that grow by evidence, and refuse to where something speaks against it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from domain.months import DAY
from domain.people.joining.clues import Alias, Clues, matches
from domain.people.joining.corrections import Rulings
from domain.people.names import name_words

# Accounts used within this many seconds of each other count as in use at the same time.
_SAME_TIME = 90 * DAY
# A clue that fits more people than this singles out nobody. The limit also keeps the work linear.
CROWD = 12


@dataclass(slots=True)
class _GroupFacts:
    """What is known of a group as a whole."""

    accounts: dict[tuple[str, str], tuple[int, int]] = field(default_factory=dict)  # (host, number): span
    mapped: dict[str, tuple[str, str]] = field(default_factory=dict)  # repository: proper name and address
    repos: set[str] = field(default_factory=set)  # as git knows them; pages add none
    leaving: set[int] = field(default_factory=set)  # splits, by number
    staying: set[int] = field(default_factory=set)

    def absorb(self, other: "_GroupFacts") -> None:
        for account, (first, last) in other.accounts.items():
            own_first, own_last = self.accounts.get(account, (first, last))
            self.accounts[account] = min(first, own_first), max(last, own_last)
        for repo, proper in other.mapped.items():
            self.mapped.setdefault(repo, proper)
        self.repos |= other.repos
        self.leaving |= other.leaving
        self.staying |= other.staying

    def is_split_from(self, other: "_GroupFacts") -> bool:
        return not (self.leaving.isdisjoint(other.staying) and self.staying.isdisjoint(other.leaving))

    def contradicts(self, other: "_GroupFacts") -> bool:
        if self.accounts and other.accounts and self._has_rival_account(other):
            return True
        return bool(other.mapped) and any(
            _are_two_people(proper, other.mapped[repo])
            for repo, proper in self.mapped.items()
            if repo in other.mapped
        )

    def _has_rival_account(self, other: "_GroupFacts") -> bool:
        return self.accounts.keys().isdisjoint(other.accounts) and any(
            host == other_host and first <= other_last + _SAME_TIME and other_first <= last + _SAME_TIME
            for (host, _), (first, last) in self.accounts.items()
            for (other_host, _), (other_first, other_last) in other.accounts.items()
        )


def _are_two_people(first: tuple[str, str], second: tuple[str, str]) -> bool:
    (name, email), (other_name, other_email) = first, second
    return email.lower() != other_email.lower() and sorted(name_words(name)) != sorted(name_words(other_name))


class Groups:
    """A union-find over the positions of `Clues.identities`."""

    def __init__(self, clues: Clues, rulings: Rulings) -> None:
        self._clues = clues
        self._parent = list(range(len(clues.identities)))
        self._facts: dict[int, _GroupFacts] = {}
        self._ties: list[tuple[int, list[int], str]] = []
        self.reasons: dict[int, str] = {}
        self.suspicions: list[tuple[int, int, str]] = []
        self.shared_addresses: set[str] = set()  # their mailboxes are nobody's user name
        self._has_splits = bool(rulings.apart)
        if rulings.together:
            self._obey(rulings)

    def _obey(self, rulings: Rulings) -> None:
        position = {identity.id: index for index, identity in enumerate(self._clues.identities)}
        for number, split in enumerate(rulings.apart):
            for member in split.leaving & position.keys():
                self._facts_of(position[member]).leaving.add(number)
            for member in split.staying & position.keys():
                self._facts_of(position[member]).staying.add(number)
        for group in rulings.together:
            for first, second in pairwise(sorted(position[member] for member in group if member in position)):
                self._unite(first, second, "joined by an admin")

    def root(self, member: int) -> int:
        parent = self._parent
        while (above := parent[member]) != member:
            parent[member] = parent[above]
            member = parent[above]
        return member

    def _facts_of(self, member: int) -> _GroupFacts:
        root = self.root(member)
        if (facts := self._facts.get(root)) is None:
            # Most identities never meet another, so facts are made on demand.
            facts = self._facts[root] = _GroupFacts()
            sightings = self._clues.identities[root].sightings
            alias = self._clues.aliases[root][-1]
            alias = alias if alias.number else self._clues.aliases[root][0]
            account = (alias.host, alias.number) if alias.number else self._clues.identities[root].account
            if account and sightings:
                span = min(seen.first for seen in sightings), max(seen.last for seen in sightings)
                facts.accounts[account] = span
            facts.mapped = {seen.repo: seen.mapped for seen in sightings if seen.mapped}
            if not self._clues.identities[root].from_page:
                facts.repos = {seen.repo for seen in sightings}
        return facts

    def _unite(self, first: int, second: int, reason: str) -> None:
        low, high = self.root(first), self.root(second)
        if low == high:
            return
        if low > high:
            low, high = high, low
        self._facts_of(low).absorb(self._facts_of(high))
        del self._facts[high]
        self._parent[high] = low
        self.reasons.setdefault(first, reason)
        self.reasons.setdefault(second, reason)

    def repos(self, member: int) -> set[str]:
        """The repositories in whose history the member's group appears."""
        return self._facts_of(member).repos

    def are_split(self, first: int, second: int) -> bool:
        return self._has_splits and self._facts_of(first).is_split_from(self._facts_of(second))

    def contradict(self, first: int, second: int) -> bool:
        return self._facts_of(first).contradicts(self._facts_of(second))

    def distinct(self, aliases: Iterable[Alias]) -> list[int]:
        """Returns one member of each group that these aliases are in."""
        return list({self.root(alias.owner): alias.owner for alias in aliases}.values())

    def join(self, aliases: Iterable[Alias], reason: str, *, certain: bool = False) -> None:
        """Make these one person, as far as admins' splits and, unless `certain`, contrary evidence allow."""
        members = self.distinct(aliases)
        if len(members) < 2:
            return
        if not certain and self._any_contradict(members):
            # With two people in the running, the rest could be either.
            self.suspect(members, f"{reason}, but other evidence is against")
            return
        sides = self._sides_of_splits(members) if self._has_splits else []
        if not sides:
            for member in members[1:]:
                self._unite(members[0], member, reason)
            return
        for first, second in combinations(sides, 2):
            if not self.are_split(first, second):
                self._unite(first, second, reason)
        self._ties += [(member, sides, reason) for member in members if member not in sides]

    def _sides_of_splits(self, members: list[int]) -> list[int]:
        """Returns those whom an admin has split from another of them, with those who stayed first."""
        facts = {member: self._facts_of(member) for member in members}
        contested = {split for known in facts.values() for split in known.leaving}
        contested &= {split for known in facts.values() for split in known.staying}
        staying = [member for member in members if contested & facts[member].staying]
        return staying + [member for member in members if contested & facts[member].leaving]

    def join_colleagues(self, aliases: list[Alias], reason: str) -> None:
        """Join those who share a repository or organization, and suspect the rest."""
        if len(self.distinct(aliases)) < 2:
            return
        if set.intersection(*map(self._clues.organizations, aliases)):
            self.join(aliases, f"{reason} in one repository or organization")
            return
        places = ((place, alias) for alias in aliases for place in sorted(self._clues.organizations(alias)))
        for near in matches(places).values():
            self.join(near, f"{reason} in one repository or organization")
        self.suspect(self.distinct(aliases), f"{reason} in unrelated repositories")

    def _any_contradict(self, members: list[int]) -> bool:
        if len(members) == 2:
            return self.contradict(*members)
        seen = _GroupFacts()
        for member in members:
            facts = self._facts_of(member)
            if len(seen.accounts) > CROWD or facts.contradicts(seen):
                return True
            seen.absorb(facts)
        return False

    def settle_ties(self) -> None:
        """An identity that fits both sides of a split equally goes to the side that stayed."""
        for member, sides, reason in self._ties:
            if all(self.root(member) != self.root(side) for side in sides):
                for side in sides:
                    if not self.are_split(member, side) and not self.contradict(member, side):
                        self._unite(member, side, reason)
                        break
        self._ties.clear()

    def suspect(self, members: list[int], reason: str) -> None:
        if len(members) <= CROWD:
            self.suspicions += [(first, second, reason) for first, second in pairwise(members)]
