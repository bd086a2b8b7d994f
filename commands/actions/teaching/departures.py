"""What becomes of a contact who leaves Slack."""

from answers.resolving.subjects import subject_of
from answers.snapshot.access import Asker, Operator
from commands.actions.queueing import admins_to_tell, tell
from commands.actions.teaching.resolving import admins_who_may_see
from commands.context import Context
from commands.language.table import ADMIN
from commands.replies.reply import notice
from storage.teaching import assignments
from storage.teaching.assignments import Role

_UNSEEN_CONTACT_LEFT = "The contact for a place that you cannot see has left Slack."


def drop_departed_contacts(context: Context) -> None:
    """Removes the contacts who have left Slack, and their waiting requests."""
    with context.catalog.open(Operator(), Asker()) as snapshot:
        gone = [
            (each, subject_of(snapshot, each))
            for each in snapshot.teachings.all
            if each.person.deactivated and each.row.role != Role.STEPPED_BACK
        ]
    for taught, subject in gone:
        may_know = admins_who_may_see(context, taught.repo)
        in_full = f"{taught.person.name} has left Slack, and is no longer the contact for {subject}."
        with context.database.write() as connection:
            was_removed = assignments.remove_assignments(connection, [taught.row.id])
            if was_removed and taught.row.role == Role.CONTACT:
                for admin in admins_to_tell(context, connection):
                    sentence = in_full if admin in may_know else _UNSEEN_CONTACT_LEFT
                    news = notice("A contact has left", sentence, f"`{ADMIN.name} assign` names another.")
                    tell(context, connection, admin, news)
