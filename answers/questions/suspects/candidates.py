"""The changes in a window, each with what speaks for it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import damping, rarities, saturated
from answers.ranking.places import RankedFiles
from answers.snapshot.snapshot import Snapshot
from domain.classifying.file_roles import Role
from domain.index.postings import Field, Floats, Hits, Integers, Records
from storage.git.activity import CommitRow
from storage.search.segments import Kind

_MOST_CANDIDATES = 400
_MOST_FILES = 30
_MOST_TERMS, _WORDS_IN_A_PATH = 40, 3
# In a window of more commits than this, only the likeliest have their edits read.
_WHOLE_WINDOW_UP_TO = 3000


@dataclass(frozen=True)
class Candidates:
    commits: Sequence[CommitRow]
    features: Mapping[str, Floats]  # columns, with a row for each commit
    best_files: Integers  # the likeliest that each one changed, or -1


class _Edits(NamedTuple):
    """Columns, with a row for each file that a commit changed."""

    commits: Integers  # positions in the window
    files: Integers  # -1 for one that has gone


def candidates_among(
    snapshot: Snapshot, message: Message, ranked: RankedFiles, window: Collection[int]
) -> Candidates:
    """Returns the commits that have one of the words, or changed one of the files."""
    searched = ranked.gathered.searched
    index, ids = searched.index, np.array(sorted(window), np.int64)
    hits = searched.found.hits(Kind.COMMITS, message.terms.keys)
    in_window = hits.where(np.isin(index.commits["id"][hits.documents], ids))
    features = _word_features(message, index.commits, hits, in_window, ids)
    edits = _edits_worth_reading(snapshot, ranked, ids, features["words"])
    features["words and paths"] = _words_and_paths(message, ranked, in_window, ids, edits)

    chances = np.zeros(len(index.files) + 1)  # the last stands for any file that has gone
    chances[ranked.files] = ranked.chances
    # For each commit, the chances of the files that it changed, added up.
    mass = np.bincount(edits.commits, chances[edits.files], len(ids)).astype(float)
    features |= _file_features(index.files, edits, mass)

    promise = features["words and paths"] + np.sqrt(mass)
    kept = np.lexsort((-ids, -np.round(promise, 9)))[:_MOST_CANDIDATES]
    kept = kept[promise[kept] > 0]
    by_id = snapshot.reads.commits_by_id(ids[kept].tolist())
    commits = [by_id[id_] for id_ in ids[kept].tolist()]
    return Candidates(
        commits,
        {name: values[kept] for name, values in features.items()} | _commit_features(commits),
        _likeliest_files(edits, chances, len(ids))[kept],
    )


def _edits_worth_reading(snapshot: Snapshot, ranked: RankedFiles, ids: Integers, by_words: Floats) -> _Edits:
    """In a large window, those of the commits to the likeliest files, and of those with the best words."""
    searched, wanted = ranked.gathered.searched, set(ids.tolist())
    names, history = searched.index.names, searched.repo.history
    if len(ids) > _WHOLE_WINDOW_UP_TO and history:
        path_ids = names["id"][np.isin(names["file"], ranked.files[:_MOST_FILES])].tolist()
        touching = sorted(snapshot.reads.commits_touching(history, path_ids) & wanted)
        wanted = {*touching[-_WHOLE_WINDOW_UP_TO:], *ids[np.argsort(-by_words)[:_MOST_CANDIDATES]].tolist()}
    commit_ids, path_ids = snapshot.reads.edits_of(wanted)
    return _Edits(ids.searchsorted(commit_ids), searched.index.files_with_ids(path_ids))


def _likeliest_files(edits: _Edits, chances: Floats, commit_count: int) -> Integers:
    """Returns the likeliest file that each commit changed, or -1 if none has a chance."""
    best = np.full(commit_count, -1)
    likeliest_last = np.argsort(chances[edits.files], kind="stable")
    best[edits.commits[likeliest_last]] = edits.files[likeliest_last]
    return np.where(chances[best] > 0, best, -1)


def _file_features(files: Records, edits: _Edits, mass: Floats) -> dict[str, Floats]:
    counts = np.maximum(np.bincount(edits.commits, minlength=len(mass)), 1)
    is_source = np.append(files["role"] == Role.SOURCE, True)[edits.files]
    return {
        "changes likely files": np.sqrt(mass / (mass.max(initial=0) + 0.02)),
        "changes any likely file": np.log1p(mass * 300) / 5,
        "changes little else": np.sqrt(mass / np.sqrt(counts)),
        "changes source": (np.bincount(edits.commits, is_source, len(mass)) > 0) * 1.0,
    }


def _commit_features(commits: Sequence[CommitRow]) -> dict[str, Floats]:
    return {
        "size": np.log1p([min(each.lines, 1000) for each in commits]) / 7,
        "is routine": np.array([each.is_routine for each in commits], float),
    }


def _words_and_paths(
    message: Message, ranked: RankedFiles, in_messages: Hits, ids: Integers, edits: _Edits
) -> Floats:
    """Returns BM25 of each commit's message and paths, among the window's commits alone."""
    (searched, _), terms = ranked.gathered, message.terms
    commits, names = searched.index.commits, searched.index.names
    in_paths = searched.found.hits(Kind.PATHS, terms.keys)
    positions = ids.searchsorted(commits["id"][in_messages.documents])
    lengths = commits["length"].take(commits["id"].searchsorted(ids), mode="clip")
    lengths = lengths + _WORDS_IN_A_PATH * np.bincount(edits.commits, minlength=len(ids))
    halfway, scores = damping(lengths, (lengths.sum() + 1) / max(1, len(ids))), np.zeros(len(ids))
    for term in np.argsort(-terms.weights - terms.title_weights, kind="stable")[:_MOST_TERMS]:
        is_own, named = in_messages.terms == term, names["file"][in_paths.documents[in_paths.terms == term]]
        counts = np.bincount(positions[is_own], in_messages.counts[is_own], len(ids))
        counts = counts + np.bincount(edits.commits[np.isin(edits.files, named)], minlength=len(ids))
        scores += np.log((len(ids) + 1) / (np.count_nonzero(counts) + 0.5)) * counts / (counts + halfway)
    relative: Floats = scores / (scores.max(initial=0) + 0.5)
    return relative


def _word_features(
    message: Message, commits: Records, in_history: Hits, hits: Hits, ids: Integers
) -> dict[str, Floats]:
    """`hits` are those in the window. A word's rarity goes by the whole history."""
    terms = message.terms
    rarity = rarities(in_history, len(terms.texts), len(commits)) * (terms.weights + terms.title_weights)
    rows, in_subject = ids.searchsorted(commits["id"][hits.documents]), hits.fields == Field.SUBJECT
    values = rarity[hits.terms] * saturated(hits, commits["length"])
    anywhere, subjects = (
        np.bincount(rows, own, len(ids)) for own in (values, rarity[hits.terms] * in_subject)
    )
    return {
        "words": anywhere / (anywhere.max(initial=0) + 1),
        "words in its subject": subjects / (subjects.max(initial=0) + 1),
        "has the title": np.bincount(rows, terms.title_shares[hits.terms], len(ids)).astype(float),
    }
