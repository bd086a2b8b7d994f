"""Asks before an action that cannot be undone, and offers to undo one that can."""

from commands.language.table import ADMIN
from commands.replies.buttons import button
from commands.replies.reply import Button, Reply, Status, notice
from commands.requests.actions import ActionRequest, Undo
from commands.requests.writing import command_for


def ask_to_confirm(title: str, consequence: str, label: str, confirmed: ActionRequest) -> Reply:
    reply, command = notice(title, consequence, status=Status.AMBIGUOUS), command_for(confirmed)
    reply.choices = [Button(label, command, danger=True, replaces=True)]
    reply.notes = [f"Nothing has changed yet. To go ahead: {command}"]
    reply.awaiting_confirmation = confirmed
    return reply


def offer_to_undo(what_was_done: str, correction_number: int) -> Reply:
    return Reply(
        "Done",
        lead=[[what_was_done]],
        notes=[f"This outlives every re-ingest. To take it back: {ADMIN.name} undo {correction_number}"],
        choices=[button("Undo", Undo(correction_number), replaces=True)],
    )
