"""Everyone in the store, held in memory: their identities and Slack accounts.

Opt-outs are applied here, once: the person's name, addresses and account are taken out before any question
sees them.
"""

from collections import defaultdict
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter

from sqlalchemy import Connection

from answers.results.common import reference_to
from answers.snapshot.name_index import NameIndex
from domain.people.model import Kind
from domain.people.names import forge_account
from domain.people.redaction import HashedIdentities, marks_of
from storage.forges import accounts
from storage.people import identities, members
from storage.people.identities import IdentityRow


@dataclass(eq=False, slots=True)
class Person:
    id: int
    name: str
    kind: Kind
    identities: list[IdentityRow] = field(default_factory=list)
    mapped: tuple[tuple[str, str], ...] = ()  # the spellings that .mailmap files and forges give them
    accounts: tuple[tuple[str, str], ...] = ()  # each forge's address, and their login there
    user_id: str | None = None
    deactivated: bool = False

    @property
    def identity_ids(self) -> list[int]:
        return [identity.id for identity in self.identities]

    @property
    def spellings(self) -> list[tuple[str, str]]:
        return [*((identity.name, identity.email) for identity in self.identities), *self.mapped]

    @property
    def emails(self) -> list[str]:
        return list(dict.fromkeys(email for _, email in self.spellings if email))

    @property
    def logins(self) -> set[str]:
        in_addresses = {login for email in self.emails if (login := forge_account(email)[1])}
        return in_addresses | {login.casefold() for _, login in self.accounts}

    @property
    def login(self) -> str | None:
        """A connected forge's word comes first. Of several in addresses, none is sure to be today's."""
        logins = [login for _, login in self.accounts] or list(self.logins)
        return logins[0] if self.accounts or len(logins) == 1 else None

    @property
    def is_human(self) -> bool:
        return self.kind is Kind.PERSON

    @property
    def is_named(self) -> bool:
        """False for a bot too. Somebody who opted out or is forgotten is counted, and has no name."""
        return self.kind is Kind.PERSON and bool(self.name)

    @property
    def can_be_asked(self) -> bool:
        return self.is_named and not self.deactivated

    @property
    def reference(self) -> str:
        return reference_to(self.id)


_facts = attrgetter(*(each.name for each in fields(Person)))


