"""The buttons that page through a reply, share it, and open a profile."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from answers.requests import ProfileRequest, QuestionRequest
from answers.results.common import Listed, PersonRef
from commands.language.follow_ups import Previous
from commands.replies.reply import Button, Reply
from commands.requests.layout import Layout
from commands.requests.teaching import GiveFeedback, Question, SendQuestion
from commands.requests.writing import Request, command_for

Item = TypeVar("Item")
LONGEST_TOPIC = 400  # the most characters of a question that a button carries


def button(label: str, request: Request, replaces: bool = False) -> Button:
    return Button(label, command_for(request), replaces=replaces)


def profile_button(person: PersonRef) -> Button:
    return button(person.name, ProfileRequest(person.reference))


def profile_buttons(people: Iterable[PersonRef]) -> list[Button]:
    """Leaves out a contact who has no commits, and so no profile."""
    return [profile_button(person) for person in people if person.id > 0]


def ask_button(person: PersonRef, question: Question) -> Button:
    return button(f"Ask {person.name}", SendQuestion(question, person.reference))


def feedback_buttons(question: Question) -> list[Button]:
    # A click on "Helpful" needs only to tell one answer from another.
    return [
        button("Helpful", GiveFeedback(True, Question(question.checksum))),
        button("Wrong person", GiveFeedback(False, question)),
    ]


def add_paging(reply: Reply, listed: Listed, request: Request) -> None:
    command = command_for(request)
    if listed.start:
        reply.paging.append(Button("Previous", command, max(0, listed.start - listed.limit), replaces=True))
    if listed.end < listed.total:
        reply.paging.append(Button("Next", command, listed.end, replaces=True))
    if reply.paging:
        reply.notes.append(f"Showing {listed.start + 1:,} to {listed.end:,} of {listed.total:,}.")
    if isinstance(request, QuestionRequest):
        add_share_and_sequel(reply, listed, request)


def add_share_and_sequel(reply: Reply, listed: Listed, request: QuestionRequest) -> None:
    """Lets this page of an answer be shared in a channel, and be continued by "anyone else?"."""
    command = command_for(request)
    reply.share = Button("Share in channel", command, listed.start)
    reply.sequel = Previous(command, listed.end if listed.end < listed.total else None)


def page_of(items: Sequence[Item], layout: Layout, reply: Reply, request: Request) -> Sequence[Item]:
    """Returns the items to show, and gives the reply the buttons for the rest."""
    listed = Listed.of(len(items), layout.window)
    add_paging(reply, listed, request)
    return items[listed.start : listed.end]
