"""The Slack app manifest, made from the commands and from what the bot calls and listens to."""

from typing import Any

from commands.language.table import COMMANDS, Command

_HISTORY_SCOPES = ("channels:history", "groups:history", "im:history", "mpim:history")
# Every Web API method that the bot calls, with the scopes that it needs there.
METHOD_SCOPES = {
    "auth.test": (),
    "chat.delete": ("chat:write",),
    "chat.postEphemeral": ("chat:write",),
    "chat.postMessage": ("chat:write",),
    "chat.update": ("chat:write",),
    "conversations.history": _HISTORY_SCOPES,
    "conversations.info": ("channels:read", "groups:read", "mpim:read"),
    "conversations.replies": _HISTORY_SCOPES,
    "users.info": ("users:read",),
    "users.list": ("users:read", "users:read.email"),
    "views.publish": (),
}
EVENT_SCOPES = {
    "app_home_opened": (),
    "app_mention": ("app_mentions:read",),
    "message.im": ("im:history",),
    "user_change": ("users:read",),
}
SHORTCUT = {
    "name": "Who knows about this?",
    "type": "message",
    "callback_id": "who_knows",
    "description": "Finds who to ask about this error, trace or question",
}
# Slash commands and the shortcut, and downloading what an admin sends.
_OTHER_SCOPES = ("commands", "files:read")
# What the bot does without each.
OPTIONAL_SCOPES = {
    "users:read.email": "members are linked only by `/contributor link`",
    **dict.fromkeys(("mpim:history", "mpim:read"), "it does not post in group messages"),
}
SCOPES = sorted(
    {scope for scopes in (*METHOD_SCOPES.values(), *EVENT_SCOPES.values(), _OTHER_SCOPES) for scope in scopes}
)


def manifest(public_url: str | None = None) -> dict[str, Any]:
    """Returns the app's manifest for Socket Mode, or for HTTP if the bot's address is given."""
    url = f"{public_url.rstrip('/').removesuffix('/slack/events')}/slack/events" if public_url else None
    requests = {"request_url": url} if url else {}
    return {
        "display_information": {
            "name": "whoworked",
            "description": "Says who worked on what, and who to ask.",
        },
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "whoworked", "always_online": True},
            "shortcuts": [SHORTCUT],
            "slash_commands": [_slash_command(command, url) for command in COMMANDS.values()],
        },
        "oauth_config": {"scopes": {"bot": SCOPES}},
        "settings": {
            "event_subscriptions": {**requests, "bot_events": sorted(EVENT_SCOPES)},
            "interactivity": {"is_enabled": True, **requests},
            "socket_mode_enabled": url is None,
        },
    }


def _slash_command(command: Command, url: str | None) -> dict[str, Any]:
    first = command.usages[0]
    return {
        "command": command.name,
        "description": command.summary,
        "usage_hint": " | ".join([*command.verbs[:5], "help"]) if first.verb else first.synopsis,
        "should_escape": True,
        **({"url": url} if url else {}),
    }
