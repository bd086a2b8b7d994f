"""Hashes, pull requests and tickets: as commits state them, and as people ask about them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

_HASH_LENGTH = 7
_LINK = re.compile(
    r"(?<![\w.:-])(?P<project>(?:https?://)?[\w.:-]{1,200}+(?:/[\w.-]{1,200}+){2,8}?)(?:/-)?/"
    r"(?:(?:pulls?|merge_requests|pull-requests|pullrequest)/(?P<number>[0-9]{1,9})|commits?/(?P<hash>[0-9a-f]{7,64}))\b\S*"
)
_NUMBER = re.compile(
    r"(?:(?<![\w/.-])(?P<project>[\w.-]++(?:/[\w.-]++)*+)(?=[#!]))?"
    r"(?:[#!]|\b(?:PR|MR|pull request|merge request)[ -]?[#!]?)(?P<number>[1-9][0-9]{0,8})\b",
    re.I,
)
_HASH = re.compile(r"(?<![\w/.-])[0-9a-f]{7,64}(?![\w/-]|\.\w)", re.I)
_TICKET = re.compile(r"(?<![A-Za-z0-9-])[A-Z][A-Z0-9]{1,11}-[0-9]{2,9}(?![\w-])")
_CALLED = re.compile(r"\b(?:commit|hash|sha|revision|change|issue):? (?=[#!]?[a-f]*[0-9][0-9a-f]*\b)", re.I)
# How a commit names its own pull request. A number anywhere else may be any issue.
_OWN_NUMBER = re.compile(
    r"\([#!]([0-9]{1,9})\)\W*$|^Merge(?:d)? (?:pull request #|PR |[\w./-]{0,200}#)([0-9]{1,9})\b"
)
_CLOSED_NUMBER = re.compile(
    r"^(?:closes|closed|pr-url|pull request(?: resolved)?|see merge request|merges|part-of):?\s+"
    r"(?:#|\S*!|<?\S+/(?:pull|merge_requests)/)([0-9]{1,9})\b",
    re.I | re.M,
)


class Kind(StrEnum):
    HASH = "hash"
    PULL_REQUEST = "pr"
    TICKET = "ticket"


class Reference(NamedTuple):
    kind: Kind
    value: str
    written: str
    project: str | None = None  # the repository that a link or `owner/name#12` gives

    @property
    def label(self) -> str:
        if self.kind is Kind.HASH:
            return self.value[:12]
        return f"#{self.value}" if self.kind is Kind.PULL_REQUEST else self.value

    @property
    def is_link(self) -> bool:
        return "/" in self.written

    @property
    def is_certain(self) -> bool:
        """Whether it can be nothing else. A ticket may be a standard's name, and a short hash a word."""
        is_mixed = not (self.value.isalpha() or self.value.isdigit())
        return self.is_link or self.kind is Kind.PULL_REQUEST or (self.kind is Kind.HASH and is_mixed)

    @property
    def term(self) -> str:
        return _term(self.kind, self.value)


def references_in(question: str) -> list[Reference]:
    """Returns the links first. Only the store can tell whether a word such as `UTF-16` is a reference."""
    found = []
    for link in _LINK.finditer(question):
        kind = Kind.HASH if link["hash"] else Kind.PULL_REQUEST
        found.append(Reference(kind, link["hash"] or link["number"], link[0], link["project"]))
    rest = _LINK.sub(" ", question)
    for each in _NUMBER.finditer(rest):
        project = None if (each["project"] or "").upper() in ("PR", "MR") else each["project"]
        found.append(Reference(Kind.PULL_REQUEST, each["number"], each[0], project))
    found += [Reference(Kind.HASH, each.lower(), each) for each in _HASH.findall(rest)]
    return found + [Reference(Kind.TICKET, each, each) for each in _TICKET.findall(rest)]


def without_references(text: str) -> str:
    """Removes links, numbers and hashes. Tickets stay, since they may be names."""
    rest = _NUMBER.sub(" ", _LINK.sub(" ", _CALLED.sub("", text)))
    return _HASH.sub(lambda found: found[0] if found[0].isalpha() else " ", rest)


def hash_term(sha: str) -> str:
    return _term(Kind.HASH, sha)


def is_hash_term(term: str) -> bool:
    return term.startswith(Kind.HASH)


def pull_request_term(number: int) -> str:
    return _term(Kind.PULL_REQUEST, str(number))


def pull_request_in(terms: Iterable[str]) -> int | None:
    """Returns the highest number among a commit's terms, since an issue is older than its pull request."""
    return max((int(term[2:]) for term in terms if term.startswith(Kind.PULL_REQUEST)), default=None)


def own_pull_request(subject: str) -> int | None:
    """Returns the number that a forge has put into a commit's subject."""
    return int("".join(found.groups(""))) if (found := _OWN_NUMBER.search(subject)) else None


def reference_terms(sha: str, subject: str, body: str) -> set[str]:
    """Returns the terms by which a commit, or the merge that brought it, can be asked for."""
    numbers = [*map("".join, _OWN_NUMBER.findall(subject)), *_CLOSED_NUMBER.findall(body)]
    tickets = _TICKET.findall(f"{subject}\n{body}")[:20]
    return {
        hash_term(sha),
        *(_term(Kind.PULL_REQUEST, each) for each in numbers),
        *(_term(Kind.TICKET, each) for each in tickets),
    }


def _term(kind: Kind, value: str) -> str:
    return kind + (value[:_HASH_LENGTH] if kind is Kind.HASH else value.replace("-", "x")).lower()
