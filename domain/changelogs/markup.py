"""A changelog's entry as one plain sentence, and the changes that it cites."""

import re

from domain.clues.references import hash_term, pull_request_term

LONGEST_ENTRY = 240
_NUMBER = re.compile(
    r"(?:(?<![\w/])#|\bGH-|/(?:pulls?|issues|merge_requests)/|:(?:issue|pr|gh):`)(\d{1,9})\b", re.I
)
_ELSEWHERE = re.compile(r"\[[\w.-]+/[\w.-]+#\d+\]\([^)]*\)")  # in another repository
_HASH = re.compile(r"(?<![\w-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}(?![\w-])")
_CITATION = r"(?:(?:gh-|[\w./-]*#|!)\d+|[0-9a-f]{7,40}|@[\w\[\]-]+|https?://[^\s)]+)"
_FILLER = r"(?:by|in|and|see|from|thanks|to|closes?|fix(?:es)?|pr|issue|contributed)\b"
_NUMBERS_IN_A_ROLE = re.compile(r":(?:issue|pr|gh):`([\d, ]+)`")  # as Sphinx writes `#12`
# These are applied in turn. Each match is replaced by its first group, if it has one.
_MARKUP = [
    re.compile(pattern, re.I)
    for pattern in (
        r":\w+(?::\w+)?:`[~!]?([^`<]*?)\s*(?:<[^>`]*>)?`",
        r"`([^`<]*?)\s*<[^>`]*>`_+",
        r"!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])",
        r"\[(#\d+|`[^`\]]*`)\]|\[\d+\]",
        r"\*\*|`+|</?(?:code|b|em|strong|br)>",
        rf"\((?:[\s,;]*+(?:{_CITATION}|{_FILLER}))++[\s,;.]*\)",
        rf"^(?:{_CITATION}[,: ]*+)++(?<=[: ])|^\|",
    )
]
_ENDS_IN_CITATIONS = re.compile(
    rf"(?<=[^\s,.;:-])[\s,.;:-]++(?:{_FILLER}[\s,]++)*+{_CITATION}(?:[\s,.]++(?:{_CITATION}|{_FILLER}))*+[\s,.]*$",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<=[\w)\"])(?<!e\.g)(?<!i\.e)(?<!etc)\. +(?=[A-Z])")


def sentence_of(written: str) -> str:
    """Returns an entry's first sentence, without markup, links or credits."""
    text = " ".join(written[: 8 * LONGEST_ENTRY].split())
    text = _NUMBERS_IN_A_ROLE.sub(lambda found: re.sub(r"\d+", r"#\g<0>", found[1]), text)
    for pattern in _MARKUP:
        text = pattern.sub(lambda found: (found.groups("") or ("",))[0], text)
    first = _SENTENCE_END.split(" ".join(text.split()), maxsplit=1)[0][: 2 * LONGEST_ENTRY]
    first = _ENDS_IN_CITATIONS.sub("", first).strip(" .,;:")
    return first if len(first) <= LONGEST_ENTRY else f"{first[:LONGEST_ENTRY].rpartition(' ')[0]}…"


def citations_in(written: str) -> list[str]:
    """Returns the search terms of the commits and pull requests that it cites. Hashes, the surest, lead."""
    text = _ELSEWHERE.sub("", written[: 8 * LONGEST_ENTRY])
    numbers = (pull_request_term(int(number)) for number in _NUMBER.findall(text))
    return list(dict.fromkeys([*map(hash_term, _HASH.findall(text)), *numbers]))
