"""What a button carries: the command to run when it is clicked."""

import base64
import json
import zlib
from enum import StrEnum

from commands.replies.reply import Button

_MOST_CHARACTERS = 2000


class Action(StrEnum):
    RUN = "run"
    SHARE = "share"
    HOME = "home"
    PICK = "pick"  # a menu of members. It has no value, so its block's id holds the command


def pack(button: Button) -> str | None:
    """Returns a button's value, or None if its command is too long for one."""
    value = json.dumps([button.command, button.offset, button.replaces], ensure_ascii=False)
    if len(value) > 300:
        value = base64.urlsafe_b64encode(zlib.compress(value.encode())).decode()
    else:
        # Slack may hand these back as entities.
        value = value.replace("&", r"\u0026").replace("<", r"\u003c").replace(">", r"\u003e")
    return value if len(value) <= _MOST_CHARACTERS else None


def unpack(value: str) -> Button:
    """Raises ValueError for anything that `pack` did not make."""
    try:
        if not value.startswith("["):
            value = zlib.decompressobj().decompress(base64.urlsafe_b64decode(value), 40_000).decode()
        command, offset, replaces = json.loads(value)
        return Button("", str(command), max(0, int(offset)), replaces=bool(replaces))
    except (zlib.error, TypeError) as error:
        raise ValueError(value) from error
