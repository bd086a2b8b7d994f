"""Adds up one person's work, from git and from their pages."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from answers.questions.commit_records import AreaKey, CommitRecords
from answers.questions.pages_beside_git import card_totals, is_whole_page, place_month
from answers.questions.people.reviews import reviews_by
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import Review
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.classifying.kinds.classifier import CommitKind
from domain.index.postings import Integers
from domain.months import ALL_TIME, Period, month_end, month_of, month_start, numbered_month
from domain.pages.model import Page, WorkMonth
from domain.people.redaction import Redacted
from domain.repositories import repo_key


@dataclass
class MonthTally:
    month: str
    repo: Repo | None
    commits: int = 0
    features: int = 0
    fixes: int = 0
    prose: str = ""
    is_from_git: bool = False


class Contributor:
    def __init__(
        self,
        snapshot: Snapshot,
        person: Person,
        period: Period = ALL_TIME,
        repo: Repo | None = None,
        tagged: set[int] | None = None,
    ) -> None:
        self.snapshot, self._tagged = snapshot, tagged
        self.person, self.period, self.repo = person, period, repo
        self._area_names: dict[Repo, list[str]] = {}
        activities = snapshot.reads.derived.activity_of([person], [repo] if repo else None)
        self._has_activity = any(len(each.records) for each in activities)
        with_copies = CommitRecords.of(activities, period, tagged)
        self.everything = once = with_copies.one_of_each()
        self._with_copies = with_copies.own()
        self.commits, self.co_authored = (
            once.own(),
            once.where(once.rows["is_shared"]),
        )
        # What their work is told from. Somebody who is only ever a co-author has work too.
        self.told = self.commits or self.co_authored

        kinds = np.bincount(self.commits.rows["kind"], minlength=len(CommitKind)).tolist()
        self.total_commits, self.lines = len(self.commits), int(self.commits.rows["lines"].sum())
        self.features, self.fixes = kinds[CommitKind.FEATURE], kinds[CommitKind.FIX]
        months, counts = np.unique(_months_of(self.commits), return_counts=True)
        self.by_month = Counter(dict(zip(map(numbered_month, months.tolist()), counts.tolist(), strict=True)))
        self._months = {(tally.month, tally.repo): tally for tally in self._git_months()}

        cards = [card for card in snapshot.repos.cards_by_person.get(person, ()) if repo in (None, card.repo)]
        self.cards = sorted(cards, key=lambda card: (card.last, card.commits, card.repo.key), reverse=True)
        loaded = snapshot.reads.pages({card.page_id for card in cards})
        self.pages: dict[int, Page] = {card.page_id: loaded[card.page_id] for card in self.cards}
        for page_id, page in self.pages.items():
            self._add_page(page, [card for card in self.cards if card.page_id == page_id])
        self.months = sorted(
            self._months.values(),
            key=lambda each: (each.month, each.commits, each.repo.key if each.repo else ""),
            reverse=True,
        )

    @property
    def awaits_first_commits(self) -> bool:
        """An ingest publishes new commits some seconds before it works out each person's activity."""
        if self._has_activity or self.cards:
            return False
        repos = [self.repo] if self.repo else self.snapshot.repos.all
        return bool(self.snapshot.reads.derived.first_commits([self.person], repos))

    def commits_of(self, tally: MonthTally) -> CommitRecords:
        month = self._with_copies.since(month_start(tally.month)).before(month_end(tally.month))
        return month.within(tally.repo)

    def area_name(self, key: AreaKey) -> Redacted:
        history_id, position = key
        repo = self.snapshot.repos.by_history[history_id]
        if repo not in self._area_names:
            self._area_names |= self.snapshot.reads.derived.area_names([repo])
        return self.snapshot.redact(self._area_names[repo][position])

    @cached_property
    def reviews(self) -> list[Review]:
        return reviews_by(self.snapshot, self.person, self.period, self.repo, self._tagged)

    @property
    def review_count(self) -> int:
        if self.period:
            return len(self.reviews)
        repos = [self.repo] if self.repo else self.snapshot.repos.all
        return self.snapshot.reads.pulls.counts_by([self.person], repos)[self.person]

    @cached_property
    def only_reviewed(self) -> dict[Repo, tuple[str, str]]:
        """The first and last month, in the repositories where they have done nothing else."""
        spans: dict[Repo, tuple[str, str]] = {}
        for review in self.reviews:
            if review.repo not in self.repos:
                month = month_of(review.at)
                spans[review.repo] = spans.get(review.repo, (month,))[0], month
        return spans

    @cached_property
    def repos(self) -> dict[Repo, tuple[str, str, int]]:
        """The first month, last month and commits in each, most commits first."""
        spans: dict[Repo, list[tuple[str, str, int]]] = defaultdict(list)
        for tally in self.months:
            if tally.repo and tally.is_from_git:
                spans[tally.repo].append((tally.month, tally.month, tally.commits))
        for card, commits, first, last in card_totals(self.snapshot, self.cards, self.period):
            spans[card.repo].append((first, last, commits))
        for history_id in set(self.co_authored.history_ids.tolist()):
            if (repo := self.snapshot.repos.by_history[history_id]) not in spans:
                moments = self.co_authored.within(repo).rows["at"]
                spans[repo].append((month_of(int(moments[0])), month_of(int(moments[-1])), 0))
        totals = {}
        for repo, parts in spans.items():
            firsts, lasts, counts = zip(*parts, strict=True)
            totals[repo] = (min(firsts), max(lasts), sum(counts))
        return dict(sorted(totals.items(), key=lambda each: (-each[1][2], each[0].key)))

    def _git_months(self) -> Iterator[MonthTally]:
        commits = self._with_copies
        keys, of_commit = np.unique(commits.history_ids << 16 | _months_of(commits), return_inverse=True)
        kinds = np.bincount(
            of_commit * len(CommitKind) + commits.rows["kind"], minlength=len(keys) * len(CommitKind)
        )
        for key, own in zip(keys.tolist(), kinds.reshape(-1, len(CommitKind)).tolist(), strict=True):
            month, repo = numbered_month(key & 0xFFFF), self.snapshot.repos.by_history[key >> 16]
            yield MonthTally(
                month, repo, sum(own), own[CommitKind.FEATURE], own[CommitKind.FIX], is_from_git=True
            )

    def _month(self, month: str, repo: Repo | None) -> MonthTally:
        return self._months.setdefault((month, repo), MonthTally(month, repo))

    def _add_page(self, page: Page, cards: Sequence[Card]) -> None:
        counting: list[WorkMonth] = []
        for work in page.months:
            placed = place_month(self.snapshot, cards, work.month, repo_key(work.repo or ""))
            if placed is None or not self.period.touches(work.month):
                continue
            repo = placed.card.repo if placed.card else None
            if placed.counts:
                counting.append(work)
                self._month(work.month, repo).commits += work.commits
                self._month(work.month, repo).features += work.features
                self.by_month[work.month] += work.commits
            if tally := self._months.get((work.month, repo)):
                tally.prose = work.summary
                # The page's text lists them, whatever the commits' subjects say.
                if not tally.features:
                    tally.features = work.features
                    self.features += 0 if placed.counts else work.features
        # Bugs and lines have no month, so they count only when every month does.
        if (
            is_whole_page(self.snapshot, cards)
            and len(counting) == len(page.months)
            and (counting or not self.period)
        ):
            self.total_commits += page.statistics.commits
            self.features += page.statistics.features
            self.fixes += page.statistics.bugs
            self.lines += page.statistics.lines
        else:
            self.total_commits += sum(work.commits for work in counting)
            self.features += sum(work.features for work in counting)


def _months_of(commits: CommitRecords) -> Integers:
    """Their numbers."""
    months: Integers = commits.rows["at"].astype("datetime64[s]").astype("datetime64[M]").astype(np.int64)
    return months
