"""`/contributor ask-me` and `not-me`, and `/contributor-admin assign` and `agree`."""

from collections.abc import Collection

from sqlalchemy import Connection

from answers.questions.counting import tally
from answers.resolving.subjects import subject_of
from answers.snapshot.access import Asker, Operator
from answers.snapshot.snapshot import Snapshot
from answers.snapshot.teachings import Taught
from commands.actions.audit import record
from commands.actions.queueing import admins_to_tell, tell
from commands.actions.teaching.resolving import (
    Addressee,
    Target,
    is_an_admin,
    may_see,
    resolve_addressee,
    resolve_target,
)
from commands.context import Caller, Context
from commands.language.table import ADMIN, CONTRIBUTOR
from commands.replies.buttons import button
from commands.replies.reply import Reply, notice
from commands.requests.actions import Undo
from commands.requests.teaching import Agree, Assign, Claim, Decline, StepBack, TakeBack
from domain.errors import UserError
from domain.months import ALL_TIME
from storage.teaching import assignments
from storage.teaching.assignments import Assignment, Role

_MOST_OF_A_PERSON, _MOST_WAITING, _MOST_OF_A_SUBJECT = 50, 5, 5


def claim(context: Context, caller: Caller, request: Claim) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        target, own = resolve_target(snapshot, request.subject), _oneself(context, snapshot)
        is_granted = _has_commits(snapshot, target)
        is_one_already = any(
            each.row.user_id == own.user_id and target.is_that_of(each.row)
            for each in snapshot.teachings.with_role(Role.CONTACT)
        )
    if is_one_already:
        return notice("Nothing has changed", f"You are the contact for {target.label} already.")
    role = Role.CONTACT if is_granted or is_an_admin(context, caller) else Role.WAITING
    with context.database.write() as connection:
        row, is_new = _save(connection, role, own, target, own)
    reply = notice("You are the contact", f"You now come first for questions about {target.label}.")
    if role is Role.WAITING:
        why = "You have no commits there" if target.repo else "History cannot show who knows a topic"
        reply = notice(
            "Waiting for an admin",
            f"{why}, so an admin must agree before you are the contact for {target.label}.",
        )
        if is_new:
            _ask_admins(context, row, own, target)
    reply.choices = [button("Undo", TakeBack(row.id), replaces=True)]
    return reply


def step_back(context: Context, caller: Caller, request: StepBack) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        target, own = resolve_target(snapshot, request.subject), _oneself(context, snapshot)
    with context.database.write() as connection:
        row, _ = _save(connection, Role.STEPPED_BACK, own, target, own)
    reply = notice(
        "You have stepped back", f"I no longer suggest you for {target.label}. Your history stays."
    )
    if own.person is None:
        reply.notes.append(f"You are not linked to a contributor. {CONTRIBUTOR.name} link does that.")
    reply.choices = [button("Undo", TakeBack(row.id), replaces=True)]
    return reply


def take_back(context: Context, caller: Caller, request: TakeBack) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        own = [
            each
            for each in snapshot.teachings.all
            if (each.row.id, each.person.user_id) == (request.number, caller.user_id)
        ]
    with context.database.write() as connection:
        if not (own and assignments.remove_assignments(connection, [request.number])):
            raise UserError(
                f"That is undone already, or is not yours. `{CONTRIBUTOR.name} ask-me` lists yours."
            )
    return notice("Undone", "It is as it was before.")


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
    admin = _admin(context, caller)
    with context.database.write() as connection:
        row, _ = _save(connection, Role.CONTACT, contact, target, admin)
    record(context, caller, f"assign (correction #{row.id})")
    return Reply(
        "Done",
        lead=[[f"{contact.name} is now the contact for {target.label}."]],
        notes=[f"This outlives every re-ingest. To take it back: {ADMIN.name} undo {row.id}"],
        choices=[button("Undo", Undo(row.id), replaces=True)],
    )


def agree(context: Context, caller: Caller, request: Agree) -> Reply:
    (taught, subject), admin = _waiting(context, caller, request.number), _admin(context, caller)
    with context.database.write() as connection:
        if taught.row in (rows := assignments.all_assignments(connection)):
            _check_room([row for row in rows if row.subject == taught.row.subject], subject)
            assignments.save_assignment(
                connection,
                taught.row._replace(role=Role.CONTACT.value, by_user_id=admin.user_id, by_name=admin.name),
            )
            tell(
                context,
                connection,
                taught.row.user_id or "",
                notice("An admin has agreed", f"You are now the contact for {subject}."),
            )
    record(context, caller, f"agree (correction #{request.number})")
    reply = notice("Done", f"{taught.person.name} is now the contact for {subject}.")
    reply.choices = [button("Undo", Undo(request.number), replaces=True)]
    return reply


def decline(context: Context, caller: Caller, request: Decline) -> Reply:
    taught, subject = _waiting(context, caller, request.number)
    with context.database.write() as connection:
        if taught.row in assignments.all_assignments(connection):
            assignments.remove_assignments(connection, [request.number])
    record(context, caller, f"decline (correction #{request.number})")
    return notice("Declined", f"{taught.person.name} does not become the contact for {subject}.")


