"""Reviews as evidence. They stand beside commits, and are never added to them."""

from collections.abc import Collection, Sequence

from answers.questions.advice.wanted import Wanted
from answers.questions.ownership.listed import listed_owners
from answers.ranking.path_candidates import PathCandidates, files_candidates
from answers.ranking.reviewers.candidates import by_reviewer, trails_on_files
from answers.ranking.weights import is_active, recency
from answers.results.advice import CodeOwner, Expert, LastActive, ReviewEvidence, Reviewing, ReviewScope
from answers.results.common import Listed
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import Review
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import Lead

_MOST_COMMITS = 600
_MOST_REVIEWERS = 3
_TO_CHOOSE_FROM = 4


def reviewing_expert(
    snapshot: Snapshot,
    person: Person,
    reviews: Sequence[Review],
    scope: ReviewScope,
    last_at: int,
    folder: str = "",
    of_author: int = 0,
) -> Expert:
    newest = sorted(reviews, key=lambda each: (-each.at, each.commit_id))[:_TO_CHOOSE_FROM]
    commits = snapshot.reads.commits_by_id([each.commit_id or 0 for each in newest])
    told = [commit for each in newest if snapshot.can_cite(commit := commits[each.commit_id or 0])]
    is_recent = is_active(newest[0].at, newest[0].repo.newest)
    return Expert(
        person=snapshot.person_ref(person),
        commits=0,
        strength="strong"
        if is_recent and len(reviews) > 1 and scope is not ReviewScope.REPOSITORY
        else "weak",
        last_active=LastActive(at=last_at, is_recent=is_active(last_at, newest[0].repo.newest)),
        reason=None,
        evidence=tuple(ReviewEvidence(commit=snapshot.cite(commit)) for commit in told[:1]),
        reviewing=Reviewing(
            scope=scope, count=len(reviews), latest_at=newest[0].at, folder=folder, of_author=of_author
        ),
    )


def with_reviews(expert: Expert, reviewer: Expert) -> Expert:
    """The same person, by their commits and by their reviews."""
    return expert.model_copy(
        update={
            "reviewing": reviewer.reviewing,
            "strength": "strong" if "strong" in (expert.strength, reviewer.strength) else "weak",
            "last_active": max(expert.last_active, reviewer.last_active, key=lambda each: each.at),
        }
    )


def beside_reviews(
    snapshot: Snapshot, experts: Sequence[Expert], commit_ids: Collection[int], wanted: Wanted, listed: Listed
) -> tuple[tuple[Expert, ...], tuple[Expert, ...]]:
    """The experts with their reviews of these commits, and a few others who reviewed them, by name.

    Where nobody who wrote them can be asked, those others take the experts' place.
    """
    reviewed = by_reviewer(snapshot.reads.pulls.reviews_of(sorted(commit_ids)[-_MOST_COMMITS:]))
    by_id = {person.id: person for person in wanted.of(reviewed)}

    def reviewer(person: Person) -> Expert:
        own = list(reviewed[person].values())
        return reviewing_expert(snapshot, person, own, ReviewScope.PLACE, max(each.at for each in own))

    def weight(person: Person) -> tuple[float, str]:
        return -sum(recency(each.at, each.repo.newest) for each in reviewed[person].values()), person.name

    shown = tuple(
        with_reviews(each, reviewer(by_id.pop(each.person.id))) if each.person.id in by_id else each
        for each in experts
    )
    others = sorted(
        sorted(by_id.values(), key=weight)[:_MOST_REVIEWERS], key=lambda person: person.name.casefold()
    )
    reviewers = () if listed.start else tuple(map(reviewer, others))
    return (shown, reviewers) if shown else (reviewers, ())


def owners_of_place(
    snapshot: Snapshot, lead: Lead, ranked: Sequence[Person], work: PathCandidates | None = None
) -> tuple[CodeOwner, ...]:
    """`work` is that on the place, if it has been read."""
    history = lead.repo.history
    if history is None or not history.codeowners:
        return ()
    work = work or files_candidates(snapshot, history, [lead.path])
    return listed_owners(snapshot, lead.repo, trails_on_files(snapshot, work), ranked)
