"""What a member is suggested for, and `/contributor away` and `back`."""

from datetime import UTC, datetime, time

from answers.questions.overview.keepers import stored_summaries
from answers.resolving.subjects import subject_of
from answers.results.areas import AreaSummary
from answers.snapshot.snapshot import Snapshot
from commands.actions.teaching.resolving import Target
from commands.context import Caller, Context
from commands.language.days import last_day_away
from commands.language.table import CONTRIBUTOR
from commands.replies.buttons import button, page_of
from commands.replies.reply import Reply, Section, notice, with_code
from commands.requests.teaching import ComeBack, GoAway, ListOwn, StepBack, Subject, TakeBack
from domain.months import FOREVER
from storage.people import members
from storage.teaching import absences
from storage.teaching.assignments import Role

_MOST_REPOS = 10
_A_PAGE = 10


def list_own(context: Context, caller: Caller, request: ListOwn) -> Reply:
    entries, user_id = [], caller.user_id
    with context.snapshot_for(caller) as snapshot:
        for taught in (each for each in snapshot.teachings.all if each.person.user_id == user_id):
            what, row = subject_of(snapshot, taught), taught.row
            if row.role == Role.CONTACT:
                step_back = StepBack(Target(taught.repo, tuple(row.paths), row.topic).subject)
                entries.append((f"{what}, as its contact", button("Step back", step_back)))
            else:
                state = "waiting for an admin" if row.role == Role.WAITING else "you have stepped back"
                entries.append((f"{what}: {state}", button("Undo", TakeBack(row.id))))
        for area in _areas_of_the_asker(snapshot):
            step_back = StepBack(Subject((), area.repo, area.name))
            entries.append((f"{area.name} in {area.repo}, by your work", button("Step back", step_back)))
    sections = [Section([[text]], buttons=[action]) for text, action in entries]
    hint = (
        f"`{CONTRIBUTOR.name} ask-me <repo and path, or topic>` adds something, and `not-me` takes it away."
    )
    reply = Reply(
        "What you are suggested for", lead=[with_code(hint if sections else f"Nothing yet. {hint}")]
    )
    reply.sections = list(page_of(sections, caller.layout._replace(limit=_A_PAGE), reply, request))
    return reply


def go_away(context: Context, caller: Caller, request: GoAway) -> Reply:
    user_id, until, when = caller.user_id, FOREVER, f"until you say `{CONTRIBUTOR.name} back`"
    with context.database.write() as connection:
        if request.until:
            member = members.find_member(connection, user_id)
            offset = (member and member.utc_offset) or 0
            day = last_day_away(request.until, datetime.fromtimestamp(context.clock() + offset, UTC).date())
            until = int(datetime.combine(day, time.max, UTC).timestamp()) - offset
            when = f"until {day.day} {day:%B %Y}"
        absences.go_away(connection, user_id, until)
    reply = notice("You are marked as away", f"Answers say so, and name somebody who is here first, {when}.")
    reply.choices = [button("I am back", ComeBack(), replaces=True)]
    return reply


def come_back(context: Context, caller: Caller, request: ComeBack) -> Reply:
    with context.database.write() as connection:
        absences.come_back(connection, caller.user_id)
    return notice("Welcome back", "You are not marked as away.")


def _areas_of_the_asker(snapshot: Snapshot) -> list[AreaSummary]:
    """Returns the areas that name the asker, in the repositories where they last worked."""
    askers = [person for person in snapshot.askers if person.name]
    activities = sorted(
        snapshot.reads.derived.activity_of(askers, None), key=lambda each: -each.records["at"].max(initial=0)
    )
    repos = list(dict.fromkeys(snapshot.repos.by_history[each.history_id] for each in activities))
    ids = {person.id for person in askers}
    return [
        area
        for repo, names in snapshot.reads.derived.area_names(repos[:_MOST_REPOS]).items()
        for area in stored_summaries(snapshot, repo, range(len(names)))
        if any(each.person.id in ids and not each.is_contact for each in area.keepers)
    ]
