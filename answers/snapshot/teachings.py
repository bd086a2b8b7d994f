"""What people have told the bot, held to the repositories and people that a snapshot may see."""

import time
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, TypeVar

from more_itertools import map_reduce
from sqlalchemy import Connection

from answers.snapshot.directory import Person
from answers.snapshot.people import People
from answers.snapshot.reads import Reads
from answers.snapshot.repos import Repo, Repos
from domain.months import FOREVER
from domain.people.model import Kind
from storage.people import members
from storage.teaching.absences import all_absences
from storage.teaching.assignments import Assignment, Role, all_assignments

Row = TypeVar("Row")
UNKNOWN = "unknown"
_NIGHT = (22, 23, 0, 1, 2, 3, 4, 5, 6)


class Taught(NamedTuple):
    row: Assignment
    person: Person  # somebody with no commits has a negative id
    repo: Repo | None  # None for a topic
    by: str | None  # the name of whoever made it, if that may be shown


class Teachings:
    def __init__(
        self, connection: Connection, reads: Reads, repos: Repos, people: People, revision: int, now: int
    ) -> None:
        self._connection, self._reads, self._repos, self._people = connection, reads, repos, people
        self._revision, self._now = revision, now

    @cached_property
    def all(self) -> list[Taught]:
        """Returns every contact and step back, except those of people who have opted out."""
        rows = self._cached("assignments", lambda: all_assignments(self._connection))
        without_commits: dict[str, Person] = {}
        found = []
        steps_back = map_reduce((row for row in rows if row.role == Role.STEPPED_BACK), attrgetter("user_id"))
        for row in rows:
            if row.role == Role.CONTACT and any(map(row.has_subject_of, steps_back.get(row.user_id, ()))):
                continue
            repo, person = self._repo_of(row), self._person_of(row, without_commits)
            if person and (repo or row.repository_id is None):
                is_shown = row.by_name and row.by_user_id not in self._people.opted_out_members
                found.append(Taught(row, person, repo, row.by_name if is_shown else None))
        return found

    def with_role(self, role: Role) -> list[Taught]:
        return [each for each in self.all if each.row.role == role]

    def away_until(self, person: Person) -> str | None:
        """A date, or `unknown`. None for somebody who is here."""
        return self._away.get(person.user_id or "")

    def is_away(self, user_id: str) -> bool:
        return user_id in self._away

    def is_night_for(self, person: Person) -> bool:
        member = members.find_member(self._connection, person.user_id) if person.user_id else None
        return bool(
            member
            and member.utc_offset is not None
            and time.gmtime(self._now + member.utc_offset).tm_hour in _NIGHT
        )

    @cached_property
    def _away(self) -> dict[str, str]:
        return {
            user_id: UNKNOWN if until == FOREVER else time.strftime("%Y-%m-%d", time.gmtime(until + offset))
            for user_id, until, offset in self._cached("absences", lambda: all_absences(self._connection))
            if until > self._now
        }

    def _cached(self, what: str, load: Callable[[], list[Row]]) -> list[Row]:
        return self._reads.cached_per_revision((what, self._revision), load) if self._revision else []

    def _repo_of(self, row: Assignment) -> Repo | None:
        if row.repository_id is None or self._repos.is_hidden(row.repository_id):
            return None
        return self._repos.by_id.get(row.repository_id) or next(
            iter(self._repos.names.in_scope(row.repo)), None
        )

    def _person_of(self, row: Assignment, without_commits: dict[str, Person]) -> Person | None:
        people = self._people
        if row.user_id is None:
            return people.with_identity(row.identity_id or 0)
        linked = people.linked_to(row.user_id)
        if row.user_id in people.opted_out_members or not all(person.name for person in linked):
            return None
        # A contact may have no commits, or none that this snapshot may see.
        stand_in = Person(
            -row.id,
            row.name,
            Kind.PERSON,
            user_id=row.user_id,
            deactivated=row.user_id in people.departed_members,
        )
        return linked[0] if linked else without_commits.setdefault(row.user_id, stand_in)
