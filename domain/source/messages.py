"""Matches a pasted error to the strings in a file, though values have been filled into them.

Both are reduced to the pairs and triples of words that stand side by side.
"""

import re
import zlib
from collections.abc import Sequence

from more_itertools import sliding_window

_STRING = re.compile(
    r""""((?:[^"\\\n]|\\.){0,2000}+)"|'((?:[^'\\\n]|\\.){0,2000}+)'(?!\w)|`([^`]{0,2000}+)`"""
)
# A long message is written as several strings, one after another.
_JOINT = re.compile(r"""(?<!\\)["'][ \t]*+\\?[ \t+]*+\n[ \t+]*+[fF]?["']""")
_PLACEHOLDER = re.compile(r"%[-+#\d.*lzh]*[a-zA-Z]|\$?\{[^{}]{0,80}\}|\$\w+")
_ESCAPE = re.compile(r"\\[ntr]")
_FAILURE = re.compile(
    r"```|\n|(?:error|exception|panic\w*|fatal|warning|failed|failure|invalid|unable|unexpected|unknown"
    r"|unsupported|cannot|can't|could ?n[o']t|must|not found|denied)\b|\b(?:says|prints|throws|getting)\b",
    re.I,
)
_PUNCTUATED = re.compile(r"\w: \S|\s['\"`]\S")
_VALUE = re.compile(r"""((?<!\S)(?:'[^'\s]{1,200}'|"[^"\s]{1,200}"|(?=\S{0,200}?(?:[\d/\\]|\w\.\w))\S++))""")
_QUOTED = re.compile(r"`.*`", re.S)
_FEWEST_QUOTED = 3  # words. Fewer are a name, and no message
_WORD = re.compile(r"(?<!\w)[^\W\d]\w{0,39}+(?!\w)|\0")


def phrases_in_source(text: str) -> set[str]:
    literals = map("".join, _STRING.findall(_JOINT.sub("", text)))
    strings = _ESCAPE.sub(" ", "\0".join(each for each in literals if " " in each))
    # With its placeholders left out, a template reads as its message does without its values.
    words = _words(_PLACEHOLDER.sub(" ", strings))
    return {
        _term(phrase) for size in (2, 3) for phrase in set(sliding_window(words, size)) if "\0" not in phrase
    }


def phrases_in(message: str) -> tuple[list[str], dict[str, tuple[int, ...]]]:
    """Returns the message's words, and each phrase's term with its words' positions. It may skip values."""
    words: list[str] = []
    fixed: list[int] = []
    for at, piece in enumerate(_VALUE.split(message)):
        own = _words(piece)
        fixed += [] if at % 2 else range(len(words), len(words) + len(own))
        words += own
    spans = (
        span
        for order in (fixed, range(len(words)))
        for size in (2, 3)
        for span in sliding_window(order, size)
    )
    return words, {_term([words[at] for at in span]): span for span in spans}


def words_beside_the_error(message: str) -> list[bool]:
    """For each word, whether it is a value or stands outside the backticks that quote a paste."""
    is_value = [bool(at % 2) for at, piece in enumerate(_VALUE.split(message)) for _ in _words(piece)]
    start, end = 0, len(is_value)
    if (quoted := _QUOTED.search(message)) and len(_words(quoted[0])) >= _FEWEST_QUOTED:
        start = len(_words(message[: quoted.start()]))
        end -= len(_words(message[quoted.end() :]))
    return [own or not start <= at < end for at, own in enumerate(is_value)]


def looks_like_output(message: str) -> bool:
    """Whether a program may have written some of it."""
    return looks_like_failure(message) or _PUNCTUATED.search(message) is not None


def looks_like_failure(message: str) -> bool:
    """Whether the message has several lines, code, or the words with which programs report a failure."""
    return _FAILURE.search(message.strip()) is not None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("'", "").replace("’", "").replace("\\", ""))


def _term(phrase: Sequence[str]) -> str:
    return f"{zlib.crc32(' '.join(phrase).encode(errors='replace')):x}"
