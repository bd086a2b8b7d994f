"""Feedback on advice, reported questions, and `/contributor-admin usage`. None of it changes an answer."""

from collections import Counter

from commands.actions.teaching.passing_on import spend_allowance, subject_in
from commands.context import Caller, Context
from commands.replies.buttons import LONGEST_TOPIC, button, page_of
from commands.replies.reply import Line, Reply, Section, bold, notice
from commands.requests.teaching import GiveFeedback, ReportQuestion, ShowUsage, SuggestContact
from commands.usage import QUESTIONS, Event, mark_of, monday_of
from domain.errors import UserError
from domain.months import DAY
from domain.phrases import clipped, counted, day_name, joined
from storage.people import identities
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


def give_feedback(context: Context, caller: Caller, request: GiveFeedback) -> Reply:
    """A member has one say on a question each week, and may change it."""
    event, today = Event.HELPFUL if request.is_helpful else Event.WRONG, context.clock() // DAY
    with context.database.write() as connection:
        mark = mark_of(connection, "feedback", caller.user_id, monday_of(today), request.question.checksum)
        counts = Counter({(today, event.value): 1})
        if earlier := usage.marked(connection, mark):
            counts[earlier] -= 1
        usage.add_counts(connection, counts)
        usage.save_mark(connection, mark, event, today)
    if request.is_helpful:
        return notice("Thank you", "That is counted, without your name.")
    reply = notice(
        "Sorry about that",
        "Who is the right person? I will ask them, in your name, whether to become the contact. "
        "Until they agree, nothing changes.",
    )
    reply.picker = button(
        "Choose the right person", SuggestContact(subject_in(request.question), "", is_confirmed=True)
    )
    reply.choices = [button("Report this question", ReportQuestion(request.question))]
    reply.notes = [
        f"Reporting shows the question's text to the admins for {usage.DAYS_KEPT} days, without your name."
    ]
    return reply


def report_question(context: Context, caller: Caller, request: ReportQuestion) -> Reply:
    question, today = request.question, context.clock() // DAY
    # Where the answer led is the bot's word, and may be private.
    if not (text := clipped(" ".join(question.text.split()), LONGEST_TOPIC)):
        raise UserError("That question has no words of its own to report.")
    with context.database.write() as connection:
        mark = mark_of(connection, "report", caller.user_id, question.checksum)
        if request.is_withdrawn:
            return notice(
                "Withdrawn" if usage.remove_report(connection, mark) else "It is not kept",
                "The admins do not see it.",
            )
        spend_allowance(connection, caller.user_id, today, "reports")
        usage.save_report(connection, mark, today, identities.forgotten_people(connection).redact(text))
    reply = notice("Reported", f"The admins can read this for {usage.DAYS_KEPT} days, without your name:")
    reply.lead.append([f"“{text}”"])
    reply.choices = [button("Withdraw", ReportQuestion(question, is_withdrawn=True), replaces=True)]
    return reply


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
    reply.sections = [Section([[bold("By week")]], weeks)] if (weeks := _weeks(counts)) else []
    if reports:
        page = page_of(
            reports, caller.layout._replace(limit=max(caller.layout.limit, _REPORTS_A_PAGE)), reply, request
        )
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
    """The latest first."""
    questions, askers = Counter[int](), Counter[int]()
    for (day, event), count in counts.items():
        questions[monday_of(day)] += count * (event in QUESTIONS)
        askers[monday_of(day)] += count * (event == Event.ASKER)
    return [
        [
            f"From {day_name(week * DAY)}: ",
            joined(
                " by ",
                counted(questions[week], "question"),
                counted(askers[week], "asker") * bool(askers[week]),
            ),
        ]
        for week in sorted(+questions, reverse=True)[:_MOST_WEEKS]
    ]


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