class Directory:
    def __init__(self, connection: Connection) -> None:
        kinds = {kind.value: kind for kind in Kind}
        rows = identities.people_rows(connection)
        self.people = {id_: Person(id_, name, kinds[kind]) for id_, (name, kind) in rows.items()}
        self.by_identity: dict[int, Person] = {}
        for identity in identities.placed_identities(connection):
            if identity.person_id in self.people:
                person = self.by_identity[identity.id] = self.people[identity.person_id]
                person.identities.append(identity)
        for identity_id, name, email in identities.mapped_spellings(connection):
            self.by_identity[identity_id].mapped += ((name, email),)
        self.agent_ids = [id_ for id_, person in self.by_identity.items() if person.kind is Kind.AI]
        self.by_account: dict[tuple[str, int], Person] = {}  # by the forge's address, and its number there
        self.by_login: dict[str, list[Person]] = {}
        self._add_accounts(connection)
        self.by_member: dict[str, list[int]] = {}
        self._link_members(connection)

        # Members who opted out before they were linked to these identities.
        self.unpinned_opt_outs: dict[str, list[int]] = {}
        self.namesakes: dict[int, int] = {}  # to the person whose opt-out covers them
        opted_out, self.redactor = self._find_opted_out(connection)
        # With their names, for admins. A forgotten person's are gone, or soon will be.
        self.opted_out = {person.id: replace(person) for person in opted_out if person.name}
        self.nameless = frozenset(
            each.id for each in self.people.values() if each in opted_out or not each.name
        )
        for person_id in self.nameless:
            _take_name_from(self.people[person_id])

    def continues(self, earlier: "Directory") -> bool:
        """Whether it only adds people to the earlier one, whose `Person` objects it then takes over.

        What has been worked out about those people then still holds.
        """
        if any(
            id_ not in self.people or _facts(self.people[id_]) != _facts(each)
            for id_, each in earlier.people.items()
        ):
            return False
        people = self.people = self.people | earlier.people
        self.by_identity |= earlier.by_identity
        self.by_account = {key: people[each.id] for key, each in self.by_account.items()}
        self.by_login = {login: [people[each.id] for each in own] for login, own in self.by_login.items()}
        return True

    @cached_property
    def names(self) -> NameIndex:
        """Returns the index of names, which includes those who opted out."""
        known = (each for each in (self.people | self.opted_out).values() if each.name)
        return NameIndex((each.id, [(each.name, ""), *each.spellings]) for each in known)

    def _add_accounts(self, connection: Connection) -> None:
        for account in accounts.all_accounts(connection):
            if person := self.by_identity.get(account.id):
                self.by_account[account.url, account.forge_id] = person
                self.by_login.setdefault(account.login.casefold(), []).append(person)
                person.accounts += ((account.url, account.login),) if account.login else ()
        for identity_id, login, email in accounts.account_spellings(connection) if self.by_account else ():
            if person := self.by_identity.get(identity_id):
                person.mapped += ((login, email),)

    def _link_members(self, connection: Connection) -> None:
        """By an admin's word first, then by an address that only one contributor has. Never by name."""
        workspace = {member.user_id: member for member in members.all_members(connection)}
        self.departed_members = {user_id for user_id, member in workspace.items() if member.deactivated}
        tied = {
            self.by_identity[id_]: user_id
            for user_id, id_ in accounts.all_ties(connection)
            if id_ in self.by_identity
        }
        confirmed = tied | {
            self.by_identity[link.identity_id]: link.user_id
            for link in members.all_links(connection)
            if link.confirmed and link.identity_id in self.by_identity
        }
        holders: dict[str, set[Person]] = defaultdict(set)
        for person in self.people.values() if workspace else ():
            for _, email in person.spellings:
                holders[email.casefold()].add(person)
        pairs = list(confirmed.items())
        for member in workspace.values():
            if member.email and len(found := holders.get(member.email, ())) == 1:
                pairs += [
                    (person, member.user_id)
                    for person in found
                    if person.is_human and person not in confirmed
                ]
        for person, user_id in pairs:
            self.by_member.setdefault(user_id, []).append(person.id)
            # Somebody who came back has an old account and a new one.
            if person.user_id is None or person.deactivated:
                person.user_id = user_id
                person.deactivated = user_id in workspace and workspace[user_id].deactivated

    def _find_opted_out(self, connection: Connection) -> tuple[set[Person], HashedIdentities]:
        """Those who opted out, and what finds them and the forgotten in other people's words."""
        opt_outs = members.all_opt_outs(connection)
        self.opted_out_members = {user_id for user_id, _ in opt_outs}
        hidden = {self.by_identity[id_] for _, id_ in opt_outs if id_ in self.by_identity}
        for user_id in self.opted_out_members:
            if linked := {self.people[id_] for id_ in self.by_member.get(user_id, ())} - hidden:
                self.unpinned_opt_outs[user_id] = [id_ for person in linked for id_ in person.identity_ids]
                hidden |= linked
        salt = identities.salt(connection)

        def marks() -> dict[str, int]:
            return {
                mark: each.id for each in hidden for pair in each.spellings for mark in marks_of(salt, *pair)
            }

        self.namesakes = self._find_namesakes(connection, hidden, HashedIdentities(salt, own := marks()))
        hidden |= {self.people[person_id] for person_id in self.namesakes}
        return hidden, HashedIdentities(salt, identities.forgotten_mark_rows(connection) | marks() | own)

    def _find_namesakes(
        self, connection: Connection, hidden: set[Person], marks: HashedIdentities
    ) -> dict[int, int]:
        """Somebody under the same full name or login elsewhere is not joined to them, but may well be them.

        So an opt-out covers the namesake, unless that is another member or an admin has split the two.
        """
        namesakes = {}
        for person in self.people.values() if hidden else ():
            if person in hidden or person.user_id or not (theirs := marks.person(person.spellings)):
                continue
            apart = identities.split_from(connection, set(self.people[theirs].identity_ids))
            if apart.isdisjoint(person.identity_ids):
                namesakes[person.id] = theirs
        return namesakes


def _take_name_from(person: Person) -> None:
    person.name, person.mapped, person.accounts, person.user_id = "", (), (), None
    person.identities = [identity._replace(name="", email="") for identity in person.identities]
