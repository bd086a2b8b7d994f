"""Slack's markup, off incoming text and kept out of outgoing text."""

import re

from domain.phrases import mask_addresses

_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_PASTED = re.compile(r"(?!http:)[^/]+//[^/]+/.|http://[^/]+:\d+/.")
_OPENING_PUNCTUATION = re.compile(r"^(?:[ ,]|:(?![\w+-]+:))+")
_CLOSING_EMOJI = re.compile(r":[\w+-]{1,100}:\Z")
_BROADCAST = re.compile(r"@(?=here|channel|everyone)", re.I)


def decode(text: str) -> str:
    """Returns what the person typed. Members and channels stay as `<@U…>` and `<#C…>`."""

    def typed(found: re.Match[str]) -> str:
        target, label = found[1], found[2]
        if target.startswith(("@", "#")):
            return f"<{target}>"
        if target.startswith("mailto:"):
            return target.removeprefix("mailto:")
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        if "://" not in target:
            return found[0]
        # Slack links anything that looks like a host, such as `setup.py`, and it guesses plain http. But it
        # also shortens the label of a pasted address.
        is_guessed = label and target.partition("://")[2].rstrip("/") == label.rstrip("/")
        return label if is_guessed and not _PASTED.match(target) else target

    return _MARKUP.sub(typed, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def without_mention(text: str, user_id: str) -> str:
    """Also drops the commas and colons that are left at either end, but never those of an emoji."""
    rest = _OPENING_PUNCTUATION.sub("", text.replace(f"<@{user_id}>", " ")).rstrip(" ,")
    return rest if _CLOSING_EMOJI.search(rest) else rest.rstrip(" ,:")


def escaped(text: str) -> str:
    """Makes the text fit for a message's top-level text, which Slack reads as markup."""
    return (
        _BROADCAST.sub("@\u200b", mask_addresses(text))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
    )
