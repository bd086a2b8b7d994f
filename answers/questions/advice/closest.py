"""The change that is nearest to a message, and whether it looks like the cure for it."""

import math
from collections.abc import Sequence

from answers.evidence.message import Message
from answers.evidence.signal import AlikeCommit
from answers.resolving.tags import first_releases
from answers.results.advice import ClosestChange, Expert, Remedy
from answers.results.common import CommitEvidence
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.classifying.kinds.classifier import CommitKind
from domain.clues.symptoms import tells_of_trouble
from domain.git.work import LASTING, faded
from storage.git.activity import CommitRow

_LEAST_CLOSENESS = 0.3
# A commit is called the cure only if its message has this share of the first line's words.
_SHARE_OF_A_CURE = 0.6
_WORDS_OF_A_PROBLEM = 3


def closest_change(
    snapshot: Snapshot,
    repo: Repo,
    message: Message,
    alike: Sequence[tuple[CommitRow, AlikeCommit, float]],
    first: Expert,
) -> ClosestChange | None:
    """Each alike commit comes with the chance that one of its files is meant."""

    def closeness(commit: CommitRow, own: AlikeCommit, on_place: float) -> float:
        words = (own.share + own.subject_share) / 2
        lateness = 0.7 + 0.3 * float(faded(commit.at, repo.newest, LASTING))
        return (
            own.likeness
            * (words + math.sqrt(min(on_place, 1)))
            / 2
            * lateness
            * (0.7 if commit.is_routine else 1)
        )

    citable = [each for each in alike if snapshot.can_cite(each[0]) and closeness(*each) >= _LEAST_CLOSENESS]
    if not citable:
        own = (each for each in first.evidence if isinstance(each, CommitEvidence))
        return next((ClosestChange(commit=each, is_alike=False) for each in own), None)
    commit, best, _ = max(citable, key=lambda each: (round(closeness(*each), 6), each[0].id))
    remedy = None
    if (
        best.share >= _SHARE_OF_A_CURE
        and len(message.words) >= _WORDS_OF_A_PROBLEM
        and tells_of_trouble(message.text)
    ):
        commit, remedy = _remedy(snapshot, repo, commit)
    pull = snapshot.reads.pulls.by_id([commit.pull_id]).get(commit.pull_id) if commit.pull_id else None
    return ClosestChange(
        commit=snapshot.cite_for(commit, pull, message.words),
        is_alike=True,
        remedy=remedy,
        release=first_releases(snapshot, repo, [commit.id]).get(commit.id) if remedy else None,
    )


def _remedy(snapshot: Snapshot, repo: Repo, commit: CommitRow) -> tuple[CommitRow, Remedy | None]:
    """The commit itself, or the one that reverted it."""
    assert repo.history
    reverts = snapshot.reads.reverts(repo.history)
    if commit.is_reverted:
        undoing = max(id_ for id_, original in reverts if original == commit.id)
        revert = snapshot.reads.commits_by_id([undoing])[undoing]
        return (revert, Remedy.REVERT) if snapshot.can_cite(revert) else (commit, None)
    if any(id_ == commit.id for id_, _ in reverts):
        return commit, Remedy.REVERT
    return commit, Remedy.FIX if commit.kind == CommitKind.FIX else None
