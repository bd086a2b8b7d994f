"""Recognises the changes that a project's users must hear of, however small they are."""

import re
from collections.abc import Sequence

from domain.highlights.kinds import ChangeKind
from domain.themes.subjects import Subject

_MARKED_BREAKING = re.compile(
    r"^\W*[\w-]+(?:\([^)]*\))?!:|(?<!NON-)\bBREAKING\b|^\W*(?i:breaking)\b[ \w]{0,8}[\]):]|💥|:boom:"
)
_BREAKING_FOOTER = re.compile(r"^\W{0,3}BREAKING[ -]CHANGES?\W{0,2}:(?!\W*(?i:none|no|n/a)\W*$)", re.M)
_ENDS_SUPPORT = re.compile(
    r"(?:drop|remove|end)\w* (?:support for |(?:\S+ ){1,4}support$)"
    r"|(?:raise|bump|increase)\w* (?:the )?(?:MSRV|minimum (?:\S+ ){0,4}version)",
    re.I,
)
# As GitHub lands the fix for a security advisory.
_FROM_AN_ADVISORY = re.compile(r"Merge (?:commit from fork|pull request from GHSA-)")
_VULNERABILITY = re.compile(
    r"\b(?:CVE-\d{4}-\d+|GHSA(?:-\w{4}){3}|RUSTSEC-\d|XSS|CSRF|SSRF|ReDoS|vulnerabilit(?:y|ies)"
    r"|(?:SQL|command|header) injection|(?:path|directory) traversal|prototype pollution"
    r"|security (?:fix|issue|hole|flaw|bug|patch))",
    re.I,
)
_FIXES_AN_ADVISORY = re.compile(
    r"^(?:fix\w*|address\w*|resolves|security)?:? *(?:CVE-\d{4}-\d+|GHSA(?:-\w{4}){3})\W*$", re.I | re.M
)
_LICENCE_FILE = re.compile(
    r"(?:UN)?LICEN[CS]E(?:[-._](?:md|txt|rst|mit|apache\S*|bsd))?|COPYING(?:\.\w+)?", re.I
)
_NEW_LICENCE = re.compile(
    r"relicen[cs]|\b(?:MIT|Apache|[AL]?GPL|BSD|MPL|BU?SL|SSPL|ISC|EUPL)"
    r"|licen[cs]e (?:to|change)|(?:change|switch|new)\w* (?:the )?licen[cs]e",
    re.I,
)
_SAME_LICENCE = re.compile(
    r"\b(?:years?|20\d\d|typos?|spelling|format\w*|whitespace|links?|urls?|https)\b", re.I
)
_A_NEW_TEXT = 30  # lines


def is_from_an_advisory(subject: str) -> bool:
    return _FROM_AN_ADVISORY.match(subject) is not None


def notice_in_message(subject: str, body: str) -> ChangeKind | None:
    """Recognises a security fix or a breaking change by a commit's footer, or by GitHub's advisory merge."""
    if is_from_an_advisory(subject) or (
        ("CVE-" in body or "GHSA-" in body) and _FIXES_AN_ADVISORY.search(body)
    ):
        return ChangeKind.SECURITY
    return ChangeKind.BREAKING if "BREAKING" in body and _BREAKING_FOOTER.search(body) else None


def notice_in_title(written: str, subject: Subject) -> ChangeKind | None:
    if _MARKED_BREAKING.search(written):
        return ChangeKind.BREAKING
    if "security" in subject.labels or _VULNERABILITY.search(written):
        return ChangeKind.SECURITY
    return ChangeKind.BREAKING if _ENDS_SUPPORT.match(subject.text) else None


def is_licence_file(path: str) -> bool:
    """Whether the file is the licence of the whole project, and not of a part."""
    return _LICENCE_FILE.fullmatch(path) is not None


def changes_the_licence(subject: Subject, edits: Sequence[tuple[str, int, bool]]) -> bool:
    """`edits` are each file's path and lines, and whether it is new. A first licence is no change of one."""
    own = [(lines, is_new) for path, lines, is_new in edits if is_licence_file(path)]
    if not own or (len(edits) > len(own) and all(is_new for _, _, is_new in edits)):
        return False
    if _NEW_LICENCE.search(subject.text) and not (_SAME_LICENCE.search(subject.text) and len(edits) == 1):
        return True
    return not _SAME_LICENCE.search(subject.text) and any(
        lines > _A_NEW_TEXT and not is_new for lines, is_new in own
    )
