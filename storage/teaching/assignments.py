"""Who is the contact for a place or a topic, who has asked to be, and who has stepped back from one."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from domain.terms import terms_in
from storage.sql import TEACHING_REVISION, advance, among, upsert
from storage.tables import assignments


class Role(StrEnum):
    CONTACT = "contact"
    WAITING = "waiting"  # for an admin to agree
    STEPPED_BACK = "stepped back"


class Assignment(NamedTuple):
    """It has a member, or an identity, or both."""

    id: int  # numbered with the corrections, so that `undo` takes either
    role: str
    user_id: str | None
    identity_id: int | None
    name: str  # in Slack, for a contact who has no commits
    repository_id: int | None  # None for a topic
    repo: str  # its full name, by which it is known if it is removed and added again
    paths: list[str]  # none for the whole repository
    topic: str  # or the name of the area that the paths are
    by_user_id: str | None  # None for the operator
    by_name: str

    def is_about(self, repository_id: int | None, repo: str, paths: Sequence[str], topic: str) -> bool:
        """Whether it has that place, area or topic. A repository may have been renamed, or added again."""
        if None in (repository_id, self.repository_id):
            return repository_id == self.repository_id and terms_in(topic) == terms_in(self.topic)
        is_same_repo = repository_id == self.repository_id or repo == self.repo
        return is_same_repo and (list(paths) == self.paths or topic == self.topic != "")

    def has_subject_of(self, other: "Assignment") -> bool:
        return self.is_about(other.repository_id, other.repo, other.paths, other.topic)


def all_assignments(connection: Connection) -> list[Assignment]:
    return list(map(Assignment._make, connection.execute(select(assignments).order_by(assignments.c.id))))


def save_assignment(connection: Connection, assignment: Assignment) -> Assignment:
    """One with the id 0 is new."""
    numbered = assignment._replace(id=assignment.id or advance(connection, "corrections"))
    upsert(connection, assignments, [numbered._asdict()])
    advance(connection, TEACHING_REVISION)
    return numbered


def remove_assignments(connection: Connection, ids: Collection[int]) -> int:
    """Returns how many there were."""
    advance(connection, TEACHING_REVISION)
    return connection.execute(delete(assignments).where(among(assignments.c.id, ids))).rowcount


def rename_members(connection: Connection, names: Mapping[str, str]) -> None:
    """`names` are by their ids. Only those who are named in an assignment are kept."""
    for row in all_assignments(connection):
        name, by_name = (
            (old and names.get(id_ or "")) or old
            for id_, old in ((row.user_id, row.name), (row.by_user_id, row.by_name))
        )
        if (name, by_name) != (row.name, row.by_name):
            save_assignment(connection, row._replace(name=name, by_name=by_name))


def erase_assignments(
    connection: Connection, identity_ids: Collection[int], user_ids: Collection[str]
) -> None:
    """Somebody's own, and their name in those that they made for others."""
    theirs = among(assignments.c.identity_id, identity_ids) | assignments.c.user_id.in_(user_ids)
    connection.execute(delete(assignments).where(theirs))
    connection.execute(
        update(assignments).where(assignments.c.by_user_id.in_(user_ids)).values(by_user_id=None, by_name="")
    )
    advance(connection, TEACHING_REVISION)
