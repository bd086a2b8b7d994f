"""A period's work, by its consequence."""

from collections.abc import Iterable, Sequence

import numpy as np

from answers.questions.counting import review_counts
from answers.questions.digest.coverage import Coverage, resolve_coverage, resolve_release
from answers.questions.digest.news import news_of
from answers.questions.digest.pages import add_pages
from answers.questions.digest.survey import MOST_THEMES, Limits, Survey, survey
from answers.questions.themes import themes_of
from answers.requests import FIRST_TEN, DigestRequest
from answers.resolving.scopes import repos_in, scope_labels
from answers.resolving.tags import commits_between_tags
from answers.resolving.teams import people_on, resolve_team
from answers.results.assumptions import Assumption
from answers.results.common import Uncredited
from answers.results.digest import Digest, Participant, Totals
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.highlights.releases import Release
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

_TREND_MONTHS = 6
_MOST_NEWCOMERS = 20
# A digest's size in the cache's rows: what one of its models takes, and how many any digest has.
_ROWS_A_MODEL, _MODELS_IN_ANY = 3, 200


def digest(snapshot: Snapshot, request: DigestRequest) -> Digest:
    assumptions: list[Assumption] = []
    coverage = resolve_coverage(snapshot, request.scopes, request.path, request.team, assumptions)
    period = request.period or month_period(add_months(month_of(snapshot.now), -1))
    if request.release:
        coverage, period = resolve_release(snapshot, coverage, request.release)
    # When a digest is announced, everybody asks for it at once.
    return snapshot.shared(
        (request, period, scope_labels(snapshot, coverage.scopes), coverage[2:], tuple(assumptions)),
        repos_in(snapshot, coverage.scopes),
        lambda: digest_of(snapshot, coverage, period, assumptions, request.most_people, request.with_themes),
        _rows_in_the_cache,
    )


def _rows_in_the_cache(told: Digest) -> int:
    in_themes = sum(len(each.commits) for each in told.themes)
    return _ROWS_A_MODEL * (_MODELS_IN_ANY + len(told.repos) + len(told.people) + in_themes)


def digest_of(
    snapshot: Snapshot,
    coverage: Coverage,
    period: Period,
    assumptions: Sequence[Assumption] = (),
    most_people: int = FIRST_TEN.limit,
    with_themes: bool = False,
) -> Digest:
    repos, assumptions = repos_in(snapshot, coverage.scopes, coverage.excluded), list(assumptions)
    tagged = commits_between_tags(
        snapshot, repos[0] if len(repos) == 1 else None, period, [] if coverage.release else assumptions
    )
    limits = _limits(snapshot, repos, coverage, tagged)
    found = survey(snapshot, repos, [*_earlier_spans(period), period.time_range], limits)
    on_pages = add_pages(snapshot, repos, limits.people, found) if limits.commit_ids is None else {}
    commits = found.tallies[-1].commits
    team = None if limits.people is None else list(limits.people)
    reviews = review_counts(
        snapshot, team, repos, period, None if limits.commit_ids is None else found.commit_ids
    )
    named = _by_name(each for each in commits if each.is_named)
    named += _by_name(each for each in reviews if each.is_named and each not in commits)
    unnamed = [count for person, count in commits.items() if not person.is_named]
    newcomers = _newcomers(snapshot, found, period)
    return Digest(
        period=period,
        has_ended=snapshot.now >= period.until or period.until == FOREVER,
        scopes=scope_labels(snapshot, coverage.scopes),
        excluded=scope_labels(snapshot, coverage.excluded),
        path=coverage.path or None,
        team=coverage.team or None,
        release=snapshot.redact(coverage.release) if coverage.release else None,
        trend=tuple(
            Totals(since=each.span[0], commits=each.commits.total(), people=len(each.commits))
            for each in found.tallies
        ),
        repos=tuple(news_of(snapshot, found, _releases(snapshot, repos, coverage, period, tagged), on_pages)),
        themes=themes_of(snapshot, found.rows, MOST_THEMES) if with_themes else (),
        people=tuple(
            Participant(person=snapshot.person_ref(each), commits=commits[each], reviews=reviews[each])
            for each in named[:most_people]
        ),
        most_people=most_people,
        reviews=reviews.total(),
        newcomers=tuple(map(snapshot.person_ref, newcomers[:_MOST_NEWCOMERS])),
        total_newcomers=len(newcomers),
        newest=max((repo.newest for repo in repos), default=0) or None,
        stale=snapshot.staleness({id_ for repo in repos for id_ in repo.source_ids}),
        uncredited=Uncredited(
            by_robots=found.tallies[-1].by_robots, unnamed_people=len(unnamed), unnamed_commits=sum(unnamed)
        ),
        assumptions=tuple(assumptions),
        freshness=snapshot.reach(repos),
    )


def _limits(snapshot: Snapshot, repos: Sequence[Repo], coverage: Coverage, tagged: set[int] | None) -> Limits:
    commit_ids = tagged
    if coverage.path:
        places = [
            (repo.history, snapshot.reads.tree(repo.history).place(coverage.path))
            for repo in repos
            if repo.history
        ]
        touching = {
            id_
            for history, place in places
            if place
            for id_ in snapshot.reads.commits_touching(history, place.ids)
        }
        commit_ids = touching if tagged is None else touching & tagged
    # A patch is often made on a branch of its own, from changes that its changelog names.
    notes = (
        snapshot.reads.derived.notes_of_release(repos[0], coverage.release)
        if coverage.release and not coverage.path
        else {}
    )
    return Limits(
        commit_ids=None if commit_ids is None else np.fromiter(commit_ids, np.int64),
        people=set(people_on(snapshot, resolve_team(snapshot, coverage.team, [])[1]))
        if coverage.team
        else None,
        notes=notes.keys(),
    )


def _releases(
    snapshot: Snapshot, repos: Sequence[Repo], coverage: Coverage, period: Period, tagged: set[int] | None
) -> dict[Repo, list[Release]]:
    """A release is the whole repository's, and no one folder's or team's."""
    if coverage.path or coverage.team:
        return {}

    def is_within(release: Release) -> bool:
        return (
            release.name == coverage.release
            if coverage.release
            else tagged is None or release.commit_id in tagged
        )

    releases = snapshot.reads.derived.releases(repos, period.time_range)
    return {repo: within for repo, own in releases.items() if (within := list(filter(is_within, own)))}


def _newcomers(snapshot: Snapshot, found: Survey, period: Period) -> list[Person]:
    """A page or a shallow clone may begin later than somebody did, so neither shows a first time."""
    start = period.since or found.first_at
    repos = [repo for repo in found.by_repo if repo and repo.history and not repo.history.shallow]
    people = {person for repo in repos for person in found.by_repo[repo] if person.is_named}
    firsts = snapshot.reads.derived.first_commits(people, repos)
    for repo in repos:
        by_agents = snapshot.reads.agent_work(repo.history) if repo.history else {}
        for id_, _, at in snapshot.reads.authorship(by_agents):
            key = repo, snapshot.people.by_identity[by_agents[id_]]
            firsts[key] = min(at, firsts.get(key, at))
        for card in repo.cards:
            if card.first < month_of(start):
                firsts.pop((repo, card.person), None)
    newcomers = {
        person
        for (repo, person), at in firsts.items()
        if start <= at < period.until and person in people and person in found.by_repo[repo]
    }
    return _by_name(newcomers)


def _by_name(people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda each: (each.name.casefold(), each.id))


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
