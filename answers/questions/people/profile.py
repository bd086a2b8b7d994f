"""A person's profile, and their work month by month."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from answers.questions.people.contributor import Contributor, MonthTally
from answers.questions.people.focus import LATELY, focus_of
from answers.questions.people.reviews import review_summary
from answers.requests import CommitsRequest, CurrentWorkRequest, ProfileRequest, Window, WorkHistoryRequest
from answers.resolving.people import resolve_person
from answers.resolving.repos import candidates_named, resolve_repo
from answers.resolving.tags import commits_between_tags
from answers.results.assumptions import Assumption
from answers.results.common import CommitKinds, Freshness, Listed
from answers.results.profile import (
    CommitList,
    CurrentWork,
    GitSummary,
    GitWork,
    MonthWork,
    PageNetwork,
    Profile,
    RepoWork,
    WorkHistory,
)
from answers.results.themes import Story
from answers.results.unresolved import RepoNotPerson, UnresolvedError
from answers.snapshot.snapshot import Snapshot
from answers.telling.briefs import month_brief
from answers.telling.examples import kinds_of
from answers.telling.stories import story_of
from domain.months import add_months, month_of, months_between
from domain.pages.model import Network
from domain.people.redaction import REDACTED
from storage.git.activity import CommitRow

_TREND_MONTHS = 12
_THEMES_A_MONTH = 4
_MOST_THEMES = 40
_MOST_COMMITS_GROUPED = 500
_MOST_OWN_SKILLS = 16
_MOST_LABELS = 10


def profile(snapshot: Snapshot, request: ProfileRequest) -> Profile:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, request, assumptions)
    return _profile(
        snapshot, work, _work_history(snapshot, work, request.window, assumptions, request.with_themes)
    )


def work_history(snapshot: Snapshot, request: WorkHistoryRequest) -> WorkHistory:
    assumptions: list[Assumption] = []
    return _work_history(
        snapshot,
        _contributor(snapshot, request, assumptions),
        request.window,
        assumptions,
        request.with_themes,
    )


def current_work(snapshot: Snapshot, request: CurrentWorkRequest) -> CurrentWork:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, ProfileRequest(request.person, request.repo), assumptions)
    commits = work.commits
    # A repository that they left long before their latest commit is not what they work on.
    focus = [each for each in focus_of(snapshot, commits, False) if commits[-1].at - each.last_at < LATELY]
    latest = [tally for tally in work.months if tally.month == work.months[0].month and not tally.from_git]
    return CurrentWork(
        person=snapshot.person_ref(work.person),
        commits=sum(commits[-1].at - commit.at < LATELY for commit in commits)
        + sum(each.commits for each in latest),
        focus=tuple(focus),
        from_pages=tuple(_month(snapshot, tally) for tally in latest),
        assumptions=tuple(assumptions),
        freshness=_freshness(snapshot, work),
    )


def commit_list(snapshot: Snapshot, request: CommitsRequest) -> CommitList:
    assumptions: list[Assumption] = []
    work = _contributor(snapshot, request, assumptions)
    listed = Listed.of(len(work.commits), request.window)
    return CommitList(
        person=snapshot.person_ref(work.person),
        repo=work.repo.name if work.repo else None,
        period=work.period,
        commits=tuple(map(snapshot.cite, work.commits[::-1][listed.start : listed.end])),
        listed=listed,
        assumptions=tuple(assumptions),
        freshness=_freshness(snapshot, work),
    )


def all_profiles(snapshot: Snapshot) -> Iterator[Profile]:
    """Bots' too, each with all its months."""
    for person in sorted(snapshot.people, key=lambda each: (each.name.casefold(), sorted(each.spellings))):
        work = Contributor(snapshot, person)
        yield _profile(
            snapshot, work, _work_history(snapshot, work, Window(sys.maxsize), [], with_themes=False)
        )


def month_story(snapshot: Snapshot, commits: Sequence[CommitRow]) -> Story:
    return story_of(snapshot, commits, _THEMES_A_MONTH, _THEMES_A_MONTH)


def _contributor(
    snapshot: Snapshot,
    request: ProfileRequest | WorkHistoryRequest | CommitsRequest,
    assumptions: list[Assumption],
) -> Contributor:
    if (repos := snapshot.repos.names.named(request.person)) and not snapshot.people.names.find(
        request.person
    ).found:
        raise UnresolvedError(
            RepoNotPerson(typed=request.person, candidates=candidates_named(repo.name for repo in repos[:5]))
        )
    repo = resolve_repo(snapshot, request.repo, assumptions) if request.repo else None
    person = resolve_person(snapshot, request.person, assumptions)
    tagged = commits_between_tags(snapshot, repo, request.period, assumptions)
    return Contributor(snapshot, person, request.period, repo, tagged)


def _work_history(
    snapshot: Snapshot,
    work: Contributor,
    window: Window,
    assumptions: list[Assumption],
    with_themes: bool,
) -> WorkHistory:
    newest = work.commits[-_MOST_COMMITS_GROUPED:] if with_themes else []
    listed = Listed.of(len(work.months), window)
    return WorkHistory(
        person=snapshot.person_ref(work.person),
        kind=work.person.kind,
        repo=work.repo.name if work.repo else None,
        period=work.period,
        commits=work.total_commits,
        months=tuple(_month(snapshot, tally) for tally in work.months[listed.start : listed.end]),
        themes=story_of(snapshot, newest, _THEMES_A_MONTH, _MOST_THEMES).themes,
        listed=listed,
        assumptions=tuple(assumptions),
        freshness=_freshness(snapshot, work),
    )


