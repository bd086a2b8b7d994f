"""Stores somebody's role for a place or a topic, within the limits on how many there may be."""

from collections.abc import Collection

from sqlalchemy import Connection

from commands.actions.teaching.resolving import (
    Addressee,
    Target,
)
from domain.errors import UserError
from storage.teaching import assignments
from storage.teaching.assignments import Assignment, Role

_MOST_OF_A_PERSON, _MOST_WAITING, _MOST_OF_A_SUBJECT = 50, 5, 5


def save_role(
    connection: Connection, role: Role, whom: Addressee, target: Target, by: Addressee
) -> tuple[Assignment, bool]:
    """Replaces their role for that subject. Returns the row, and whether anything has changed."""
    rows = assignments.all_assignments(connection)
    identity_ids = whom.person.identity_ids if whom.person else []
    theirs = [row for row in rows if row.identity_id in identity_ids or row.user_id == (whom.user_id or "")]
    same = [row for row in theirs if target.is_that_of(row)]
    # A step back leaves the contact's row in place, so that undoing it brings the contact back.
    kept = Role.CONTACT if role is Role.STEPPED_BACK else None
    replaced = [row.id for row in same if row.role not in (role, kept)]
    if unchanged := next((row for row in same if row.role == role), None):
        if replaced:
            assignments.remove_assignments(connection, replaced)
        return unchanged, bool(replaced)
    if len(theirs) - len(same) >= _MOST_OF_A_PERSON:
        raise UserError(
            f"One person can have {_MOST_OF_A_PERSON} of these at most. Undo one, or use a wider folder."
        )
    if role is Role.WAITING and sum(row.role == role for row in theirs) >= _MOST_WAITING:
        raise UserError(f"You have {_MOST_WAITING} requests waiting for an admin, which is the limit.")
    if role is Role.CONTACT:
        check_room_for_a_contact([row for row in rows if target.is_that_of(row)], target.label)
    assignments.remove_assignments(connection, replaced)
    row = Assignment(
        id=0,
        role=role.value,
        user_id=whom.user_id,
        identity_id=next(iter(identity_ids), None),
        name=whom.name if whom.user_id else "",
        repository_id=target.repo.id if target.repo else None,
        repo=target.repo.address.full_name if target.repo else "",
        paths=list(target.paths),
        topic=target.topic,
        by_user_id=by.user_id,
        by_name=by.name,
    )
    return assignments.save_assignment(connection, row), True


def check_room_for_a_contact(of_the_subject: Collection[Assignment], label: str) -> None:
    stepped_back = {row.user_id for row in of_the_subject if row.role == Role.STEPPED_BACK}
    contacts = [row for row in of_the_subject if row.role == Role.CONTACT and row.user_id not in stepped_back]
    if len(contacts) >= _MOST_OF_A_SUBJECT:
        raise UserError(f"{label} has {_MOST_OF_A_SUBJECT} contacts, which is the limit.")
