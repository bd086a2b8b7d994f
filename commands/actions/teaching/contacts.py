"""`/contributor ask-me` and `not-me`: a member's say over what they are the contact for."""

from answers.questions.counting import tally
from answers.snapshot.snapshot import Snapshot
from commands.actions.queueing import tell
from commands.actions.teaching.resolving import (
    Addressee,
    Target,
    admins_who_may_see,
    is_an_admin,
    resolve_addressee,
    resolve_target,
)
from commands.actions.teaching.roles import save_role
from commands.context import Caller, Context
from commands.language.table import ADMIN, CONTRIBUTOR
from commands.replies.buttons import button
from commands.replies.reply import Reply, notice
from commands.requests.teaching import Agree, Claim, Decline, StepBack, TakeBack
from domain.errors import UserError
from domain.months import ALL_TIME
from storage.teaching import assignments
from storage.teaching.assignments import Assignment, Role


def claim(context: Context, caller: Caller, request: Claim) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        target, own = resolve_target(snapshot, request.subject), _oneself(context, snapshot)
        has_commits = _asker_has_commits(snapshot, target)
        is_one_already = any(
            each.row.user_id == own.user_id and target.is_that_of(each.row)
            for each in snapshot.teachings.with_role(Role.CONTACT)
        )
    if is_one_already:
        return notice("Nothing has changed", f"You are the contact for {target.label} already.")
    role = Role.CONTACT if has_commits or is_an_admin(context, caller) else Role.WAITING
    with context.database.write() as connection:
        row, is_new = save_role(connection, role, own, target, own)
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
        row, _ = save_role(connection, Role.STEPPED_BACK, own, target, own)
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


def _oneself(context: Context, snapshot: Snapshot) -> Addressee:
    if snapshot.principal.user_id is None:
        raise UserError("You can say that only in Slack, where I know who you are.")
    if snapshot.principal.user_id in snapshot.people.opted_out_members:
        raise UserError(
            f"You have opted out, so I suggest you for nothing. `{CONTRIBUTOR.name} opt-in` undoes that."
        )
    return resolve_addressee(context, snapshot, "me")


def _asker_has_commits(snapshot: Snapshot, target: Target) -> bool:
    if (repo := target.repo) is None:
        return False
    trees = [snapshot.reads.tree(repo.history)] if repo.history and target.paths else []
    places = [place for tree in trees for path in target.paths if (place := tree.place(path))]
    return any(
        share.commits and share.person in snapshot.askers
        for place in (places if target.paths else [None])
        for share in tally(snapshot, repo, ALL_TIME, place, None)
    )


def _ask_admins(context: Context, row: Assignment, own: Addressee, target: Target) -> None:
    message = notice(
        "A request to be a contact", f"{own.name} asks to come first for questions about {target.label}."
    )
    message.choices = [
        button("Agree", Agree(row.id), replaces=True),
        button("Decline", Decline(row.id), replaces=True),
    ]
    message.notes = [f"Or use: {ADMIN.name} agree {row.id}"]
    admins = admins_who_may_see(context, target.repo)
    with context.database.write() as connection:
        for admin in admins:
            tell(context, connection, admin, message)
