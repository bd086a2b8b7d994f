"""What each of somebody's months was mostly about, and its weightiest changes."""

from collections.abc import Sequence

from answers.briefs import month_brief
from answers.questions.commit_records import AreaKey, CommitRecords, distinct
from answers.questions.people.contributor import Contributor, MonthTally
from answers.results.common import CommitKinds
from answers.results.profile import MonthWork
from domain.git.activity import UPKEEP_WEIGHT

_MOST_CHANGES = 5
_MOST_AREAS = 2


def months_of(work: Contributor, tallies: Sequence[MonthTally]) -> tuple[MonthWork, ...]:
    snapshot, commits = work.snapshot, [work.commits_of(tally) for tally in tallies]
    weightiest = [_without_upkeep(own).weightiest(_MOST_CHANGES) for own in commits]
    rows = snapshot.reads.commits_by_id([id_ for ids in weightiest for id_ in ids])
    months = [
        MonthWork(
            month=tally.month,
            repo=tally.repo.name if tally.repo else None,
            commits=tally.commits,
            kinds=CommitKinds(features=tally.features, fixes=tally.fixes),
            prose=snapshot.redact(tally.prose),
            areas=tuple(map(work.area_name, _mostly(own))),
            changes=tuple(map(snapshot.cite, distinct(map(rows.__getitem__, ids)))),
        )
        for tally, own, ids in zip(tallies, commits, weightiest, strict=True)
    ]
    if not snapshot.reads.shows_generated:
        return tuple(months)
    return tuple(
        each.model_copy(update={"generated": snapshot.generated(month_brief(each))}) for each in months
    )


def _without_upkeep(commits: CommitRecords) -> CommitRecords:
    """Unless that is all there is."""
    return commits.where(commits.rows["weight"] > UPKEEP_WEIGHT) or commits


def _mostly(commits: CommitRecords) -> list[AreaKey]:
    """The fewest areas that have over half of the work. None if it is spread wider."""
    weights, main = commits.weight_by_area(), commits.main_areas(_MOST_AREAS)
    enough = (main[:count] for count in range(1, len(main) + 1))
    return next((keys for keys in enough if 2 * sum(map(weights.__getitem__, keys)) > commits.weight), [])
