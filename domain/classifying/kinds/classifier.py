"""An explicit label decides. Otherwise a linear model does, from `python -m tools.fitting.kinds`."""

import json
from collections.abc import Container, Iterable, Mapping, Sequence, Set
from enum import IntEnum
from functools import cache
from pathlib import Path

from domain.classifying.kinds.features import (
    FAULT_WORD,
    NOTHING_THAT_RUNS,
    OPENS_WITH_FIX,
    UPKEEP_WORD,
    file_features,
    message_features,
)
from domain.classifying.kinds.other_languages import in_english, with_verb_first
from domain.classifying.kinds.prefixes import split_subject
from domain.git.commits import FileChange, without_pull_request

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
INTERCEPT = ""
_MOST_SUBJECT_CHARACTERS = 300

# Each feature's weight for a fix, and for a feature.
Weights = Mapping[str, Sequence[float]]


class CommitKind(IntEnum):
    OTHER = 0
    FEATURE = 1
    FIX = 2


_LABELS = {
    CommitKind.FIX: "fix|fixes|fixed|bug|bugfix|bug fix|bug-fix|hotfix|:bug:|:ambulance:|🐛|🚑",
    CommitKind.FEATURE: "feat|feature|new feature|enh|enhancement|:sparkles:|✨",
    CommitKind.OTHER: "chore|doc|docs|documentation|test|tests|tst|style|sty|refactor|refactoring|cleanup"
    "|clean-up|tidy|tidy-up|cln|maint|mnt|perf|revert|deps|nfc|typo|:memo:|:recycle:|:art:|:arrow_up:|📝|♻|🎨",
}
_KIND_BY_LABEL = {
    spelling: kind
    for kind, labels in _LABELS.items()
    for label in labels.split("|")
    for spelling in (label, f"[{label}]")
} | dict.fromkeys(("build", "ci", "release"), CommitKind.OTHER)  # In brackets these three name an area.
_KIND_BY_TRANSLATED_LABEL = _KIND_BY_LABEL | dict.fromkeys(
    ("add", "implement", "support"), CommitKind.FEATURE
)


def commit_kind(
    subject: str, body: str, changes: Sequence[FileChange], own: Container[str] = ()
) -> CommitKind:
    """`own` are paths that the project is known to write, whatever their names say."""
    labels, text = split_subject(without_pull_request(subject[:_MOST_SUBJECT_CHARACTERS]))
    if (kind := labelled_kind(labels)) is not None:
        return kind
    if body.startswith("This reverts commit") or text.startswith("revert"):
        return CommitKind.OTHER
    english = text if text.isascii() else with_verb_first(text)
    message, files = message_features(english, body), file_features(changes, own)
    # The model has learned from English alone, so a translated verb is all that there is to go by.
    is_translated = not text.isascii() and english.split()[:1] != text.split()[:1]
    kind = _KIND_BY_TRANSLATED_LABEL.get(english.partition(" ")[0]) if is_translated else None
    if kind is not None:
        return CommitKind.OTHER if UPKEEP_WORD in message or NOTHING_THAT_RUNS in files else kind
    return predicted_kind(message, files, _shipped_weights())


def labelled_kind(labels: Iterable[str]) -> CommitKind | None:
    for label in labels:
        if label in _KIND_BY_LABEL:
            return _KIND_BY_LABEL[label]
        if not label.isascii() and (word := in_english(label).strip("[] ")) in _KIND_BY_TRANSLATED_LABEL:
            return _KIND_BY_TRANSLATED_LABEL[word]
    return None


def predicted_kind(message: Set[str], files: Set[str], weights: Weights) -> CommitKind:
    if NOTHING_THAT_RUNS in files:
        return CommitKind.OTHER
    if OPENS_WITH_FIX in message and UPKEEP_WORD not in message:
        return CommitKind.FIX
    message_fix, message_feature = _scores(message, weights)
    files_fix, files_feature = _scores({INTERCEPT, *files}, weights)
    feature = message_feature + files_feature
    # Files alone never make a fix: a small edit with no word of a fault is as often upkeep.
    is_upkeep = UPKEEP_WORD in message and FAULT_WORD not in message
    fix = message_fix + files_fix if message_fix > 0 and not is_upkeep else 0
    if max(fix, feature) <= 0:
        return CommitKind.OTHER
    return CommitKind.FIX if fix > feature else CommitKind.FEATURE


def _scores(features: Set[str], weights: Weights) -> tuple[float, float]:
    # The weights are whole numbers, so the order in which they are added changes nothing.
    known = [weights[name] for name in features if name in weights]
    return sum(fix for fix, _ in known), sum(feature for _, feature in known)


@cache
def _shipped_weights() -> Weights:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))
