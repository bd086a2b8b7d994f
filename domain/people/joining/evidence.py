"""The evidence that joins git identities, from the firmest to the weakest."""

from collections import defaultdict
from itertools import combinations

from rapidfuzz.fuzz import partial_ratio

from domain.people.joining.clues import ROLE_MAILBOXES, Alias, Clues, is_role_mailbox, matches
from domain.people.joining.groups import CROWD, Groups
from domain.people.model import Kind
from domain.people.name_likeness import is_short_form, middle_names_agree, names_agree

_END_OF_LATIN = "\u0250"
_LIKE_HANDLES = 75  # the `partial_ratio`, of 100, from which two logins resemble each other


def _is_latin(name: str) -> bool:
    return any(letter.isalpha() and letter < _END_OF_LATIN for letter in name)


def _are_strangers(aliases: list[Alias]) -> bool:
    """Whether an address has three logins or more, none of which is like another or like the mailbox."""
    handles = {alias.handle for alias in aliases if alias.words}
    if len(handles) < 3 or "" in handles:
        return False
    mailbox = "".join(filter(str.isalnum, aliases[0].mailbox))
    return all(partial_ratio(*pair) < _LIKE_HANDLES for pair in combinations([*handles, mailbox], 2))


class Evidence:
    def __init__(self, clues: Clues, groups: Groups) -> None:
        self._clues = clues
        self._groups = groups

    def apply(self) -> None:
        self._join_by_mailmap()
        self._join_by_forge()
        self._join_robots()
        self._join_by_account()
        self._join_by_address()
        self._join_by_full_name()
        self._join_by_login()
        self._join_by_similar_name()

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
        for same in matches(keyed).values():
            self._groups.join(same, "joined by .mailmap", certain=True)

    def _join_by_forge(self) -> None:
        clues = self._clues
        linked = [
            ((identity.account, kind), own[0])
            for identity, own, kind in zip(clues.identities, clues.aliases, clues.kinds, strict=True)
            # A team's address may be on one of its members' accounts.
            if identity.account and (identity.is_account or not is_role_mailbox(own[0].mailbox))
        ]
        accounts = {key for key, _ in linked}
        noreply = ((((a.host, a.number), Kind.PERSON), a) for a in clues.authors if a.number)
        for same in matches([*linked, *(pair for pair in noreply if pair[0] in accounts)]).values():
            self._groups.join(same, "linked by the forge")

    def _join_robots(self) -> None:
        robots, kinds = self._clues.robots, self._clues.kinds
        for same in matches(((kinds[a.owner], *a.words), a) for a in robots if a.words).values():
            self._groups.join(same, "same name", certain=True)
        # A tool signs with the names of its models, over one noreply address.
        keyed = (
            ((kinds[a.owner], a.number or a.address), a)
            for a in robots
            if a.is_personal or (a.address and kinds[a.owner] is Kind.AI)
        )
        for same in matches(keyed).values():
            self._groups.join(same, "same address", certain=True)

    def _join_by_account(self) -> None:
        accounts = [alias for alias in self._clues.authors if alias.login]
        for same in matches(((a.host, a.number), a) for a in accounts if a.number).values():
            self._groups.join(same, "same account number")
        for same in matches(((a.host, a.login), a) for a in accounts).values():
            # A login that was given up can be taken by someone else.
            if len({alias.number for alias in same if alias.number}) > 1:
                self._groups.suspect(self._groups.distinct(same), "same login under two account numbers")
            else:
                self._groups.join(same, "same login")

    def _join_by_address(self) -> None:
        robot_addresses = {alias.address for alias in self._clues.robots}
        for same in matches(
            (a.address, a) for a in self._clues.authors if a.address and not a.login
        ).values():
            for twins in matches((a.full_name or a.handle, a) for a in same if a.words).values():
                if twins[0].is_personal or not self._clues.is_lone_first_name(twins[0]):
                    self._groups.join(twins, "same name and address")
            if same[0].is_personal and len(self._groups.distinct(same)) > 1:
                is_role = (
                    same[0].address in robot_addresses
                    or is_role_mailbox(same[0].mailbox)
                    or _are_strangers(same)
                )
                if is_role:
                    self._groups.shared_addresses.add(same[0].address)
                self._join_users_of_address(same)

    def _join_users_of_address(self, aliases: list[Alias]) -> None:
        # A login, a nickname or another script contradicts no full name.
        named = [a for a in aliases if a.full_name and not a.handle and _is_latin(a.name)] or [
            a for a in aliases if a.handle != a.mailbox and a.handle and self._clues.is_lone_first_name(a)
        ]
        users: list[list[Alias]] = []
        for alias in sorted(named, key=lambda alias: -len(alias.long_words)):
            fitting = [user for user in users if any(names_agree(alias.words, a.words) for a in user[:CROWD])]
            if len(fitting) == 1:
                fitting[0].append(alias)
            elif len(users) > CROWD:
                return
            else:
                users.append([alias])
        in_characters = {alias.characters for alias in aliases if alias.characters}
        longest = max(in_characters, key=len, default="")
        is_one_name = all(set(each).issubset(longest) for each in in_characters)
        if len(users) <= 1 and is_one_name and aliases[0].address not in self._groups.shared_addresses:
            self._groups.join(aliases, "same address")
            return
        for alias in sorted(set(aliases).difference(named), key=lambda alias: alias.owner):
            fitting = [user for user in users if names_agree(alias.words, user[0].words)]
            if len(fitting) == 1:
                fitting[0].append(alias)
        for user in users:
            self._groups.join(user, "same address and a similar name")
        if len(users) <= 2:
            self._groups.suspect(self._groups.distinct(aliases), "same address under different names")

    def _join_by_full_name(self) -> None:
        for same in matches((a.full_name, a) for a in self._clues.authors if a.full_name).values():
            if same[0].has_full_name:
                self._groups.join_colleagues(same, "same full name")

    def _join_by_login(self) -> None:
        """Joins an author whose name is the login in another's noreply address."""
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
                self._groups.join_colleagues([alias, *holders], "same login")

    def _join_by_similar_name(self) -> None:
        """Joins names that differ only in a middle name, or in the form of the given name."""
        keyed = (
            (a.words[0][0] + a.words[-1], a)
            for a in self._clues.authors
            if a.has_full_name and not a.characters
        )
        for family in matches(keyed).values():
            if len(family) > 2 * CROWD or len(self._groups.distinct(family)) < 2:
                continue
            for first, second in combinations(family, 2):
                if first.full_name != second.full_name and is_short_form(first.words[0], second.words[0]):
                    self._weigh_similar_names(first, second, family)

    def _weigh_similar_names(self, first: Alias, second: Alias, family: list[Alias]) -> None:
        if not middle_names_agree(first.words, second.words):
            return
        if self._clues.organizations(first).isdisjoint(self._clues.organizations(second)):
            return
        same_mailbox = (
            first.is_personal and first.mailbox == second.mailbox and first.mailbox != first.words[0]
        )
        colleagues = (
            first.long_words == second.long_words and first.company and first.company == second.company
        )
        is_backed = colleagues or (same_mailbox and first.mailbox not in ROLE_MAILBOXES)
        # "Ann Lee" could be either of "Ann B. Lee" and "Ann C. Lee".
        if is_backed and all(middle_names_agree(a.words, b.words) for a, b in combinations(family, 2)):
            self._groups.join([first, second], "a similar name and a similar address")
        else:
            self._groups.suspect(
                [first.owner, second.owner], "similar names in one repository or organization"
            )
