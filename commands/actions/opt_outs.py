"""A member's say over whether they are named, and an admin's `forget`."""

from contextlib import suppress

from answers.resolving.people import resolve_person_for_admin
from answers.snapshot.access import Asker, Operator
from commands.actions.audit import record
from commands.actions.confirming import ask_to_confirm
from commands.actions.people import is_meant
from commands.actions.queueing import start
from commands.context import Caller, Context, RefusedError
from commands.language.table import CONTRIBUTOR, Needs
from commands.replies.reply import Reply, notice
from commands.requests.actions import Forget, OptIn, OptOut
from domain.people.names import MENTION
from domain.phrases import listed
from ingest.run.forgetting import already_hidden, mark_forgotten
from ingest.run.work import ErasePerson
from storage.people import identities, members
from storage.people.erasure import LINGERING_ERASURES
from storage.sql import advance
from storage.summaries import clear_summaries
from storage.teaching import absences, assignments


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


def forget(context: Context, caller: Caller, request: Forget) -> Reply:
    if reply := _forget_a_contact(context, caller, request):
        return reply
    if (found := _person_to_forget(context, caller, request.person)) is None:
        return start(context, caller, ErasePerson())
    person_id, name = found
    reference = f"id:{person_id}"
    if not request.is_confirmed:
        consequence = (
            "This erases their names, addresses and commit messages, and every page under their name, and "
            "keeps them out of later ingests. It cannot be undone."
        )
        return ask_to_confirm(
            f"Forget {name}?", consequence, "Forget for good", Forget(reference, is_confirmed=True)
        )
    _erase_teachings(context, person_id)
    mark_forgotten(context.database, person_id)
    with already_hidden():
        record(context, caller, f"forget {reference}")
        return start(context, caller, ErasePerson())


def _erase_teachings(context: Context, person_id: int) -> None:
    with context.catalog.open(Operator(), Asker()) as snapshot:
        person = snapshot.people_for_admin().with_identity(person_id)
    user_ids = [person.user_id] if person and person.user_id else []
    with context.database.write() as connection:
        assignments.erase_assignments(connection, person.identity_ids if person else [person_id], user_ids)
        absences.remove_absences(connection, user_ids)


def _forget_a_contact(context: Context, caller: Caller, request: Forget) -> Reply | None:
    """Forgets a member who has no commits. Returns None if the name is no such member's."""
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        rows = [
            row
            for row in assignments.all_assignments(connection)
            if row.user_id and not snapshot.people.identities_of_member(row.user_id)
        ]
        mention = MENTION.fullmatch(request.person)
        is_a_contributor = snapshot.people_for_admin().names.exact(request.person)
    theirs = [
        row
        for row in rows
        if row.name.casefold() == request.person.casefold() or (mention and mention[1] == row.user_id)
    ]
    if not theirs or is_a_contributor:
        return None
    if not request.is_confirmed:
        consequence = "They have no commits. This erases what they are the contact for. It cannot be undone."
        return ask_to_confirm(
            f"Forget {theirs[0].name}?",
            consequence,
            "Forget for good",
            Forget(f"<@{theirs[0].user_id}>", is_confirmed=True),
        )
    with context.database.write() as connection:
        assignments.erase_assignments(connection, [], user_ids := [row.user_id or "" for row in theirs])
        absences.remove_absences(connection, user_ids)
        advance(connection, LINGERING_ERASURES)
    record(context, caller, "forget a contact")
    return start(context, caller, ErasePerson())


def _person_to_forget(context: Context, caller: Caller, text: str) -> tuple[int, str] | None:
    """None for somebody who is marked as forgotten already, whose erasure may have been cut short."""
    with context.snapshot_for(caller) as snapshot:
        if not snapshot.people_for_admin().names.exact(text):
            with context.database.read() as connection:
                meant = [row for row in identities.identity_rows(connection) if is_meant(row, text)]
                forgotten = identities.forgotten_people(connection)
            if any(row.forgotten for row in meant):
                return None
            # Somebody whose sources are gone is kept only for an opt-out, link or correction.
            if row := next((row for row in meant if row.person_id is None), None):
                return row.id, row.name
            if not meant and forgotten.person([("", text) if "@" in text else (text, "")]):
                return None
        person = resolve_person_for_admin(snapshot, text)
    return person.id, person.name
