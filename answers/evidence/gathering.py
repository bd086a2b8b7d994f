"""Runs every signal on a message, in the few repositories whose words fit it best."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from answers.evidence.commits import Commits
from answers.evidence.error_text import ErrorText
from answers.evidence.frames import Frames
from answers.evidence.message import Message
from answers.evidence.names import Names
from answers.evidence.paths import Paths
from answers.evidence.settings import Settings
from answers.evidence.signal import Evidence, Searched, Signal
from answers.evidence.words import Words
from answers.snapshot.index_reads import RepoIndex
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.index.postings import Flags, Integers
from domain.months import ALL_TIME, Period
from storage.search.segments import Kind

# Of two that point into one file, the earlier says where.
SIGNALS: Sequence[type[Signal]] = (Frames, Names, ErrorText, Settings, Words, Paths, Commits)
_REPOS_FOR_A_QUESTION, _REPOS_FOR_A_REPORT = 6, 2


class Search(NamedTuple):
    """What a question keeps to."""

    repos: Sequence[Repo] | None = None  # None for all that the asker may see
    period: Period = ALL_TIME
    commit_ids: Collection[int] | None = None  # those that count, and then no page does
    path: str = ""  # a file or folder


class Gathered(NamedTuple):
    searched: Searched
    evidence: Evidence


def gather(
    snapshot: Snapshot, message: Message, search: Search, signals: Sequence[type[Signal]] = SIGNALS
) -> list[Gathered]:
    readers = [signal(message) for signal in signals]
    keys = {
        kind: np.unique(np.concatenate([each.keys.get(kind, np.zeros(0, np.uint32)) for each in readers]))
        for kind in Kind
    }
    repos = _likeliest(snapshot, message, keys, snapshot.repos.all if search.repos is None else search.repos)
    found = snapshot.reads.index.search([repo.history for repo in repos if repo.history], keys)
    gathered = []
    for repo, own in zip(repos, found, strict=True):
        searched = Searched(repo, own, _counted(own.repo_index, repo, search), snapshot.reads.edits_of)
        gathered.append(Gathered(searched, Evidence()))
        for reader in readers:
            gathered[-1].evidence.absorb(reader.evidence(searched))
    return gathered


def _likeliest(
    snapshot: Snapshot, message: Message, keys: Mapping[Kind, Integers], repos: Sequence[Repo]
) -> list[Repo]:
    """By their vocabularies, which are in memory, so that more repositories cost hardly more."""
    histories = [repo.history for repo in repos if repo.history]
    numbers = {history.id: number for number, history in enumerate(histories)}
    counts = {kind: np.zeros((len(histories), len(own)), np.float32) for kind, own in keys.items()}
    sizes = {kind: np.ones(len(histories)) for kind in Kind}
    for row, vocabulary in snapshot.reads.index.vocabularies(histories).items():
        kind, number = Kind(row.kind), numbers[row.history_id]
        counts[kind][number] += vocabulary.counts_of(keys[kind])
        sizes[kind][number] += len(vocabulary.keys)

    # BM25 with each repository as one document. A large one has most words by chance.
    scores, terms = np.zeros(len(histories)), message.terms
    weights = dict(zip(terms.keys.tolist(), (terms.weights + terms.title_weights).tolist(), strict=True))
    for kind, own in counts.items():
        rarity = np.log((len(histories) + 2) / (np.count_nonzero(own, axis=0) + 0.5))
        damping = np.sqrt(sizes[kind] / np.median(sizes[kind]))[:, None] if histories else 1
        scores += own / (own + damping) @ (rarity * [weights.get(key, 1) for key in keys[kind].tolist()])
    most = round(_REPOS_FOR_A_QUESTION - (_REPOS_FOR_A_QUESTION - _REPOS_FOR_A_REPORT) * message.wordiness)
    best = np.argsort(-scores, kind="stable")[:most]
    return [snapshot.repos.by_history[histories[number].id] for number in best if scores[number]]


def _counted(index: RepoIndex, repo: Repo, search: Search) -> Flags:
    (since, until), commits = search.period.time_range, index.commits
    is_counted: Flags = commits["id"] < (repo.history.end_id if repo.history else 0)
    if search.period:
        is_counted &= (since <= commits["at"]) & (commits["at"] < until)
    if search.commit_ids is not None:
        is_counted &= np.isin(commits["id"], list(search.commit_ids))
    return is_counted
