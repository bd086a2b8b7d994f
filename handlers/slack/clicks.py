"""Answers a click on a button, after it has been acknowledged."""

from dataclasses import replace
from typing import Any, NamedTuple

from answers.snapshot.access import Asker, Channel
from commands.asides import fuller_reply
from commands.context import Caller, Context
from commands.dispatch import error_reply, run_command, unexpected_failure
from commands.replies.reply import Button, Reply, Status
from domain.errors import UserError
from handlers.slack.home import show_home, show_in_home
from handlers.slack.identity import require_insider
from handlers.slack.outbox import respond_or_queue
from handlers.slack.rendering.buttons import Action, unpack
from handlers.slack.services import Services, is_direct_message, slack_caller


class _Outcome(NamedTuple):
    reply: Reply
    replaces: bool = False  # the message that was clicked
    is_shared: bool = False
    aside: Reply | None = None  # the fuller answer, for the member alone


def on_click(services: Services, body: dict[str, Any]) -> None:
    action, user, container = body["actions"][0], body["user"], body.get("container") or {}
    channel_id = (body.get("channel") or {}).get("id") or container.get("channel_id")
    caller = slack_caller(user["id"], Asker(), channel_id, body.get("response_url"))
    if _kind_of(action) == Action.HOME:
        show_home(services, caller)
        return
    try:
        require_insider(services, user["id"], user.get("team_id"))
        outcome = _outcome(services.context, caller, action)
    except UserError as error:
        outcome = _Outcome(error_reply(error))
    except Exception:
        outcome = _Outcome(unexpected_failure())
    if caller.response_url is None:
        show_in_home(services, caller, outcome.reply)
        return
    # A message that others can see is never changed.
    is_theirs = bool(container.get("is_ephemeral")) or is_direct_message(channel_id)
    thread = container.get("thread_ts") or (body.get("message") or {}).get("thread_ts")
    _deliver(services, caller, outcome._replace(replaces=outcome.replaces and is_theirs), thread)


def _kind_of(action: dict[str, Any]) -> str:
    return str(action["action_id"]).partition(":")[0]


def _button_of(action: dict[str, Any]) -> Button:
    """A menu of members keeps its command in its block's id, and adds the chosen member to it."""
    try:
        if _kind_of(action) != Action.PICK:
            return unpack(action.get("value") or "")
        button = unpack(action.get("block_id") or "")
    except ValueError:
        raise UserError("That button is out of date. Please ask again.") from None
    return button._replace(command=f"{button.command} person:<@{action.get('selected_user')}>", replaces=True)


def _outcome(context: Context, caller: Caller, action: dict[str, Any]) -> _Outcome:
    button = _button_of(action)
    clicker = replace(caller, layout=caller.layout._replace(offset=button.offset))
    if _kind_of(action) == Action.SHARE:
        return _share(context, clicker, button.command)
    reply = run_command(context, clicker, button.command)
    return _Outcome(reply, replaces=button.replaces and reply.status is not Status.ERROR)


def _share(context: Context, caller: Caller, command: str) -> _Outcome:
    context.workspace.check_channel(caller.channel_id or "")
    for_the_channel = replace(caller, audience=Channel(caller.channel_id or ""))
    reply = run_command(context, for_the_channel, command)
    aside = fuller_reply(context, for_the_channel, reply, lambda alone: run_command(context, alone, command))
    # The command may name what is private, and the channel's answer would repeat that as a near miss.
    if aside and (reply.status is not Status.OK or reply.subject != aside.subject):
        aside.lead.insert(0, ["Nothing was shared."])
        return _Outcome(aside)
    return _Outcome(reply, is_shared=reply.status is Status.OK, aside=aside)


def _deliver(services: Services, caller: Caller, outcome: _Outcome, thread: str | None) -> None:
    can_share = not (outcome.is_shared or is_direct_message(caller.channel_id))
    message = services.message(outcome.reply, can_share)
    response_type = "in_channel" if outcome.is_shared else "ephemeral"
    respond_or_queue(
        services,
        caller,
        message,
        response_type=response_type,
        replace_original=outcome.replaces,
        thread_ts=thread,
    )
    if outcome.aside:
        respond_or_queue(services, caller, services.message(outcome.aside), thread_ts=thread)
