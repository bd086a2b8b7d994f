"""Yes or no: whether somebody knows something, still works on it, or is the one to ask."""

from collections.abc import Sequence

from answers.questions.advice.choosing import choose
from answers.questions.advice.prospect import Prospect
from answers.questions.advice.wanted import PeopleFilter
from answers.questions.commit_records import CommitRecords
from answers.requests import PersonQuestion
from answers.results.advice import Expert, Verdict
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.months import DAY

_STILL_WITHIN = 180 * DAY  # of the end of the history
_FIRST_FEW = 2


def verdict_on(
    snapshot: Snapshot,
    question: PersonQuestion,
    prospects: Sequence[Prospect],
    wanted: PeopleFilter,
    own: Expert | None,
) -> Verdict:
    """`own` is the person's standing, if they have any."""
    last_active_at = own.last_active.at if own and own.last_active else None
    moments = [getattr(reason, "latest_at", last_active_at) for reason in own.reasons] if own else []
    latest_at = max(filter(None, moments), default=None)
    if question is PersonQuestion.KNOWS:
        return Verdict(is_yes=own is not None, latest_at=latest_at)
    everybody = choose(prospects, wanted._replace(only=None))
    ranked = list(everybody.named_by)
    better = everybody.experts(ranked[:1])[0] if ranked and ranked[0] is not wanted.only else None
    if question is PersonQuestion.RIGHT:
        is_near_the_top = wanted.only in ranked[:_FIRST_FEW] and own is not None and own.strength == "strong"
        return Verdict(
            is_yes=own is not None and (better is None or is_near_the_top), latest_at=latest_at, better=better
        )
    newest = max((repo.newest for repo in snapshot.repos.all if own and repo.name == own.repo), default=0)
    is_still = (
        latest_at is not None
        and newest - latest_at <= _STILL_WITHIN
        and bool(wanted.only and wanted.only.can_be_asked)
    )
    return Verdict(is_yes=is_still, latest_at=latest_at, better=None if is_still else better)


def latest_repo_of(snapshot: Snapshot, person: Person) -> Repo | None:
    commits = CommitRecords.of(snapshot.reads.derived.activity_of([person], None))
    return snapshot.repos.by_history[int(commits.history_ids[-1])] if commits else None
