"""The words of a message that can only be names from code."""

import re

_NAME = re.compile(
    r"(?<![\w/\\.-])(?:\w++(?:::|\.(?=[\w.]{1,200}+\()|->)){0,12}([A-Za-z_]\w{2,80})(\(\)?)?(?![\w/\\-]|\.\w)",
    re.ASCII,
)
_COMPOUND = re.compile(r"[A-Za-z0-9]_+[A-Za-z0-9]|^_|[a-z][A-Z]")


def code_names_in(text: str) -> list[str]:
    """Those with underscores or inner capitals, and any that is called."""
    return list(dict.fromkeys(name for name, call in _NAME.findall(text) if call or _COMPOUND.search(name)))


def without_code_names(text: str) -> str:
    return _NAME.sub(lambda name: " " if name[2] or _COMPOUND.search(name[1]) else name[0], text)
