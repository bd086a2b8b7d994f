"""Finds the change that each release note tells of."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from domain.changelogs.entries import WRITTEN_IN, Entry
from domain.clues.references import is_hash_term
from domain.highlights.kinds import ChangeKind
from domain.months import DAY
from domain.terms import terms_in
from domain.themes.subjects import read_subject
from ingest.deriving.changes import Change

_BEFORE_ITS_RELEASE, _AFTER_IT = 400 * DAY, 3 * DAY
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
        # Of several with one reference, a change to the product wins.
        in_order = sorted(range(len(changes)), key=lambda at: changes[at].kind <= ChangeKind.OTHER)
        self._cited = {
            term: at for at in in_order for commit in changes[at].commits for term in references[commit]
        }
        # A fragment is named after an issue, which the changelog goes on to cite.
        for first, *others in (each.citations for each in entries if each.citations and not each.release):
            if is_hash_term(first) and first in self._cited:
                self._cited |= dict.fromkeys(set(others) - self._cited.keys(), self._cited[first])

    def change_of(self, entry: Entry, released_at: int) -> int | None:
        cited = next((self._cited[term] for term in entry.citations if term in self._cited), None)
        if cited is not None and self._changes[cited].kind <= ChangeKind.OTHER:
            return cited
        writer = self.writer_of(entry)
        if writer is not None and self._changes[writer].kind <= ChangeKind.OTHER:
            return writer
        alike = self._most_alike(entry.text, released_at)
        return cited if alike is None else alike

    def writer_of(self, entry: Entry) -> int | None:
        """The change that added it to the changelog, if that is known."""
        return next((self._cited.get(term[1:]) for term in entry.citations if term[0] == WRITTEN_IN), None)

    def _most_alike(self, text: str, released_at: int) -> int | None:
        own = terms_in(read_subject(text).told)
        rarest = sorted((self._holders[term] for term in sorted(own) if term in self._holders), key=len)[
            :_RAREST_WORDS
        ]
        candidates = {
            at
            for holders in rarest
            for at in holders
            if -_AFTER_IT <= released_at - self._moments[at] <= _BEFORE_ITS_RELEASE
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
        holders = defaultdict(list)
        for at, terms in enumerate(self._terms):
            for term in terms:
                holders[term].append(at)
        return dict(holders)
