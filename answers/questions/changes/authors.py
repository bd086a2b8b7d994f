"""Puts commits under their authors."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from answers.requests import Window
from answers.results.changes import Author, Change, Uncited
from answers.results.common import Listed
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from storage.git.activity import CommitRow

_MOST_SHOWN = 12
_FEWEST_EACH = 2


class Authorship(NamedTuple):
    people: list[Person]  # all who are named
    authors: tuple[Author, ...]  # those in the window
    listed: Listed
    uncited: Uncited | None
    total_people: int
    total_commits: int


def authorship_of(
    snapshot: Snapshot,
    commits: Sequence[CommitRow],
    window: Window,
    explained: Collection[CommitRow] = (),
    undone: Mapping[int, CommitRow] | None = None,
) -> Authorship:
    """People come in the order of their first commit here, and co-authors after all authors."""
    person_of = snapshot.people.by_identity
    work: dict[Person, dict[CommitRow, bool]] = defaultdict(dict)
    for commit in commits:
        work[person_of[commit.author_id]][commit] = True
    humans = {person: len(theirs) for person, theirs in work.items() if person.is_human}
    by_id = {commit.id: commit for commit in commits}
    for id_, identity_id in snapshot.reads.co_authors_of(by_id):
        if person_of[by_id[id_].author_id].is_named:
            work[person_of[identity_id]].setdefault(by_id[id_], False)
    people = [person for person in work if person.is_named]
    listed = Listed.of(len(people), window)
    each = max(_FEWEST_EACH, _MOST_SHOWN // (listed.end - listed.start or 1))
    explanations = snapshot.reads.explanations_of([commit.id for commit in explained])

    def change(commit: CommitRow, is_own: bool) -> Change:
        original = (undone or {}).get(commit.id)
        return Change(
            commit=snapshot.cite(commit),
            explanation=snapshot.redact(explanations[commit.id])
            if is_own and commit.id in explanations
            else None,
            undoes=snapshot.cite(original) if original and snapshot.can_cite(original) else None,
        )

    authors = tuple(
        Author(
            person=snapshot.person_ref(person),
            commits=sum(work[person].values()),
            co_authored=len(work[person]) - sum(work[person].values()),
            changes=tuple(change(*pair) for pair in list(work[person].items())[:each]),
        )
        for person in people[listed.start : listed.end]
    )
    uncited = None
    if commits and not (first := person_of[commits[0].author_id]).is_named:
        robot = None if first.is_human else first.name
        uncited = Uncited(at=commits[0].at, robot=robot, commit=snapshot.cite(commits[0]) if robot else None)
    return Authorship(people, authors, listed, uncited, len(humans), sum(humans.values()))
