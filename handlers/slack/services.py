"""What Slack's handlers work with."""

from typing import NamedTuple

from answers.snapshot.access import Audience, SlackMember
from commands.context import Caller, Context
from commands.replies.reply import Reply
from commands.requests.layout import Layout
from domain.errors import UserError
from handlers.slack.client import Slack
from handlers.slack.rendering.blocks import Message, render

_PAGE_SIZE = 5


class Services(NamedTuple):
    context: Context
    connected: Slack | None  # None where only the API is served

    @property
    def slack(self) -> Slack:
        if self.connected is None:
            raise UserError("This copy of the bot has no Slack token.")
        return self.connected

    def message(self, reply: Reply, can_share: bool = False) -> Message:
        return render(reply, self.slack.workspace.url, can_share)


def slack_caller(
    user_id: str, audience: Audience, channel_id: str | None = None, response_url: str | None = None
) -> Caller:
    return Caller(SlackMember(user_id), audience, Layout(_PAGE_SIZE), channel_id, response_url)


def is_direct_message(channel_id: str | None) -> bool:
    return (channel_id or "").startswith("D")
