"""Answers a click on a button, after it has been acknowledged."""

from dataclasses import replace
from typing import Any

from answers.snapshot.access import Asker, Channel
from commands.asides import fuller_reply
from commands.dispatch import reply_or_error, run_command
from commands.replies.reply import Reply, Status, failure
from handlers.slack.home import show_home, show_in_home
from handlers.slack.identity import require_insider
from handlers.slack.outbox import respond_or_queue
from handlers.slack.rendering.buttons import Action, unpack
from handlers.slack.services import Services, is_direct_message, slack_caller


def on_click(services: Services, body: dict[str, Any]) -> None:
    action, user = body["actions"][0], body["user"]
    kind = action["action_id"].partition(":")[0]
    container = body.get("container") or {}
    channel_id = (body.get("channel") or {}).get("id") or container.get("channel_id")
    caller = slack_caller(user["id"], Asker(), channel_id, body.get("response_url"))
    if kind == Action.HOME:
        show_home(services, caller)
        return
    # A message that others can see is never changed, and a refusal replaces nothing.
    is_theirs = bool(container.get("is_ephemeral")) or is_direct_message(channel_id)
    delivery: dict[str, Any] = {}
    asides: list[Reply] = []

    def respond() -> Reply:
        require_insider(services, user["id"], user.get("team_id"))
        try:
            button = unpack(action.get("block_id" if kind == Action.PICK else "value") or "")
        except ValueError:
            return failure("That button is out of date. Please ask again.")
        if kind == Action.PICK:
            button = button._replace(
                command=f"{button.command} person:<@{action.get('selected_user')}>", replaces=True
            )
        sharing = kind == Action.SHARE
        if sharing:
            services.context.workspace.check_channel(channel_id or "", must_be_member=False)
        audience = Channel(channel_id or "") if sharing else Asker()
        clicker = replace(caller, audience=audience, layout=caller.layout._replace(offset=button.offset))
        reply = run_command(services.context, clicker, button.command)
        if sharing:
            aside = fuller_reply(
                services.context,
                clicker,
                reply,
                lambda alone: run_command(services.context, alone, button.command),
            )
            # The command may name what is private, and the channel's answer would repeat that as a near miss.
            if aside and (reply.status is not Status.OK or reply.subject != aside.subject):
                aside.lead.insert(0, ["Nothing was shared."])
                return aside
            asides.extend(filter(None, [aside]))
        if sharing and reply.status is Status.OK:
            delivery["response_type"] = "in_channel"
        elif reply.status is not Status.ERROR:
            delivery["replace_original"] = button.replaces and is_theirs
        return reply

    reply = reply_or_error(respond)
    if caller.response_url is None:
        show_in_home(services, caller, reply)
        return
    if thread := container.get("thread_ts") or (body.get("message") or {}).get("thread_ts"):
        delivery["thread_ts"] = thread
    can_share = "response_type" not in delivery and not is_direct_message(channel_id)
    respond_or_queue(services, caller, services.message(reply, can_share), **delivery)
    for aside in asides:
        respond_or_queue(
            services, caller, services.message(aside), **({"thread_ts": thread} if thread else {})
        )
