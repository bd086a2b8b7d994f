"""How likely maintainers would be to tell of a change. `tools.fitting.consequence` fits the weights."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.classifying.kinds.features import message_features
from domain.highlights.kinds import ChangeKind
from domain.themes.subjects import Subject

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_MOST_LINES = 600
_A_REGULAR = 30  # commits


class Facts(NamedTuple):
    """What the model sees of a change."""

    subject: Subject
    kind: ChangeKind
    is_labelled: bool  # its author said which kind it is
    product_lines: int
    product_files: int
    test_lines: int
    docs_lines: int
    creates_code: bool
    changes_code: bool  # and not only the build or settings
    has_explanation: bool
    earlier_commits: int  # of its author


def features_of(facts: Facts) -> dict[str, float]:
    size = math.log1p(min(facts.product_lines, _MOST_LINES)) / math.log(_MOST_LINES)
    beside = facts.test_lines + facts.docs_lines
    return dict.fromkeys(message_features(facts.subject.text.lower(), ""), 1.0) | {
        "": 1,
        f"kind: {facts.kind.name.lower()}": 1,
        f"kind: labelled {facts.kind.name.lower()}": facts.is_labelled,
        "files: size": size,
        "files: many": math.log(min(facts.product_files or 1, 30)) / 3,
        "files: tests": facts.test_lines > 0,
        "files: docs": facts.docs_lines > 0,
        "files: hardly any product": facts.product_lines * 10 < beside,
        "files: new code": facts.creates_code,
        "files: code": facts.changes_code,
        "message: scope": bool(facts.subject.scope),
        "message: words": min(len(facts.subject.text.split()), 10) / 10,
        "message: explained": facts.has_explanation,
        "author: regular": min(facts.earlier_commits, _A_REGULAR) / _A_REGULAR,
    }


def _log_odds_of_being_told(features: Mapping[str, float]) -> float:
    weights = fitted()
    return sum(weights[name] * features[name] for name in sorted(features.keys() & weights.keys()))


def consequence_of(facts: Facts) -> float:
    """Scores a change. Of two that would both be told, the one that took more work is first."""
    work = facts.product_lines + (facts.test_lines + facts.docs_lines) / 4
    return _log_odds_of_being_told(features_of(facts)) + math.log1p(min(work, _MOST_LINES) / 10) / 4


@cache
def fitted() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))
