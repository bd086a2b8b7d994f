"""All the text of somebody's message. A CI or alerting app puts its error in blocks or attachments."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from handlers.slack.rendering.text import decode

_Json = dict[str, Any]
_MOST_PARTS = 300  # each is compared with every other


def text_of_message(message: _Json) -> str:
    """A message's `text` and an attachment's `fallback` often repeat the rest, which is told once."""
    kept: dict[str, str] = {}  # by their bare words
    for part in islice(filter(None, map(str.strip, _parts(message))), _MOST_PARTS):
        bare = _bare(part)
        if not any(bare in each for each in kept):
            kept = {each: own for each, own in kept.items() if each not in bare} | {bare: part}
    return "\n".join(kept.values())


def _bare(text: str) -> str:
    """Returns the words without their markup, each between two spaces."""
    return " " + "".join(f"{word} " for word in re.findall(r"[^\W_]+", text))


def _parts(message: _Json) -> Iterator[str]:
    """Yields each piece of text in a message or an attachment."""
    yield from (decode(message.get(key) or "") for key in ("pretext", "title", "text"))
    for field in message.get("fields") or ():
        yield decode(": ".join(str(field[key]) for key in ("title", "value") if field.get(key)))
    for block in message.get("blocks") or ():
        yield from _of_block(block)
    yield decode(message.get("fallback") or "").removeprefix("[no preview available]")
    for attachment in message.get("attachments") or ():
        yield from _parts(attachment)
    # A long paste becomes a snippet.
    yield from (file.get("preview") or "" for file in message.get("files") or ())


def _of_block(block: _Json) -> Iterator[str]:
    match block.get("type"):
        case "section" | "header":
            yield from map(_of_text, [block.get("text") or {}, *(block.get("fields") or ())])
        case "context":
            yield from map(_of_text, block.get("elements") or ())
        case "markdown":
            yield block.get("text") or ""
        case "rich_text":
            yield from map(_of_rich_text, block.get("elements") or ())


def _of_text(text: _Json) -> str:
    return decode(text.get("text") or "")


def _of_rich_text(element: _Json) -> str:
    """Rich text comes as it was typed, so nothing in it needs decoding."""
    inner = [_of_rich_text(each) for each in element.get("elements") or ()]
    match element.get("type"):
        case "rich_text_list":
            return "\n".join(inner)
        case "rich_text_preformatted":
            return f"```\n{''.join(inner)}\n```"
        case "user":
            return f"<@{element.get('user_id')}>"
        case "emoji":
            return f":{element.get('name')}:"
        case "link":
            return decode(f"<{element.get('url')}|{element.get('text') or element.get('url')}>")
        case "text" if (element.get("style") or {}).get("code"):
            return f"`{element.get('text') or ''}`"
    return "".join(inner) or element.get("text") or ""
