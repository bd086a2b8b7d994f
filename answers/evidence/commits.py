"""Commits whose messages are like this one. Each votes for the files that it changed."""

from collections.abc import Sequence

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import AlikeCommit, Evidence, Searched, rarities, saturated
from domain.git.work import LASTING, faded
from domain.index.commits import pair_terms
from domain.index.postings import Field, Floats, Hits, Integers, distinct_values, keys_of
from storage.search.segments import Kind

VOTERS = 50
_MOST_PAIRS = 40
_LEAST_WORTH = 0.35  # of a commit's vote, if it has none of the first line's words
_IN_SUBJECT = 3  # as often as a word of the body


class Commits:
    def __init__(self, message: Message) -> None:
        self._terms = message.terms
        self._pairs = keys_of(list(dict.fromkeys(pair_terms(message.title)))[:_MOST_PAIRS])
        self.keys = {Kind.COMMITS: np.concatenate([message.terms.keys, self._pairs])}

    def evidence(self, searched: Searched) -> Evidence:
        terms, commits = self._terms, searched.index.commits
        hits, pairs = (searched.found.hits(Kind.COMMITS, keys) for keys in (terms.keys, self._pairs))
        in_subjects = hits.where(hits.fields == Field.SUBJECT)
        of_all = [_total(searched, own, terms.title_shares[own.terms]) for own in (hits, in_subjects)]
        # From here on, a column has a row for each commit that votes.
        voting, (by_message, by_title) = _voters(self._scores(searched, hits, pairs))
        shares, subject_shares, likeness = of_all[0][voting], of_all[1][voting], (by_message + by_title) / 2
        alike = sorted(range(len(voting)), key=lambda at: (-round(float(likeness[at]), 6), -at))
        ids = commits["id"][voting]
        voters, files, parts = _edits(searched, ids)
        # The most alike commit may still have little in common with the message.
        worth = np.minimum(1, _LEAST_WORTH + shares) ** 2

        def votes(weights: Floats) -> Floats:
            tally = searched.total(files, (weights * worth)[voters] * parts)
            relative: Floats = np.sqrt(tally / (tally.max(initial=0) + 0.5))
            return relative

        lately = likeness * faded(commits["at"][voting], searched.repo.newest, LASTING)
        return Evidence(
            of_files={
                "commits like the message": votes(by_message**2),
                "commits like the title": votes(by_title**2),
                "recent commits like it": votes(lately**2),
                "the commit most like it": searched.best(
                    files, (likeness**4 * worth)[voters] * np.sqrt(parts)
                ),
                "a commit has the title": searched.best(files, shares[voters] ** 2 * np.sqrt(parts)),
            },
            of_repo={
                "a commit has the title": float(of_all[0].max(initial=0)),
                "a subject has the title": float(of_all[1].max(initial=0)),
                **self._of_repo(searched, hits, in_subjects, pairs),
            },
            commits=[
                AlikeCommit(int(ids[at]), likeness[at], shares[at], subject_shares[at], files[voters == at])
                for at in alike
            ],
        )

    def _scores(self, searched: Searched, hits: Hits, pairs: Hits) -> list[Floats]:
        """Scores each commit's likeness to the whole message and to its first line."""
        terms, commits = self._terms, searched.index.commits
        counts = np.where(hits.fields == Field.SUBJECT, _IN_SUBJECT, 1)
        values = rarities(hits, len(terms.texts), len(commits))[hits.terms]
        values *= saturated(hits._replace(counts=counts), commits["length"])
        side_by_side = _total(searched, pairs, rarities(pairs, len(self._pairs), len(commits))[pairs.terms])
        return [
            (_total(searched, hits, values * weights[hits.terms]) + side_by_side) * searched.counted_commits
            for weights in (terms.weights, terms.title_weights)
        ]

    def _of_repo(self, searched: Searched, hits: Hits, in_subjects: Hits, pairs: Hits) -> dict[str, float]:
        terms = self._terms
        subjects = np.diff(in_subjects.starts(len(terms.texts)))
        return {
            "a commit has the message": float(
                _total(searched, hits, terms.shares[hits.terms]).max(initial=0)
            ),
            "words in no commit": float(terms.shares @ (np.diff(hits.starts(len(subjects))) == 0)),
            "words in many subjects": float(terms.shares @ np.log1p(subjects))
            / np.log(2 + len(searched.index.commits)),
            "jargon in several subjects": float(terms.shares @ (terms.is_jargon * (subjects > 2))),
            "pairs in subjects": len(np.unique(pairs.terms)) / max(1, len(self._pairs)),
        }


def _total(searched: Searched, hits: Hits, values: Floats) -> Floats:
    """Adds the values up for each commit."""
    return np.bincount(hits.documents, values, len(searched.index.commits)).astype(np.float64, copy=False)


def _voters(scorings: Sequence[Floats]) -> tuple[Integers, list[Floats]]:
    """Returns the commits that are among the best by any scoring, and their likeness by each.

    That is 1 for a scoring's best commit, and 0 for one that is not among its best.
    """
    bests = [_best(scores) for scores in scorings]
    voting = distinct_values(np.concatenate(bests))
    return voting, [
        np.isin(voting, best) * scores[voting] / scores[best].max(initial=1e-9)
        for scores, best in zip(scorings, bests, strict=True)
    ]


def _best(scores: Floats) -> Integers:
    """Of equals, the newest count."""
    matching = np.flatnonzero(scores > 0)
    if len(matching) > VOTERS:
        own = scores[matching]
        matching = matching[own >= np.partition(own, -VOTERS)[-VOTERS]]
    return matching[np.argsort(scores[matching], kind="stable")[-VOTERS:]]


def _edits(searched: Searched, ids: Integers) -> tuple[Integers, Integers, Floats]:
    """Columns of a position among the ids, a file of today's that it changed, and its part of the vote."""
    commit_ids, path_ids = searched.edits_of(ids.tolist())
    voters, files = ids.searchsorted(commit_ids), searched.index.files_with_ids(path_ids)
    parts = 1 / np.sqrt(np.bincount(voters)[voters])
    return voters[files >= 0], files[files >= 0], parts[files >= 0]
