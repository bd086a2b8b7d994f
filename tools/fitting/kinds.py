"""Trains the model that tells fixes and features, and reports it leaving one repository out at a time.

    python -m tools.fitting.kinds REPO...

The truth is the prefix that each commit's author gave it, which the model does not see. Every repository
counts the same. The weights that are written come from all of them.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scipy.sparse import csr_array, diags_array, hstack

from benchmarks.kinds import KINDS, f1_scores
from benchmarks.prefixed_commits import Example, prefixed_commits
from domain.classifying.kinds.classifier import INTERCEPT, WEIGHTS_FILE, CommitKind, Weights, predicted_kind
from domain.classifying.kinds.features import file_features, message_features
from tools.fitting.regression import fit_logistic

# A feature that only one or two projects have is one of their own words.
_FEWEST_REPOS = 3
_FEWEST_COMMITS = 12
_PENALTY = 0.0003
# The rarer kinds count for more, which trades some precision for recall.
_EMPHASIS = {CommitKind.FIX: 2.4, CommitKind.FEATURE: 2.2}
_SCALE = 100
_SMALLEST_WEIGHT = 4
# Where no prefix says it, the subject's first word often does. One commit in so many is also learned that
# way.
_OPENERS = {CommitKind.FIX: "fix", CommitKind.FEATURE: "add"}
_ONE_IN = 12


class Row(NamedTuple):
    message: set[str]
    files: set[str]
    truth: CommitKind

    @property
    def features(self) -> set[str]:
        return self.message | self.files


def rows_of(examples: Sequence[Example]) -> list[Row]:
    return [
        Row(message_features(each.subject, each.body), file_features(each.changes), truth)
        for each, truth in examples
    ]


def unprefixed(examples: Sequence[Example]) -> list[Example]:
    return [
        Example(commit._replace(subject=f"{_OPENERS[truth]} {commit.subject}"), truth)
        for commit, truth in examples[::_ONE_IN]
        if truth in _OPENERS
    ]


def train(repos: Sequence[Sequence[Row]]) -> Weights:
    rows = [row for repo in repos for row in repo]
    in_repos = Counter(name for repo in repos for name in set().union(*(row.features for row in repo)))
    counts = Counter(name for row in rows for name in row.features)
    names = sorted(
        name for name in counts if in_repos[name] >= _FEWEST_REPOS and counts[name] >= _FEWEST_COMMITS
    )
    columns = {name: at for at, name in enumerate(names)}
    cells = [(at, columns[name]) for at, row in enumerate(rows) for name in row.features if name in columns]
    matrix = csr_array(([1.0] * len(cells), tuple(zip(*cells, strict=True))), shape=(len(rows), len(names)))
    # The last weight is the intercept, which costs nothing.
    matrix, penalty = hstack([matrix, [[1.0]] * len(rows)]), diags_array([_PENALTY] * len(names) + [0])
    fitted = [
        fit_logistic(
            matrix,
            [row.truth is kind for row in rows],
            [(_EMPHASIS[kind] if row.truth is kind else 1) / len(repo) for repo in repos for row in repo],
            penalty,
        )
        for kind in KINDS
    ]
    weights = {
        name: [round(each * _SCALE) for each in pair]
        for name, *pair in zip([*names, INTERCEPT], *fitted, strict=True)
    }
    return {name: pair for name, pair in weights.items() if max(map(abs, pair)) >= _SMALLEST_WEIGHT}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="REPO")
    examples = {repo: prefixed_commits(repo) for repo in parser.parse_args().repos}
    written = {repo: rows_of(own) for repo, own in examples.items()}
    learned = {repo: written[repo] + rows_of(unprefixed(own)) for repo, own in examples.items()}
    scores = []
    for repo, rows in written.items():
        weights = train([own for other, own in learned.items() if other != repo])
        scores.append(
            f1_scores([(predicted_kind(row.message, row.files, weights), row.truth) for row in rows])
        )
        print(
            f"{repo.name:<24}{len(rows):>7,} commits   fixes {scores[-1][0]:.3f}   features "
            f"{scores[-1][1]:.3f}"
        )
    print("Mean F1: fixes {:.3f}, features {:.3f}".format(*map(fmean, zip(*scores, strict=True))))
    weights = train(list(learned.values()))
    lines = [f"{json.dumps(name)}: {json.dumps(weights[name])}" for name in sorted(weights)]
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
