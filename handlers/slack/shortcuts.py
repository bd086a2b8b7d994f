"""Answers "Who knows about this?" on any message, to whoever chose it alone."""

from typing import Any

from answers.snapshot.access import Asker
from commands.dispatch import reply_or_error, run_command
from commands.language.grammar import MAX_QUESTION_LENGTH
from commands.language.table import KNOWS
from commands.replies.help import no_question
from commands.replies.reply import Reply
from handlers.slack.identity import require_insider
from handlers.slack.outbox import respond_or_queue
from handlers.slack.rendering.incoming import text_of_message
from handlers.slack.services import Services, is_direct_message, slack_caller


def on_shortcut(services: Services, body: dict[str, Any]) -> None:
    user, message, channel_id = body["user"], body.get("message") or {}, (body.get("channel") or {}).get("id")
    caller = slack_caller(user["id"], Asker(), channel_id, body.get("response_url"))

    def respond() -> Reply:
        require_insider(services, user["id"], user.get("team_id"))
        text = text_of_message(message)
        # The asker cannot shorten somebody else's message. A trace says most at its two ends.
        if len(text) > (room := MAX_QUESTION_LENGTH - 10):
            text = f"{text[: room // 2]}\n{text[-room // 2 :]}"
        return run_command(services.context, caller, f"{KNOWS.name} {text}") if text else no_question()

    reply = services.context.count(caller, reply_or_error(respond))
    answer = services.message(reply, can_share=not is_direct_message(channel_id))
    respond_or_queue(services, caller, answer, thread_ts=message.get("thread_ts") or None)
