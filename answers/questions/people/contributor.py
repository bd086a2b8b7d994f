"""Adds up one person's work, from git and from their pages."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from answers.questions.pages_beside_git import card_totals, is_whole_page, place_month
from answers.questions.people.reviews import reviews_by
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import Review
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from answers.telling.examples import one_of_each
from domain.classifying.kinds.classifier import CommitKind
from domain.months import ALL_TIME, Period, month_of
from domain.pages.model import Page, WorkMonth
from domain.repositories import repo_key
from storage.git.activity import CommitRow

_COLLABORATION_COMMITS = 25
_COLLABORATION_REACH = 300  # commits before and after theirs
_CO_AUTHORSHIP_CLOSENESS = 3  # one shared commit says as much as so many shared files


@dataclass
class MonthTally:
    month: str
    repo: Repo | None
    commits: int = 0
    features: int = 0
    prose: str = ""
    from_git: list[CommitRow] = field(default_factory=list)


class Contributor:
    def __init__(
        self,
        snapshot: Snapshot,
        person: Person,
        period: Period = ALL_TIME,
        repo: Repo | None = None,
        tagged: set[int] | None = None,
    ) -> None:
        self._snapshot, self._tagged = snapshot, tagged
        self.person, self.period, self.repo = person, period, repo
        cards = [card for card in snapshot.repos.cards_by_person.get(person, ()) if repo in (None, card.repo)]
        self.cards = sorted(cards, key=lambda card: (card.last, card.commits, card.repo.key), reverse=True)
        loaded = snapshot.reads.pages({card.page_id for card in cards})
        self.pages: dict[int, Page] = {card.page_id: loaded[card.page_id] for card in self.cards}
        in_git = [identity.id for identity in person.identities if not identity.from_page]
        with_copies = self._in_scope(snapshot.reads.commits_by_authors(in_git) if in_git else [])
        # A fork holds its upstream's commits, and a cherry-pick is the same change again.
        self.commits = one_of_each(with_copies)
        own = {commit.change for commit in self.commits}
        shared = self._in_scope(snapshot.reads.commits_co_authored(in_git) if in_git else [])
        self.co_authored = [commit for commit in one_of_each(shared) if commit.change not in own]

        kinds = Counter(commit.kind for commit in self.commits)
        self.total_commits, self.lines = len(self.commits), sum(commit.lines for commit in self.commits)
        self.features, self.fixes = kinds[CommitKind.FEATURE], kinds[CommitKind.FIX]
        self.by_month = Counter(month_of(commit.at) for commit in self.commits)
        self._months: dict[tuple[str, Repo | None], MonthTally] = {}
        for commit in with_copies:
            tally = self._month(month_of(commit.at), snapshot.repos.by_history[commit.history_id])
            tally.from_git.append(commit)
            tally.commits += 1
            tally.features += commit.kind == CommitKind.FEATURE
        for page_id, page in self.pages.items():
            self._add_page(page, [card for card in self.cards if card.page_id == page_id])
        self.months = sorted(
            self._months.values(),
            key=lambda each: (each.month, each.commits, each.repo.key if each.repo else ""),
            reverse=True,
        )

    @cached_property
    def reviews(self) -> list[Review]:
        return reviews_by(self._snapshot, self.person, self.period, self.repo, self._tagged)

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
            if tally.repo and tally.from_git:
                spans[tally.repo].append((tally.month, tally.month, tally.commits))
        for card, commits, first, last in card_totals(self._snapshot, self.cards, self.period):
            spans[card.repo].append((first, last, commits))
        authored = set(spans)
        for commit in self.co_authored:
            if (repo := self._snapshot.repos.by_history[commit.history_id]) not in authored:
                spans[repo].append((month_of(commit.at), month_of(commit.at), 0))
        totals = {}
        for repo, parts in spans.items():
            firsts, lasts, counts = zip(*parts, strict=True)
            totals[repo] = (min(firsts), max(lasts), sum(counts))
        return dict(sorted(totals.items(), key=lambda each: (-each[1][2], each[0].key)))

    def collaborators(self) -> list[Person]:
        """Those they wrote commits with, then those who edited the same files around the same time."""
        reads, person_of = self._snapshot.reads, self._snapshot.people.by_identity
        closeness: Counter[Person] = Counter()
        together = [
            identity_id for _, identity_id in reads.co_authors_of([each.id for each in self.commits[-500:]])
        ]
        for identity_id in together + [commit.author_id for commit in self.co_authored[-500:]]:
            closeness[person_of[identity_id]] += _CO_AUTHORSHIP_CLOSENESS
        focused = [commit.id for commit in self.commits if commit.files <= 10 and not commit.is_routine]
        by_history = defaultdict(list)
        for edit in reads.paths_edited(focused[-_COLLABORATION_COMMITS:]):
            by_history[edit.history_id].append(edit)
        for history_id, edits in sorted(by_history.items(), key=lambda each: (-len(each[1]), each[0]))[:3]:
            history, first, last = (
                self._snapshot.repos.by_history[history_id].history,
                edits[0].commit_id,
                edits[-1].commit_id,
            )
            start = max(first - _COLLABORATION_REACH, last - 5 * _COLLABORATION_REACH)
            end = min(last + _COLLABORATION_REACH, history.end_id if history else 0)
            editors = reads.editors_of({edit.path_id for edit in edits}, start, end)
            closeness.update(person for person, _ in {(person_of[id_], path_id) for id_, path_id in editors})
        others = [person for person in closeness if person is not self.person and person.is_named]
        return sorted(others, key=lambda person: (-closeness[person], person.name))[:5]

    def _in_scope(self, commits: list[CommitRow]) -> list[CommitRow]:
        if self.repo or self.period:
            repos, (since, until) = self._snapshot.repos.by_history, self.period.time_range
            commits = [
                each
                for each in commits
                if since <= each.at < until and self.repo in (None, repos[each.history_id])
            ]
        if self._tagged is not None:
            commits = [each for each in commits if each.id in self._tagged]
        return sorted(commits, key=lambda each: (each.at, each.id))

    def _month(self, month: str, repo: Repo | None) -> MonthTally:
        return self._months.get((month, repo)) or self._months.setdefault(
            (month, repo), MonthTally(month, repo)
        )

    def _add_page(self, page: Page, cards: Sequence[Card]) -> None:
        counting: list[WorkMonth] = []
        for work in page.months:
            placed = place_month(self._snapshot, cards, work.month, repo_key(work.repo or ""))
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
            is_whole_page(self._snapshot, cards)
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
