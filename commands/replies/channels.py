"""Why the bot cannot post in a channel, and what would mend that."""

from domain.errors import UserError

SHARED_WITH_OUTSIDERS = "shared_with_another_organization"
TEAM_NOT_SHOWN = "team_not_shown"

# By Slack's error code. A paused subscription stores the code.
_TROUBLES = {
    "is_archived": "The channel is archived.",
    "missing_scope": "I post only in channels, and need the scopes that `whoworked doctor` checks.",
    "not_in_channel": "I am not in the channel. Invite me with `/invite @whoworked`.",
    "channel_not_found": "I cannot see the channel. If it is private, invite me with `/invite @whoworked`.",
    SHARED_WITH_OUTSIDERS: "The channel is shared with another organization. An admin can let me post there "
    "with `/contributor-admin allow`.",
    TEAM_NOT_SHOWN: "The team has gone, or not everybody in the channel may see it. `team:off` drops it.",
}


class ChannelError(UserError):
    """The bot cannot post in a channel until somebody acts."""

    def __init__(self, code: str) -> None:
        super().__init__(channel_trouble(code))
        self.code = code


def channel_trouble(code: str) -> str:
    return _TROUBLES.get(code, f"Slack does not let me post in the channel ({code}).")
