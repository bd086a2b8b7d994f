"""`/contributor-admin assign`, `agree` and `decline`: an admin's say over who is a contact."""

from answers.resolving.subjects import subject_of
from answers.snapshot.teachings import Taught
from commands.actions.audit import record
from commands.actions.confirming import offer_to_undo
from commands.actions.queueing import tell
from commands.actions.teaching.resolving import (
    Addressee,
    resolve_addressee,
    resolve_target,
)
from commands.actions.teaching.roles import check_room_for_a_contact, save_role
from commands.context import Caller, Context
from commands.language.table import CONTRIBUTOR
from commands.replies.buttons import button
from commands.replies.reply import Reply, notice
from commands.requests.actions import Undo
from commands.requests.teaching import Agree, Assign, Decline
from domain.errors import UserError
from storage.teaching import assignments
from storage.teaching.assignments import Role


def assign(context: Context, caller: Caller, request: Assign) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        target = resolve_target(snapshot, request.subject)
        contact = resolve_addressee(context, snapshot, request.person)
        steps = [
            each for each in snapshot.teachings.with_role(Role.STEPPED_BACK) if target.is_that_of(each.row)
        ]
    if any(each.row.user_id == contact.user_id for each in steps):
        raise UserError(
            f"{contact.name} has stepped back from {target.label}. "
            f"They can undo that with `{CONTRIBUTOR.name} ask-me`."
        )
    admin = _acting_admin(context, caller)
    with context.database.write() as connection:
        row, _ = save_role(connection, Role.CONTACT, contact, target, admin)
    record(context, caller, f"assign (correction #{row.id})")
    return offer_to_undo(f"{contact.name} is now the contact for {target.label}.", row.id)


def agree(context: Context, caller: Caller, request: Agree) -> Reply:
    taught, subject = _waiting_request(context, caller, request.number)
    admin = _acting_admin(context, caller)
    with context.database.write() as connection:
        if taught.row in (rows := assignments.all_assignments(connection)):
            check_room_for_a_contact([row for row in rows if row.has_subject_of(taught.row)], subject)
            agreed = taught.row._replace(
                role=Role.CONTACT.value, by_user_id=admin.user_id, by_name=admin.name
            )
            assignments.save_assignment(connection, agreed)
            news = notice("An admin has agreed", f"You are now the contact for {subject}.")
            tell(context, connection, taught.row.user_id or "", news)
    record(context, caller, f"agree (correction #{request.number})")
    reply = notice("Done", f"{taught.person.name} is now the contact for {subject}.")
    reply.choices = [button("Undo", Undo(request.number), replaces=True)]
    return reply


def decline(context: Context, caller: Caller, request: Decline) -> Reply:
    taught, subject = _waiting_request(context, caller, request.number)
    with context.database.write() as connection:
        if taught.row in assignments.all_assignments(connection):
            assignments.remove_assignments(connection, [request.number])
    record(context, caller, f"decline (correction #{request.number})")
    return notice("Declined", f"{taught.person.name} does not become the contact for {subject}.")


def _waiting_request(context: Context, caller: Caller, number: int) -> tuple[Taught, str]:
    """Returns a request to be a contact, and its subject in words."""
    with context.snapshot_for(caller) as snapshot:
        for each in snapshot.teachings.with_role(Role.WAITING):
            if each.row.id == number:
                return each, subject_of(snapshot, each)
    raise UserError("There is no such request. It may have been answered or withdrawn.")


def _acting_admin(context: Context, caller: Caller) -> Addressee:
    if not caller.in_slack:
        return Addressee("", None, None)
    return Addressee(context.workspace.member_name(caller.user_id) or "", caller.user_id, None)
