"""Says why somebody is named for some paths."""

import heapq
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from answers.questions.counting import last_commits
from answers.ranking.examples import is_poor_example
from answers.ranking.path_candidates import (
    ContributionsByCommit,
    PathCandidates,
    has_real_work,
    merged,
    work_of,
)
from answers.ranking.paths import contribution_score
from answers.ranking.weights import is_active
from answers.results.advice import Commits, Expert, LastActive, NearbyWork, PathWork, Upkeep
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from storage.git.histories import History

_EXAMPLES = 2
_COMMITS_TO_CHOOSE_FROM = 5


class _Case(NamedTuple):
    reason: PathWork | Upkeep | NearbyWork
    work: ContributionsByCommit  # that the reason speaks of
    is_weak: bool


def path_experts(
    snapshot: Snapshot, history: History, candidates: PathCandidates, people: Sequence[Person]
) -> tuple[Expert, ...]:
    last = last_commits(snapshot, history)
    cases = [_case_for(person, candidates) for person in people]
    best = [_best_commits(case.work, candidates.newest) for case in cases]
    commits = snapshot.reads.commits_by_id([id_ for ids in best for id_ in ids])
    return tuple(
        Expert(
            person=snapshot.person_ref(person),
            commits=sum(
                not part.is_co_authored
                for part in merged(work_of(person, candidates.direct | candidates.upkeep).values()).values()
            ),
            strength="weak" if case.is_weak else "strong",
            last_active=LastActive(at=last[person], is_recent=is_active(last[person], history.last_at)),
            reason=case.reason,
            evidence=tuple(
                map(
                    snapshot.cite,
                    sorted(filter(snapshot.can_cite, map(commits.__getitem__, ids)), key=is_poor_example)[
                        :_EXAMPLES
                    ],
                )
            ),
        )
        for person, case, ids in zip(people, cases, best, strict=True)
    )


def commits_to_paths(places: Iterable[PathCandidates], people: Collection[Person]) -> int:
    counted = set(people)
    return len(
        {
            id_
            for candidates in places
            for work in (candidates.direct | candidates.upkeep).values()
            for person in counted & work.keys()
            for id_ in work[person]
        }
    )


def _best_commits(work: ContributionsByCommit, newest: int) -> list[int]:
    return heapq.nlargest(
        _COMMITS_TO_CHOOSE_FROM,
        work,
        key=lambda id_: (not work[id_].is_routine, contribution_score(work[id_], newest), id_),
    )


def _case_for(person: Person, candidates: PathCandidates) -> _Case:
    direct, upkeep = work_of(person, candidates.direct), work_of(person, candidates.upkeep)
    nearby = work_of(person, {**candidates.folders, "": candidates.repository})
    edited = {path: work for path, work in direct.items() if has_real_work(work)}
    if edited or (direct and not upkeep and not any(map(has_real_work, nearby.values()))):
        return _direct_case(edited or direct, candidates)
    if upkeep:
        work = merged(upkeep.values())
        return _Case(Upkeep(paths=tuple(upkeep), commits=_summary(work)), work, is_weak=True)
    folders = [folder for folder, work in nearby.items() if folder and has_real_work(work)]
    folder = max(folders, key=lambda each: (len(nearby[each]), each), default="")
    work = nearby[folder] if folder else merged(nearby.values())
    commits = _summary(work, may_be_more=True)
    is_weak = not folder or len(work) == 1 or not is_active(commits.latest_at, candidates.newest)
    return _Case(NearbyWork(folder=folder, commits=commits), work, is_weak)


def _direct_case(by_path: dict[str, ContributionsByCommit], candidates: PathCandidates) -> _Case:
    work = merged(by_path.values())
    edited_at = [part.at for part in work.values() if not part.is_routine]
    is_lone = len(edited_at) == 1 and len(by_path) == 1
    is_weak = not edited_at or is_lone or not is_active(max(edited_at), candidates.newest)
    commits = _summary(work, may_be_more=not candidates.capped.isdisjoint(by_path))
    return _Case(PathWork(paths=tuple(by_path), commits=commits), work, is_weak)


def _summary(work: ContributionsByCommit, may_be_more: bool = False) -> Commits:
    return Commits(
        count=len(work),
        co_authored=sum(part.is_co_authored for part in work.values()),
        latest_at=max(part.at for part in work.values()),
        are_mass_edits=not has_real_work(work),
        may_be_more=may_be_more,
    )
