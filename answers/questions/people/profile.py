"""A person's profile, and their work month by month."""

import sys
from collections.abc import Iterator, Sequence

from answers.questions.commit_records import CommitRecords
from answers.questions.people.contributor import Contributor
from answers.questions.people.figures import figures_of
from answers.questions.people.focus import LATELY, area_shares, focus_of, main_repos
from answers.questions.people.months import months_of
from answers.questions.people.skills import SEVERAL, skills_of, specialities_of, without_repeats
from answers.questions.themes import themes_of
from answers.requests import (
    CommitsRequest,
    CurrentWorkRequest,
    ProfileRequest,
    Statistics,
    Window,
    WorkHistoryRequest,
)
from answers.resolving.people import resolve_person
from answers.resolving.repos import candidates_named, resolve_repo
from answers.resolving.tags import commits_between_tags
from answers.results.advice import LastActive
from answers.results.assumptions import Assumption
from answers.results.common import Freshness, Listed
from answers.results.profile import CommitList, CurrentWork, Profile, RepoWork, WorkHistory
from answers.results.themes import Theme
from answers.results.unresolved import Obstacle, RepoNotPerson, Unanswerable, UnresolvedError
from answers.snapshot.snapshot import Snapshot
from domain.git.work import is_active
from domain.months import month_start
from domain.skills.vocabulary import is_same_subject

_MOST_THEMES, _MOST_COMMITS_IN_THEMES = 20, 200
_AREAS_AS_SKILLS = 4


def profile(snapshot: Snapshot, request: ProfileRequest) -> Profile:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, request, assumptions)
    history = _work_history(work, request.window, assumptions, request.with_themes)
    return _profile(work, history, with_figures=request.statistics is not Statistics.NONE)


def work_history(snapshot: Snapshot, request: WorkHistoryRequest) -> WorkHistory:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, request, assumptions)
    return _work_history(work, request.window, assumptions, request.with_themes)


def current_work(snapshot: Snapshot, request: CurrentWorkRequest) -> CurrentWork:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, ProfileRequest(request.person, request.repo), assumptions)
    lately = work.commits.since(work.commits.last_at - LATELY)
    on_pages = [each for each in work.months if each.month == work.months[0].month and not each.is_from_git]
    return CurrentWork(
        person=snapshot.person_ref(work.person),
        commits=len(lately) + sum(each.commits for each in on_pages),
        focus=tuple(focus_of(work, repo) for repo in main_repos(work) if lately.within(repo)),
        themes=_themes(snapshot, lately),
        from_pages=months_of(work, on_pages),
        assumptions=tuple(assumptions),
        freshness=_freshness(work),
    )


def commit_list(snapshot: Snapshot, request: CommitsRequest) -> CommitList:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, request, assumptions)
    listed = Listed.of(len(work.commits), request.window)
    rows = snapshot.reads.commits_by_id(ids := work.commits.ids[::-1][listed.start : listed.end])
    return CommitList(
        person=snapshot.person_ref(work.person),
        repo=work.repo.name if work.repo else None,
        period=work.period,
        commits=tuple(snapshot.cite(rows[id_]) for id_ in ids),
        listed=listed,
        assumptions=tuple(assumptions),
        freshness=_freshness(work),
    )


def all_profiles(snapshot: Snapshot) -> Iterator[Profile]:
    """Bots' too, each with all its months."""
    for person in sorted(snapshot.people, key=lambda each: (each.name.casefold(), sorted(each.spellings))):
        work = Contributor(snapshot, person)
        yield _profile(
            work, _work_history(work, Window(sys.maxsize), [], with_themes=False), with_figures=True
        )


