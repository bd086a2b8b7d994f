"""Reads an author's line: several people in one, and what converters from other systems leave in it."""

import re
from email.errors import MessageError
from email.header import decode_header, make_header
from functools import lru_cache

from domain.git.mailmap import Mailmap
from domain.people.names import full_name_key, name_words, unspaced_spellings

_AND = re.compile(r",?(?<! ) ++(?:and|&|\+) +|、", re.I)
# git-svn and its kin put the Subversion repository's id where the host belongs, or after it.
_REPOSITORY_ID = re.compile(r"@[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$", re.I)
_SPELLED_OUT = re.compile(
    r"([\w.+-]+)(?: at |%| ?[(\[]at[)\]] ?)([\w-]+(?:(?:\.| dot )[\w-]+)+)(?:@.*)?", re.I
)
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_WINDOWS_DOMAIN = re.compile(r"^[\w.-]+\\+(?=\w)")
_LONGEST_HEADER = 998  # characters, as for a line of mail. Decoding takes quadratic time
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_NO_NAME = ("unknown", "(unknown)", "none", "(none)", "null")


def people_signing(name: str, email: str, mailmap: Mailmap) -> list[tuple[str, str]]:
    """`Ada Quill and Bruno Vale` are two. The address goes to the one whose it plainly is, if to either."""
    if not _AND.search(name) or (mailmap.lookup(name, email) or (name,))[0] != name:
        return [(name, email)]
    names = [each.strip() for part in _AND.split(name) for each in _parted_at_commas(part)]
    if not all(map(_is_a_name, names)):
        return [(name, email)]
    mailbox = email.casefold().partition("@")[0]
    owners = [each for each in names if any(len(word) > 2 and word in mailbox for word in name_words(each))]
    return [(each, email if owners == [each] else "") for each in names]


def _parted_at_commas(part: str) -> list[str]:
    """`Quill, Ada` is one person."""
    pieces = part.split(",")
    return pieces if all(map(full_name_key, pieces)) else [part]


def _is_a_name(text: str) -> bool:
    return bool(full_name_key(text) or unspaced_spellings(text)) or (text.isalpha() and text.istitle())


@lru_cache(maxsize=4096)
def as_signed(name: str, email: str) -> tuple[str, str]:
    """The name and address as they were before a converter, a mail program or an old git got hold of them."""
    name, email = _plain(_decoded(name)), _plain(email.removesuffix(".(none)"))
    if "@" not in email and _ADDRESS.fullmatch(name):
        email = name
    if name.casefold() in _NO_NAME and email.partition("@")[0].casefold() not in (*_NO_NAME, ""):
        name = email.partition("@")[0]
    return name, email


def _plain(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()
    text = _WINDOWS_DOMAIN.sub("", _REPOSITORY_ID.sub("", text.removeprefix("mailto:")))
    if spelled := _SPELLED_OUT.fullmatch(text):
        return f"{spelled[1]}@{re.sub(' dot ', '.', spelled[2], flags=re.I)}"
    return text


def _decoded(name: str) -> str:
    """A patch that was applied by hand may keep its mail header's encoding."""
    if not name.startswith("=?") or len(name) > _LONGEST_HEADER:
        return name
    try:
        decoded = str(make_header(decode_header(name)))
    except (MessageError, LookupError, ValueError):
        return name
    return name if _UNSTORABLE.search(decoded) else decoded
