"""A commit as git reports it, and what its message and files say about the work."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from domain.people.names import without_remarks

_CO_AUTHOR = re.compile(r"^[ \t]*co-?authored[- ]by:([^<\n]*)<([^>\n]*)>", re.I | re.M)
_REVIEWED_BY = re.compile(
    r"^[ \t]*(?:(?:reviewed|acked)(?:-and-\w+)?|\w+-and-(?:reviewed|acked))[- ]by:[ \t]*(.{1,300})",
    re.I | re.M,
)
_SIGNATURE = re.compile(r"([^<>]*)<([^<>]*)>")
# A login, an address, or up to four capitalised words. Anything else is a remark, such as "the usual people".
_BARE_NAME = re.compile(r"@?[\w.+-]+(?:@[\w.-]+)?|(?:[^\W\da-z_][\w.\'-]*(?: |$)){2,4}")
_MOST_REVIEWERS = 20
_TRAILER = re.compile(r"^[ \t]*(?:[\w-]+[- ](?:by|to|with)|cc|change-id|from|author):.*$", re.I | re.M)
# `@Una Yilmaz` may be a whole name, and what is left of it could not be recognised later.
_MENTION = re.compile(r"(?<!\w)@\S*\w(?:[^\S\n]+\S+(?: [^\W\da-z]\S*)*)?")
_PULL_REQUEST = re.compile(r"(?<!\s)\s*+\(#\d+\)|^(?:Merged PR |Pull request #)\d+: *")
_SEARCHED_BODY_CHARACTERS = 1200
LONGEST_READ_BODY = 4 * _SEARCHED_BODY_CHARACTERS
_NO_EXPLANATION = re.compile(
    r"(?s:<!--.*?(?:-->|\Z)|```.*?(?:```|\Z))|^(?:#+ .*|\s*[-*] \[[ xX]\].*|-{3,}"
    r"|(?i:(?:clos|fix|resolv|ref|see|bug|follow-up to)\w*):? +(?:\S*#\d|https?:|[0-9a-f]{7}).*)$",
    re.M,
)
_LINK = re.compile(r"\bhttps?://\S*[^\s.,;)]")
_LONGEST_EXPLANATION = 400

# A commit is a mass edit if it changes many files by a few lines each, or very many files at all.
SHALLOW_EDIT_FILES = 20
SHALLOW_EDIT_LINES = 4
SWEEPING_EDIT_FILES = 100
ROUTINE_WEIGHT = 0.01


class FileChange(NamedTuple):
    path: str
    status: str  # A, M, D, R or T
    added: int | None  # None when the file is binary or its content is absent
    removed: int | None
    old_path: str | None = None
    submodule: bool = False
    binary: bool = False
    blob: bytes = b""  # the id of its new content, or of the old if it is deleted

    @property
    def lines(self) -> int:
        return (self.added or 0) + (self.removed or 0)

    @property
    def is_edit(self) -> bool:
        """Whether somebody wrote something, as opposed to moving a file or a pointer."""
        if self.submodule or self.binary:
            return False
        return self.status != "R" if self.added is None else self.lines > 0 or self.status == "A"


class Commit(NamedTuple):
    sha: str
    name: str
    email: str
    subject: str
    body: str
    changes: Sequence[FileChange]
    written_at: int = 0  # the author's date, which a cherry-pick or rebase keeps
    has_files: bool = True  # False when the clone lacks its trees
    committer: tuple[str, str] | None = None  # their name and address, if that is not the author's

    def under(self, prefix: str) -> "Commit":
        """Returns the commit as if it had been made in that folder, which ends in a slash."""
        moved = [
            change._replace(path=prefix + change.path, old_path=change.old_path and prefix + change.old_path)
            for change in self.changes
        ]
        return self._replace(changes=moved)


def co_authors(body: str) -> list[tuple[str, str]]:
    if "uthored" not in body and "UTHORED" not in body:
        return []
    found = ((name.strip().strip('"'), email.strip()) for name, email in _CO_AUTHOR.findall(body))
    return list(dict.fromkeys(pair for pair in found if any(pair)))


def reviewers(body: str) -> list[tuple[str, str]]:
    """Returns those whom `Reviewed-by` and `Acked-by` name. A line may list several, without addresses."""
    found = []
    for line in _REVIEWED_BY.findall(body) if "by:" in body or "By:" in body or "BY:" in body else ():
        if "<" in line:
            found += [(name.strip(' \t,;"'), email.strip()) for name, email in _SIGNATURE.findall(line)]
        else:
            names = (each.strip() for each in without_remarks(line.partition(" #")[0]).split(","))
            found += [
                ("", each) if "@" in each[1:] else (each.lstrip("@"), "")
                for each in names
                if _BARE_NAME.fullmatch(each)
            ]
    return list(dict.fromkeys(pair for pair in found if any(pair)))[:_MOST_REVIEWERS]


def without_pull_request(subject: str) -> str:
    return _PULL_REQUEST.sub("", subject)


def prose_of(body: str) -> str:
    """The start of a message's body, without the trailers and addresses that name other people."""
    prose = _TRAILER.sub("", body[:_SEARCHED_BODY_CHARACTERS])
    words = (_MENTION.sub("", prose) if "@" in prose else prose).split()
    return " ".join([word for word in words if "@" not in word and "://" not in word])


def explanation_of(body: str) -> str:
    """The start of a message's prose, without a template's parts, code or references."""
    if not body:
        return ""
    # A sentence that silently lost its link would say something else.
    text = _LINK.sub("[link]", _NO_EXPLANATION.sub("", body[:LONGEST_READ_BODY]))
    prose = prose_of(text.lstrip())
    return (
        prose if len(prose) <= _LONGEST_EXPLANATION else prose[:_LONGEST_EXPLANATION].rpartition(" ")[0] + "…"
    )


def is_squashed_import(commit: Commit) -> bool:
    """Whether `git subtree --squash` made it, out of another project's work."""
    return commit.subject.startswith("Squashed '") and "git-subtree-split:" in commit.body


def expertise_weight_of(edits: Sequence[FileChange]) -> float:
    """How far a commit's edits to authored files count as expertise: fully, barely or not at all."""
    if not edits:
        return 0.0
    reworked = [edit for edit in edits if edit.status != "A"]
    if len(reworked) >= SWEEPING_EDIT_FILES:
        return ROUTINE_WEIGHT
    if len(reworked) >= SHALLOW_EDIT_FILES:
        sizes = [edit.lines for edit in edits if edit.added is not None]
        if sizes and median(sizes) <= SHALLOW_EDIT_LINES:
            return ROUTINE_WEIGHT
    return 1.0


def is_routine(expertise_weight: float) -> bool:
    """Whether a commit is a mass edit or a revert, or changes nothing that anybody wrote."""
    return expertise_weight < 1