def _contributor(
    snapshot: Snapshot,
    request: ProfileRequest | WorkHistoryRequest | CommitsRequest,
    assumptions: list[Assumption],
) -> Contributor:
    repos = snapshot.repos.names.named(request.person)
    if repos and not snapshot.people.names.find(request.person).found:
        raise UnresolvedError(
            RepoNotPerson(typed=request.person, candidates=candidates_named(repo.name for repo in repos[:5]))
        )
    repo = resolve_repo(snapshot, request.repo, assumptions) if request.repo else None
    person = resolve_person(snapshot, request.person, assumptions)
    tagged = commits_between_tags(snapshot, repo, request.period, assumptions)
    work = Contributor(snapshot, person, request.period, repo, tagged)
    if work.awaits_first_commits:
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.FIRST_COMMITS_PENDING))
    return work


def _work_history(
    work: Contributor, window: Window, assumptions: Sequence[Assumption], with_themes: bool
) -> WorkHistory:
    listed = Listed.of(len(work.months), window)
    return WorkHistory(
        person=work.snapshot.person_ref(work.person),
        kind=work.person.kind,
        repo=work.repo.name if work.repo else None,
        period=work.period,
        commits=work.total_commits,
        months=months_of(work, work.months[listed.start : listed.end]),
        themes=_themes(work.snapshot, work.commits) if with_themes else (),
        listed=listed,
        assumptions=tuple(assumptions),
        freshness=_freshness(work),
    )


def _themes(snapshot: Snapshot, commits: CommitRecords) -> tuple[Theme, ...]:
    return themes_of(snapshot, commits.rows[-_MOST_COMMITS_IN_THEMES:], _MOST_THEMES)


def _freshness(work: Contributor) -> Freshness:
    snapshot, repos = work.snapshot, [work.repo] if work.repo else None
    return snapshot.freshness(repos or work.repos, work.cards) if work.months else snapshot.reach(repos)


def _profile(work: Contributor, history: WorkHistory, with_figures: bool) -> Profile:
    snapshot, pages, repos = work.snapshot, work.pages.values(), main_repos(work)
    areas = area_shares(work, repos)
    main_areas = [each.area.name for each in areas[:_AREAS_AS_SKILLS] if each.commits >= SEVERAL]
    skills = skills_of(work.everything)
    return Profile(
        **dict(history),
        co_authored=len(work.co_authored),
        reviews=work.review_count,
        last_active=_last_active(work),
        repos=_written_in(work) + (_only_reviewed_in(work) if with_figures or not work.repos else ()),
        page_summaries=tuple(dict.fromkeys(snapshot.redact(page.summary) for page in pages if page.summary)),
        focus=tuple(focus_of(work, repo) for repo in repos),
        areas=tuple(areas),
        specialities=tuple(specialities_of(work.told)),
        skills=without_repeats(*(page.skills for page in pages), skills, _not_among(main_areas, skills)),
        figures=figures_of(work) if with_figures else None,
    )


def _not_among(areas: Sequence[str], skills: Sequence[str]) -> list[str]:
    """The area `tests` adds nothing to the skill `Testing`."""
    return [name for name in areas if not any(is_same_subject(name, skill) for skill in skills)]


def _last_active(work: Contributor) -> LastActive | None:
    scope = [work.repo] if work.repo else None
    at = work.snapshot.reads.derived.last_active([work.person], scope).get(work.person)
    newest = max((repo.newest for repo in work.repos), default=0)
    # A page may go on where git ends.
    is_latest = at and not work.period and all(month_start(each.month) <= at for each in work.months[:1])
    return LastActive(at=at, is_recent=is_active(at, newest)) if at and is_latest else None


def _written_in(work: Contributor) -> tuple[RepoWork, ...]:
    return tuple(
        RepoWork(repo=repo.name, first=first, last=last, commits=count)
        for repo, (first, last, count) in work.repos.items()
    )


def _only_reviewed_in(work: Contributor) -> tuple[RepoWork, ...]:
    return tuple(
        RepoWork(repo=repo.name, first=first, last=last, commits=0, is_as_reviewer=True)
        for repo, (first, last) in work.only_reviewed.items()
    )
