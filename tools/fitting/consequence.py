"""Fits the model of what matters in a digest, and writes it to `domain/highlights/weights.json`.

    python -m tools.fitting.consequence REPO... --keep FOLDER

Each repository needs a remote called origin, and a changelog. A change matters if its maintainers told of it
there, under features, fixes or changes.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import sparse

from benchmarks.cuts import name_of
from benchmarks.questions.store import store_of
from domain.highlights.consequence import WEIGHTS_FILE, features_of
from domain.highlights.kinds import ChangeKind
from ingest.deriving.activity import commit_records
from ingest.deriving.areas import layout_of
from ingest.deriving.changes import ChangeReader
from ingest.deriving.material import Material
from ingest.deriving.releases import releases_of
from ingest.deriving.timeline import commit_references, matched_notes
from storage.database import Database
from storage.git import histories, notes
from tools.fitting.regression import fit_logistic

_LATEST = 3000  # changes of each repository
# A word is learned only if it is this common in each repository, so that none brings its own subjects.
_FEWEST_USES = 4
_PENALTY, _PENALTY_FOR_WORDS = 2e-4, 6e-4
_LEAST_WEIGHT = 0.05


class Labelled(NamedTuple):
    history_id: int
    since: int
    until: int  # the time that its changelog covers
    hashes: set[str]  # of the commits that it tells of
    examples: list[tuple[dict[str, float], bool]]


def labelled_in(database: Database, name: str) -> Labelled:
    with database.read() as connection:
        [history] = [each for each in histories.live_histories(connection) if each.repo == name]
        material = Material.of(connection, history)
        records = commit_records(material, layout_of(material, {}, str))
        changes = list(ChangeReader(connection, material, records).changes())
        releases = releases_of(material, histories.tags_of(connection, history.id))
        references, own_notes = (
            commit_references(connection, material),
            notes.all_notes(connection, history.id),
        )
    told = {
        at
        for note, at, _ in matched_notes(own_notes, material, changes, references, releases)
        if at is not None
        and note.entry.release
        and (note.entry.kind or ChangeKind.UPKEEP) <= ChangeKind.OTHER
    }
    moments = [int(material.events.commits.moments[change.commits[0]]) for change in changes]
    since, until = np.quantile([moments[at] for at in told], [0.02, 1])
    covered = [
        at
        for at, change in enumerate(changes)
        if since <= moments[at] <= until and change.kind <= ChangeKind.OTHER
    ]
    return Labelled(
        history.id,
        int(since),
        max(each.at for each in releases),
        {material.commits[commit].sha for at in told for commit in changes[at].commits},
        [(features_of(changes[at].facts), at in told) for at in covered[-_LATEST:]],
    )


def fit(repos: Sequence[Labelled]) -> dict[str, float]:
    """Each repository counts as much as any other, and has its own readiness to tell of changes."""
    uses = [Counter(name for features, _ in repo.examples for name in features) for repo in repos]
    names = sorted(
        {
            name
            for own in uses
            for name in own
            if name and (": " in name or all(each[name] >= _FEWEST_USES for each in uses))
        }
    )
    rows = [
        [*(features.get(name, 0) for name in names), *(each is repo for each in repos)]
        for repo in repos
        for features, _ in repo.examples
    ]
    penalties = [_PENALTY if ": " in name else _PENALTY_FOR_WORDS for name in names] + [0] * len(repos)
    weights = fit_logistic(
        sparse.csr_array(np.array(rows, float)),
        [is_told for repo in repos for _, is_told in repo.examples],
        [1 / len(repo.examples) for repo in repos for _ in repo.examples],
        sparse.diags_array(penalties),
    )
    fitted = {"": fmean(weights[len(names) :]), **dict(zip(names, weights, strict=False))}
    return {name: round(weight, 2) for name, weight in fitted.items() if abs(weight) >= _LEAST_WEIGHT}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="REPO")
    parser.add_argument("--keep", type=Path, required=True, metavar="FOLDER", help="for the store")
    arguments = parser.parse_args()
    database = store_of(arguments.repos, arguments.keep).database
    repos = [labelled_in(database, name_of(repo)) for repo in arguments.repos]
    weights = fit(repos)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    print(f"{len(weights)} weights from {sum(len(repo.examples) for repo in repos):,} changes")


if __name__ == "__main__":
    main()
