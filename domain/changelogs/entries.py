"""Reads the entries of a changelog, a tag's message or a news fragment, in any of the usual markups."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from domain.changelogs.markup import citations_in, sentence_of
from domain.clues.references import pull_request_term
from domain.highlights.kinds import ChangeKind, kind_labelled, kind_named

_VERSION = re.compile(
    r"(?<![\w.])v?(\d+(?:\.\d+){1,3}(?:[-.]?(?:alpha|beta|rc|a|b|pre|dev)[.-]?\d*)?)\b", re.I
)
_UNRELEASED = re.compile(r"\W*(?:unreleased|upcoming|next|in development)\b", re.I)
_UNDERLINE = re.compile(r"([=~^*+-])\1{2,}\s*")
_BULLET = re.compile(r"\s{0,8}(?:[-*+•]|o(?= \w))[ \t]+(?=\S)")
_MARKED_HEADING = re.compile(r"(?:#{1,6}|={1,6}) +(.+)|\*\*([^*]+)\*\*:?\s*")
_OWN_LABEL = re.compile(r"[\[(]?((?:\w+ )?\w+)(?:[\])]:?|:) +")
_LABELS = re.compile(
    r"breaking(?: changes?)?|security|(?:bug ?)?fix(?:ed)?|feat(?:ure)?|new|added|chore|deps|docs?", re.I
)
_ONLY_A_LINK = re.compile(r"\[[^\]]*\]\(#[^)]*\)\s*")  # in a table of contents
_FRONT_MATTER = re.compile(r"\A---[ \t]*[\r\n](.*?)[\r\n]---[ \t]*[\r\n]", re.S)
_BOILERPLATE = re.compile(
    r"\b(?:changelog|release notes|see below|semantic version|full list|download|documented|thanks)\b"
    r"|^(?:\.\.|\[|<)",
    re.I,
)
# It marks the citation of the commit that added an entry, which may be about something else.
WRITTEN_IN = "~"
_SAMPLE = 30_000  # characters
_LONGEST_HEADING, _LONGEST_BLOCK = 90, 2000
_FEWEST_WORDS_IN_A_SUMMARY = 5


class Entry(NamedTuple):
    release: str  # its version, or empty
    kind: ChangeKind | None  # `RELEASE` for what is said of a release as a whole
    text: str
    citations: tuple[str, ...] = ()


class _Block(NamedTuple):
    text: str
    is_heading: bool = False
    is_item: bool = False


def entries_in(text: str, release: str = "") -> Iterator[Entry]:
    """`release` is that of whatever comes before the first heading with a version."""
    kind, is_opening = None, bool(release)
    for block in _blocks(text):
        if not block.is_heading:
            if block.is_item:
                yield from _item(block.text, release, kind)
            elif is_opening:
                yield from _summary(block.text, release)
            is_opening = False
        elif (version := version_in(sentence_of(block.text))) or _UNRELEASED.match(block.text):
            release, kind, is_opening = version, None, bool(version)
        elif (named := kind_named(sentence_of(block.text))) is not None or not block.text.endswith(":"):
            kind, is_opening = named, False


def reads_as_a_changelog(text: str) -> bool:
    """A file called RELEASES.md may be a guide to installing them, with few headings that name one."""
    headings = [block.text for block in _blocks(text[:_SAMPLE]) if block.is_heading]
    fitting = [
        each
        for each in headings
        if _VERSION.search(each) or _UNRELEASED.match(each) or kind_named(each) is not None
    ]
    return 3 * len(fitting) >= len(headings)


def fragment_entries(path: str, text: str) -> list[Entry]:
    """A fragment's name or front matter gives its kind, and its name may give the number of its issue."""
    parts = path.rpartition("/")[2].split(".")
    front = _FRONT_MATTER.match(text)
    kind = kind_labelled(re.findall(r": *(\w+)", front[1]) if front else parts[1:])
    numbers = tuple(pull_request_term(int(part)) for part in parts[:1] if part.isdecimal() and len(part) < 9)
    body = text[front.end() :] if front else text
    items = [each for each in entries_in(body) if each.kind is not ChangeKind.RELEASE]
    if not (path.endswith((".yml", ".yaml")) or _BULLET.match(body) or body.startswith("#")):
        items = _item(body.strip().partition("\n\n")[0], "", None)
    return [each._replace(kind=kind if each.kind is None else each.kind, citations=numbers) for each in items]


def version_in(text: str) -> str:
    return found[1] if (found := _VERSION.search(text)) else ""


def _blocks(text: str) -> Iterator[_Block]:
    """Yields the headings, list items and paragraphs, and leaves out code."""
    lines, block, is_in_code = [*text.replace("\xa0", " ").splitlines(), "", ""], None, False
    for line, following in pairwise(lines):
        is_fence = line.lstrip().startswith("```")
        is_in_code ^= is_fence
        bullet, heading = _BULLET.match(line), _heading(line, following, block is None)
        is_blank = not line.strip() or is_in_code or is_fence or _UNDERLINE.fullmatch(line)
        if block and (is_blank or bullet or heading):
            yield block
            block = None
        if is_blank:
            continue
        if heading:
            yield _Block(heading, is_heading=True)
        elif bullet or block is None:
            block = _Block(line[bullet.end() :] if bullet else line, is_item=bool(bullet))
        elif len(block.text) < _LONGEST_BLOCK:
            block = block._replace(text=f"{block.text} {line.strip()}")


def _heading(line: str, following: str, is_after_a_gap: bool) -> str:
    if marked := _MARKED_HEADING.fullmatch(line):
        return marked[1] or marked[2]
    if line[:1].isspace() or _BULLET.match(line) or len(line) > _LONGEST_HEADING or line.startswith("["):
        return ""
    names_a_release = len(line.split()) <= 6 and not line.endswith(".") and _VERSION.search(line)
    is_plain = line.rstrip().endswith(":") or (is_after_a_gap and names_a_release)
    return line.strip() if is_plain or _UNDERLINE.fullmatch(following) else ""


def _item(written: str, release: str, kind: ChangeKind | None) -> list[Entry]:
    """Returns a list item's entry, or nothing if it is a bare link or only introduces another list."""
    text = sentence_of(written)
    if (label := _OWN_LABEL.match(text)) and _LABELS.fullmatch(label[1]):
        kind, text = kind_named(label[1]), text[label.end() :]
    is_a_sentence = (
        " " in text
        and not _ONLY_A_LINK.fullmatch(written)
        and not (written.rstrip(" *").endswith(":") and len(text.split()) < 4)
    )
    return [Entry(release, kind, text, tuple(citations_in(written)))] if is_a_sentence else []


def _summary(written: str, release: str) -> list[Entry]:
    text = sentence_of(written)
    says_something = len(text.split()) >= _FEWEST_WORDS_IN_A_SUMMARY and not _BOILERPLATE.search(written)
    return [Entry(release, ChangeKind.RELEASE, text)] if says_something and not written[0].isspace() else []
