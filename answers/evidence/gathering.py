"""Runs every signal on a message, in the few repositories whose words fit it best."""

from collections.abc import Collection, Sequence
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
from answers.snapshot.index.reads import Located
from answers.snapshot.index.repo_index import RepoIndex
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.index.postings import Flags, Integers, distinct_values, keys_of
from domain.months import ALL_TIME, Period
from storage.search.segments import Kind

# Of two that point into one file, the earlier says where.
SIGNALS: Sequence[type[Signal]] = (Frames, Names, ErrorText, Settings, Words, Paths, Commits)
_REPOS_FOR_A_QUESTION, _REPOS_FOR_A_REPORT = 6, 2
_MOST_COMMIT_POSTINGS = 60_000  # that a report reads. Real reports were answered as well with a third of this
_COMMON_FROM = 0.005  # of those. A word with fewer is never left out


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
    keys = _keys_of(readers)
    repos = [repo for repo in (snapshot.repos.all if search.repos is None else search.repos) if repo.history]
    located = snapshot.reads.index.locate([repo.history for repo in repos if repo.history], keys)
    likeliest = _likeliest(snapshot, message, located)
    if message.wordiness == 1 and (common := _too_common(message, located, likeliest)):
        shorter = message.with_words_replaced(dict.fromkeys(common, ()))
        readers = [signal(shorter) for signal in signals]
        keys = _keys_of(readers)
    gathered = []
    for at, own in zip(likeliest, snapshot.reads.index.search(located, likeliest, keys), strict=True):
        repo = repos[at]
        searched = Searched(repo, own, _counted(own.repo_index, repo, search), snapshot.reads.edits_of)
        gathered.append(Gathered(searched, Evidence()))
        for reader in readers:
            gathered[-1].evidence.absorb(reader.evidence(searched))
    return gathered


def _keys_of(readers: Sequence[Signal]) -> dict[Kind, Integers]:
    nothing = np.zeros(0, np.uint32)
    return {
        kind: distinct_values(np.concatenate([each.keys.get(kind, nothing) for each in readers]))
        for kind in Kind
    }


def _too_common(message: Message, located: Located, positions: Sequence[int]) -> list[str]:
    """Returns the terms to leave out of a report. In a very large history they cost most, and say least."""
    keys, (holders, found, counts) = located.keys[Kind.COMMITS], located.counts(Kind.COMMITS)
    postings = np.bincount(found, counts * np.isin(holders, positions), len(keys))
    excess, common = postings.sum() - _MOST_COMMIT_POSTINGS, []
    terms = sorted({word.term for word in message.words})
    by_key = dict(zip(keys.tolist(), postings.tolist(), strict=True))
    sizes = {term: by_key.get(key, 0) for term, key in zip(terms, keys_of(terms).tolist(), strict=True)}
    for term in sorted(terms, key=sizes.__getitem__, reverse=True):
        if excess <= 0 or sizes[term] < _MOST_COMMIT_POSTINGS * _COMMON_FROM:
            break
        common.append(term)
        excess -= sizes[term]
    return common


def _likeliest(snapshot: Snapshot, message: Message, located: Located) -> list[int]:
    """Returns the positions of the best histories, by BM25 with each as one document."""
    histories, terms = located.histories, message.terms
    weights = dict(zip(terms.keys.tolist(), (terms.weights + terms.title_weights).tolist(), strict=True))
    scores = np.zeros(len(histories))
    for kind, keys in located.keys.items() if histories else ():
        holders, found, counts = located.counts(kind)
        rarity = np.log((len(histories) + 2) / (np.bincount(found, minlength=len(keys)) + 0.5))
        values = rarity * [weights.get(key, 1) for key in keys.tolist()]
        # A large repository has most words by chance.
        sizes = snapshot.reads.index.vocabulary_sizes(histories, kind) + 1
        damping = np.sqrt(sizes / np.median(sizes))
        scores += np.bincount(holders, counts / (counts + damping[holders]) * values[found], len(histories))
    most = round(_REPOS_FOR_A_QUESTION - (_REPOS_FOR_A_QUESTION - _REPOS_FOR_A_REPORT) * message.wordiness)
    return [at for at in np.argsort(-scores, kind="stable")[:most].tolist() if scores[at]]


def _counted(index: RepoIndex, repo: Repo, search: Search) -> Flags:
    (since, until), commits = search.period.time_range, index.commits
    is_counted: Flags = commits["id"] < (repo.history.end_id if repo.history else 0)
    if search.period:
        is_counted &= (since <= commits["at"]) & (commits["at"] < until)
    if search.commit_ids is not None:
        is_counted &= np.isin(commits["id"], list(search.commit_ids))
    return is_counted
