"""Finds the change that each release note tells of."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from domain.changelogs.entries import WRITTEN_IN, Entry
from domain.clues.references import is_hash_term
from domain.highlights.kinds import ChangeKind
from domain.months import DAY, FOREVER, TimeRange
from domain.terms import terms_in
from domain.themes.subjects import read_subject
from ingest.deriving.changes import Change

_LONGEST_WAIT = 400 * DAY  # of a change for its release
_WAITS_FOR_ITS_MERGE, _AFTER_ITS_RELEASE = 90 * DAY, 14 * DAY
_ALIKE = 0.5  # the share of their words that a note and a title have in common
_RAREST_WORDS = 3


class Matcher:
    """Changes are known by their positions."""

    def __init__(
        self,
        changes: Sequence[Change],
        moments: Sequence[int],
        references: Sequence[Collection[str]],
        entries: Collection[Entry],
    ) -> None:
        """`moments` and `references` have one for each commit."""
        self._changes, self._moments = changes, [moments[change.commits[0]] for change in changes]
        self._citing = defaultdict[str, list[int]](list)
        for at, change in enumerate(changes):
            for term in {term for commit in change.commits for term in references[commit]}:
                self._citing[term].append(at)
        # A fragment is named after an issue, which the changelog goes on to cite.
        for first, *others in (each.citations for each in entries if each.citations and not each.release):
            if is_hash_term(first):
                for term in set(others) - self._citing.keys():
                    self._citing[term] = self._citing[first]

    def change_of(self, entry: Entry, after: int, released_at: int) -> int | None:
        """`after` is the moment of the release before. A note may cite an old change, such as a fault's."""
        window = (after - _WAITS_FOR_ITS_MERGE, released_at + _AFTER_ITS_RELEASE)
        cited = self._cited(entry.citations, window)
        for found in (cited, self.writer_of(entry)):
            if found is not None and self._is_to_the_product(found):
                return found
        alike = self._most_alike(entry.text, (max(window[0], released_at - _LONGEST_WAIT), window[1]))
        return cited if alike is None else alike

    def writer_of(self, entry: Entry) -> int | None:
        """The change that added it to the changelog, if that is known."""
        return self._cited([term[1:] for term in entry.citations if term[0] == WRITTEN_IN], (0, FOREVER))

    def _cited(self, terms: Iterable[str], window: TimeRange) -> int | None:
        """By the first reference that any has. Of several, the latest change to the product wins."""
        for term in terms:
            if own := [
                at for at in self._citing.get(term, ()) if window[0] <= self._moments[at] <= window[1]
            ]:
                return max(own, key=lambda at: (self._is_to_the_product(at), at))
        return None

    def _is_to_the_product(self, at: int) -> bool:
        return self._changes[at].kind <= ChangeKind.OTHER

    def _most_alike(self, text: str, window: TimeRange) -> int | None:
        own = terms_in(read_subject(text).told)
        rarest = sorted((self._holders[term] for term in sorted(own) if term in self._holders), key=len)
        at_moment, (since, until) = self._moments.__getitem__, window
        candidates = {
            at
            for holders in rarest[:_RAREST_WORDS]
            for at in holders[
                bisect_left(holders, since, key=at_moment) : bisect(holders, until, key=at_moment)
            ]
        }
        likeness = {
            at: 2 * len(own & self._terms[at]) / (len(own) + len(self._terms[at])) for at in candidates
        }
        best = max(likeness, key=lambda at: (likeness[at], at), default=None)
        return best if best is not None and likeness[best] >= _ALIKE else None

    @cached_property
    def _terms(self) -> list[set[str]]:
        return [terms_in(change.subject.told) for change in self._changes]

    @cached_property
    def _holders(self) -> Mapping[str, list[int]]:
        """The changes that have each term, the oldest first."""
        holders = defaultdict(list)
        for at in sorted(range(len(self._changes)), key=self._moments.__getitem__):
            for term in self._terms[at]:
                holders[term].append(at)
        return dict(holders)
