"""`/contributor opt-out` and `opt-in`: a member's say over whether they are named."""

from contextlib import suppress

from answers.snapshot.access import Asker, Operator
from commands.context import Caller, Context, RefusedError
from commands.language.table import CONTRIBUTOR, Needs
from commands.replies.reply import Reply, notice
from commands.requests.actions import OptIn, OptOut
from domain.phrases import listed
from storage.people import members
from storage.summaries import clear_summaries
from storage.teaching import assignments


def opt_out(context: Context, caller: Caller, request: OptOut) -> Reply:
    user_id = caller.user_id
    # The look-up stores their address, which may link them. Whatever their standing, they may opt out.
    with suppress(RefusedError):
        context.workspace.admit(user_id, Needs.MEMBER)
    with context.snapshot_for(caller) as snapshot:
        identity_ids, names = snapshot.people.identities_of_member(user_id), snapshot.own_names
    with context.database.write() as connection:
        members.opt_out(connection, user_id, identity_ids)
        # Somebody who is linked to nobody must not be able to spend the budget again and again.
        if identity_ids:
            clear_summaries(connection)
        is_a_contact = any(row.user_id == user_id for row in assignments.all_assignments(connection))
    if not (identity_ids or is_a_contact):
        return notice(
            "Noted, but nothing is hidden yet",
            f"You are not linked to a contributor. Use `{CONTRIBUTOR.name} link <your name in commits>`, "
            "or send me “link me to <your name>”. Your opt-out takes effect as soon as an admin confirms.",
        )
    return notice(
        "You have opted out",
        f"{listed(names) or 'Your name'} is left out of every answer, digest and export from now on. The "
        f"commits still count in totals, unnamed. `{CONTRIBUTOR.name} opt-in` undoes this.",
    )


def opt_in(context: Context, caller: Caller, request: OptIn) -> Reply:
    with context.database.write() as connection:
        had_opted_out = members.opt_in(connection, caller.user_id)
    return notice(
        "You are listed", "You appear in answers again." if had_opted_out else "You had not opted out."
    )


def pin_opt_outs(context: Context) -> None:
    """Ties each opt-out to the identities that it covers by now, so that it outlasts the member's address."""
    with context.catalog.open(Operator(), Asker()) as snapshot:
        loose = snapshot.people.unpinned_opt_outs
    for user_id, identity_ids in loose.items():
        with context.database.write() as connection:
            members.extend_opt_out(connection, user_id, identity_ids)
            clear_summaries(connection)
