"""Who did something in a period, in each repository."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from answers.questions.pages_beside_git import place_month
from answers.snapshot.directory import Person
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.months import Period, TimeRange, month_end, month_number, month_of, month_start
from storage.git.activity import CommitRow

RETURN_AFTER_MONTHS = 6
# The commits that may count in each repository, where a folder or two tags narrow it. Then no page does.
Only = Mapping[Repo, set[int]] | None


@dataclass
class Part:
    """One person's work in one repository."""

    person: Person
    commits: int = 0
    from_git: list[CommitRow] = field(default_factory=list)
    page_month: tuple[int, str] | None = None  # the page, and its latest month in the period
    is_first: bool = False
    is_back: bool = False


@dataclass
class Tally:
    span: TimeRange
    commits: int = 0  # a change counted once
    people: set[Person] = field(default_factory=set)
    by_robots: int = 0


# A page with several repositories may give a month to none of them. Those parts stand under None.
Parts = dict[Repo | None, list[Part]]


def period_report(
    snapshot: Snapshot, repos: Sequence[Repo], period: Period, earlier: Sequence[TimeRange], only: Only
) -> tuple[Parts, list[Tally]]:
    """The busiest repository first, and a tally for each earlier span and then for the period."""
    tallies = [Tally(span) for span in (*earlier, period.time_range)]
    parts: dict[Repo | None, dict[Person, Part]] = defaultdict(dict)
    seen: set[tuple[int | str, TimeRange]] = set()
    for repo in repos:
        allowed = None if only is None else only.get(repo, set())
        _count_commits(snapshot, repo, tallies, allowed, seen)
        parts[repo] = _git_parts(snapshot, repo, period, allowed)
    if only is None:
        _add_pages(snapshot, [card for repo in repos for card in repo.cards], tallies, parts)
    by_name = {
        repo: sorted(each.values(), key=lambda part: (part.person.name.casefold(), part.commits))
        for repo, each in parts.items()
        if each
    }
    busiest_first = sorted(
        by_name,
        key=lambda repo: (
            repo is None,
            -sum(part.commits for part in by_name[repo]),
            repo.key if repo else "",
        ),
    )
    return {repo: by_name[repo] for repo in busiest_first}, tallies


def _count_commits(
    snapshot: Snapshot,
    repo: Repo,
    tallies: Sequence[Tally],
    allowed: set[int] | None,
    seen: set[tuple[int | str, TimeRange]],
) -> None:
    if repo.history is None:
        return
    whole = (tallies[0].span[0], tallies[-1].span[1])
    ends, load = (
        [each.span[1] for each in tallies],
        partial(snapshot.reads.changes_during, repo.history, whole),
    )
    for id_, change, author_id, at in snapshot.reads.cached_per_history(
        repo.history, ("changes", whole), load
    ):
        tally = tallies[bisect_right(ends, at)]
        # A copy that lands in a later month is that month's work too.
        if (change, tally.span) in seen or (allowed is not None and id_ not in allowed):
            continue
        seen.add((change, tally.span))
        if (person := snapshot.people.by_identity[author_id]).is_human:
            tally.commits += 1
            tally.people.add(person)
        else:
            tally.by_robots += 1


def _git_parts(
    snapshot: Snapshot, repo: Repo, period: Period, allowed: set[int] | None
) -> dict[Person, Part]:
    history, person_of = repo.history, snapshot.people.by_identity
    parts: dict[Person, Part] = {}
    if history is None:
        return parts
    for commit in snapshot.reads.commits_during(history, period.time_range):
        if (person := person_of[commit.author_id]).is_human and (allowed is None or commit.id in allowed):
            part = parts.setdefault(person, Part(person))
            part.commits += 1
            part.from_git.append(commit)
    if not parts:
        return parts
    start = period.since or min(commit.at for part in parts.values() for commit in part.from_git)
    ids = tuple(id_ for each in parts for id_ in each.identity_ids)
    load = partial(snapshot.reads.author_totals, history, (0, start), ids)
    earlier = snapshot.reads.cached_per_history(history, ("totals", start, ids), load)
    by_agents = snapshot.reads.agent_work(history)
    moments = [(total.last_at, total.identity_id) for total in earlier]
    moments += [(at, by_agents[id_]) for id_, _, at in snapshot.reads.authorship(by_agents) if at < start]
    before = {person_of[identity_id]: month_of(at) for at, identity_id in sorted(moments)}
    on_pages_before = {card.person for card in repo.cards if card.first < month_of(start)}
    for person, part in parts.items():
        part.is_first = person not in before and person not in on_pages_before and not history.shallow
        part.is_back = person in before and _is_long_gap(before[person], month_of(start))
    return parts


def _add_pages(
    snapshot: Snapshot,
    cards: list[Card],
    tallies: Sequence[Tally],
    parts: dict[Repo | None, dict[Person, Part]],
) -> None:
    """A page shows a return, but not a first time: it may begin later than the person did."""
    since, until = tallies[0].span[0], tallies[-1].span[1]
    by_page = defaultdict(list)
    for card in cards:
        # A month that belongs to the person alone may lie outside the span of each of their cards.
        has_others = len(snapshot.repos.cards_by_page[card.page_id]) > 1
        if card.person.is_human and (
            has_others or (month_start(card.first) < until and month_end(card.last) > since)
        ):
            by_page[card.page_id].append(card)
    before: dict[tuple[int, str], str] = {}
    for row in sorted(snapshot.reads.page_months(by_page)):
        previous, before[row.page_id, row.repo_key] = before.get((row.page_id, row.repo_key)), row.month
        # A page says nothing of days, so a month counts only where it lies whole. A week would repeat it.
        tally = next(
            (
                each
                for each in tallies
                if each.span[0] <= month_start(row.month) and month_end(row.month) <= each.span[1]
            ),
            None,
        )
        placed = tally and place_month(snapshot, by_page[row.page_id], row.month, row.repo_key)
        if not tally or not placed or not placed.counts:
            continue
        person = by_page[row.page_id][0].person
        tally.commits += row.commits
        tally.people.add(person)
        if tally is tallies[-1]:
            is_back = previous is not None and _is_long_gap(previous, row.month)
            own = parts[placed.card.repo if placed.card else None]
            part = own.setdefault(person, Part(person, is_back=is_back))
            part.commits += row.commits
            part.page_month = (row.page_id, row.month)


def _is_long_gap(earlier: str, month: str) -> bool:
    return month_number(month) - month_number(earlier) > RETURN_AFTER_MONTHS
