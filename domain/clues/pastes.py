"""Undoes what terminals and logs do to the text that people paste."""

import re

# Copying from a terminal or a log keeps the escape character in one of many forms, or drops it.
_ESCAPE = r"(?:\x1b|\\u001[bB]|\\x1[bB]|\\033|\\e|␛|\^\[|\ufffd)"
_COLOUR = re.compile(rf"{_ESCAPE}\[[\d;]{{0,30}}[mK]|\[\d[\d;]{{0,30}}m")
_JSON_STRING = re.compile(r'(?<=[:,\[] ")(?:[^"\\\n]++|\\.)++|(?<=[:,\[]")(?:[^"\\\n]++|\\.)++')
_JSON_ESCAPES = {"n": "\n", "r": "", "t": " ", '"': '"', "\\": "\\", "/": "/"}


def without_colours(text: str) -> str:
    return _COLOUR.sub("", text)


def as_printed(text: str) -> str:
    """Removes colours, and unescapes the strings of a JSON log line."""
    text = without_colours(text).replace("\r\n", "\n")
    return _JSON_STRING.sub(_unescaped, text) if '":' in text else text


def _unescaped(string: re.Match[str]) -> str:
    return re.sub(r"\\(.)", lambda found: _JSON_ESCAPES.get(found[1], found[0]), string[0])
