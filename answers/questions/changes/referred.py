"""A hash, a pull request or a ticket: who made that change, and who else knows its files."""

from collections import Counter
from collections.abc import Sequence

from answers.questions.advice.experts import experts_of
from answers.questions.advice.staff import RankedPeople, has_grounds, key_of, workforce_at
from answers.questions.changes.authors import authorship_of
from answers.requests import Window
from answers.resolving.references import Referred, paths_changed, pull_referred_to
from answers.results.assumptions import Assumption
from answers.results.changes import Author, Changes
from answers.results.common import MOST_PLACES, Listed, PlaceRef
from answers.snapshot.snapshot import Snapshot
from domain.months import ALL_TIME
from storage.git.activity import CommitRow

_OTHERS = 2


def referred_change(
    snapshot: Snapshot, referred: Referred, window: Window, assumptions: list[Assumption]
) -> Changes:
    commits, pull = _main_author_first(snapshot, referred.commits), referred.pull
    repo = pull.repo if pull else snapshot.repos.by_history[commits[0].history_id]
    assert repo.history
    found = authorship_of(snapshot, commits, window, explained=commits[:1])
    if pull and pull.author and pull.author.is_named:
        author = Author(person=snapshot.person_ref(pull.author), commits=0, co_authored=0, changes=())
        found = found._replace(
            people=[pull.author], authors=(author,), listed=Listed.of(1, window), total_people=1
        )
    paths = (pull.files if pull else paths_changed(snapshot, repo.history, commits))[:MOST_PLACES]
    pull = pull or pull_referred_to(snapshot, referred.reference, [repo])
    reviewers = {each.reviewer for each in snapshot.reads.pulls.reviews_of([commit.id for commit in commits])}
    reviewers.update(pull.reviewed or () if pull else ())
    tree = snapshot.reads.tree(repo.history)
    workforce = workforce_at(snapshot, repo, {key_of(tree, path): 1 for path in paths})
    staff = RankedPeople.of(snapshot, repo, workforce, "people", has_grounds(workforce), blend=0)
    others = staff.in_order_to_ask(
        [each for each in staff.ranked if each.can_be_asked and each not in found.people]
    )
    room = 0 if found.listed.start else min(_OTHERS, window.limit - len(found.authors))
    return Changes(
        question=None,
        about=referred.reference.label,
        repo=repo.name,
        path=None,
        period=ALL_TIME,
        places=tuple(PlaceRef(repo=repo.name, path=path) for path in paths),
        pull=snapshot.cite_pull(pull) if pull else None,
        reviewers=tuple(
            snapshot.person_ref(person)
            for person in sorted(reviewers - {*found.people[:1]}, key=lambda each: each.name)
            if person.is_named
        ),
        authors=found.authors,
        uncited=found.uncited,
        others=tuple(experts_of(staff, others[:room])),
        elsewhere=tuple(referred.elsewhere),
        listed=found.listed,
        total_people=found.total_people,
        total_commits=found.total_commits,
        terms=frozenset(),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def _main_author_first(snapshot: Snapshot, commits: Sequence[CommitRow]) -> list[CommitRow]:
    """Whoever made most of the commits, and of equals whoever began."""
    person_of = snapshot.people.by_identity
    counts = Counter(person_of[commit.author_id] for commit in commits)
    return sorted(commits, key=lambda commit: (-counts[person_of[commit.author_id]], commit.at, commit.id))
