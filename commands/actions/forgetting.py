"""`/contributor-admin forget`, which erases a person for good."""

from answers.resolving.people import resolve_person_for_admin
from answers.snapshot.access import Asker, Operator
from commands.actions.audit import record
from commands.actions.confirming import ask_to_confirm
from commands.actions.people import is_meant
from commands.actions.queueing import start
from commands.context import Caller, Context
from commands.replies.reply import Reply
from commands.requests.actions import Forget
from domain.people.names import MENTION
from ingest.run.forgetting import already_hidden, mark_forgotten
from ingest.run.work import ErasePerson
from storage.people import identities
from storage.people.erasure import LINGERING_ERASURES
from storage.sql import advance
from storage.teaching import absences, assignments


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
    mention = MENTION.fullmatch(request.person)
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        if snapshot.people_for_admin().names.exact(request.person):
            return None
        theirs = [
            row
            for row in assignments.all_assignments(connection)
            if row.name.casefold() == request.person.casefold() or (mention and mention[1] == row.user_id)
            if row.user_id and not snapshot.people.identities_of_member(row.user_id)
        ]
    if not theirs:
        return None
    user_ids = [row.user_id or "" for row in theirs]
    if not request.is_confirmed:
        consequence = "They have no commits. This erases what they are the contact for. It cannot be undone."
        confirmed = Forget(f"<@{user_ids[0]}>", is_confirmed=True)
        return ask_to_confirm(f"Forget {theirs[0].name}?", consequence, "Forget for good", confirmed)
    with context.database.write() as connection:
        assignments.erase_assignments(connection, [], user_ids)
        absences.remove_absences(connection, user_ids)
        advance(connection, LINGERING_ERASURES)
    record(context, caller, "forget a contact")
    return start(context, caller, ErasePerson())


def _person_to_forget(context: Context, caller: Caller, text: str) -> tuple[int, str] | None:
    """Returns their id and name, or None if they are forgotten already and only the erasure may be left."""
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
