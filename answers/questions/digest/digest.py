"""A period's work, as themes. It credits people in the order of their names, and scores nobody."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from answers.questions.counting import review_counts
from answers.questions.digest.events import releases, reverts, support_changes
from answers.questions.digest.report import RETURN_AFTER_MONTHS, Only, Part, Parts, period_report
from answers.requests import DigestRequest
from answers.resolving.paths import resolve_place
from answers.resolving.repos import resolve_repo_or_holder
from answers.resolving.scopes import repos_in, resolve_scopes, scope_labels
from answers.resolving.tags import commits_between_tags
from answers.results.assumptions import Assumption
from answers.results.common import Uncredited
from answers.results.digest import Digest, Participant, RepoActivity, Totals
from answers.results.unresolved import NotFound, Sought, UnresolvedError
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import clean_path
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.telling.stories import story_of
from domain.git.commits import without_pull_request
from domain.months import (
    FOREVER,
    Period,
    TimeRange,
    add_months,
    month_number,
    month_of,
    month_period,
    month_start,
)
from storage.git.activity import CommitRow

LEADING_THEMES = 5
_MOST_THEMES = 53
_MOST_COMMITS_GROUPED = 8000
_MOST_PAGES_QUOTED = 240
_TREND_MONTHS = 6
_ROWS_A_MODEL = 3


class Coverage(NamedTuple):
    """What a digest is of, with its names resolved."""

    scopes: Sequence[str]
    excluded: Sequence[str] = ()
    path: str = ""  # a folder, in whichever of the repositories have it


def digest(snapshot: Snapshot, request: DigestRequest) -> Digest:
    assumptions: list[Assumption] = []
    coverage = resolve_coverage(snapshot, request.scopes, request.path, assumptions)
    period = request.period or month_period(add_months(month_of(snapshot.now), -1))
    # When a digest is announced, everybody asks for it at once.
    return snapshot.shared(
        (request, period, scope_labels(snapshot, coverage.scopes), coverage.path, tuple(assumptions)),
        repos_in(snapshot, coverage.scopes),
        lambda: digest_of(snapshot, coverage, period, assumptions),
        lambda told: (
            _ROWS_A_MODEL * (len(told.people) * 2 + sum(len(each.commits) for each in told.story.themes))
        ),
    )


def resolve_coverage(
    snapshot: Snapshot, typed_scopes: Sequence[str], path: str | None, assumptions: list[Assumption]
) -> Coverage:
    scopes = resolve_scopes(snapshot, typed_scopes, assumptions)
    if not (folder := clean_path(path or "")):
        return Coverage(scopes)
    repos = repos_in(snapshot, scopes)
    if (len(repos) > 1 or not typed_scopes) and any(
        repo.history and snapshot.reads.tree(repo.history).place(folder) for repo in repos
    ):
        return Coverage(scopes, path=folder)
    if len(repos) > 1 and typed_scopes:
        raise UnresolvedError(NotFound(sought=Sought.PATH, typed=folder))
    repo = repos[0] if len(repos) == 1 else resolve_repo_or_holder(snapshot, None, [folder], assumptions)
    place = resolve_place(snapshot, repo, folder, assumptions)
    return Coverage([repo.address.full_name], path=place.path if place else "")


def digest_of(
    snapshot: Snapshot, coverage: Coverage, period: Period, assumptions: Sequence[Assumption] = ()
) -> Digest:
    repos, assumptions = repos_in(snapshot, coverage.scopes, coverage.excluded), list(assumptions)
    tagged = commits_between_tags(snapshot, repos[0] if len(repos) == 1 else None, period, assumptions)
    only = _only(snapshot, repos, coverage.path, tagged)
    parts, tallies = period_report(snapshot, repos, period, _earlier_spans(period), only)
    commits = _commits_by_person([part for each in parts.values() for part in each])
    named = sorted(
        (person for person in commits if person.is_named), key=lambda each: (each.name.casefold(), each.id)
    )
    unnamed = [count for person, count in commits.items() if not person.is_named]
    from_git = {repo: [each for part in own for each in part.from_git] for repo, own in parts.items() if repo}
    grouped = _newest_of_the_busiest(from_git)
    # What was tried and reverted twice is told once.
    undone = {
        (repo, without_pull_request(each.undone.subject)): each
        for repo, own in from_git.items()
        for each in reverts(snapshot, repo, own)
    }
    reviews = review_counts(
        snapshot,
        repos,
        period,
        None if only is None else {each.id for own in from_git.values() for each in own},
    )
    reviewers = sorted(
        (each for each in reviews if each.is_named), key=lambda each: (each.name.casefold(), each.id)
    )
    return Digest(
        period=period,
        has_ended=snapshot.now >= period.until or period.until == FOREVER,
        scopes=scope_labels(snapshot, coverage.scopes),
        excluded=scope_labels(snapshot, coverage.excluded),
        path=coverage.path or None,
        trend=tuple(
            Totals(since=each.span[0], commits=each.commits, people=len(each.people)) for each in tallies
        ),
        story=story_of(snapshot, grouped, LEADING_THEMES, _MOST_THEMES),
        ungrouped=sum(map(len, from_git.values())) - len(grouped),
        releases=tuple(
            each
            for repo in (() if coverage.path else repos)
            if repo.history and repo.history.last_at >= period.since
            for each in releases(snapshot, repo, period, tagged)
        ),
        support_changes=tuple(support_changes(snapshot, (each for own in from_git.values() for each in own))),
        reverts=tuple(undone.values()),
        repos=tuple(_activity(snapshot, parts)),
        people=tuple((snapshot.person_ref(person), commits[person]) for person in named),
        reviews=reviews.total(),
        reviewers=tuple((snapshot.person_ref(person), reviews[person]) for person in reviewers),
        return_after_months=RETURN_AFTER_MONTHS,
        newest=max((repo.newest for repo in repos), default=0) or None,
        stale=snapshot.staleness({id_ for repo in repos for id_ in repo.source_ids}),
        uncredited=Uncredited(
            by_robots=tallies[-1].by_robots, unnamed_people=len(unnamed), unnamed_commits=sum(unnamed)
        ),
        assumptions=tuple(assumptions),
        freshness=snapshot.reach(repos),
    )


def _only(snapshot: Snapshot, repos: Sequence[Repo], path: str, tagged: set[int] | None) -> Only:
    if not path:
        return None if tagged is None else {repos[0]: tagged}
    only = {}
    for repo in repos:
        if repo.history and (place := snapshot.reads.tree(repo.history).place(path)):
            touching = snapshot.reads.commits_touching(repo.history, place.ids)
            only[repo] = touching if tagged is None else touching & tagged
    return only


def _earlier_spans(period: Period) -> list[TimeRange]:
    """What it is compared with: the months before a month, or else one stretch of its own length."""
    since, until = period.time_range
    if not since or until == FOREVER:
        return []
    if month := period.month:
        return [month_period(add_months(month, step)).time_range for step in range(1 - _TREND_MONTHS, 0)]
    if period.is_whole_months:
        length = month_number(month_of(until)) - month_number(month_of(since))
        return [(month_start(add_months(month_of(since), -length)), since)]
    return [(2 * since - until, since)]


def _newest_of_the_busiest(from_git: dict[Repo, list[CommitRow]]) -> list[CommitRow]:
    ordered = (
        each for own in from_git.values() for each in sorted(own, key=lambda commit: (-commit.at, commit.id))
    )
    return list(ordered)[:_MOST_COMMITS_GROUPED]


def _commits_by_person(parts: Sequence[Part]) -> Counter[Person]:
    """A change counts once, however many repositories hold it."""
    commits = Counter(
        person for person, _ in {(part.person, commit.change) for part in parts for commit in part.from_git}
    )
    for part in parts:
        commits[part.person] += part.commits - len(part.from_git)
    return commits


def _activity(snapshot: Snapshot, parts: Parts) -> Iterator[RepoActivity]:
    on_pages = [
        part.page_month for own in parts.values() for part in own if part.page_month and part.person.is_named
    ]
    pages = snapshot.reads.pages({page_id for page_id, _ in on_pages[:_MOST_PAGES_QUOTED]})
    prose = {(id_, work.month): work.summary for id_, page in pages.items() for work in page.months}
    for repo, own in parts.items():
        yield RepoActivity(
            repo=repo.name if repo else None,
            commits=sum(part.commits for part in own),
            total_people=len(own),
            people=tuple(
                Participant(
                    id=part.person.id,
                    name=part.person.name,
                    commits=part.commits,
                    prose=snapshot.redact(prose[part.page_month]) if part.page_month in prose else None,
                    is_first=part.is_first,
                    is_back=part.is_back,
                )
                for part in own
                if part.person.is_named
            ),
        )
