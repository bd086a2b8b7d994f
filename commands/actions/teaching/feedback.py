"""Feedback on advice, and questions that are reported to the admins. None of it changes an answer."""

from collections import Counter

from commands.actions.teaching.passing_on import spend_allowance, subject_in
from commands.context import Caller, Context
from commands.replies.buttons import LONGEST_TOPIC, button
from commands.replies.reply import Reply, notice
from commands.requests.teaching import (
    GiveFeedback,
    ReportQuestion,
    SuggestContact,
    WithdrawQuestion,
)
from commands.usage import Event, mark_of, monday_of
from domain.errors import UserError
from domain.months import DAY
from domain.phrases import clipped
from storage.people import identities
from storage.teaching import usage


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
    # Only the asker's own words are kept, since the place that the answer led to may be private.
    if not (text := clipped(" ".join(question.text.split()), LONGEST_TOPIC)):
        raise UserError("That question has no words of its own to report.")
    with context.database.write() as connection:
        mark = mark_of(connection, "report", caller.user_id, question.checksum)
        spend_allowance(connection, caller.user_id, today, "reports")
        usage.save_report(connection, mark, today, identities.forgotten_people(connection).redact(text))
    reply = notice("Reported", f"The admins can read this for {usage.DAYS_KEPT} days, without your name:")
    reply.lead.append([f"“{text}”"])
    reply.choices = [button("Withdraw", WithdrawQuestion(question), replaces=True)]
    return reply


def withdraw_question(context: Context, caller: Caller, request: WithdrawQuestion) -> Reply:
    with context.database.write() as connection:
        mark = mark_of(connection, "report", caller.user_id, request.question.checksum)
        was_kept = usage.remove_report(connection, mark)
    return notice("Withdrawn" if was_kept else "It is not kept", "The admins do not see it.")
