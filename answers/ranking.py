"""How much one piece of work says about who can help today."""

import math

from profiles.months import DAY

HALF_LIFE = 90 * DAY
ACTIVE_WITHIN = 365 * DAY


def recency(at: int, newest: int) -> float:
    """Measured from the repository's newest commit, so that a dormant repository still has experts."""
    return float(0.5 ** (max(0, newest - at) / HALF_LIFE))


def worth(at: int, newest: int, substance: float, lines: int) -> float:
    return recency(at, newest) * substance * (1 + math.log1p(min(lines, 500)) / 6)


def is_active(last_at: int, newest: int) -> bool:
    return newest - last_at <= ACTIVE_WITHIN
