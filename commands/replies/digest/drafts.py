"""Lays a digest out with so many lines of such a length. `post` chooses those that fit."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from more_itertools import interleave_longest

from answers.results.digest import Digest, Highlight, RepoNews
from commands.replies.digest.lines import (
    highlight_line,
    quiet_line,
    release_line,
    release_text,
    short_line,
    text_of,
)
from commands.replies.people.sentences import GENERATED
from commands.replies.reply import Line, Section, ToldHighlight, bold
from domain.highlights.kinds import ChangeKind
from domain.phrases import counted, listed

_HEADINGS = {ChangeKind.FEATURE: "New", ChangeKind.FIX: "Fixed", ChangeKind.OTHER: "Changed"}
_WHOLE_TEXT = 300  # characters
_MOST_REVERTS = 3


class Item(NamedTuple):
    """One line: a highlight, or else the repository's release, or else that it had only upkeep."""

    news: RepoNews
    highlight: Highlight | None = None

    @property
    def kind(self) -> ChangeKind:
        if self.highlight:
            return self.highlight.kind
        return ChangeKind.RELEASE if self.news.release else ChangeKind.UPKEEP

    def line(self, length: int) -> Line:
        if self.highlight:
            return highlight_line(self.highlight, length)
        return release_line(self.news.release, length) if self.news.release else quiet_line(self.news, length)

    def told(self) -> list[ToldHighlight]:
        if own := self.highlight:
            return [
                ToldHighlight(own.repo or "", own.kind, text_of(own, _WHOLE_TEXT), own.people, own.commits)
            ]
        if release := self.news.release:
            commits = (release.commit,) if release.commit else ()
            return [
                ToldHighlight(self.news.repo or "", ChangeKind.RELEASE, release_text(release), (), commits)
            ]
        return []


def items_of(digest: Digest) -> list[Item]:
    """Each repository has one before any has a second. Later ones are in the order of their kinds."""
    lists = [
        [*[Item(news)] * bool(news.release), *(Item(news, each) for each in news.highlights)] or [Item(news)]
        for news in digest.repos
    ]
    later = interleave_longest(*(own[1:] for own in lists))
    # What must be known comes before a second line of anything else.
    return [*(own[0] for own in lists), *sorted(later, key=lambda item: min(item.kind, ChangeKind.FEATURE))]


def in_order_shown(digest: Digest, items: Sequence[Item], start: int = 0) -> list[Item]:
    """`start` is how many items came before these."""
    firsts = first_lines_left(digest, start)
    return [*items[:firsts], *sorted(items[firsts:], key=lambda item: item.kind)]


def first_lines_left(digest: Digest, start: int) -> int:
    """A digest of several repositories opens with a line for each. Returns how many follow `start` items."""
    return max(0, len(digest.repos) - start) if len(digest.repos) > 1 else 0


def sections_of(digest: Digest, items: Sequence[Item], length: int, start: int = 0) -> list[Section]:
    """`items` are in the order shown, and `start` is how many came before them."""
    several = len(digest.repos) > 1

    def line(item: Item) -> Line:
        return (
            [bold(f"{item.news.repo or 'Across repositories'}: "), *item.line(length)]
            if several
            else item.line(length)
        )

    firsts = first_lines_left(digest, start)
    sections = [Section([], list(map(line, items[:firsts])))] if items[:firsts] else []
    for heading, own in groupby(items[firsts:], key=_heading):
        lines = list(map(line, own))
        sections.append(Section([[bold(heading)]], lines) if heading else Section(lines))
    return sections


def by_area(news: RepoNews, most: int, length: int) -> list[Section]:
    """Each area has one change before any has a second."""
    chosen = {id(each) for each in list(interleave_longest(*(area.changes for area in news.areas)))[:most]}
    lines: list[Line] = []
    for area in news.areas:
        if changes := [each for each in area.changes if id(each) in chosen]:
            amount = (
                f" ({counted(area.commits, 'commit')})" if area.name and area.commits > len(changes) else ""
            )
            runs = [run for change in changes for run in ("; ", *short_line(change, length, area.name))]
            lines.append([bold(area.name or "Elsewhere"), f"{amount}: ", *runs[1:]])
    return [Section([[bold("More, by area")]], lines)] if lines else []


def reverts_line(digest: Digest, length: int) -> Line:
    reverts = [each for news in digest.repos for each in news.reverts][:_MOST_REVERTS]
    runs = [run for each in reverts for run in ("; ", *short_line(each, length))]
    return [bold("Reverted: "), *runs[1:]] if runs else []


def generated_lines(digest: Digest) -> list[Line]:
    """Returns what a language model wrote of each repository."""
    lines: list[Line] = []
    for news in (each for each in digest.repos if each.generated):
        text = f"{news.generated} {GENERATED}"
        lines.append([bold(f"{news.repo}: "), text] if len(digest.repos) > 1 else [text])
    return lines


def untold_repos(digest: Digest, told: int, most_names: int) -> Line:
    names = [news.repo for news in digest.repos[told:] if news.repo]
    if len(digest.repos) == 1 or not names:
        return []
    return (
        [f"Also active: {listed(names, most_names)}."]
        if most_names
        else [f"{counted(len(names), 'more repository')} had work too."]
    )


def _heading(item: Item) -> str:
    if item.highlight and item.highlight.month:
        return "From profile pages"
    return "Take note" if item.kind.is_a_notice else _HEADINGS.get(item.kind, "")
