"""The two messages that one member can have sent to another: a question, and a suggestion to be a contact."""

import re
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from answers.resolving.repos import match_repo
from answers.results.unresolved import UnresolvedError
from answers.snapshot.access import Asker, MemberElsewhere
from answers.snapshot.snapshot import Snapshot
from commands.actions.queueing import tell
from commands.actions.teaching.assigning import assign
from commands.actions.teaching.contacts import step_back
from commands.actions.teaching.resolving import (
    MOST_TOPIC_WORDS,
    Addressee,
    is_an_admin,
    may_see,
    resolve_addressee,
    resolve_target,
)
from commands.context import Caller, Context, RefusedError
from commands.language.table import Needs
from commands.replies.buttons import LONGEST_TOPIC, button
from commands.replies.reply import Line, Reply, Section, TextRun, bold, notice
from commands.requests.teaching import (
    Assign,
    Claim,
    DeclineQuestion,
    Question,
    SendQuestion,
    StepBack,
    Subject,
    SuggestContact,
)
from commands.usage import Event, mark_of
from domain.errors import UserError
from domain.months import DAY
from domain.people.names import MENTION
from domain.phrases import clipped, joined
from storage.teaching import usage

_MOST_A_DAY = 10
_DECLINED = "declined"


def subject_in(question: Question) -> Subject:
    """A few words are a topic. Anything longer stands for the place that it led to."""
    is_a_topic = 0 < len(question.text.split()) <= MOST_TOPIC_WORDS // 2 and not re.search(
        r"[/(:]|\w\.\w", question.text
    )
    return (
        Subject((question.text,))
        if is_a_topic or not question.repo
        else Subject((), question.repo, question.path)
    )


