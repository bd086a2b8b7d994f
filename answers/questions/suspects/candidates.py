"""The changes in a window, each with what speaks for it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import rarities, saturated
from answers.ranking.places import RankedFiles
from answers.snapshot.snapshot import Snapshot
from domain.classifying.file_roles import Role
from domain.index.postings import Field, Floats, Hits, Integers, Records
from storage.git.activity import CommitRow
from storage.search.segments import Kind

_MOST_CANDIDATES = 400
_MOST_FILES = 30
_MOST_TERMS, _WORDS_IN_A_PATH = 40, 3
_WHOLE_WINDOW_UP_TO = (
    3000  # commits. In a larger one, only those to the likeliest files have their edits read
)


@dataclass(frozen=True)
class Candidates:
    commits: Sequence[CommitRow]
    features: Mapping[str, Floats]  # columns, with a row for each commit
    best_files: Integers  # the likeliest that each one changed, or -1


def candidates_among(
    snapshot: Snapshot, message: Message, ranked: RankedFiles, window: Collection[int]
) -> Candidates:
    """Returns the commits that have one of the words, or changed one of the files."""
    searched = ranked.gathered.searched
    index, ids = searched.index, np.array(sorted(window), np.int64)
    hits = searched.found.hits(Kind.COMMITS, message.terms.keys)
    in_window = hits.where(np.isin(index.commits["id"][hits.documents], ids))
    words = _word_features(message, index.commits, hits, in_window, ids)
    chances = np.zeros(len(index.files) + 1)  # the last stands for any file that has gone
    chances[ranked.files] = ranked.chances

    read = ids.tolist()
    if len(ids) > _WHOLE_WINDOW_UP_TO and searched.repo.history:
        path_ids = index.names["id"][np.isin(index.names["file"], ranked.files[:_MOST_FILES])].tolist()
        touching = snapshot.reads.commits_touching(searched.repo.history, path_ids).intersection(window)
        read = (
            sorted(touching)[-_WHOLE_WINDOW_UP_TO:]
            + ids[np.argsort(-words["words"])[:_MOST_CANDIDATES]].tolist()
        )
    commit_ids, path_ids = snapshot.reads.edits_of(set(read))
    rows, files = ids.searchsorted(commit_ids), index.files_with_ids(path_ids)
    mass = np.bincount(rows, chances[files], len(ids))
    counts = np.maximum(np.bincount(rows, minlength=len(ids)), 1)
    is_source = np.append(index.files["role"] == Role.SOURCE, True)[files]
    best_files = np.full(len(ids), -1)
    likely_last = np.argsort(chances[files], kind="stable")
    best_files[rows[likely_last]] = files[likely_last]

    words["words and paths"] = _words_and_paths(message, ranked, in_window, ids, rows, files)

    kept = np.lexsort((-ids, -np.round(words["words and paths"] + np.sqrt(mass), 9)))[:_MOST_CANDIDATES]
    kept = kept[(words["words and paths"][kept] > 0) | (mass[kept] > 0)]
    by_id = snapshot.reads.commits_by_id(ids[kept].tolist())
    commits = [by_id[id_] for id_ in ids[kept].tolist()]
    features = words | {
        "changes likely files": np.sqrt(mass / (mass.max(initial=0) + 0.02)),
        "changes any likely file": np.log1p(mass * 300) / 5,
        "changes little else": np.sqrt(mass / np.sqrt(counts)),
        "changes source": np.bincount(rows, is_source, len(ids)) > 0,
    }
    return Candidates(
        commits,
        {name: values[kept] * 1.0 for name, values in features.items()}
        | {
            "size": np.log1p([min(each.lines, 1000) for each in commits]) / 7,
            "is routine": np.array([each.is_routine for each in commits], float),
        },
        np.where(chances[best_files[kept]] > 0, best_files[kept], -1),
    )


def _words_and_paths(
    message: Message, ranked: RankedFiles, in_messages: Hits, ids: Integers, rows: Integers, files: Integers
) -> Floats:
    """BM25 of each commit's message and paths, among the window's commits alone.

    `rows` and `files` are columns of a commit's position and a file that it changed.
    """
    (searched, _), terms = ranked.gathered, message.terms
    commits, names = searched.index.commits, searched.index.names
    in_paths = searched.found.hits(Kind.PATHS, terms.keys)
    positions = ids.searchsorted(commits["id"][in_messages.documents])
    lengths = commits["length"].take(commits["id"].searchsorted(ids), mode="clip")
    lengths = lengths + _WORDS_IN_A_PATH * np.bincount(rows, minlength=len(ids))
    damping, scores = 0.3 + 0.9 * lengths / (lengths.sum() + 1) * len(ids), np.zeros(len(ids))
    for term in np.argsort(-terms.weights - terms.title_weights, kind="stable")[:_MOST_TERMS]:
        is_own, named = in_messages.terms == term, names["file"][in_paths.documents[in_paths.terms == term]]
        counts = np.bincount(positions[is_own], in_messages.counts[is_own], len(ids))
        counts = counts + np.bincount(rows[np.isin(files, named)], minlength=len(ids))
        scores += np.log((len(ids) + 1) / (np.count_nonzero(counts) + 0.5)) * counts / (counts + damping)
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
