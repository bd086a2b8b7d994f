"""Counts who did what in one repository, from git and pages."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from answers.questions.pages_beside_git import card_totals
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import Place
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.months import Period, month_of
from storage.git.histories import History


@dataclass(slots=True)
class Share:
    """One person's part."""

    person: Person
    commits: int = 0
    first: str = "9999"
    last: str = ""
    co_authored: list[tuple[int, int]] = field(default_factory=list)  # moment and commit
    authored: list[tuple[int, int]] | None = None  # likewise; only when a path or tags narrow the question
    card: Card | None = None

    @property
    def is_author(self) -> bool:
        """False for somebody who has only co-authored."""
        return bool(self.commits or self.card)

    def add(self, commits: int, first: str, last: str) -> None:
        self.commits += commits
        self.first, self.last = min(self.first, first), max(self.last, last)


class _Shares(dict[Person, Share]):
    def __missing__(self, person: Person) -> Share:
        return self.setdefault(person, Share(person))


def tally(
    snapshot: Snapshot, repo: Repo, period: Period, place: Place | None, tagged: set[int] | None
) -> list[Share]:
    """Returns everybody's share, bots' too, with the most commits first."""
    load = partial(_tally, snapshot, repo, period, place, tagged)
    # Pages are read through the view, and a history is the same in all.
    if repo.history is None or period or (repo.cards and not place):
        return load()
    return snapshot.reads.cached_with_people(repo.history, ("tally", place and place.path), load)


def _tally(
    snapshot: Snapshot, repo: Repo, period: Period, place: Place | None, tagged: set[int] | None
) -> list[Share]:
    shares = _Shares()
    if repo.history:
        chosen = snapshot.reads.commits_touching(repo.history, place.ids) if place else tagged
        if chosen is not None and tagged is not None:
            chosen &= tagged
        _count_commits(snapshot, repo.history, period, chosen, shares)
        _count_co_authors(snapshot, repo.history, period, chosen, shares)
    if place is None:
        for card, commits, first, last in card_totals(snapshot, repo.cards, period):
            shares[card.person].card = card
            shares[card.person].add(commits, first, last)
    return sorted(
        shares.values(), key=lambda share: (-share.commits, -len(share.co_authored), share.person.name)
    )


def review_counts(
    snapshot: Snapshot,
    people: Sequence[Person] | None,
    repos: Sequence[Repo],
    period: Period,
    only: Collection[int] | None,
) -> Counter[Person]:
    """The changes that each person reviewed in the period, or else among some commits. None is everybody."""
    if only is None:
        return snapshot.reads.pulls.counts_by(people, repos, period.time_range)
    return Counter(
        person
        for person, _ in {(each.reviewer, each.change) for each in snapshot.reads.pulls.reviews_of(only)}
    )


def _count_commits(
    snapshot: Snapshot, history: History, period: Period, chosen: set[int] | None, shares: _Shares
) -> None:
    person_of = snapshot.people.by_identity
    if chosen is None:
        totals = (
            snapshot.reads.author_totals(history, period.time_range)
            if period
            else snapshot.reads.all_time_totals(history)
        )
        for identity_id, commits, first, last in totals:
            if commits:
                shares[person_of[identity_id]].add(commits, month_of(first), month_of(last))
        return
    authored = defaultdict(list)
    for commit_id, author_id, at in snapshot.reads.authorship(chosen):
        if period.since <= at < period.until:
            authored[person_of[author_id]].append((at, commit_id))
    for person, commits_made in authored.items():
        shares[person].authored = commits_made
        shares[person].add(len(commits_made), month_of(min(commits_made)[0]), month_of(max(commits_made)[0]))


def _count_co_authors(
    snapshot: Snapshot, history: History, period: Period, chosen: set[int] | None, shares: _Shares
) -> None:
    person_of = snapshot.people.by_identity
    rows = snapshot.reads.co_authorship(history)
    credited = defaultdict(set)
    for commit_id, identity_id, author_id, at in rows:
        if period.since <= at < period.until and (chosen is None or commit_id in chosen):
            person = person_of[identity_id]
            if person is not person_of[author_id]:
                credited[person].add((at, commit_id))
    for person, commits in credited.items():
        share = shares[person]
        share.co_authored = list(commits)
        if not share.commits:
            share.add(0, month_of(min(commits)[0]), month_of(max(commits)[0]))