def _waiting(context: Context, caller: Caller, number: int) -> tuple[Taught, str]:
    """Returns a request to be a contact, and its subject in words."""
    with context.snapshot_for(caller) as snapshot:
        for each in snapshot.teachings.with_role(Role.WAITING):
            if each.row.id == number:
                return each, subject_of(snapshot, each)
    raise UserError("There is no such request. It may have been answered or withdrawn.")


def described(snapshot: Snapshot, taught: Taught) -> str:
    doing = {
        Role.CONTACT: "is the contact for",
        Role.WAITING: "asks to be the contact for",
        Role.STEPPED_BACK: "has stepped back from",
    }
    return f"{taught.person.name} {doing[Role(taught.row.role)]} {subject_of(snapshot, taught)}"


def drop_departed_contacts(context: Context) -> None:
    """Each admin hears only of the repositories that they may see."""
    with context.catalog.open(Operator(), Asker()) as snapshot:
        gone = [
            (each, subject_of(snapshot, each))
            for each in snapshot.teachings.all
            if each.person.deactivated and each.row.role != Role.STEPPED_BACK
        ]
    for taught, subject in gone:
        with context.database.read() as connection:
            admins = admins_to_tell(context, connection)
        sees = {admin: may_see(context, admin, taught.repo) for admin in admins}
        with context.database.write() as connection:
            if (
                assignments.remove_assignments(connection, [taught.row.id])
                and taught.row.role == Role.CONTACT
            ):
                for admin in admins:
                    what = f"{taught.person.name} has left Slack, and is no longer the contact for {subject}."
                    sentence = (
                        what if sees[admin] else "The contact for a place that you cannot see has left Slack."
                    )
                    tell(
                        context,
                        connection,
                        admin,
                        notice("A contact has left", sentence, f"`{ADMIN.name} assign` names another."),
                    )


def _oneself(context: Context, snapshot: Snapshot) -> Addressee:
    if snapshot.principal.user_id is None:
        raise UserError("You can say that only in Slack, where I know who you are.")
    if snapshot.principal.user_id in snapshot.people.opted_out_members:
        raise UserError(
            f"You have opted out, so I suggest you for nothing. `{CONTRIBUTOR.name} opt-in` undoes that."
        )
    return resolve_addressee(context, snapshot, "me")


def _admin(context: Context, caller: Caller) -> Addressee:
    if not caller.in_slack:
        return Addressee("", None, None)
    return Addressee(context.workspace.member_name(caller.user_id) or "", caller.user_id, None)


def _has_commits(snapshot: Snapshot, target: Target) -> bool:
    repo = target.repo
    places = (
        [snapshot.reads.tree(repo.history).place(path) for path in target.paths]
        if repo and repo.history
        else []
    )
    return repo is not None and any(
        share.commits and share.person in snapshot.askers
        for place in (filter(None, places) if target.paths else [None])
        for share in tally(snapshot, repo, ALL_TIME, place, None)
    )


def _save(
    connection: Connection, role: Role, whom: Addressee, target: Target, by: Addressee
) -> tuple[Assignment, bool]:
    """It replaces whatever they had for that subject. Also returns whether anything has changed."""
    rows = assignments.all_assignments(connection)
    identity_ids = whom.person.identity_ids if whom.person else []
    theirs = [row for row in rows if row.identity_id in identity_ids or row.user_id == (whom.user_id or "")]
    same = [row for row in theirs if target.is_that_of(row)]
    # A step back only covers a contact, so that undoing it brings the contact back.
    covered = Role.CONTACT if role is Role.STEPPED_BACK else None
    replaced = [row.id for row in same if row.role not in (role, covered)]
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
        _check_room([row for row in rows if target.is_that_of(row)], target.label)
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


def _check_room(of_the_subject: Collection[Assignment], label: str) -> None:
    stepped_back = {row.user_id for row in of_the_subject if row.role == Role.STEPPED_BACK}
    contacts = [row for row in of_the_subject if row.role == Role.CONTACT and row.user_id not in stepped_back]
    if len(contacts) >= _MOST_OF_A_SUBJECT:
        raise UserError(f"{label} has {_MOST_OF_A_SUBJECT} contacts, which is the limit.")


def _ask_admins(context: Context, row: Assignment, own: Addressee, target: Target) -> None:
    message = notice(
        "A request to be a contact", f"{own.name} asks to come first for questions about {target.label}."
    )
    message.choices = [
        button("Agree", Agree(row.id), replaces=True),
        button("Decline", Decline(row.id), replaces=True),
    ]
    message.notes = [f"Or use: {ADMIN.name} agree {row.id}"]
    with context.database.read() as connection:
        admins = admins_to_tell(context, connection)
    able = [admin for admin in admins if may_see(context, admin, target.repo)]
    with context.database.write() as connection:
        for admin in able:
            tell(context, connection, admin, message)
