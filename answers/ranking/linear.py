"""The one kind of model: a weight for each named feature. `tools.fitting.ranker` fits them.

Each feature has two weights, for the two ends of a scale such as from one word to a long report. A question
gets the blend that lies as far between them as it does.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from domain.index.postings import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Features = Mapping[str, Any]  # a number each, or an array with one for each candidate


@cache
def fitted() -> dict[str, dict[str, list[float]]]:
    models: dict[str, dict[str, list[float]]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return models


def contributions(model: str, features: Features, blend: float) -> dict[str, Any]:
    """What each feature adds to the score."""
    return {
        name: (low + (high - low) * blend) * features[name]
        for name, (low, high) in fitted()[model].items()
        if name in features
    }


def score(model: str, features: Features, blend: float) -> Any:
    return sum(contributions(model, features, blend).values())


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(initial=-np.inf))
    chances: Floats = odds / odds.sum()
    return chances
