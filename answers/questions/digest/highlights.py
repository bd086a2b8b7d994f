"""Chooses what to tell of one repository: its highlights, and then the rest by area."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import filterfalse

from answers.questions.digest.changes import ChangeLoader, TimelineChange
from answers.results.digest import AreaNews, Highlight
from domain.highlights.headlines import is_vague
from domain.highlights.kinds import ChangeKind
from domain.people.redaction import Redacted
from domain.terms import terms_in
from domain.themes.subjects import is_common_verb

_FEWEST, _MOST = 5, 8  # highlights
_MOST_NOTICES, _KEPT_FOR_FIXES = 5, 2
_FOR_BEING_NEW = 1.5  # log odds
_OF_AN_AREA, _MOST_REVERTS = 4, 3
_CANDIDATES = 20  # the leading changes whose words are read
_ALL_READ_UP_TO = 300  # changes, in a digest of one repository
_SAME_WORDS = 0.75  # the share of their words at which two changes say the same


def leading_candidates(changes: Sequence[TimelineChange]) -> list[TimelineChange]:
    """Returns those worth reading for a highlight. `changes` have the most consequential first."""
    fixes = [each for each in changes if each.kind is ChangeKind.FIX]
    themes = {each.theme for each in _ranked(changes)[:_CANDIDATES] + fixes[: 2 * _KEPT_FOR_FIXES]}
    return [each for each in changes if each.theme in themes] or list(changes[:1])


def candidates_by_area(changes: Sequence[TimelineChange]) -> list[TimelineChange]:
    """Returns those worth reading for a digest of one repository, which also tells of each area."""
    if len(changes) <= _ALL_READ_UP_TO:
        return list(changes)
    leads = {*_ranked(changes)[:_CANDIDATES], *(each for each in changes if each.kind.is_a_notice)}
    leads.update([each for each in changes if each.kind is ChangeKind.FIX][:_CANDIDATES])
    leads.update(each for each in changes if each.kind is ChangeKind.REVERT)
    leads.update(*(own[: 3 * _OF_AN_AREA] for own in _by_area(changes).values()))
    # Their own people's further work is told with them.
    theirs = {(each.theme, author) for each in leads for author in each.authors}
    return [each for each in changes if each in leads or (each.theme, min(each.authors)) in theirs]


def _by_area(changes: Sequence[TimelineChange]) -> dict[int, list[TimelineChange]]:
    """Changes to the product come before upkeep."""
    by_area = defaultdict(list)
    for change in sorted(
        changes, key=lambda each: 0 if each.kind.is_a_notice else max(each.kind, ChangeKind.OTHER)
    ):
        if change.kind <= ChangeKind.UPKEEP:
            by_area[change.area].append(change)
    return by_area


class Editor:
    """Each change is told once at most."""

    def __init__(self, loader: ChangeLoader, changes: Sequence[TimelineChange]) -> None:
        self._loader, self._changes = loader, changes
        self._told: set[TimelineChange] = set()
        self._said: list[set[str]] = []
        self._terms: dict[TimelineChange, set[str]] = {}
        self._by_theme: dict[int, list[TimelineChange]] = defaultdict(list)
        for change in changes:
            self._by_theme[change.theme].append(change)
        self._is_busy = len({each.theme for each in _ranked(changes)}) > _FEWEST

    def highlights(self) -> list[Highlight]:
        ranked = _ranked(self._changes)
        chosen = self._take([each for each in ranked if each.kind.is_a_notice], _MOST_NOTICES)
        likely = [each for each in ranked if each.consequence > 0 and not each.kind.is_a_notice]
        fixes = [each for each in likely if each.kind is ChangeKind.FIX]
        chosen += self._take(likely, _MOST - len(chosen) - min(len(fixes), _KEPT_FOR_FIXES))
        has_fixes = sum(each.kind is ChangeKind.FIX for each in chosen)
        chosen += self._take(fixes, min(_KEPT_FOR_FIXES - has_fixes, _MOST - len(chosen)))
        chosen += self._take(likely, _MOST - len(chosen))
        chosen += self._take(ranked, _FEWEST - len(chosen))
        return sorted(chosen, key=lambda each: each.kind)

    def areas(self, names: Sequence[Redacted], commits: Mapping[int, int]) -> list[AreaNews]:
        """`commits` are by the areas' positions."""
        by_area = _by_area(self._changes)
        news = [
            AreaNews(
                name=names[area] if area < len(names) else None,
                commits=commits.get(area, 0),
                changes=tuple(self._take(by_area[area], _OF_AN_AREA)),
            )
            for area in sorted(by_area, key=lambda area: (area >= len(names), -commits.get(area, 0), area))
        ]
        return [each for each in news if each.changes]

    def reverts(self) -> list[Highlight]:
        return self._take([each for each in self._changes if each.kind is ChangeKind.REVERT], _MOST_REVERTS)

    def _take(self, changes: Sequence[TimelineChange], most: int) -> list[Highlight]:
        taken: list[Highlight] = []
        for change in changes:
            if len(taken) < most and change not in self._told and self._is_news(change):
                with_it = [each for each in self._by_theme[change.theme] if self._goes_with(each, change)]
                self._told.update([change, *with_it])
                self._said.append(self._words(change))
                taken.append(self._loader.highlight(change, with_it))
        return taken

    def _is_news(self, change: TimelineChange) -> bool:
        text, words = self._loader.text_of(change), self._words(change)
        is_repeated = any(
            len(words & said) >= _SAME_WORDS * len(words | said)
            for said in filterfalse(words.isdisjoint, self._said)
        )
        return (
            bool(text)
            and not is_repeated
            and (change.kind.is_a_notice or not is_vague(text) or not self._is_busy)
        )

    def _goes_with(self, other: TimelineChange, lead: TimelineChange) -> bool:
        """Its own people's further work on it, which is no news in itself."""
        if other is lead or other in self._told or other.note or not other.authors <= lead.authors:
            return False
        if other.kind in (ChangeKind.FEATURE, ChangeKind.FIX, ChangeKind.OTHER):
            return (
                self._is_busy and other.kind >= lead.kind and len(self._words(other) & self._words(lead)) > 1
            )
        return (
            other.kind is ChangeKind.UPKEEP
            and lead.kind is not ChangeKind.UPKEEP
            and bool(self._words(other) & self._words(lead))
        )

    def _words(self, change: TimelineChange) -> set[str]:
        if change not in self._terms:
            text = self._loader.text_of(change)
            telling = " ".join(word for word in text.split() if not is_common_verb(word))
            self._terms[change] = terms_in(telling) or {text}
        return self._terms[change]


def _ranked(changes: Sequence[TimelineChange]) -> list[TimelineChange]:
    """Notices, and then the other changes to the product, where something new counts for more."""
    return sorted(
        (each for each in changes if each.kind <= ChangeKind.OTHER),
        key=lambda each: (
            min(each.kind, ChangeKind.FEATURE),
            -each.consequence - _FOR_BEING_NEW * (each.kind is ChangeKind.FEATURE),
        ),
    )
