"""Finds a history's areas, from what has been done to its files."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from domain.areas.layout import Layout
from domain.areas.parts import File
from domain.areas.splitting import is_container
from domain.git.work import faded
from domain.months import DAY
from domain.people.names import word_set
from domain.themes.subjects import Subject
from ingest.deriving.material import Material

_HALF_LIFE = 540 * DAY
_RECENT_COMMITS = 3000
_FOCUSED_FILES = 6
_NO_AREAS = word_set("docs tests all wip misc cleanup minor hotfix deps deps-dev ci build release types lint")
_FOR_BEING_THERE = 0.15  # of the weight, so that a large part where little happens is an area too


def layout_of(material: Material, earlier: Mapping[str, str], redact: Callable[[str], str]) -> Layout:
    history, commits, edits, project = (
        material.history,
        material.events.commits,
        material.edits,
        material.project,
    )
    counts = np.bincount(edits.commit, minlength=len(commits.ids))
    left = faded(commits.moments, history.last_at, _HALF_LIFE) * commits.weights / np.maximum(counts, 1)
    weights = np.bincount(edits.file, left[edits.commit], len(edits.files)).astype(float)
    is_counted = [file.present and file.authored and redact(file.path) == file.path for file in edits.files]
    weights = weights + _FOR_BEING_THERE * (weights @ is_counted or 1) / max(1, sum(is_counted))

    is_focused = (edits.commit >= len(commits.ids) - _RECENT_COMMITS) & (
        counts[edits.commit] <= _FOCUSED_FILES
    )
    focused = defaultdict(list)
    for file, commit in zip(edits.file[is_focused].tolist(), edits.commit[is_focused].tolist(), strict=True):
        focused[file].append(commit)
    scopes = {
        commit: _scope_of(material.subject_at(commit), project) for own in focused.values() for commit in own
    }
    files = [
        File(
            file.path, weights[at], frozenset(focused[at]), tuple(filter(None, map(scopes.get, focused[at])))
        )
        for at, file in enumerate(edits.files)
        if is_counted[at]
    ]
    return Layout(
        sorted(files), [each.subject for each in material.commits[-_RECENT_COMMITS:]], project, earlier
    )


def _scope_of(subject: Subject, project: str) -> str:
    """One that could name an area."""
    scope = subject.scope.lower()
    is_a_name = scope.replace("-", "").replace("_", "").isalnum() and not scope.isdigit()
    return scope if is_a_name and not is_container(scope, project) and scope not in _NO_AREAS else ""
