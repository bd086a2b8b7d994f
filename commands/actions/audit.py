"""Records what admins do."""

import getpass

from commands.context import Caller, Context
from domain.scrubbing import scrub
from storage.work.audit import record_action


def record(context: Context, caller: Caller, action: str) -> None:
    """Records an action. Its text must give people by reference, and never by name."""
    with context.database.write() as connection:
        record_action(
            connection, context.clock(), caller.user_id if caller.in_slack else _operator(), scrub(action)
        )


def _operator() -> str:
    try:
        return f"{getpass.getuser()} (terminal)"
    except (KeyError, OSError):
        return "terminal"
