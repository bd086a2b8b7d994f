"""What is indexed of a commit: the words of its message, and of the titles that it was merged under."""

from itertools import pairwise

import numpy as np

from domain.index.postings import Field, Terms
from domain.terms import term_sequence, terms_in

COMMIT = np.dtype([("id", "<i8"), ("at", "<i8"), ("length", "<u2")])


def commit_terms(headings: str, body_terms: list[str]) -> Terms:
    """`headings` has a line for its subject and for each title."""
    pairs = {pair for line in headings.split("\n") for pair in pair_terms(line)}
    return {Field.SUBJECT: terms_in(headings), Field.BODY: body_terms, Field.PAIR: pairs}


def pair_terms(text: str) -> list[str]:
    """The same in either order: `decoding video` is `video decoding`."""
    return [
        f"{one}+{other}" if one < other else f"{other}+{one}" for one, other in pairwise(term_sequence(text))
    ]
