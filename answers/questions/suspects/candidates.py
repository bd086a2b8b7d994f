"""The changes in a window, each with what speaks for it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import rarities, saturated
from answers.ranking.places import RankedFiles
from answers.snapshot.snapshot import Snapshot
from domain.classifying.file_roles import Role
from domain.index.postings import Field, Floats, Integers
from storage.git.activity import CommitRow
from storage.search.segments import Kind

_MOST_CANDIDATES = 400
_MOST_FILES = 30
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
    words = _word_features(message, ranked, ids)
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

    kept = np.lexsort((-ids, -np.round(words["words"] + np.sqrt(mass), 9)))[:_MOST_CANDIDATES]
    kept = kept[(words["words"][kept] > 0) | (mass[kept] > 0)]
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


def _word_features(message: Message, ranked: RankedFiles, ids: Integers) -> dict[str, Floats]:
    searched, terms = ranked.gathered.searched, message.terms
    commits, hits = searched.index.commits, searched.found.hits(Kind.COMMITS, terms.keys)
    rarity = rarities(hits, len(terms.texts), len(commits)) * (terms.weights + terms.title_weights)
    hits = hits.where(np.isin(commits["id"][hits.documents], ids))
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
