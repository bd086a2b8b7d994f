"""`/contributor-admin usage`: how much the bot is used, and how often it helps."""

from collections import Counter

from commands.context import Caller, Context
from commands.replies.buttons import page_of
from commands.replies.reply import Line, Reply, Section, bold, titled_sections
from commands.requests.teaching import (
    ShowUsage,
)
from commands.usage import QUESTIONS, Event, monday_of
from domain.months import DAY
from domain.phrases import counted, day_name
from storage.teaching import usage

_USUAL_WEEKS, _MOST_WEEKS = 8, 26
_REPORTS_A_PAGE = 10
_SHARES = {
    Event.SURE: "sure",
    Event.LIKELY: "likely",
    Event.GUESS: "a guess",
    Event.LOOKUP: "lookups",
    Event.UNANSWERED: "unanswered",
}


def show_usage(context: Context, caller: Caller, request: ShowUsage) -> Reply:
    context.usage.save(context.database)
    today, period = context.clock() // DAY, request.period
    first, last = (
        (period.since // DAY, (period.until - 1) // DAY)
        if period
        else (monday_of(today) - 7 * (_USUAL_WEEKS - 1), today)
    )
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        counts = usage.counts_between(connection, first, last)
        kept = usage.reports_between(connection, max(first, today + 1 - usage.DAYS_KEPT), last)
        reports: list[Line] = [[f"{day_name(day * DAY)}: “{snapshot.redact(text)}”"] for day, text in kept]
    reply = Reply(f"Usage {period.label or f'in the last {_USUAL_WEEKS} weeks'}", lead=_totals(counts))
    reply.sections = titled_sections({"By week": _weeks(counts)})
    if reports:
        layout = caller.layout._replace(limit=max(caller.layout.limit, _REPORTS_A_PAGE))
        page = page_of(reports, layout, reply, request)
        reply.sections.append(Section([[bold("Questions that their askers reported")]], list(page)))
    reply.notes.append("Questions from Slack and the API count. Nothing here is kept by person.")
    return reply


def _totals(counts: Counter[tuple[int, str]]) -> list[Line]:
    totals = Counter[str]()
    for (_, event), count in counts.items():
        totals[event] += count
    questions, votes = sum(totals[event] for event in QUESTIONS), totals[Event.HELPFUL] + totals[Event.WRONG]
    shares = ", ".join(f"{totals[event] / (questions or 1):.0%} {label}" for event, label in _SHARES.items())
    helpful, wrong = totals[Event.HELPFUL], totals[Event.WRONG]
    feedback = f"{helpful:,} helpful and {wrong:,} wrong person ({helpful / (votes or 1):.0%} helpful)"
    return [
        [bold(counted(questions, "question")), f": {shares}." if questions else "."],
        [f"Feedback: {feedback if votes else 'none'}."],
        *([[f"{counted(totals[Event.SENT], 'question')} put to a colleague."]] if totals[Event.SENT] else []),
    ]


def _weeks(counts: Counter[tuple[int, str]]) -> list[Line]:
    """Returns a line for each week that had questions, the latest first."""
    questions, askers = Counter[int](), Counter[int]()
    for (day, event), count in counts.items():
        if event in QUESTIONS:
            questions[monday_of(day)] += count
        elif event == Event.ASKER:
            askers[monday_of(day)] += count
    lines: list[Line] = []
    for week in sorted(+questions, reverse=True)[:_MOST_WEEKS]:
        by = f" by {counted(askers[week], 'asker')}" if askers[week] else ""
        lines.append([f"From {day_name(week * DAY)}: {counted(questions[week], 'question')}{by}"])
    return lines


def tidy_usage(context: Context) -> None:
    """Saves what has been counted, and deletes what has been kept long enough."""
    context.usage.save(context.database)
    today = context.clock() // DAY
    with context.database.read() as connection:
        is_due = usage.has_expired_rows(connection, today)
    if is_due:
        with context.database.write() as connection:
            usage.remove_expired_rows(connection, today)
        context.database.empty_log()
