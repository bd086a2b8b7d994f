"""The people that one snapshot can see, and the ways to find them."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from typing import Any

from sqlalchemy import Connection

from answers.snapshot.directory import Directory, Person
from answers.snapshot.name_index import NameIndex
from answers.snapshot.repos import Repos, RepoTables
from domain.terms import terms_in
from storage.forges.pulls import participants
from storage.git.activity import appearances


class Whereabouts:
    """Where each person has worked, whoever may see it."""

    def __init__(self, connection: Connection, directory: Directory, tables: RepoTables) -> None:
        repository_of_history = {history.id: history.repository_id for history in tables.histories}
        repository_of_source = {history.source_id: history.repository_id for history in tables.histories}
        pairs = [
            (repository_of_history.get(id_), identity_id) for id_, identity_id in appearances(connection)
        ]
        pairs += [
            (repository_of_source.get(id_), account_id) for id_, account_id, _, _ in participants(connection)
        ]
        self.repositories: dict[int, list[int | None]] = defaultdict(list)
        for repository_id, identity_id in set(pairs):
            if person := directory.by_identity.get(identity_id):
                self.repositories[person.id].append(repository_id)


class _Unseen(Container[int]):
    """The ids of those who have worked only in hidden repositories, or who only have an account."""

    def __init__(
        self, directory: Directory, whereabouts: Whereabouts, repos: Repos, with_idle_accounts: bool
    ) -> None:
        self._people, self._places, self._repos = directory.people, whereabouts.repositories, repos
        self._with_idle_accounts = with_idle_accounts

    def __contains__(self, person_id: Any) -> bool:
        person, places = self._people[person_id], self._places.get(person_id, ())
        if not self._repos.by_id.keys().isdisjoint(places) or person in self._repos.cards_by_person:
            return False
        if not places and all(identity.is_account for identity in person.identities):
            return self._with_idle_accounts
        return not self._repos.has_all


class People:
    def __init__(
        self, directory: Directory, whereabouts: Whereabouts | None, repos: Repos, is_unmasked: bool = False
    ) -> None:
        """`whereabouts` is None where every person may be seen."""
        self._directory, self._whereabouts, self._repos = directory, whereabouts, repos
        self._unseen: Container[int] = (
            _Unseen(directory, whereabouts, repos, not is_unmasked) if whereabouts else ()
        )
        self._unmasked = directory.opted_out if is_unmasked else {}
        self._nameless = directory.nameless - self._unmasked.keys()
        self.by_identity = directory.by_identity  # for the authors of rows that were read
        self.redactor, self.agent_ids = directory.redactor, directory.agent_ids
        self.unpinned_opt_outs = directory.unpinned_opt_outs
        self.opted_out_members, self.departed_members = (
            directory.opted_out_members,
            directory.departed_members,
        )
        self.namesakes = directory.namesakes if is_unmasked else {}

    def unmasked(self) -> "People":
        """Reach this through `Snapshot.people_for_admin`, which checks who asks."""
        return People(self._directory, self._whereabouts, self._repos, is_unmasked=True)

    def get(self, person_id: int) -> Person:
        return self._unmasked.get(person_id) or self._directory.people[person_id]

    def is_findable(self, person_id: int) -> bool:
        return person_id not in self._unseen and person_id not in self._nameless

    def __iter__(self) -> Iterator[Person]:
        """Everybody who has a name here, bots too."""
        return map(self.get, filter(self.is_findable, self._directory.people))

    @cached_property
    def names(self) -> NameIndex:
        """It finds those who opted out too, so that their name is never taken for a slip for another's."""
        return self._directory.names.without(self._unseen)

    @cached_property
    def hidden_terms(self) -> set[str]:
        """The search terms in the names of those who opted out. No slip is ever mended to one."""
        return terms_in(
            " ".join(name for each in self._directory.opted_out.values() for name, _ in each.spellings)
        )

    def with_identity(self, identity_id: int) -> Person | None:
        person = self.by_identity.get(identity_id)
        return self.get(person.id) if person and self.is_findable(person.id) else None

    def with_account(self, url: str, forge_id: int) -> Person | None:
        return self._directory.by_account.get((url, forge_id))

    def with_login(self, login: str) -> list[Person]:
        """On any connected forge. They may have no name, or no work that is visible."""
        return (
            sorted(set(self._directory.by_login.get(login.casefold(), ())), key=lambda each: each.id)
            if login
            else []
        )

    def linked_to(self, user_id: str) -> list[Person]:
        """Somebody who opted out is among them, without a name."""
        return [
            self.get(id_) for id_ in self._directory.by_member.get(user_id, ()) if id_ not in self._unseen
        ]

    def identities_of_member(self, user_id: str) -> list[int]:
        """Returns their identities in all repositories, since an opt-out must reach hidden ones too."""
        return [
            id_ for each in self._directory.by_member.get(user_id, ()) for id_ in self.get(each).identity_ids
        ]
