"""The labels that open a commit subject: `fix(parser)!:`, `[BUGFIX]`, `net: tcp:`, `ABC-123`, an emoji."""

import re
import unicodedata
from typing import NamedTuple

_LABEL = re.compile(
    r"""
    (?: \[(?P<tag>[^\]]{1,60})\]:?
      | (?P<type>bug\ fix|new\ feature|[\w./*+,-]{1,60}) \ ?(?:\([^)]{0,80}\))? !? \ ?:(?!:|//)
      | (?P<emoji>:\w+:|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)
      | (?:[a-z]{2,10}-|\#)\d+(?=\s)
    ) [\s-]*
    """,
    re.VERBOSE,
)
_MOST_LABELS = 5
_WIDE_BRACKETS = str.maketrans("【】〔〕", "[][]")


class Subject(NamedTuple):
    """A subject in lower case. A label is a kind of change or an area of the code; its word tells which."""

    labels: list[str]
    text: str


def split_subject(subject: str) -> Subject:
    """Bracketed labels keep their brackets, since `[ci]` names an area where `ci:` names a kind."""
    text = subject.strip().lower()
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_WIDE_BRACKETS)
    labels = []
    for _ in range(_MOST_LABELS):
        found = _LABEL.match(text)
        if not found:
            break
        if found["tag"]:
            labels.append(f"[{found['tag'].strip()}]")
        elif label := found["type"] or found["emoji"]:
            labels.append(label.removesuffix("\ufe0f"))
        text = text[found.end() :]
    return Subject(labels, text)
