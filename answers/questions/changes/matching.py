"""Finds the commits that say what some words say."""

import numpy as np

from answers.evidence.gathering import Search, gather
from answers.evidence.message import Message
from answers.evidence.signal import AlikeCommit, Evidence, Searched, rarities
from answers.snapshot.snapshot import Snapshot
from domain.index.postings import Field
from domain.terms import term_sequence
from storage.git.activity import CommitRow
from storage.search.segments import Kind

_IN_BODY = 0.6
_NEARLY_AS_CLOSE = 0.9
_MOST_COMMITS = 2000


class _SayingIt:
    """Unlike the ranker's signal, it keeps every commit that has most of the words, however long it is."""

    def __init__(self, message: Message) -> None:
        self._terms = message.terms
        self.keys = {Kind.COMMITS: message.terms.keys}

    def evidence(self, searched: Searched) -> Evidence:
        hits, commits = searched.found.hits(Kind.COMMITS, self._terms.keys), searched.index.commits
        weights = self._terms.shares * rarities(hits, len(self._terms.texts), len(commits)).clip(1, 5)
        hits = hits.where(searched.counted_commits[hits.documents])
        values = (
            weights[hits.terms] * np.where(hits.fields == Field.SUBJECT, 1, _IN_BODY) / (weights.sum() or 1)
        )
        scores, shares = (
            np.bincount(hits.documents, own) for own in (values, self._terms.shares[hits.terms])
        )
        matching = np.flatnonzero(
            (scores >= max(0.45, scores.max(initial=0) * _NEARLY_AS_CLOSE)) & (shares > 0.499)
        )
        no_files = np.zeros(0, np.intp)
        return Evidence(
            commits=[
                AlikeCommit(int(commits["id"][at]), scores[at], shares[at], 0, no_files) for at in matching
            ]
        )


def matching_commits(snapshot: Snapshot, message: Message, search: Search) -> list[CommitRow]:
    """The nearest first."""
    found = gather(snapshot, message, search, [_SayingIt]) if message.words else []
    scores = {each.id: round(each.likeness, 3) for _, evidence in found for each in evidence.commits}
    least = max(scores.values(), default=0) * _NEARLY_AS_CLOSE
    ids = sorted(
        (id_ for id_, score in scores.items() if score >= least), key=lambda id_: (-scores[id_], -id_)
    )
    # Of two with the same words, the one that says little else is more about them.
    return sorted(
        snapshot.reads.commits_by_id(ids[:_MOST_COMMITS]).values(),
        key=lambda each: (
            -scores[each.id],
            each.is_reverted,
            len(term_sequence(each.subject)) // 4,
            -each.at,
            -each.id,
        ),
    )
