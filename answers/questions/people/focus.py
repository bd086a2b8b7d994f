"""What somebody works on in a repository, now and earlier."""

from collections import defaultdict
from collections.abc import Sequence

from answers.results.profile import Focus
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.telling.briefs import person_brief
from answers.telling.skills import skills_shown_by
from answers.telling.stories import story_of
from domain.months import DAY
from storage.git.activity import CommitRow

_MOST_REPOS = 3
LATELY = 60 * DAY
_THESE_DAYS = 365 * DAY
_MOST_THEMES = 4
_MOST_LATEST_COMMITS = 400
_AREAS_NOW, _AREAS_EARLIER, _MOST_SKILLS = 4, 4, 16


def focus_of(snapshot: Snapshot, commits: Sequence[CommitRow], is_whole_period: bool) -> list[Focus]:
    """For the repositories that they work in most these days. `commits` are in order of time.

    With `is_whole_period`, a period was asked for, and nothing in it is "earlier".
    """
    by_repo = defaultdict(list)
    for commit in commits:
        by_repo[snapshot.repos.by_history[commit.history_id]].append(commit)

    def recent_first(repo: Repo) -> tuple[int, int, int, str]:
        ages = [commits[-1].at - commit.at for commit in by_repo[repo]]
        return (
            -sum(age < LATELY for age in ages),
            -sum(age < _THESE_DAYS for age in ages),
            -len(ages),
            repo.key,
        )

    return [
        _focus(snapshot, repo, by_repo[repo], is_whole_period)
        for repo in sorted(by_repo, key=recent_first)[:_MOST_REPOS]
    ]


def _focus(snapshot: Snapshot, repo: Repo, commits: Sequence[CommitRow], is_whole_period: bool) -> Focus:
    history, last_at = repo.history, commits[-1].at
    assert history

    def within(seconds: int) -> list[CommitRow]:
        return [commit for commit in commits if is_whole_period or last_at - commit.at < seconds]

    latest, these_days = within(LATELY)[-_MOST_LATEST_COMMITS:], within(_THESE_DAYS)
    before = commits[: len(commits) - len(these_days)]
    groups = [commits, these_days, before] if before else [commits]
    skills, *by_time = skills_shown_by(snapshot, history, groups, _MOST_SKILLS)
    now, then = by_time or (skills, [])
    areas = now[:_AREAS_NOW]
    earlier = [each for each in then if each not in areas][:_AREAS_EARLIER]
    lately = story_of(snapshot, latest, _MOST_THEMES, _MOST_THEMES)
    return Focus(
        repo=repo.name,
        skills=tuple(skills),
        areas=tuple(areas),
        earlier_areas=tuple(earlier),
        lately=lately,
        lately_since=latest[0].at,
        last_at=last_at,
        is_current=not is_whole_period
        and snapshot.now - last_at < _THESE_DAYS
        and history.last_at - last_at < 2 * LATELY,
        generated=snapshot.generated(person_brief(repo.name, lately, areas, earlier))
        if lately.themes
        else None,
    )
