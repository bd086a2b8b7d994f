"""Two kinds of regression. `penalty` is a matrix: weights `w` cost `w @ penalty @ w`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

# Added to each question's chance, so that those which no weights could answer do not flatten the rest.
_HOPELESS = 0.03


class Choice(NamedTuple):
    """One question: the features of each candidate, and which of them are right. Some must be."""

    rows: np.ndarray
    is_right: np.ndarray
    weight: float = 1


def fit_softmax(choices: Sequence[Choice], penalty, bounds, prior, pulls) -> list[float]:
    """Each weight is also drawn towards its `prior`, by its strength among `pulls`."""
    rows = np.vstack([choice.rows for choice in choices]).astype(np.float32)
    right = np.concatenate([choice.is_right for choice in choices])
    owner = np.repeat(np.arange(len(choices)), [len(choice.rows) for choice in choices])
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    parts = np.array([choice.weight for choice in choices]) / sum(choice.weight for choice in choices)

    def loss(weights):
        scores = (rows @ weights.astype(np.float32)).astype(float)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-12
        of_all, of_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        chances = of_right / of_all
        hopes = parts * chances / (chances + _HOPELESS)
        slope = hopes[owner] * odds * (1 / of_all[owner] - right / of_right[owner])
        value = -parts @ np.log(chances + _HOPELESS) + weights @ penalty @ weights
        value += pulls @ (weights - prior) ** 2
        return value, slope.astype(np.float32) @ rows + 2 * penalty @ weights + 2 * pulls * (weights - prior)

    return _minimum(loss, rows.shape[1], bounds)


def fit_logistic(rows, is_true, parts, penalty, bounds=None) -> list[float]:
    """`rows` and `penalty` may be sparse."""
    is_true, parts = np.array(is_true, dtype=float), np.array(parts) / np.sum(parts)

    def loss(weights):
        scores, cost = rows @ weights, penalty @ weights
        slope = parts * (expit(scores) - is_true)
        return parts @ (
            np.logaddexp(0, scores) - is_true * scores
        ) + weights @ cost, rows.T @ slope + 2 * cost

    return _minimum(loss, rows.shape[1], bounds)


def _minimum(loss, width: int, bounds) -> list[float]:
    return minimize(loss, np.zeros(width), jac=True, method="L-BFGS-B", bounds=bounds).x.tolist()
