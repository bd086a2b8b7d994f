"""The people with whom somebody has shared several changes."""

from collections import defaultdict
from collections.abc import Iterator

from answers.questions.people.contributor import Contributor
from answers.questions.people.skills import SEVERAL
from answers.snapshot.directory import Person

_MOST_PEOPLE = 5
_LATEST_SHARED, _LATEST_EDITED = 500, 40  # of their commits
_FOCUSED_FILES = 10
_REACH = 300  # commits before and after theirs
_MOST_REPOS = 3
_TOGETHER = 3  # a change that two wrote or reviewed together says as much as so many to the same files


def collaborators_of(work: Contributor) -> list[Person]:
    """The closest first."""
    together, nearby = defaultdict(set), defaultdict(set)
    for person, commit_id in _together(work):
        together[person].add(commit_id)
    for person, commit_id in _on_the_same_files(work):
        nearby[person].add(commit_id)
    closeness = {
        person: _TOGETHER * len(together[person]) + len(nearby[person] - together[person])
        for person in together.keys() | nearby.keys()
        if person is not work.person and person.is_named and len(together[person] | nearby[person]) >= SEVERAL
    }
    return sorted(closeness, key=lambda person: (-closeness[person], person.name))[:_MOST_PEOPLE]


def _together(work: Contributor) -> Iterator[tuple[Person, int]]:
    reads, person_of = work.snapshot.reads, work.snapshot.people.by_identity
    own = work.commits.ids[-_LATEST_SHARED:]
    yield from ((person_of[identity_id], id_) for id_, identity_id in reads.co_authors_of(own))
    yield from ((review.reviewer, review.commit_id or 0) for review in reads.pulls.reviews_of(own))
    shared = reads.authorship(work.co_authored.ids[-_LATEST_SHARED:])
    yield from ((person_of[author_id], id_) for id_, author_id, _ in shared)


def _on_the_same_files(work: Contributor) -> Iterator[tuple[Person, int]]:
    """Other people's commits to the files of several of their latest ones, at about that time."""
    snapshot, by_history = work.snapshot, defaultdict(list)
    latest = snapshot.reads.commits_by_id(work.commits.ids[-_LATEST_EDITED:]).values()
    focused = [commit.id for commit in latest if commit.files <= _FOCUSED_FILES and not commit.is_routine]
    for edit in snapshot.reads.paths_edited(focused):
        by_history[edit.history_id].append(edit)
    for history_id, edits in sorted(by_history.items(), key=lambda each: (-len(each[1]), each[0]))[
        :_MOST_REPOS
    ]:
        history, first, last = (
            snapshot.repos.by_history[history_id].history,
            edits[0].commit_id,
            edits[-1].commit_id,
        )
        start, end = (
            max(first - _REACH, last - 5 * _REACH),
            min(last + _REACH, history.end_id if history else 0),
        )
        paths, commits = defaultdict(set), defaultdict(set)
        for author_id, path_id, id_ in snapshot.reads.editors_of(
            {each.path_id for each in edits}, start, end
        ):
            paths[snapshot.people.by_identity[author_id]].add(path_id)
            commits[snapshot.people.by_identity[author_id]].add(id_)
        for person, own in paths.items():
            if len({edit.commit_id for edit in edits if edit.path_id in own}) >= SEVERAL:
                yield from ((person, id_) for id_ in commits[person])
