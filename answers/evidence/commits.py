"""Commits whose messages are like this one. Each votes for the files that it changed."""

import numpy as np

from answers.evidence.message import Message
from answers.evidence.signal import AlikeCommit, Evidence, Searched, rarities, saturated
from domain.git.work import LASTING, faded
from domain.index.commits import pair_terms
from domain.index.postings import Field, Floats, Hits, Integers, keys_of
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
        shares = _total(searched, hits, terms.title_shares[hits.terms])
        subject_shares = _total(
            searched, hits, terms.title_shares[hits.terms] * (hits.fields == Field.SUBJECT)
        )
        by_message, by_title = self._likenesses(searched, hits, pairs)
        likeness = (by_message + by_title) / 2
        alike = sorted(
            np.flatnonzero(likeness).tolist(), key=lambda at: (-round(float(likeness[at]), 6), -at)
        )
        voters, files, parts = _edits(searched, np.flatnonzero(likeness))
        # The most alike commit may still have little in common with the message.
        worth = np.minimum(1, _LEAST_WORTH + shares) ** 2

        def votes(weights: Floats) -> Floats:
            tally = searched.total(files, (weights * worth)[voters] * parts)
            relative: Floats = np.sqrt(tally / (tally.max(initial=0) + 0.5))
            return relative

        lately = likeness.copy()
        lately[alike] *= faded(commits["at"][alike], searched.repo.newest, LASTING)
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
                "a commit has the title": float(shares.max(initial=0)),
                "a subject has the title": float(subject_shares.max(initial=0)),
                **self._of_repo(searched, hits, pairs),
            },
            commits=[
                AlikeCommit(
                    int(commits["id"][at]), likeness[at], shares[at], subject_shares[at], files[voters == at]
                )
                for at in alike
            ],
        )

    def _likenesses(self, searched: Searched, hits: Hits, pairs: Hits) -> list[Floats]:
        """Scores each commit's likeness to the whole message and to its first line."""
        terms, commits = self._terms, searched.index.commits
        counts = np.where(hits.fields == Field.SUBJECT, _IN_SUBJECT, 1)
        values = rarities(hits, len(terms.texts), len(commits))[hits.terms]
        values *= saturated(hits._replace(counts=counts), commits["length"])
        side_by_side = _total(searched, pairs, rarities(pairs, len(self._pairs), len(commits))[pairs.terms])
        return [
            _likeness(
                (_total(searched, hits, values * weights[hits.terms]) + side_by_side)
                * searched.counted_commits
            )
            for weights in (terms.weights, terms.title_weights)
        ]

    def _of_repo(self, searched: Searched, hits: Hits, pairs: Hits) -> dict[str, float]:
        terms = self._terms
        subjects = np.bincount(hits.terms, hits.fields == Field.SUBJECT, len(terms.texts))
        return {
            "a commit has the message": float(
                _total(searched, hits, terms.shares[hits.terms]).max(initial=0)
            ),
            "words in no commit": float(
                terms.shares @ (np.bincount(hits.terms, minlength=len(subjects)) == 0)
            ),
            "words in many subjects": float(terms.shares @ np.log1p(subjects))
            / np.log(2 + len(searched.index.commits)),
            "jargon in several subjects": float(terms.shares @ (terms.is_jargon * (subjects > 2))),
            "pairs in subjects": len(np.unique(pairs.terms)) / max(1, len(self._pairs)),
        }


def _total(searched: Searched, hits: Hits, values: Floats) -> Floats:
    """Adds the values up for each commit."""
    return np.bincount(hits.documents, values, len(searched.index.commits)).astype(np.float64)


def _likeness(scores: Floats) -> Floats:
    """1 for the best commit, and 0 for all but the voters. Of equals, the newest vote."""
    matching = np.flatnonzero(scores)
    if len(matching) > VOTERS:
        matching = matching[scores[matching] >= np.partition(scores[matching], -VOTERS)[-VOTERS]]
    voters = matching[np.argsort(scores[matching], kind="stable")[-VOTERS:]]
    likeness = np.zeros(len(scores))
    likeness[voters] = scores[voters] / scores[voters].max(initial=1e-9)
    return likeness


def _edits(searched: Searched, voters: Integers) -> tuple[Integers, Integers, Floats]:
    """Columns of a voter, one of today's files that it changed, and that file's part of its vote."""
    ids = searched.index.commits["id"][voters]
    commit_ids, path_ids = searched.edits_of(ids.tolist())
    voter, files = ids.searchsorted(commit_ids), searched.index.files_with_ids(path_ids)
    parts = 1 / np.sqrt(np.bincount(voter)[voter])
    return voters[voter][files >= 0], files[files >= 0], parts[files >= 0]
