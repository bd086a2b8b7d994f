"""The reads of pull requests and reviews, held to the repositories that a snapshot may see."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from answers.snapshot.directory import Person
from answers.snapshot.people import People
from answers.snapshot.repos import Repo, Repos
from domain.forges import Account, Pull, PullState
from domain.months import ALL_TIME, TimeRange
from domain.terms import terms_in
from storage.forges import pulls
from storage.forges.organizations import Organization
from storage.forges.pulls import PullRow
from storage.git import reviews
from storage.git.histories import History
from storage.git.reviews import ReviewRow
from storage.ids import MOST_PER_HISTORY, history_of

# Asks the forge for a pull request, given the repository's path. None if it has none, or cannot say in time.
FetchPull = Callable[[Organization, str, int], Pull | None]


class PullRequest(NamedTuple):
    repo: Repo
    number: int
    state: PullState
    title: str
    labels: Sequence[str]
    author: Person | None
    updated_at: int
    files: Sequence[str]
    asked: Sequence[Person]
    asked_teams: Sequence[str]
    reviewed: dict[Person, bool] | None = None  # whether each approves. Read only for one that is asked about


class Review(NamedTuple):
    repo: Repo
    change: int | str  # the same for each commit of a pull request, and for each copy of a commit
    reviewer: Person
    at: int
    commit_id: int | None  # None for a pull request that was not found by a commit
    pull_id: int | None


class PullReads:
    def __init__(
        self,
        connection: Connection,
        cached_per_revision: Callable[[Hashable, Callable[[], Any]], Any],
        fetch: FetchPull,
        repos: Repos,
        people: People,
    ) -> None:
        self._connection, self._cached, self._fetch = connection, cached_per_revision, fetch
        self._repos, self._people, self._person_of = repos, people, people.by_identity

    def by_id(self, ids: Collection[int]) -> dict[int, PullRequest]:
        return {
            row.id: self._stored(row)
            for row in pulls.pulls_by_id(self._connection, ids)
            if self._is_visible(row)
        }

    def up_to_date(self, repo: Repo, number: int) -> PullRequest | None:
        """One that is open may have changed since the last refresh, so the forge is asked first."""
        stored = self.numbered(repo, number)
        may_have_changed = stored.state is PullState.OPEN if stored else number <= MOST_PER_HISTORY
        if not (may_have_changed and repo.forge and repo.organization):
            return stored
        fresh = self._fetch(repo.organization, repo.forge.full_path, number)
        return self._fetched(repo, repo.organization.url, fresh) if fresh else stored

    def numbered(self, repo: Repo, number: int) -> PullRequest | None:
        if repo.forge is None or number > MOST_PER_HISTORY:
            return None
        id_ = pulls.pull_id(repo.forge.source_id, number)
        stored = self.by_id([id_]).get(id_)
        if stored is None:
            return None
        verdicts = reviews.of_pulls(self._connection, [id_])
        return stored._replace(
            reviewed={
                self._person_of[each.account_id]: each.approves
                for each in verdicts
                if each.account_id in self._person_of
            }
        )

    def repos_with(self, number: int, scope: Sequence[Repo] | None) -> list[Repo]:
        """Those that have a pull request of that number: open ones first, and then the latest."""
        sources = [
            repo.forge.source_id for repo in (self._repos.all if scope is None else scope) if repo.forge
        ]
        found = self.by_id(
            [pulls.pull_id(id_, number) for id_ in sources] if number <= MOST_PER_HISTORY else []
        )
        return [
            each.repo
            for each in sorted(
                found.values(), key=lambda each: (each.state is not PullState.OPEN, -each.updated_at)
            )
        ]

    def still_open(self, is_wanted: Callable[[PullRow, set[str]], bool]) -> list[PullRequest]:
        """The latest first. `is_wanted` is given each one's search terms too."""

        def load() -> list[tuple[PullRow, set[str]]]:
            rows = sorted(pulls.open_pulls(self._connection), key=lambda row: -row.updated_at)
            return [(row, terms_in(" ".join([row.title, *row.labels]))) for row in rows]

        everything = self._cached("open pulls", load) if self._repos.by_forge_source else []
        return [
            self._stored(row) for row, terms in everything if is_wanted(row, terms) and self._is_visible(row)
        ]

    def reviews_of(self, commit_ids: Collection[int]) -> list[Review]:
        """A pull request's review is there for each of its commits."""
        if not commit_ids:
            return []
        rows = reviews.in_trailers_of(self._connection, commit_ids)
        if self._repos.by_forge_source:
            rows += reviews.on_forges_of(self._connection, commit_ids)
        return list({(each.commit_id, each.reviewer): each for each in self._counting(rows)}.values())

    def reviews_by(self, person: Person, span: TimeRange) -> list[Review]:
        repos = self._repos
        return self._once(
            reviews.by_reviewers(
                self._connection, person.identity_ids, repos.by_history, repos.by_forge_source
            ),
            span,
        )

    def counts_by(
        self, people: Sequence[Person] | None, repos: Iterable[Repo], span: TimeRange = ALL_TIME.time_range
    ) -> Counter[Person]:
        """How many changes each has reviewed. None stands for everybody."""
        histories = [repo.history for repo in repos if repo.history]
        sources = [each.source_id for each in histories if each.source_id in self._repos.by_forge_source]
        identity_ids = None if people is None else [id_ for person in people for id_ in person.identity_ids]
        counts = reviews.counts_by(
            self._connection, identity_ids, [each.id for each in histories], sources, span
        )
        reviewers = {self._person_of.get(id_): count for id_, count in counts.items()}
        return Counter({person: count for person, count in reviewers.items() if person and person.is_human})

    def reviews_of_files(self, history: History) -> Iterator[tuple[int, Person, int, int]]:
        """The path, reviewer, change and moment of each."""
        for path_id, reviewer_id, author_id, change, at in reviews.of_files(self._connection, history):
            reviewer = self._person_of.get(reviewer_id)
            if reviewer and reviewer.is_human and reviewer is not self._person_of[author_id]:
                yield path_id, reviewer, change, at

    def _once(self, rows: list[ReviewRow], span: TimeRange) -> list[Review]:
        """Oldest first. The forge's time is the better one."""
        counting = sorted(self._counting(rows), key=lambda each: (each.commit_id is None, -each.at))
        once = {(each.change, each.reviewer): each for each in counting}.values()
        return sorted(
            (each for each in once if span[0] <= each.at < span[1]), key=lambda each: (each.at, each.repo.key)
        )

    def _counting(self, rows: Iterable[ReviewRow]) -> list[Review]:
        found, person_of = [], self._person_of
        for commit_id, pull_id, change, reviewer_id, author_id, at in rows:
            repo = (
                self._repos.by_history.get(history_of(commit_id))
                if commit_id
                else self._repos.by_forge_source.get(history_of(pull_id or 0))
            )
            reviewer = person_of.get(reviewer_id)
            is_live = repo and repo.history and (commit_id or 0) < repo.history.end_id
            if (
                repo
                and is_live
                and reviewer
                and reviewer.is_human
                and reviewer is not person_of.get(author_id or 0)
            ):
                found.append(
                    Review(repo, f"#{pull_id}" if pull_id else change, reviewer, at, commit_id, pull_id)
                )
        return found

    def _is_visible(self, row: PullRow) -> bool:
        """A new account's are left until it is known who that is, since they may have opted out."""
        is_known = row.author_id is None or row.author_id in self._person_of
        return is_known and row.source_id in self._repos.by_forge_source

    def _stored(self, row: PullRow) -> PullRequest:
        return PullRequest(
            self._repos.by_forge_source[row.source_id],
            row.number,
            PullState.MERGED if row.merged_at else PullState.OPEN,
            row.title,
            row.labels,
            self._person_of.get(row.author_id or 0),
            row.updated_at,
            row.files,
            [self._person_of[id_] for id_ in row.asked if id_ in self._person_of],
            row.asked_teams,
        )

    def _fetched(self, repo: Repo, url: str, pull: Pull) -> PullRequest:
        def person(account: Account | None) -> Person | None:
            return self._people.with_account(url, account.id) if account else None

        author = person(pull.author)
        is_hidden = (
            pull.author
            and not author
            and self._people.redactor.person([(pull.author.name, ""), (pull.author.login, "")])
        )
        return PullRequest(
            repo,
            pull.number,
            pull.state,
            "" if is_hidden else pull.title,
            () if is_hidden else pull.labels,
            author,
            pull.updated_at,
            pull.files,
            [found for each in pull.asked if (found := person(each))],
            pull.asked_teams,
            {found: each.approves for each in pull.counting_reviews if (found := person(each.reviewer))},
        )
