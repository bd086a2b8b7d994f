"""Fits the ranker's weights, and writes them to `answers/ranking/weights.json`.

    python -m tools.fitting.ranker REPO... --data-sets FOLDER... --keep FOLDER
        [--reviews REPO...] [--regressions REPO...]

Each repository needs a remote called origin. The data sets are those of `benchmarks.reports`. `--keep` holds
the stores and the features for the next run; remove its `features` after a change to the ranker.
With `--leave-out NAME`, nothing of that repository is fitted on, so that a benchmark can measure it.
"""

import argparse
import json
import pickle
import random
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from answers.ranking.linear import WEIGHTS_FILE
from benchmarks.cuts import name_of, store_at
from tools.fitting.ranker.cases import Cut, cuts_of, not_about_code, regression_cut_of, review_cuts_of
from tools.fitting.ranker.examples import STAGES, Example, examples_of
from tools.fitting.ranker.models import Weights, confidence_thresholds, fit, repository_thresholds

_STRAYS_FROM_EACH = 50
_WITHOUT_SOURCE = 4  # of the repositories, the first few are also read with no index of their files


def all_cuts(repos: Sequence[Path], data_sets: Sequence[Path], reviewed: Sequence[Path]) -> list[Cut]:
    """A repository at its end, and as a young one, is also asked what belongs elsewhere or nowhere."""
    chance, by_repo = random.Random(1), {repo: cuts_of(repo, data_sets) for repo in repos}
    strays = {}
    for repo, own in by_repo.items():
        cases = [case for cut in own if not cut.is_young for case in cut.cases if case.text]
        strays[repo] = [
            case._replace(kind="elsewhere", files=frozenset(), pattern="")
            for case in chance.sample(cases, _STRAYS_FROM_EACH)
        ]
    for repo, own in by_repo.items():
        others = [case for other in repos if other != repo for case in strays[other]] + not_about_code()
        own[-1].cases.extend(others)
        for young in (cut for cut in own if cut.is_young):
            young.cases.extend(chance.sample(others, len(others) // 6))
    bare = [
        cut._replace(has_source=False, cases=[case for case in cut.cases if case.text])
        for repo in repos[:_WITHOUT_SOURCE]
        for cut in by_repo[repo]
    ]
    return [
        *(cut for own in by_repo.values() for cut in own),
        *bare,
        *(cut for repo in reviewed for cut in review_cuts_of(repo)),
    ]


def _build(stores: Path, cuts: Sequence[Cut]) -> None:
    for cut in cuts:
        store_at(cut.repo, cut.commit, stores, cut.has_source).close()


def _kept(file: Path, make):
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


def _examples(stage: str, stores: Path, cuts: Sequence[Cut]) -> list[Example]:
    """In new processes, which read the weights that have just been written."""
    with ProcessPoolExecutor() as pool:
        return [each for own in pool.map(partial(examples_of, stage, stores), cuts) for each in own]


def _write(models: dict[str, Weights]) -> None:
    def lines(weights: Weights) -> str:
        return ",\n".join(f"    {json.dumps(name)}: {json.dumps(pair)}" for name, pair in weights.items())

    text = ",\n".join(f'  "{model}": {{\n{lines(weights)}\n  }}' for model, weights in sorted(models.items()))
    WEIGHTS_FILE.write_text(f"{{\n{text}\n}}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="REPO")
    parser.add_argument("--data-sets", nargs="+", type=Path, required=True, metavar="FOLDER")
    parser.add_argument(
        "--reviews", nargs="+", type=Path, default=[], metavar="REPO", help="for reviewers alone"
    )
    parser.add_argument(
        "--regressions", nargs="+", type=Path, default=[], metavar="REPO", help="for suspects"
    )
    parser.add_argument("--keep", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="NAME")
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=list(STAGES))
    arguments = parser.parse_args()
    stores = arguments.keep.resolve()
    cuts = _kept(
        stores / "features/cuts", partial(all_cuts, arguments.repos, arguments.data_sets, arguments.reviews)
    )
    by_store = defaultdict(list)
    for cut in cuts:
        by_store[cut.repo, cut.has_source].append(cut)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(_build, stores), by_store.values()))

    models = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    thresholds = models.setdefault("thresholds", {})
    for stage in arguments.stages:
        by_model = defaultdict(list)
        if stage == "files":
            examples = _kept(stores / "features/files", partial(_examples, stage, stores, cuts))
        elif stage == "suspects":
            examples = _examples(stage, stores, list(map(regression_cut_of, arguments.regressions)))
        else:
            own = [cut for cut in cuts if name_of(cut.repo) not in arguments.leave_out]
            examples = _examples(stage, stores, [cut for cut in own if cut.has_source or stage == "people"])
            (stores / "features" / stage).write_bytes(pickle.dumps(examples))
        for example in examples:
            if example.repo not in arguments.leave_out:
                by_model[example.model].append(example)
        for model, own in by_model.items():
            models[model] = fit(own)
            print(f"{model}: {len(models[model])} weights from {len(own):,} examples", flush=True)
        for model, thresholds_of in (
            ("repositories", repository_thresholds),
            ("confidence", confidence_thresholds),
        ):
            if own := by_model.get(model):
                thresholds |= {
                    name: [round(float(each), 2)] for name, each in thresholds_of(own, models[model]).items()
                }
        _write(models)


if __name__ == "__main__":
    main()
