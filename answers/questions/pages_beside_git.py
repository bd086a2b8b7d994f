"""The one rule for adding pages to git: a page never counts a month that git covers."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.months import Period


class PageMonth(NamedTuple):
    """Where one of a page's months belongs."""

    card: Card | None  # None when it belongs to the person alone
    counts: bool  # otherwise git's numbers stand, and the page gives only its prose


class CardTotal(NamedTuple):
    card: Card
    commits: int
    first: str
    last: str


def place_month(snapshot: Snapshot, cards: Collection[Card], month: str, repo_key: str) -> PageMonth | None:
    """`cards` are those of one page that the question covers. None when the month is outside them."""
    card = next((each for each in cards if each.repo_key == repo_key), None)
    if card is None and (repo_key or not is_whole_page(snapshot, cards)):
        return None
    return PageMonth(
        card, not any(_git_covers(each.repo, month, month) for each in ([card] if card else cards))
    )


def is_whole_page(snapshot: Snapshot, cards: Collection[Card]) -> bool:
    return all(len(cards) == snapshot.repos.card_counts[card.page_id] for card in cards)


def counts_in_full(card: Card) -> bool:
    return not _git_covers(card.repo, card.first, card.last)


def card_totals(snapshot: Snapshot, cards: Collection[Card], period: Period) -> Iterator[CardTotal]:
    """Yields the commits and span of each card that has a month that counts."""
    by_month: dict[tuple[int, str], Card] = {}
    for card in cards:
        if period or not counts_in_full(card):
            by_month[card.page_id, card.repo_key] = card
        else:
            yield CardTotal(card, card.commits, card.first, card.last)
    commits: dict[Card, dict[str, int]] = defaultdict(dict)
    for page_id, month, repo_key, count in snapshot.reads.page_months({page_id for page_id, _ in by_month}):
        its_card = by_month.get((page_id, repo_key))
        if its_card and period.touches(month) and not _git_covers(its_card.repo, month, month):
            commits[its_card][month] = count
    for card, months in commits.items():
        yield CardTotal(card, sum(months.values()), min(months), max(months))


def _git_covers(repo: Repo, first: str, last: str) -> bool:
    """Whether any of these months is from git's first commit to its last."""
    return repo.git_months is not None and first <= repo.git_months[1] and last >= repo.git_months[0]
