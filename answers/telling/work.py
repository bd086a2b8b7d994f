"""Reads what themes need to know of some commits."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from answers.snapshot.snapshot import Snapshot
from domain.classifying.file_roles import is_code
from domain.classifying.kinds.classifier import CommitKind
from domain.months import DAY
from domain.themes.subjects import read_subject
from domain.themes.work import Work, is_working_file
from storage.git.activity import CommitRow
from storage.git.histories import PathRow

# A file that is deleted later than this has served its time.
_SOON = 120 * DAY
_TEST_LINES = 5  # so many lines of tests or docs count as one of code


class Edit(NamedTuple):
    file: PathRow  # by its latest name
    lines: int
    is_new: bool


def is_upkeep(commit: CommitRow) -> bool:
    """A bump, a mass edit, a revert, or something that was reverted."""
    return commit.is_routine or commit.is_reverted or read_subject(commit.subject).is_bump


def edits_of(snapshot: Snapshot, commits: Collection[CommitRow]) -> dict[int, list[Edit]]:
    """Each commit's edits to authored files, the largest first."""
    changes, edits = snapshot.reads.changes_of([commit.id for commit in commits]), defaultdict(list)
    names = snapshot.reads.latest_names({path_id for _, path_id, lines, _ in changes if lines})
    for id_, path_id, lines, is_new in changes:
        if lines and names[path_id][0].authored:
            edits[id_].append(Edit(names[path_id][1], lines, is_new))
    for own in edits.values():
        own.sort(key=lambda edit: (-edit.lines, edit.file.path))
    return edits


def work_of(snapshot: Snapshot, commits: Sequence[CommitRow]) -> list[Work]:
    edits = edits_of(snapshot, commits)
    references = snapshot.reads.references_of(commits) if len(commits) > 1 else {}
    return [
        Work(
            commit.id,
            commit.at,
            snapshot.people.by_identity[commit.author_id].id,
            read_subject(snapshot.redact(commit.subject)),
            [edit.file.path for edit in edits[commit.id]],
            sum(
                lines if is_working_file(file.path) else lines // _TEST_LINES
                for file, lines, _ in edits[commit.id]
            ),
            CommitKind(commit.kind),
            references.get(commit.id, frozenset()),
            _lasting(commit, edits[commit.id]),
            any(
                is_new and file.present and is_working_file(file.path) and is_code(file.path)
                for file, _, is_new in edits[commit.id]
            ),
        )
        for commit in commits
    ]


def _lasting(commit: CommitRow, edits: Sequence[Edit]) -> float:
    """A file that the commit itself deletes is no loss."""
    lost = [
        lines for file, lines, _ in edits if not file.present and 0 < (file.ended_at or 0) - commit.at < _SOON
    ]
    return 1 - sum(lost) / (sum(edit.lines for edit in edits) or 1)
