"""The evidence that joins git identities, from the firmest to the weakest."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations
from typing import TypeVar

from profiles.join_clues import Alias, Clues
from profiles.join_groups import CROWD, Groups
from profiles.name_likeness import is_short_form, middle_names_agree, names_agree
from profiles.names import is_placeholder, word_set
from profiles.people import Kind

Key = TypeVar("Key", bound=Hashable)

_ROLE_MAILBOXES = word_set("""
    admin build builds ci code contact dev developer developers devops devs engineering git github hello
    help info it mail maintainers office opensource ops oss release security shared staff support team user
""")
# Shorter logins and mailboxes are initials and nicknames, which many people have.
_DISTINCTIVE_LENGTH = 6
_NO_PUNCTUATION = str.maketrans("", "", ".-_")


def matches(keyed: Iterable[tuple[Key, Alias]]) -> Iterator[list[Alias]]:
    """The aliases under each key that has several."""
    first: dict[Key, Alias] = {}
    several: dict[Key, list[Alias]] = {}
    for key, alias in keyed:
        if (earlier := first.setdefault(key, alias)) is not alias:
            several.setdefault(key, [earlier]).append(alias)
    return iter(several.values())


def has_full_name(alias: Alias) -> bool:
    """`Ann L` is hardly more than a first name."""
    return alias.full_name is not None and len(alias.long_words) > 1


class Evidence:
    def __init__(self, clues: Clues, groups: Groups) -> None:
        self._clues = clues
        self._groups = groups

    def apply(self) -> None:
        self._join_by_mailmap()
        self._join_robots()
        self._join_by_account()
        self._join_by_address()
        self._join_by_full_name()
        self._join_by_login()
        self._join_by_similar_name()
        self._join_by_mailbox()

    def _join_by_mailmap(self) -> None:
        clues = self._clues
        proper = {(alias.name.casefold(), alias.address) for own in clues.aliases for alias in own[1:]}
        if not proper:
            return
        current = (
            alias
            for identity, own in zip(clues.identities, clues.aliases, strict=True)
            if not identity.from_page
            for alias in own[1:] or own
        )
        keyed = (
            (key, alias) for alias in current if (key := (alias.name.casefold(), alias.address)) in proper
        )
        for same in matches(keyed):
            self._groups.join(same, "joined by .mailmap", certain=True)

    def _join_robots(self) -> None:
        robots, kinds = self._clues.robots, self._clues.kinds
        for same in matches(((kinds[a.owner], *a.words), a) for a in robots if a.words):
            self._groups.join(same, "same name", certain=True)
        # A tool signs with the names of its models, over one noreply address.
        keyed = (
            ((kinds[a.owner], a.number or a.address), a)
            for a in robots
            if a.is_personal or (a.address and kinds[a.owner] is Kind.AI)
        )
        for same in matches(keyed):
            self._groups.join(same, "same address", certain=True)

    def _join_by_account(self) -> None:
        accounts = [alias for alias in self._clues.authors if alias.login]
        for same in matches(((a.host, a.number), a) for a in accounts if a.number):
            self._groups.join(same, "same account number")
        for same in matches(((a.host, a.login), a) for a in accounts):
            # A login that was given up can be taken by someone else.
            if len({alias.number for alias in same if alias.number}) > 1:
                self._groups.suspect(self._groups.distinct(same), "same login under two account numbers")
            else:
                self._groups.join(same, "same login")

    def _join_by_address(self) -> None:
        robot_addresses = {alias.address for alias in self._clues.robots}
        for same in matches((a.address, a) for a in self._clues.authors if a.address and not a.login):
            for twins in matches((a.full_name or a.handle, a) for a in same if a.words):
                if twins[0].is_personal or not self._clues.is_lone_first_name(twins[0]):
                    self._groups.join(twins, "same name and address")
            if same[0].is_personal and len(self._groups.distinct(same)) > 1:
                is_role = same[0].address in robot_addresses or same[0].mailbox in _ROLE_MAILBOXES
                self._join_users_of_address(same, is_role)

    def _join_users_of_address(self, aliases: list[Alias], is_role: bool) -> None:
        named = [alias for alias in aliases if self._reads_as_name(alias)]
        users: list[list[Alias]] = []
        for alias in sorted(named, key=lambda alias: -len(alias.long_words)):
            fitting = [user for user in users if any(names_agree(alias.words, a.words) for a in user[:CROWD])]
            if len(fitting) == 1:
                fitting[0].append(alias)
            elif len(users) > CROWD:
                return
            else:
                users.append([alias])
        if len(users) <= 1 and not is_role:
            self._groups.join(aliases, "same address")
            return
        for alias in aliases:
            if not self._reads_as_name(alias):
                fitting = [user for user in users if names_agree(alias.words, user[0].words)]
                if len(fitting) == 1:
                    fitting[0].append(alias)
        for user in users:
            self._groups.join(user, "same address and a similar name")
        if len(users) <= 2:
            self._groups.suspect(self._groups.distinct(aliases), "same address under different names")

    def _reads_as_name(self, alias: Alias) -> bool:
        """Whether it could contradict another name, as a login or another script cannot."""
        if alias.handle:
            return self._clues.is_first_name(alias.handle) and alias.handle != alias.mailbox
        return alias.full_name is not None and min(alias.name.replace(" ", "")) < "\u0250"

    def _join_colleagues(self, aliases: list[Alias], reason: str) -> None:
        """Join those who share a repository or organization, and suspect the rest."""
        groups = self._groups
        if len(groups.distinct(aliases)) < 2:
            return
        for near in matches((place, a) for a in aliases for place in sorted(self._clues.organizations(a))):
            groups.join(near, f"{reason} in one repository or organization")
        groups.suspect(groups.distinct(aliases), f"{reason} in unrelated repositories")

    def _join_by_full_name(self) -> None:
        for same in matches((a.full_name, a) for a in self._clues.authors if a.full_name):
            if has_full_name(same[0]):
                self._join_colleagues(same, "same full name")

    def _join_by_login(self) -> None:
        """An author's name that is the login in another's noreply address."""
        accounts: dict[str, list[Alias]] = defaultdict(list)
        for alias in self._clues.authors:
            if alias.login:
                accounts[alias.login].append(alias)
        for alias in self._clues.authors:
            if not alias.handle or (holders := accounts.get(alias.name.casefold())) is None:
                continue
            if alias.login or len(holders) > CROWD:
                continue
            if alias.is_capitalised_word and self._clues.is_first_name(alias.handle):
                self._groups.suspect(self._groups.distinct([alias, *holders]), "a first name that is a login")
            else:
                self._join_colleagues([alias, *holders], "same login")

    def _join_by_similar_name(self) -> None:
        """Names that differ in a middle name, or in the form of the given name."""
        keyed = (((a.words[0][0], a.words[-1]), a) for a in self._clues.authors if a.full_name)
        for family in matches(keyed):
            for same in matches((a.words[0], a) for a in family):
                if len({a.full_name for a in same}) > 1 and len(same[0].words[0]) > 1 < len(
                    same[0].words[-1]
                ):
                    self._join_despite_middle_names(same)
            if len(family) <= CROWD:
                for first, second in combinations(family, 2):
                    if first.words[0] != second.words[0] and is_short_form(first.words[0], second.words[0]):
                        self._weigh_short_form(first, second)

    def _join_despite_middle_names(self, aliases: list[Alias]) -> None:
        longest = max(aliases, key=lambda alias: len(alias.words))
        if not all(middle_names_agree(longest.words, alias.words) for alias in aliases):
            return
        has_bare_name = any(len(alias.words) == 2 for alias in aliases)
        if has_bare_name and len(longest.long_words) > 2:
            # "Ann Marie Lee" may well be another person than "Ann Lee".
            for near in matches(
                (place, a) for a in aliases for place in sorted(self._clues.organizations(a))
            ):
                self._groups.suspect(self._groups.distinct(near), "same name but for a middle name")
        else:
            self._join_colleagues(aliases, "same name but for an initial")

    def _weigh_short_form(self, first: Alias, second: Alias) -> None:
        if not (
            has_full_name(first) and has_full_name(second) and middle_names_agree(first.words, second.words)
        ):
            return
        if not self._clues.organizations(first).isdisjoint(self._clues.organizations(second)):
            self._groups.suspect(
                [first.owner, second.owner], "same surname and a short form of the first name"
            )

    def _join_by_mailbox(self) -> None:
        """A distinctive word that turns up as a mailbox, a login, a name, or a full name run together."""
        for same in matches(self._spellings()):
            if len(self._groups.distinct(same)) < 2 or len(same) > 2 * CROWD:
                continue
            named = [alias for alias in same if not alias.handle and alias.full_name]
            if all(self._may_be_one(first, second) for first, second in combinations(named, 2)):
                self._join_colleagues(same, "same user name")

    def _may_be_one(self, first: Alias, second: Alias) -> bool:
        if self._groups.root(first.owner) == self._groups.root(second.owner):
            return True
        ours, theirs = first.words, second.words
        if set(ours) <= set(theirs) or set(theirs) <= set(ours) or "".join(ours) == "".join(theirs):
            return True
        return (
            ours[-1] == theirs[-1] and is_short_form(ours[0], theirs[0]) and middle_names_agree(ours, theirs)
        )

    def _spellings(self) -> Iterator[tuple[str, Alias]]:
        is_first_name = self._clues.is_first_name
        for alias in self._clues.authors:
            mailbox = alias.mailbox.translate(_NO_PUNCTUATION) if alias.is_personal else ""
            name = alias.handle or "".join(alias.words)
            if alias.handle and alias.is_capitalised_word:
                name = ""
            for word in (name, mailbox) if name != mailbox else (name,):
                if (
                    len(word) >= _DISTINCTIVE_LENGTH
                    and not is_first_name(word)
                    and word not in _ROLE_MAILBOXES
                    and not is_placeholder([word])
                    and (word != name or alias.handle or has_full_name(alias))
                ):
                    yield word, alias
