"""Tells the weightiest of the themes that an ingest has grouped some commits into."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from answers.results.themes import Theme
from answers.snapshot.snapshot import Snapshot
from domain.git.activity import UPKEEP_WEIGHT
from domain.highlights.headlines import best_title, is_vague
from domain.index.postings import Flags, Records
from domain.themes.subjects import read_subject
from domain.themes.titles import titles_of
from storage.git.activity import CommitRow

_FEWEST = 5
_LEAST_ALONE = 1.7  # what a lone commit must weigh: a feature of some hundred lines, or a very large fix


def in_weightiest_themes(rows: Records, most: int) -> Flags:
    """For rows of the timeline or of activity. A small lone commit is a theme only where there are few."""
    is_work = rows["weight"] > UPKEEP_WEIGHT
    _, of_row = np.unique(rows["theme"], return_inverse=True)
    weights, sizes = np.bincount(of_row, rows["weight"] * is_work), np.bincount(of_row, is_work)
    ranked = np.argsort(-weights.round(4), kind="stable")
    is_told = (sizes[ranked] > 1) | (weights[ranked] >= _LEAST_ALONE) | (np.arange(len(ranked)) < _FEWEST)
    return np.isin(of_row, ranked[is_told][:most]) & is_work


def themes_of(snapshot: Snapshot, rows: Records, most: int) -> tuple[Theme, ...]:
    """The weightiest first. The rows are of people who are named, and no two are copies."""
    rows = rows.compress(in_weightiest_themes(rows, most))
    commits, by_theme, weights = (
        snapshot.reads.commits_by_id(rows["id"].tolist()),
        defaultdict(list),
        defaultdict[int, float](float),
    )
    for id_, theme, weight in sorted(
        rows[["id", "theme", "weight"]].tolist(), key=lambda row: (-row[2], row[0])
    ):
        by_theme[theme].append(commits[id_])
        weights[theme] += weight
    ranked = sorted(by_theme, key=lambda theme: (-round(weights[theme], 4), by_theme[theme][0].sha))
    return tuple(
        _titled(snapshot, [by_theme[theme] for theme in ranked], _titles(snapshot, list(commits.values())))
    )


def _titles(snapshot: Snapshot, commits: list[CommitRow]) -> dict[int, str]:
    """Returns a better title for each commit with a vague subject, by the commit's id."""
    vague = {commit.id: commit for commit in commits if is_vague(commit.subject)}
    others = snapshot.reads.derived.titles(vague) if vague else {}
    return {id_: best_title([*others[id_], commit.subject]) for id_, commit in vague.items()}


def _titled(snapshot: Snapshot, groups: list[list[CommitRow]], titles: dict[int, str]) -> Iterator[Theme]:
    """Two in one repository that could only have the same title are one piece of work."""
    by_title: dict[str, tuple[str, list[CommitRow]]] = {}
    for commits in groups:
        subjects = [read_subject(snapshot.redact(titles.get(each.id, each.subject))) for each in commits]
        title = next((each for each in titles_of(subjects) if each.casefold() not in by_title), None) or next(
            titles_of(subjects)
        )
        if (other := by_title.get(title.casefold())) and other[1][0].history_id != commits[0].history_id:
            title = f"{title} ({snapshot.repos.by_history[commits[0].history_id].name})"
        by_title.setdefault(title.casefold(), (title, []))[1].extend(commits)
    for title, commits in by_title.values():
        people = {snapshot.people.by_identity[commit.author_id] for commit in commits}
        yield Theme(
            title=snapshot.redact(title),
            people=tuple(
                map(snapshot.person_ref, sorted(people, key=lambda each: (each.name.casefold(), each.id)))
            ),
            commits=tuple(map(snapshot.cite, commits)),
        )
