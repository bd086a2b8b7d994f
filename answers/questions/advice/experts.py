"""Says why somebody is named, from the largest terms of their score."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from answers.questions.advice.staff import RankedPeople
from answers.ranking.people import Scope, Workforce
from answers.results.advice import (
    AlikeWork,
    Doing,
    Evidence,
    Expert,
    LastActive,
    Reason,
    ReviewedAuthor,
    ReviewEvidence,
    WorkDone,
)
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from domain.git.work import Part
from storage.git.activity import CommitRow

_MOST_EXAMPLES = 2
_PARTS = {
    Doing.WROTE: (Part.WROTE, Part.CO_WROTE),
    Doing.UPDATED: (Part.UPDATED,),
    Doing.REVIEWED: (Part.REVIEWED,),
    Doing.MERGED: (Part.MERGED,),
}


class _WeightedReason(NamedTuple):
    reason: Reason
    weight: float
    commit_ids: Sequence[int]  # that show it


def experts_of(
    staff: RankedPeople, people: Sequence[Person], read: Mapping[int, CommitRow] | None = None
) -> list[Expert]:
    """`read` are commits that are at hand already."""
    grounds = {person: _grounds(staff, person) for person in people}
    ids = {id_ for own in grounds.values() for ground in own for id_ in ground.commit_ids}
    unread = ids.difference(read or ())
    commits = {**(read or {}), **(staff.snapshot.reads.commits_by_id(unread) if unread else {})}
    return [_expert(staff, person, grounds[person], commits) for person in people]


def _expert(
    staff: RankedPeople, person: Person, grounds: Sequence[_WeightedReason], commits: Mapping[int, CommitRow]
) -> Expert:
    reasons = [ground.reason for ground in grounds]
    at_place = {each.doing: each for each in reasons if isinstance(each, WorkDone) and not each.is_nearby}
    written = [
        own.changes - own.co_authored
        for doing, own in at_place.items()
        if doing in (Doing.WROTE, Doing.UPDATED)
    ]
    alike = [each.commits for each in reasons if isinstance(each, AlikeWork)]
    is_around = staff.is_around(person)
    is_solid = Doing.UPDATED not in at_place and not staff.is_passer_by(person)
    return Expert(
        person=staff.snapshot.person_ref(person),
        repo=staff.repo.name,
        commits=alike[0] if alike and staff.workforce.has_all_alike else max([*written, *alike], default=0),
        reviews=at_place[Doing.REVIEWED].changes if Doing.REVIEWED in at_place else 0,
        strength="strong" if is_around and is_solid else "weak",
        last_active=LastActive(at=staff.last_active(person), is_recent=is_around),
        reasons=tuple(reasons),
        evidence=_examples(staff.snapshot, grounds, commits),
    )


def _grounds(staff: RankedPeople, person: Person) -> list[_WeightedReason]:
    """The weightiest first. Work around the places counts only for somebody who has no other."""
    workforce, number = staff.workforce, staff.workforce.numbers[person]

    def weight_of(prefix: str) -> float:
        return sum(
            float(values[number]) for name, values in staff.scored.terms.items() if name.startswith(prefix)
        )

    def work_within(scope: Scope) -> list[_WeightedReason]:
        place = _best_place(workforce, person, scope)
        done = [_work_done(workforce, person, place, doing) for doing in Doing] if place is not None else []
        return [
            _WeightedReason(work, (not work.is_routine) * (1 + weight_of(f"{work.doing} {scope}")), [example])
            for work, example in filter(None, done)
        ]

    grounds = work_within(Scope.PLACE)
    if alike := [each for each in workforce.alike if each.person is person and each.is_near]:
        reason = AlikeWork(
            commits=len(alike),
            may_be_more=not workforce.has_all_alike,
            latest_at=max(each.at for each in alike),
        )
        grounds.append(
            _WeightedReason(
                reason, 0.5 + weight_of("alike"), [each.commit_id for each in alike[:_MOST_EXAMPLES]]
            )
        )
    grounds = grounds or work_within(Scope.FOLDER)
    if reviews := [each for each in workforce.reviews_of_author if each.person is person]:
        grounds.append(_WeightedReason(ReviewedAuthor(changes=len(reviews)), weight_of("author"), []))
    return sorted(grounds or work_within(Scope.REPOSITORY), key=lambda ground: -round(ground.weight, 6))


def _best_place(workforce: Workforce, person: Person, scope: Scope) -> int | None:
    """Where the place's weight and their share of it are greatest together."""
    shares = workforce.shares_of(person)
    own = [place for place in shares if workforce.places[place].scope is scope]
    if scope is Scope.FOLDER:
        own = [place for place in own if workforce.places[place].path]
    return max(
        own, key=lambda place: round(workforce.places[place].weight * shares[place] ** 0.5, 6), default=None
    )


def _work_done(workforce: Workforce, person: Person, place: int, doing: Doing) -> tuple[WorkDone, int] | None:
    """Describes a person's work at a place, with the commit that shows it best."""
    own, everybody = workforce.rows_of(person, place), workforce.rows_at(place)
    own = own.compress([part in _PARTS[doing] for part in own["part"].tolist()])
    if not len(own):
        return None
    changes = int(own["changes"].sum())
    work = WorkDone(
        doing=doing,
        path=workforce.places[place].path.removesuffix("/"),
        is_nearby=workforce.places[place].scope is not Scope.PLACE,
        changes=changes,
        co_authored=own["changes"] @ (own["part"] == Part.CO_WROTE),
        of=max(changes, everybody["changes"] @ (everybody["part"] == _PARTS[doing][0])),
        is_routine=not own["real_changes"].any(),
        latest_at=own["last_at"].max(),
    )
    return work, int(own["example"][own["lasting"].argmax()])


def _examples(
    snapshot: Snapshot, grounds: Collection[_WeightedReason], commits: Mapping[int, CommitRow]
) -> tuple[Evidence, ...]:
    """Alike commits come first, since they show the match."""
    examples: dict[int, Evidence] = {}
    for reason, _, ids in sorted(grounds, key=lambda ground: not isinstance(ground.reason, AlikeWork)):
        for commit in filter(snapshot.can_cite, map(commits.__getitem__, ids)):
            example: Evidence = snapshot.cite(commit)
            if isinstance(reason, WorkDone) and reason.doing in (Doing.REVIEWED, Doing.MERGED):
                example = ReviewEvidence(doing=reason.doing, commit=snapshot.cite(commit))
            examples.setdefault(commit.id, example)
    return tuple(examples.values())[:_MOST_EXAMPLES]
