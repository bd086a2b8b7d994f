"""The words that say best what a change is, where its subject says nothing."""

import re
from collections.abc import Iterable

from domain.classifying.kinds.classifier import CommitKind, commit_kind
from domain.highlights.notices import is_from_an_advisory
from domain.people.names import word_set
from domain.themes.subjects import read_subject

_EMPTY_WORDS = word_set("""
    a again and branch change changes cleanup code comments commit dev develop development feedback few
    final fix fixed fixes fixup from in into it main master merge minor misc more of oops pr progress
    release review small some squash staging stuff sync temp test tests the tmp to tweak tweaks up update
    updated updates wip work
""")
_BRANCH = re.compile(
    r"(?:feat|feature|fix|bugfix|hotfix|release)/\S+|Merge (?:branch|remote-tracking) .*", re.I
)
_ITEM = re.compile(r"^[*-] +(\S.*)", re.M)
_ABOUT_TESTS = re.compile(r"\b(?:tests?|typos?|lint\w*|comments?|docs?|changelog)\b", re.I)
_MOST_ITEMS = 30
_KINDS_IN_ORDER = (CommitKind.FEATURE, CommitKind.FIX, CommitKind.OTHER)


def is_vague(title: str) -> bool:
    text = read_subject(title).text
    words = text.lower().split(None, 5)
    return (
        is_from_an_advisory(title)
        or _EMPTY_WORDS.issuperset(word.strip(",.!") for word in words)
        or bool(_BRANCH.fullmatch(text))
    )


def headline_in(subject: str, body: str) -> str:
    """Returns the best line of a squash's or merge's body, or nothing if the subject is as good."""
    if not body or not is_vague(subject):
        return ""
    opening = " ".join(body.strip().partition("\n\n")[0].split()).partition(". ")[0]
    is_prose = is_from_an_advisory(subject) and not _ITEM.match(body.strip())
    items = [opening] if is_prose else _ITEM.findall(body)[:_MOST_ITEMS]
    return min(
        (item.strip() for item in items if not is_vague(item)),
        key=lambda item: (bool(_ABOUT_TESTS.search(item)), _KINDS_IN_ORDER.index(commit_kind(item, "", ()))),
        default="",
    )


def best_title(titles: Iterable[str]) -> str:
    """Returns the first title that is not vague, or else the first that is not empty."""
    given = list(filter(None, titles))
    return next((title for title in given if not is_vague(title)), "".join(given[:1]))
