"""Splits lists that lost their separators: `C#C++Java`, `unit testingweb development`.

`words.py` prices each candidate word. This module finds the cheapest sequence of whole items, adding
what only a list can tell: the closing list's order, and the items that a page's lists share.
"""

import re
from collections.abc import Sequence

from domain.pages.lists.words import pieces
from domain.pages.values import unwrap

LONGEST_ITEM = 45
# Far beyond any real list, and any real page's lists together. What is longer stays whole.
MAX_RUN = 1_000
MAX_TOTAL = 12_000

_OUT_OF_ORDER = 6.0  # the cost of an item that sorts after the next one
_IN_OTHER_LIST = 3.0  # is taken off the cost of an item that another list has too
_OPEN_ITEMS_KEPT = 3

_BULLET = re.compile(r"^(?:[-–—*+•·▪◦‣●]|\d{1,2}[.)]) ", re.M)
# A comma inside brackets belongs to its item.
_SEPARATOR = re.compile(r"[,;|•·、](?![^()]{0,60}\))")

# What a reading has cost so far, and where its items begin.
_Reading = tuple[float, tuple[int, ...]]


def split_lists(
    cards: Sequence[str], closing: str, page_words: frozenset[str] = frozenset()
) -> tuple[list[list[str]], list[str]]:
    """The items of each card's list and of the closing list, which is in code-point order.

    A list may be glued, wrapped, separated by commas or one item a line.
    """
    folded = "\n".join([closing[:MAX_RUN], *cards])[:MAX_TOTAL].lower()
    page_words = frozenset(
        form
        for word in page_words
        if word.lower() in folded
        for form in (word, word.capitalize(), word.lower())
    )
    closing_items = _split_list(closing, page_words, frozenset(), ordered=True)
    agreed = frozenset(closing_items)
    card_items = []
    budget = MAX_TOTAL
    for card in cards:
        budget -= len(card)
        card_items.append(
            _split_list(card, page_words, agreed) if budget >= 0 else [*filter(None, [unwrap(card)])]
        )
    on_cards = frozenset(item for items in card_items for item in items)
    if len(closing) <= MAX_RUN and any(item in closing for item in on_cards - agreed):
        closing_items = _split_list(closing, page_words, on_cards, ordered=True)
    return card_items, closing_items


def _split_list(
    text: str, page_words: frozenset[str], agreed: frozenset[str], ordered: bool = False
) -> list[str]:
    if len(text) > MAX_RUN:
        return [unwrap(text)]
    lines = _BULLET.sub("", text).split("\n")
    run = unwrap("\n".join(lines))
    if len(separated := _SEPARATOR.split(run)) > 1:
        parts = [part.strip() for part in separated if part.strip()]
    elif len(lines) > 1 and not _is_wrapped(lines):
        parts = lines
    else:
        return split_run(run, page_words, agreed, ordered)
    return [
        item
        for part in parts
        for item in (split_run(part, page_words, agreed, ordered) if len(part) > LONGEST_ITEM else [part])
    ]


def _is_wrapped(lines: list[str]) -> bool:
    """Whether these are a glued list broken to fit a width, and not an item each."""
    full = lines[:-1]
    are_long = sum(map(len, full)) > 20 * len(full)
    return are_long and sum(len(split_run(line)) for line in full) >= 2 * len(full)


def split_run(
    run: str,
    page_words: frozenset[str] = frozenset(),
    agreed: frozenset[str] = frozenset(),
    ordered: bool = False,
) -> list[str]:
    """The likeliest items of one glued line. `agreed` holds items that the page's other list has."""
    if not run:
        return []
    words = [word for word in page_words if word in run]

    def close(reading: _Reading, end: int) -> float:
        cost, starts = reading
        item = run[starts[-1] : end]
        if item in agreed:
            cost -= _IN_OTHER_LIST
        # The next item's end is not known yet, but it sorts as the rest of the run does.
        if ordered and end < len(run) and item > run[end : end + LONGEST_ITEM]:
            cost += _OUT_OF_ORDER
        return cost

    # A space is always inside an item, so each reading arrives at a token with an item still open.
    readings: list[_Reading] = [(0.0, (0,))]
    offset = 0
    for token in run.split(" "):
        at_cut: dict[int, _Reading] = {}
        still_open: list[_Reading] = []
        own = frozenset([word for word in words if word in token])
        for start, end, cost in pieces(token, own):
            for so_far, starts in [at_cut[start]] if start else readings:
                if end == len(token):
                    still_open.append((so_far + cost, starts))
                    continue
                total = close((so_far + cost, starts), offset + end)
                if end not in at_cut or total < at_cut[end][0]:
                    at_cut[end] = (total, (*starts, offset + end))
        readings = sorted(still_open)[:_OPEN_ITEMS_KEPT] or readings
        offset += len(token) + 1
    _, starts = min(readings, key=lambda reading: close(reading, len(run)))
    return [run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]
