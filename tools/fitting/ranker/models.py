"""Turns examples into the weights of each model, and into the thresholds for confidence."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from tools.fitting.ranker.examples import STRAY_KINDS, Example
from tools.fitting.regression import Choice, fit_logistic, fit_softmax

Weights = dict[str, list[float]]

# How much each kind of case counts in all. Real people's words count most.
_PARTS = {
    "report": 4,
    "told": 1.5,
    "title": 1.5,
    "chat": 1.5,
    "subject": 2,
    "body": 1.5,
    "few words": 0.5,
    "known": 0.8,
    "comment": 1,
    "everyday": 0.6,
}
_PARTS |= {"files": 1, "review": 1, "elsewhere": 8, "not code": 3}
_OTHER_PART = 0.4
_STRAYS_PART = 0.25  # for confidence, since most of what people ask has an answer
_CHAT_KINDS = ("title", "chat", "told", "subject", "body", "everyday", "error messages", "traces")
# All other features are evidence, which never counts against a candidate.
_OF_EITHER_SIGN = (
    "is a test",
    "is docs",
    "is no program",
    "is not written here",
    "is long",
    "one word",
    "constant",
    "files",
    "commits",
    "is a regular",
)
_AGAINST = (
    "most words are nowhere",
    "is routine",
    "idle",
    "gone",
    "words in no file",
    "jargon in no file",
    "words in no commit",
)
_PENALTY, _PENALTY_ON_SLOPES = 1e-4, 1e-4
# Only two repositories have reviews, and freer weights do much worse on one that is left out.
_PENALTY_FOR_REVIEWERS = 0.03
_LEAST_WEIGHT = 0.05

# Four repositories' reports are too few for so many weights. So those for a report are drawn towards what a
# simpler model found on the SWE-bench reports of ten, and any other evidence towards counting a little.
_FOR_REPORTS = {
    "message in text": 1.4,
    "title in text": 1.9,
    "message in a function": 0.1,
    "title in a function": 1.9,
    "message in its name": 0.7,
    "message in its folder": 0.9,
    "message in names": 1.6,
    "commits like the message": 1.2,
    "commits like the title": 0.8,
    "is an inner frame": 2.6,
    "is a test": -5,
    "is docs": -4,
    "is no program": -2,
}
_FOR_OTHER_EVIDENCE, _PULL = 0.4, 0.015
_DECISIVE = ("defines all that is asked", "has all that is pasted", "has most of what is pasted")


def _blended(example: Example) -> np.ndarray:
    return np.hstack([example.rows * (1 - example.blend), example.rows * example.blend])


def _parts(examples: Sequence[Example]) -> np.ndarray:
    """Within a kind, a repository counts by the root of its number of examples."""
    counts, totals = Counter((each.case.kind, each.repo) for each in examples), Counter()
    for (kind, _), count in counts.items():
        totals[kind] += count**0.5
    return np.array(
        [
            _PARTS.get(each.case.kind, _OTHER_PART)
            / totals[each.case.kind]
            / counts[each.case.kind, each.repo] ** 0.5
            for each in examples
        ]
    )


def _prior(example: Example) -> tuple[np.ndarray, np.ndarray]:
    """Where each weight would stand without data, and how firmly."""
    names = example.names
    is_drawn = [
        example.model == "files"
        and name not in _DECISIVE
        and (name in _FOR_REPORTS or not name.startswith("is "))
        for name in names
    ]
    prior = [_FOR_REPORTS.get(name, _FOR_OTHER_EVIDENCE) for name in names]
    return np.array([0] * len(names) + prior), np.array([0] * len(names) + is_drawn) * _PULL


def fit(examples: Sequence[Example]) -> Weights:
    names, is_choice = examples[0].names, any(len(each.rows) > 1 for each in examples)
    if is_choice:
        examples = [each for each in examples if each.is_right.any() and not each.is_right.all()]
    bounds = [
        (None, None) if name in _OF_EITHER_SIGN else (None, 0) if name in _AGAINST else (0, None)
        for name in names
    ] * 2
    # A feature's two weights are held together, so that a rare one takes from both ends.
    same = np.eye(len(names))
    on_size = _PENALTY_FOR_REVIEWERS if examples[0].model == "reviewers" else _PENALTY
    penalty = on_size * np.eye(2 * len(names)) / 2 + _PENALTY_ON_SLOPES * np.block(
        [[same, -same], [-same, same]]
    )
    if is_choice:
        choices = [
            Choice(_blended(each), each.is_right, part)
            for each, part in zip(examples, _parts(examples), strict=True)
        ]
        weights = fit_softmax(choices, penalty, bounds, *_prior(examples[0]))
    else:
        rows, is_true = np.vstack(list(map(_blended, examples))), [each.is_right[0] for each in examples]
        is_stray = np.array([each.case.kind in STRAY_KINDS for each in examples])
        parts = _parts(examples) * np.where(is_stray & (examples[0].model == "confidence"), _STRAYS_PART, 1)
        weights = fit_logistic(rows, is_true, parts, penalty / 3, bounds)
    pairs = np.round(np.reshape(weights, (2, -1)).T, 2).tolist()
    return {
        name: pair for name, pair in zip(names, pairs, strict=True) if max(map(abs, pair)) >= _LEAST_WEIGHT
    }


def scores_of(example: Example, weights: Weights) -> np.ndarray:
    return _blended(example) @ np.array([weights.get(name, [0, 0]) for name in example.names]).T.ravel()


def _highest_chances(examples: Sequence[Example], weights: Weights, kind: str) -> list[float]:
    """For each stray message, in whichever repository suits it best."""
    chances = defaultdict(float)
    for each in examples:
        # A word or two from one repository may well be a topic in another.
        if each.case.kind == kind and (kind == "not code" or len(each.case.text.split()) > 3):
            chances[each.case.text] = max(chances[each.case.text], expit(scores_of(each, weights)[0]))
    return list(chances.values())


def repository_thresholds(examples: Sequence[Example], weights: Weights) -> dict[str, float]:
    """Messages that are not about code stay under the one, and those about absent code under the other.

    Each is tried in more repositories than a question is, so these rates are looser than those promised.
    """
    not_code, absent = (_highest_chances(examples, weights, kind) for kind in ("not code", "elsewhere"))
    return {"naming": np.quantile(not_code, 0.93), "repository": np.quantile(absent, 0.85)}


def confidence_thresholds(examples: Sequence[Example], weights: Weights) -> dict[str, float]:
    """The labels accept fewer people than an asker would, so `sure` may be right a little less often here."""
    own = [each for each in examples if each.case.kind in _CHAT_KINDS]
    chances = np.array([expit(scores_of(each, weights)[0]) for each in own])
    order = np.argsort(-chances)
    rightness = np.cumsum([own[at].is_right[0] for at in order]) / np.arange(1, len(own) + 1)
    return {"sure": chances[order][np.flatnonzero(rightness >= 0.88).max()], "likely": 0.5}
