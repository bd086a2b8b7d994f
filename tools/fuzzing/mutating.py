"""Makes inputs from samples."""

import random
from collections.abc import Callable, Sequence

_ODD = [
    *"\0\t\n\r \"'`\\/*?[](){}<>:;,.#@|-_=+09aZ",
    "\u0663",
    "²",
    "İ",
    "ß",
    "\u0301",
    "\u200b",
    "\u2028",
    "点",
    "😀",
]


def mutated(rng: random.Random, samples: Sequence[str]) -> str:
    text = rng.choice(samples)
    for _ in range(rng.choice((1, 1, 2, 4, 12))):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 0, 1, 1, 3, 20))
        text = (
            text[:start] + rng.choice(("", rng.choice(_ODD), _piece(rng, rng.choice(samples)))) + text[end:]
        )
    return text


def stretched(rng: random.Random, text: str) -> Callable[[int], str]:
    """The text at any length, by repeating one piece. That is what makes a pattern backtrack."""
    at = rng.randint(0, len(text))
    word = " " + rng.choice(text.split() or "a")
    piece = rng.choice((_piece(rng, text), _piece(rng, text[at : at + 12]), word, rng.choice(_ODD))) or "a"
    ending = rng.choice((text[at:], text[at:], "!"))
    return lambda length: text[:at] + piece * max(1, (length - len(text)) // len(piece)) + ending


def _piece(rng: random.Random, text: str) -> str:
    start = rng.randint(0, len(text))
    return text[start : start + rng.choice((1, 2, 3, 5, 10, 30))]