def _freshness(snapshot: Snapshot, work: Contributor) -> Freshness:
    repos = [work.repo] if work.repo else None
    return snapshot.freshness(repos or work.repos, work.cards) if work.months else snapshot.reach(repos)


def _profile(snapshot: Snapshot, work: Contributor, history: WorkHistory) -> Profile:
    git = _git_summary(snapshot, work)
    pages, commits = work.pages.values(), work.commits + work.co_authored
    spellings = sorted({(identity.name, identity.email) for identity in work.person.identities})
    return Profile(
        **dict(history),
        identities=tuple(spellings) if snapshot.shows_addresses else (),
        co_authored=len(work.co_authored),
        reviews=review_summary(snapshot, work.reviews),
        kinds=CommitKinds(features=work.features, fixes=work.fixes),
        lines=work.lines,
        feature_share=_percent(work.features, work.features + work.fixes),
        assisted_share=_percent(sum(commit.assisted for commit in work.commits), len(work.commits)),
        active_months=len(work.by_month),
        trend=_trend(work),
        page_summaries=tuple(dict.fromkeys(snapshot.redact(page.summary) for page in pages if page.summary)),
        git=git,
        repos=tuple(
            RepoWork(repo=repo.name, first=first, last=last, commits=count)
            for repo, (first, last, count) in work.repos.items()
        )
        + tuple(
            RepoWork(repo=repo.name, first=first, last=last, commits=0, is_as_reviewer=True)
            for repo, (first, last) in work.only_reviewed.items()
        ),
        languages=_labels([page.languages for page in pages], [commit.languages for commit in commits]),
        skills=_labels(
            [*(page.skills for page in pages), _own_skills(git)], [commit.skills for commit in commits]
        ),
        collaborators=tuple(map(snapshot.person_ref, work.collaborators())),
        network=next((_network(snapshot, page.network) for page in pages if page.network), None),
        quality=next((page.quality for page in pages if page.quality), None) if snapshot.is_private else None,
    )


def _own_skills(git: GitSummary | None) -> list[str]:
    """Each repository's first, then each one's second."""
    ranks = zip_longest(*(each.skills for each in git.focus)) if git else ()
    return [skill for rank in ranks for skill in rank if skill][:_MOST_OWN_SKILLS]


def _percent(part: int, whole: int) -> int | None:
    return int(100 * part / whole + 0.5) if whole else None


def _trend(work: Contributor) -> tuple[tuple[str, int], ...]:
    if not work.months:
        return ()
    last = work.months[0].month
    months = months_between(max(work.months[-1].month, add_months(last, 1 - _TREND_MONTHS)), last)
    return tuple((month, work.by_month[month]) for month in months)


def _month(snapshot: Snapshot, tally: MonthTally) -> MonthWork:
    git = None
    if tally.repo and (commits := tally.from_git):
        story = month_story(snapshot, commits)
        generated = snapshot.generated(month_brief(tally.repo.name, story)) if story.themes else None
        git = GitWork(kinds=kinds_of(commits), story=story, generated=generated)
    return MonthWork(
        month=tally.month,
        repo=tally.repo.name if tally.repo else None,
        commits=tally.commits,
        features=tally.features,
        prose=snapshot.redact(tally.prose),
        git=git,
    )


def _git_summary(snapshot: Snapshot, work: Contributor) -> GitSummary | None:
    if not (commits := work.commits or work.co_authored):
        return None
    by_history = Counter(commit.history_id for commit in commits)
    return GitSummary(
        commits=len(commits),
        focus=tuple(focus_of(snapshot, commits, bool(work.period))),
        is_co_authored=not work.commits,
        repos=tuple(snapshot.repos.by_history[id_].name for id_, _ in by_history.most_common()),
        first=month_of(commits[0].at),
        last=month_of(commits[-1].at),
    )


def _network(snapshot: Snapshot, network: Network) -> PageNetwork:
    redactor = snapshot.people.redactor
    members = (
        name
        for name in dict.fromkeys(network.members)
        if name != REDACTED and not redactor.person([(name, "")])
    )
    return PageNetwork(**network.model_dump(exclude={"members"}), members=tuple(members))


def _labels(given: Sequence[Sequence[str]], from_commits: list[str]) -> tuple[str, ...]:
    """The labels given, then those of at least one commit in fifty. A commit's have commas between them."""
    counts: Counter[str] = Counter()
    for labels, commits in Counter(from_commits).items():
        counts.update(dict.fromkeys(filter(None, labels.split(",")), commits))
    common = sorted(
        (label for label, count in counts.items() if count * 50 >= len(from_commits)),
        key=lambda each: (-counts[each], each),
    )
    merged: dict[str, str] = {}
    for label in (*(label for labels in given for label in labels), *common[:_MOST_LABELS]):
        merged.setdefault(label.casefold(), label)
    return tuple(merged.values())
