"""What profile pages add to a digest."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from answers.questions.digest.survey import Survey
from answers.questions.pages_beside_git import place_month
from answers.results.digest import Highlight
from answers.snapshot.directory import Person
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.highlights.kinds import ChangeKind
from domain.months import month_end, month_start

_MOST_QUOTED = 60


def add_pages(
    snapshot: Snapshot, repos: Sequence[Repo], team: Collection[Person] | None, found: Survey
) -> dict[Repo | None, list[Highlight]]:
    """Counts their months, and returns each person's latest of the period, the busiest first."""
    by_page = _cards_by_page(snapshot, repos, team, found)
    latest: dict[tuple[Repo | None, Person], tuple[int, str]] = {}
    for row in sorted(snapshot.reads.page_months(by_page)) if by_page else ():
        # A page says nothing of days, so a month counts only where it lies whole. A week would repeat it.
        start, end = month_start(row.month), month_end(row.month)
        tally = next((each for each in found.tallies if each.span[0] <= start and end <= each.span[1]), None)
        placed = tally and place_month(snapshot, by_page[row.page_id], row.month, row.repo_key)
        if tally and placed and placed.counts:
            person, repo = by_page[row.page_id][0].person, placed.card.repo if placed.card else None
            tally.commits[person] += row.commits
            if tally is found.tallies[-1]:
                found.by_repo[repo][person] += row.commits
                latest[repo, person] = row.page_id, row.month
    named = sorted(
        (key for key in latest if key[1].is_named),
        key=lambda key: (-found.by_repo[key[0]][key[1]], key[1].name),
    )[:_MOST_QUOTED]
    pages, told = snapshot.reads.pages({latest[key][0] for key in named}), defaultdict(list)
    for repo, person in named:
        page_id, month = latest[repo, person]
        text = next((each.summary for each in pages[page_id].months if each.month == month), "")
        told[repo].append(
            Highlight(
                repo=repo.name if repo else None,
                kind=ChangeKind.OTHER,
                text=snapshot.redact(text),
                people=(snapshot.person_ref(person),),
                commits=(),
                month=month,
            )
        )
    return told


def _cards_by_page(
    snapshot: Snapshot, repos: Sequence[Repo], team: Collection[Person] | None, found: Survey
) -> dict[int, list[Card]]:
    since, until, by_page = found.tallies[0].span[0], found.tallies[-1].span[1], defaultdict(list)
    for card in (card for repo in repos for card in repo.cards):
        # A month that belongs to the person alone may lie outside the span of each of their cards.
        has_others = len(snapshot.repos.cards_by_page[card.page_id]) > 1
        is_in_time = has_others or (month_start(card.first) < until and month_end(card.last) > since)
        if is_in_time and card.person.is_human and (team is None or card.person in team):
            by_page[card.page_id].append(card)
    return by_page
