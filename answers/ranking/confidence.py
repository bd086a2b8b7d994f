"""How likely the first person is to be a right one, in words."""

import numpy as np

from answers.ranking.linear import Features, fitted, score
from answers.results.advice import Confidence


def chance_of_being_right(features: Features, wordiness: float) -> float:
    return float(1 / (1 + np.exp(-score("confidence", features, wordiness))))


def confidence_at(chance: float) -> Confidence:
    reached = (each for each in (Confidence.SURE, Confidence.LIKELY) if chance >= least_chance(each))
    return next(reached, Confidence.GUESS)


def least_chance(name: str) -> float:
    """For each confidence. A repository needs one for `naming` anybody, and one for more than a guess."""
    return fitted()["thresholds"][name][0]


def log_odds(chance: float) -> float:
    """Within bounds, since no model here is good for more than about 50 to 1."""
    return float(np.log((chance + 0.02) / (1.02 - chance)))
