"""The Home tab."""

from dataclasses import replace

from answers.questions.repositories import repository_states
from answers.requests import (
    BusFactorRequest,
    DigestRequest,
    KnowsRequest,
    ProfileRequest,
    Window,
    WorkedOnRequest,
)
from answers.results.areas import RepositoryState
from commands.actions.tying.signing_in import note_untied
from commands.context import Caller, Context, RefusedError
from commands.dispatch import reply_or_error, run_request
from commands.language.table import HELP, Needs
from commands.replies.buttons import button
from commands.replies.reply import Button, Line, Reply, Section, Status, bold, notice
from commands.requests.actions import ListLikelyPairs, ListLinkRequests, ListSources, Reingest, ShowStatus
from commands.requests.layout import Layout, Medium
from commands.requests.teaching import ListOwn
from domain.months import month_of
from domain.phrases import counted, day_name, joined, month_name
from handlers.slack.client import SlackError
from handlers.slack.rendering.blocks import DIVIDER, Block, text_object
from handlers.slack.rendering.buttons import Action
from handlers.slack.services import Services

_MOST_BLOCKS = 100
_MOST_REPOS = 8
_BRIEFLY = Layout(4, Medium.BRIEF)
_BACK = {
    "type": "actions",
    "elements": [
        {
            "type": "button",
            "action_id": f"{Action.HOME}:0",
            "text": text_object("Back to Home", 75),
            "value": "home",
        }
    ],
}


def show_home(services: Services, caller: Caller) -> None:
    """Shows the member's own page, or else why it cannot be shown."""
    parts: list[Reply] = []

    def gather() -> Reply:
        services.context.workspace.admit(caller.user_id, Needs.MEMBER)
        parts.extend(_parts(services.context, replace(caller, layout=_BRIEFLY)))
        return parts[0]

    first = reply_or_error(gather)
    _publish(services, caller, parts or [first], [])


def show_in_home(services: Services, caller: Caller, reply: Reply) -> None:
    """A click in the Home tab has no channel to answer in."""
    _publish(services, caller, [reply], [_BACK])


def _parts(context: Context, caller: Caller) -> list[Reply]:
    parts = [run_request(context, caller, ProfileRequest("me", window=Window(1)))]
    with context.snapshot_for(caller) as snapshot:
        repos = repository_states(snapshot)
    if snapshot.visible.is_untied and parts[0].status is not Status.NOT_FOUND:
        note_untied(context, parts[0])
    parts.append(run_request(context, caller, ListOwn()))
    if repos:
        parts += [run_request(context, caller, DigestRequest()), _repositories(repos), _examples(repos)]
    try:
        admin = replace(caller, principal=context.workspace.admit(caller.user_id, Needs.ADMIN))
    except RefusedError:
        return parts
    sources, *lists = (
        run_request(context, admin, each) for each in (ListSources(), ListLikelyPairs(), ListLinkRequests())
    )
    sources.title = f"For admins: {sources.title}"
    sources.choices = [button("Reingest everything", Reingest(None)), button("Status", ShowStatus())]
    return [*parts, sources, *lists]


def _repositories(repos: list[RepositoryState]) -> Reply:
    lines: list[Line] = []
    for repo in repos[:_MOST_REPOS]:
        facts = joined(
            " · ",
            f"up to {month_name(month_of(repo.newest))}" if repo.newest else "no commits yet",
            f"read {day_name(repo.read_at)}" if repo.read_at else "",
            "refresh is failing" if repo.is_failing else "",
        )
        lines.append([bold(repo.name), f" · {facts}"])
    if len(repos) > _MOST_REPOS:
        lines.append([f"and {len(repos) - _MOST_REPOS:,} more"])
    return Reply(counted(len(repos), "repository"), sections=[Section([], lines)])


def _examples(repos: list[RepositoryState]) -> Reply:
    repo = next((each for each in repos if each.commits is not None), repos[0])
    reply = notice("Ask me", "Click a question, mention me in a channel, or send me a message.")
    reply.choices = [
        button(f"Who worked on {repo.name}?", WorkedOnRequest(repo.name)),
        button("Who knows about testing?", KnowsRequest("testing")),
    ]
    if repo.commits is not None:
        reply.choices.append(button(f"Bus factor of {repo.name}", BusFactorRequest(repo.name)))
    reply.choices.append(Button("What else can I ask?", HELP.verb))
    return reply


def home_view(layouts: list[list[Block]], above: list[Block]) -> Block:
    # Here a rule parts one answer from the next, so none stands within an answer.
    unruled = [[block for block in layout if block != DIVIDER] for layout in layouts]
    blocks = [block for layout in unruled for block in (DIVIDER, *layout)][1:]
    return {"type": "home", "blocks": [*above, *blocks][:_MOST_BLOCKS]}


def _publish(services: Services, caller: Caller, parts: list[Reply], above: list[Block]) -> None:
    messages = [services.message(part) for part in parts]

    def send(layouts: list[list[Block]]) -> None:
        services.slack.call_patiently("views.publish", user_id=caller.user_id, view=home_view(layouts, above))

    try:
        send([message.blocks for message in messages])
    except SlackError as error:
        if not error.code.startswith("invalid_"):
            raise
        send([message.without_chart or message.blocks for message in messages])