def send_question(context: Context, caller: Caller, request: SendQuestion) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        recipient, user_id = _reachable(context, snapshot, request.person)
        question = _as_they_may_see_it(context, snapshot, user_id, request.question)
        is_away = snapshot.teachings.is_away(user_id)
    asker = _sender(context, caller)
    where = joined(" in ", question.path, question.repo)
    lines: list[Line] = [
        [asker, f" would like to ask you about {f'“{question.text}”' if question.text else where}."],
        *([[f"It seems to be about {where}."]] if where and question.text else []),
        ["Please answer them directly."],
    ]
    if not request.is_confirmed:
        return Reply(
            f"Send this to {recipient.name}?",
            lead=[["They are away."]] if is_away else [],
            sections=[Section(lines)],
            choices=[button("Send", replace(request, is_confirmed=True), replaces=True)],
            notes=["Nothing has been sent yet. It comes as a direct message from me, with your name."],
        )
    message = Reply(
        "A question for you",
        lead=lines,
        choices=[button("Not me", DeclineQuestion(question, f"<@{caller.user_id}>"))],
    )
    with context.database.write() as connection:
        if not _claim_sending(context, connection, caller.user_id, user_id, question.checksum):
            return notice("Sent already", f"{recipient.name} has that question.")
        usage.add_counts(connection, {(context.clock() // DAY, Event.SENT.value): 1})
        tell(context, connection, user_id, message)
    return notice("Sent", f"{recipient.name} has your question.")


def decline_question(context: Context, caller: Caller, request: DeclineQuestion) -> Reply:
    asker, question = MENTION.fullmatch(request.person), request.question
    name = context.workspace.member_name(caller.user_id) or "They"
    with context.database.write() as connection:
        mark = mark_of(connection, asker and asker[1], caller.user_id, question.checksum)
        if asker is None or (sent := usage.marked(connection, mark)) is None:
            raise UserError("That question is too old to answer here, or was not sent to you.")
        if sent[1] != _DECLINED:
            usage.save_mark(connection, mark, _DECLINED, sent[0])
            about = f"“{question.text}”" if question.text else joined(" in ", question.path, question.repo)
            news = Reply("Try somebody else", lead=[[bold(name), f" is not the one to ask about {about}."]])
            tell(context, connection, asker[1], news)
    reply = notice("Thank you")
    with suppress(UserError, UnresolvedError):
        reply = step_back(context, caller, StepBack(subject_in(question)))
    reply.lead.insert(0, ["I have told them that you are not the one to ask."])
    return reply


def suggest_contact(context: Context, caller: Caller, request: SuggestContact) -> Reply:
    """Asks that person, and changes nothing until they agree. An admin assigns them at once."""
    if not request.is_confirmed and is_an_admin(context, caller):
        if caller.in_slack:
            caller = replace(caller, principal=context.workspace.admit(caller.user_id, Needs.ADMIN))
        return assign(context, caller, Assign(request.subject, request.person))
    with context.snapshot_for(caller) as snapshot:
        target = resolve_target(snapshot, request.subject)
        recipient, user_id = _reachable(context, snapshot, request.person)
        topic = Question(target.topic or "")
        is_private = topic.text and "(private)" in _as_they_may_see_it(context, snapshot, user_id, topic).text
    if is_private or not may_see(context, user_id, target.repo):
        raise UserError(f"{recipient.name} may not see that repository, so I cannot ask them.")
    if not request.is_confirmed:
        preview = notice(
            f"Ask {recipient.name}?",
            f"I would ask them, in your name, whether to be the contact for {target.label}. "
            "Nothing changes unless they agree.",
        )
        preview.choices = [
            button("Ask them", SuggestContact(target.subject, request.person, True), replaces=True)
        ]
        return preview
    suggestion = f" thinks that you are the contact for {target.label}. If you do nothing, nothing changes."
    message = Reply("Are you the one to ask?", lead=[[_sender(context, caller), suggestion]])
    message.choices = [
        button("Yes, ask me", Claim(target.subject), replaces=True),
        button("Not me", StepBack(target.subject), replaces=True),
    ]
    with context.database.write() as connection:
        if _claim_sending(context, connection, caller.user_id, user_id, target.label):
            tell(context, connection, user_id, message)
    return notice("Asked", f"I have asked {recipient.name} whether to be the contact for {target.label}.")


def _sender(context: Context, caller: Caller) -> TextRun:
    name = context.workspace.member_name(caller.user_id) or "A colleague"
    return TextRun(name, bold=True, member=caller.user_id)


def _reachable(context: Context, snapshot: Snapshot, typed: str) -> tuple[Addressee, str]:
    """Returns the recipient and their Slack id, and refuses if the bot cannot write to them."""
    recipient = resolve_addressee(context, snapshot, typed)
    if recipient.user_id is None:
        raise UserError(f"I do not know {recipient.name}'s Slack account, so please ask them yourself.")
    try:
        context.workspace.admit(recipient.user_id, Needs.MEMBER)
    except RefusedError:
        raise UserError(f"I cannot write to {recipient.name}, so please ask them yourself.") from None
    return recipient, recipient.user_id


def _as_they_may_see_it(context: Context, own: Snapshot, user_id: str, question: Question) -> Question:
    """Hides the names of the repositories that the asker may see and the recipient may not."""
    with context.catalog.open(MemberElsewhere(user_id), Asker()) as theirs:
        hidden = [repo for repo in own.repos.all if repo.id not in theirs.repos.by_id]
    repo = next(iter(match_repo(own, question.repo).found), None) if question.repo else None
    names = [
        name for each in hidden for name in (each.address.full_name, each.name, each.name.rpartition("/")[2])
    ]
    text = own.redact(clipped(question.text, LONGEST_TOPIC))
    is_shown = repo is not None and repo not in hidden
    for name in sorted(filter(None, [*names, None if is_shown else question.path]), key=len, reverse=True):
        text = own.redact(re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)\S*", "(private)", text))
    if not (is_shown or text.replace("(private)", "").strip()):
        raise UserError("They may not see what that is about, so please ask them yourself.")
    return Question(text, repo.name, question.path) if repo and is_shown else Question(text)


def _claim_sending(context: Context, connection: Connection, sender: str, recipient: str, what: str) -> bool:
    """Counts a message against the day's limit. Returns False if the same one has been sent before."""
    today, mark = context.clock() // DAY, mark_of(connection, sender, recipient, what)
    if usage.marked(connection, mark):
        return False
    spend_allowance(connection, sender, today, "messages to others")
    usage.save_mark(connection, mark, Event.SENT, today)
    return True


def spend_allowance(connection: Connection, user_id: str, today: int, what: str) -> None:
    """Uses up one of the member's daily allowance of `what`, and refuses if none is left."""
    marks = (mark_of(connection, user_id, today, what, number) for number in range(_MOST_A_DAY))
    if (free := next((mark for mark in marks if not usage.marked(connection, mark)), None)) is None:
        raise UserError(f"The limit is {_MOST_A_DAY} {what} a day. Please try again tomorrow.")
    # The mark is backdated so that it expires tomorrow.
    usage.save_mark(connection, free, "allowance", today + 1 - usage.DAYS_KEPT)
