"""What only the asker is told, when a channel may see less than they may."""

from collections.abc import Callable
from dataclasses import replace

from answers.snapshot.access import Asker
from commands.context import Caller, Context
from commands.language.table import ADMIN
from commands.replies.reply import Reply, Status, with_code

_ONLY_FOR_YOU = (
    "Only you can see this. It holds what this channel is not shown, since it is private. An "
    f"admin can change that for a repository with `{ADMIN.name} allow <repo>`."
)


def fuller_reply(
    context: Context, caller: Caller, shown: Reply, ask: Callable[[Caller], Reply]
) -> Reply | None:
    """Returns the asker's own answer, if it says more than the one that the channel was given."""
    alone = replace(caller, audience=Asker())
    with context.snapshot_for(caller) as in_channel, context.snapshot_for(alone) as in_private:
        if in_channel.visible[:2] == in_private.visible[:2] or shown.status is Status.ERROR:
            return None
    fuller = ask(alone)
    if _substance(fuller) == _substance(shown):
        return None
    fuller.lead.insert(0, with_code(_ONLY_FOR_YOU))
    return fuller


def _substance(reply: Reply) -> tuple[object, ...]:
    people = [(each.person.id, each.commits, each.reviews) for each in reply.people]
    return (
        reply.status,
        reply.subject,
        people,
        reply.total_commits,
        reply.total_people,
        list(reply.places),
        reply.suggestions,
    )
