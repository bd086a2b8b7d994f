"""What somebody works on, now and earlier, and what to ask them about."""

from collections.abc import Sequence

import numpy as np

from answers.briefs import person_brief
from answers.questions.commit_records import AreaKey, distinct
from answers.questions.overview.keepers import stored_summaries
from answers.questions.people.contributor import Contributor
from answers.questions.people.skills import SEVERAL
from answers.results.profile import AreaShare, Focus
from answers.snapshot.repos import Repo
from domain.git.work import ACTIVE_WITHIN, AS_AUTHOR, is_active
from domain.index.postings import Records
from domain.months import DAY

LATELY = 60 * DAY
_MOST_REPOS = 3
_AREAS_NOW, _AREAS_EARLIER = 3, 2
_LATEST_CHANGES = 5


def main_repos(work: Contributor) -> list[Repo]:
    """Returns the repositories in which they work most these days."""
    history_ids, of_commit = np.unique(work.told.history_ids, return_inverse=True)
    ages = work.told.last_at - work.told.rows["at"]
    counts = [np.bincount(of_commit, ages < within) for within in (np.inf, ACTIVE_WITHIN, LATELY)]
    repos = [work.snapshot.repos.by_history[id_] for id_ in history_ids.tolist()]
    # Ties go by name, since ids depend on the order in which the repositories were read.
    busiest = sorted(range(len(repos)), key=lambda at: ([-own[at] for own in counts[::-1]], repos[at].key))
    return [repos[at] for at in busiest[:_MOST_REPOS]]


def focus_of(work: Contributor, repo: Repo) -> Focus:
    """Where a period was asked for, nothing in it is earlier."""
    snapshot, commits = work.snapshot, work.told.within(repo)
    year_ago, lately_since = (
        0 if work.period else commits.last_at - each for each in (ACTIVE_WITHIN, LATELY)
    )
    before = commits.before(year_ago)
    # Their last year may hold nothing but a release or an edit of the README.
    now = commits.since(year_ago).main_areas(_AREAS_NOW)
    was_in_an_area, now = bool(now), now or before.main_areas(_AREAS_NOW)
    counts = before.commits_by_area()
    earlier = [key for key in before.main_areas(_AREAS_NOW) if key not in now and counts[key] >= SEVERAL]
    latest = commits.since(lately_since)
    rows = snapshot.reads.commits_by_id(ids := latest.weightiest(_LATEST_CHANGES))
    focus = Focus(
        repo=repo.name,
        areas=tuple(map(work.area_name, now)),
        earlier_areas=tuple(map(work.area_name, earlier[:_AREAS_EARLIER])),
        lately=tuple(map(snapshot.cite, distinct(filter(snapshot.can_cite, map(rows.__getitem__, ids))))),
        lately_since=latest.rows["at"][0],
        last_at=commits.last_at,
        is_current=was_in_an_area
        and not work.period
        and is_active(commits.last_at, repo.newest)
        and is_active(commits.last_at, snapshot.now),
        generated=None,
    )
    return focus.model_copy(update={"generated": snapshot.generated(person_brief(focus))})


def area_shares(work: Contributor, repos: Sequence[Repo]) -> list[AreaShare]:
    """First come the areas that have much of their work, and of which they have done much."""
    weights, shares = work.told.weight_by_area(), []
    for repo in repos:
        counts = _commits_by_area(work, repo)
        summaries = stored_summaries(work.snapshot, repo, [position for _, position in counts])
        for (key, count), summary in zip(counts.items(), summaries, strict=True):
            share = AreaShare(area=summary, commits=count, is_of_all_time=_is_of_all_time(work))
            shares.append((weights[key] * (count / max(summary.commits, count, 1)) ** 0.5, share))
    return [share for _, share in sorted(shares, key=lambda each: -round(each[0], 6)) if share.commits]


def _is_of_all_time(work: Contributor) -> bool:
    return not work.period and bool(work.commits)


def _commits_by_area(work: Contributor, repo: Repo) -> dict[AreaKey, int]:
    """Over all time a commit counts in each area that it changes, as in the areas' totals."""
    counts = dict(sorted(work.told.within(repo).commits_by_area().items()))
    if not _is_of_all_time(work):
        return counts
    areas, identity_ids = work.snapshot.reads.derived.areas_of(repo), work.person.identity_ids
    return {
        (history_id, position): _commits_among(areas[position].records, identity_ids)
        for history_id, position in counts
    }


def _commits_among(rows: Records, identity_ids: Sequence[int]) -> int:
    theirs = rows.compress(np.isin(rows["identity"], identity_ids))[["part", "changes"]].tolist()
    return sum(changes for part, changes in theirs if part in AS_AUTHOR)
