"""Runs the product on cases, and keeps the features that it works out beside the right answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from answers.evidence.gathering import Search, gather
from answers.evidence.spelling import read_message
from answers.questions.advice.choosing import chances_of
from answers.questions.advice.in_history import InHistory
from answers.questions.advice.staff import has_grounds, workforce_at
from answers.questions.reviewing.change import ChangeToReview
from answers.questions.reviewing.reviewers import workforce_for
from answers.questions.suspects.candidates import candidates_among
from answers.ranking.people import Workforce
from answers.ranking.places import file_features, model_for, rank_files, repo_features, text_features
from answers.resolving.people import people_called
from answers.snapshot.access import Asker, Operator
from answers.snapshot.catalog import Catalog
from answers.snapshot.directory import Person
from answers.snapshot.reads import Lookups
from answers.snapshot.snapshot import Snapshot
from benchmarks.cuts import name_of, store_at
from domain.git.work import ACTIVE_WITHIN
from domain.months import ALL_TIME, wall_clock
from tools.fitting.ranker.cases import Case, Cut

_MOST_FILES = 150
# Somebody is a right person to ask if they have this much of the lasting work, beside whoever has most.
_KEEPER = 0.5
STRAY_KINDS = ("elsewhere", "not code")


class Example(NamedTuple):
    model: str
    repo: str
    case: Case
    blend: float
    names: tuple[str, ...]
    rows: np.ndarray  # one for each candidate
    is_right: np.ndarray


def _example(
    model: str, snapshot: Snapshot, case: Case, blend: float, features: Mapping, is_right, kept=slice(None)
):
    rows = np.array([np.atleast_1d(values) for values in features.values()], np.float32).T[kept]
    name = snapshot.repos.all[0].name
    return Example(model, name, case, blend, tuple(features), rows, np.atleast_1d(is_right)[kept])


def examples_of(stage: str, stores: Path, cut: Cut) -> list[Example]:
    database = store_at(cut.repo, cut.commit, stores, cut.has_source)
    with Catalog(database, wall_clock, Lookups()).open(Operator(), Asker()) as snapshot:
        assert snapshot.repos.all[0].name == name_of(cut.repo)
        examples = [example for case in cut.cases for example in STAGES[stage](snapshot, case)]
    database.close()
    return examples


def _gathered(snapshot: Snapshot, case: Case):
    message = read_message(snapshot, case.text, None, [])
    return [(message, each) for each in gather(snapshot, message, Search())] if message.words else []


def _is_right_file(case: Case, path: str) -> bool:
    return path in case.files or bool(case.pattern and re.search(case.pattern, path))


def _of_files(snapshot: Snapshot, case: Case) -> Iterator[Example]:
    if case.kind in ("files", "review"):
        yield from _of_reviewers(snapshot, case)
    for message, gathered in _gathered(snapshot, case) if case.kind not in STRAY_KINDS else ():
        files, features = file_features(gathered)
        is_right = np.array(
            [_is_right_file(case, gathered.searched.index.paths[file]) for file in files], bool
        )
        # Only those that might win matter, and memory has no room for the rest.
        evidence = np.sum([features[name] ** 2 for name in gathered.evidence.of_files], axis=0)
        kept = np.argsort(-(evidence * (2 - features["is a test"] - features["is docs"]) + 100 * is_right))[
            :_MOST_FILES
        ]
        yield _example(
            model_for(gathered, "files"), snapshot, case, message.wordiness, features, is_right, kept
        )


def _people(snapshot: Snapshot, addresses) -> set[Person]:
    return {person for address in addresses for person in people_called(snapshot, address)}


def _choice(
    model: str, snapshot: Snapshot, case: Case, workforce: Workforce, is_candidate, right, blend
) -> Example:
    is_right = np.array([person in right for person in workforce.people], bool)
    return _example(model, snapshot, case, blend, workforce.features(), is_right, is_candidate)


def _of_reviewers(snapshot: Snapshot, case: Case) -> Iterator[Example]:
    """Where no reviews are on record, the next author stands in for the right reviewer."""
    repo = snapshot.repos.all[0]
    authors = _people(snapshot, filter(None, [case.author]))
    workforce = workforce_for(snapshot, ChangeToReview(repo, sorted(case.files), authors))
    is_other = np.array([person not in authors for person in workforce.people], bool)
    is_active = workforce.last_active >= repo.newest - ACTIVE_WITHIN
    yield _choice(
        "reviewers",
        snapshot,
        case,
        workforce,
        is_other & is_active,
        _people(snapshot, case.people),
        workforce.reviewed_share,
    )


def _of_repos_and_people(snapshot: Snapshot, case: Case) -> Iterator[Example]:
    is_here = case.kind not in STRAY_KINDS
    for message, gathered in _gathered(snapshot, case):
        paths = gathered.searched.index.paths
        if is_here and not any(_is_right_file(case, path) for path in paths):
            continue
        ranked, blend = rank_files(gathered, message), message.wordiness
        yield _example(
            model_for(gathered, "repositories"),
            snapshot,
            case,
            blend,
            repo_features(ranked, message),
            is_here,
        )
        share = gathered.evidence.of_repo["a commit has the title"]
        yield _example("texts", snapshot, case, blend, text_features(share, message), is_here)
        if case.people and is_here and len(gathered.searched.index.passages):
            workforce = InHistory.of(snapshot, message, ranked, Search()).workforce
            # Whoever does the next piece of work is one right answer. Whoever keeps the files is another.
            keepers = _keepers(snapshot, [path for path in paths if _is_right_file(case, path)])
            for right in (_people(snapshot, case.people), keepers)[: 1 if case.kind == "report" else 2]:
                yield _choice("people", snapshot, case, workforce, has_grounds(workforce), right, blend)


def _of_confidence(snapshot: Snapshot, case: Case) -> Iterator[Example]:
    for message, gathered in _gathered(snapshot, case):
        prospect = InHistory.of(snapshot, message, rank_files(gathered, message), Search())
        [chance] = chances_of([prospect])
        files = [path for path in gathered.searched.index.paths if _is_right_file(case, path)]
        if (
            chance > 0.02
            and (files or case.kind in STRAY_KINDS)
            and (people := prospect.in_order_to_ask(list(prospect.people)))
        ):
            is_right = bool(files) and people[0] in _people(snapshot, case.people) | _keepers(snapshot, files)
            features = prospect.confidence_features(people[0], chance)
            yield _example("confidence", snapshot, case, message.wordiness, features, is_right)


def _keepers(snapshot: Snapshot, files: Sequence[str]) -> set[Person]:
    """Those who look after the files, and are still around."""
    workforce = workforce_at(snapshot, snapshot.repos.all[0], dict.fromkeys(files[:20], 1))
    is_around = workforce.last_active >= workforce.newest - ACTIVE_WITHIN
    shares = workforce.features()["wrote place lasting"] ** 2 * is_around
    return {
        workforce.people[at]
        for at in np.flatnonzero((shares > 0) & (shares >= _KEEPER * shares.max(initial=0)))
    }


def _of_suspects(snapshot: Snapshot, case: Case) -> Iterator[Example]:
    history, message = snapshot.repos.all[0].history, read_message(snapshot, case.text, None, [])
    ids = _ids_by_hash(snapshot.reads, snapshot.repos.all[0])
    window = {ids[sha] for sha in case.window if sha in ids}
    search = Search(commit_ids=range(history.end_id - history.size, max(window) + 1))
    for gathered in gather(snapshot, message, search):
        candidates = candidates_among(snapshot, message, rank_files(gathered, message), window)
        is_right = np.array([commit.sha == case.blamed for commit in candidates.commits], bool)
        yield _example("suspects", snapshot, case, message.wordiness, candidates.features, is_right)


@lru_cache(maxsize=1)
def _ids_by_hash(reads, repo) -> dict[str, int]:
    return {commit.sha: commit.id for commit in reads.commits_during(repo.history, ALL_TIME.time_range)}


# Each stage needs the weights of those before it.
STAGES = {
    "files": _of_files,
    "people": _of_repos_and_people,
    "confidence": _of_confidence,
    "suspects": _of_suspects,
}
