"""Reads who has reviewed the commits around a change."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from answers.ranking.path_candidates import PathCandidates, WorkByPerson
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import Review
from answers.snapshot.snapshot import Snapshot
from domain.months import ALL_TIME
from storage.git.histories import History

_NEWEST_COMMITS = 200
# With fewer of the latest commits reviewed, the reviews that are on record are no fair sample.
_LEAST_REVIEWED = 0.1

ReviewsByPerson = dict[Person, dict[int | str, Review]]


class Trail(NamedTuple):
    """Who wrote and who reviewed some commits."""

    wrote: WorkByPerson
    reviewed: ReviewsByPerson

    def moments_of(self, person: Person) -> list[int]:
        """When they reviewed, or made an edit that was not routine."""
        edits = [each.at for each in self.wrote.get(person, {}).values() if not each.is_routine]
        return edits + [each.at for each in self.reviewed.get(person, {}).values()]


@dataclass
class ReviewCandidates:
    paths: PathCandidates
    files: dict[str, Trail]
    folders: dict[str, Trail]
    author: Trail
    repository: Trail

    @property
    def has_reviews(self) -> bool:
        newest = set(_newest(self.repository.wrote, _NEWEST_COMMITS))
        reviewed = {each.commit_id for own in self.repository.reviewed.values() for each in own.values()}
        return len(reviewed & newest) >= max(1, _LEAST_REVIEWED * len(newest))

    @property
    def trails(self) -> list[Trail]:
        return [*self.files.values(), *self.folders.values(), self.author, self.repository]


def review_candidates(
    snapshot: Snapshot, history: History, paths: PathCandidates, authors: Collection[Person]
) -> ReviewCandidates:
    reads = snapshot.reads
    own = [
        id_
        for author in authors
        for id_ in reads.latest_commit_ids(history, ALL_TIME.time_range, author.identity_ids, _NEWEST_COMMITS)
    ]
    # Only the dates of the reviews' repository are read, and those are the same in every view.
    everywhere = reads.cached_with_reviews(
        snapshot.repos.by_history[history.id],
        "reviewers",
        lambda: by_reviewer(reads.pulls.reviews_of(_newest(paths.repository, history.size))),
    )
    of_author = Trail({}, by_reviewer(reads.pulls.reviews_of(own)))
    return ReviewCandidates(
        paths,
        trails_on_files(snapshot, paths),
        _trails(snapshot, paths.folders),
        of_author,
        Trail(paths.repository, everywhere),
    )


def trails_on_files(snapshot: Snapshot, paths: PathCandidates) -> dict[str, Trail]:
    return _trails(snapshot, {path: paths.upkeep.get(path) or work for path, work in paths.direct.items()})


def _trails(snapshot: Snapshot, works: Mapping[str, WorkByPerson]) -> dict[str, Trail]:
    ids, by_commit = {key: _newest(work, _NEWEST_COMMITS) for key, work in works.items()}, defaultdict(list)
    for review in snapshot.reads.pulls.reviews_of({id_ for own in ids.values() for id_ in own}):
        by_commit[review.commit_id].append(review)
    return {
        key: Trail(work, by_reviewer(each for id_ in ids[key] for each in by_commit[id_]))
        for key, work in works.items()
    }


def by_reviewer(reviews: Iterable[Review]) -> ReviewsByPerson:
    """A change counts once, at its latest commit."""
    found: ReviewsByPerson = defaultdict(dict)
    for review in sorted(reviews, key=lambda each: (each.at, each.commit_id)):
        found[review.reviewer][review.change] = review
    return dict(found)


def _newest(work: WorkByPerson, most: int) -> list[int]:
    return heapq.nlargest(most, {id_ for own in work.values() for id_ in own})
