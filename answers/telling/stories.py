"""Tells some commits as themes."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from answers.results.themes import Story, Theme
from answers.snapshot.snapshot import Snapshot
from answers.telling.briefs import theme_brief
from answers.telling.examples import kinds_of, main_areas, notable, one_of_each
from answers.telling.work import is_upkeep, work_of
from domain.themes.grouping import group
from domain.themes.purpose import purpose_in
from domain.themes.releases import version_set_by
from domain.themes.titles import Titler, most_telling_first
from domain.themes.work import weight_of
from storage.git.activity import CommitRow

# What a lone commit must weigh to be a theme: a feature of some hundred lines, or a very large fix.
_LEAST_ALONE = 1.7
_LOOSE_PART = 0.55  # for many changes to one place, which are no single piece of work
_WORTH_CACHING = 8  # commits
_UPKEEP_EXAMPLES = 2
_EXPLAINED = 3  # of a theme's commits, which are those that its summary tells


class Piece(NamedTuple):
    """A group of commits, before it is known whether it is told."""

    weight: float
    title: str
    commits: list[CommitRow]  # the most telling first
    is_gone: bool


@dataclass(frozen=True)
class _Grouping:
    leading: list[Piece]  # every one that may be told
    releases: list[int]  # the commits that are in no group

    def __len__(self) -> int:
        return sum(len(piece.commits) for piece in self.leading)


def leading_pieces(snapshot: Snapshot, commits: Iterable[CommitRow], most: int) -> list[Piece]:
    """The weightiest first."""
    return _told_pieces(snapshot, commits, most, most)[0]


def _told_pieces(
    snapshot: Snapshot, commits: Iterable[CommitRow], fewest: int, most: int
) -> tuple[list[Piece], set[int]]:
    """And the commits that are in any group, which upkeep is not, nor anything by somebody unnamed."""
    by_history, grouped, pieces = defaultdict(list), set[int](), list[Piece]()
    for commit in one_of_each(commits):
        if not is_upkeep(commit) and snapshot.can_cite(commit):
            by_history[commit.history_id].append(commit)
    for history_id, own in by_history.items():
        history = snapshot.repos.by_history[history_id].history
        assert history
        load = partial(_grouping, snapshot, own, fewest, most)
        key = ("themes", fewest, most, hash(frozenset((commit.id, commit.author_id) for commit in own)))
        grouping = (
            snapshot.reads.cached_per_history(history, key, load, is_small=True)
            if len(own) >= _WORTH_CACHING
            else load()
        )
        pieces += grouping.leading
        grouped |= {commit.id for commit in own}.difference(grouping.releases)
    return _chosen(pieces, fewest, most), grouped


def _chosen(pieces: list[Piece], fewest: int, most: int) -> list[Piece]:
    ranked = sorted(pieces, key=lambda piece: (-round(piece.weight, 6), piece.commits[0].sha))
    return [
        piece
        for at, piece in enumerate(ranked)
        if at < fewest or len(piece.commits) > 1 or piece.weight >= _LEAST_ALONE
    ][:most]


def story_of(snapshot: Snapshot, commits: Sequence[CommitRow], fewest: int, most: int) -> Story:
    """A small lone commit is a theme only to make up the `fewest`."""
    told, grouped = _told_pieces(snapshot, commits, fewest, most)
    explanations = snapshot.reads.explanations_of(
        [each.id for piece in told for each in piece.commits[:_EXPLAINED]]
    )
    upkeep = [
        commit for commit in one_of_each(commits) if commit.id not in grouped and snapshot.can_cite(commit)
    ]
    return Story(
        themes=tuple(_theme(snapshot, piece, explanations) for piece in told),
        smaller=len(grouped) - sum(len(piece.commits) for piece in told),
        upkeep=len(upkeep),
        upkeep_examples=tuple(map(snapshot.cite, notable(upkeep, _UPKEEP_EXAMPLES))),
    )


def _grouping(snapshot: Snapshot, commits: list[CommitRow], fewest: int, most: int) -> _Grouping:
    work, by_id = work_of(snapshot, commits), {commit.id: commit for commit in commits}
    releases = {each.id for each in work if version_set_by(each.subject, each.paths)}
    work = [each for each in work if each.id not in releases]
    titler, pieces, weights = Titler(work), list[Piece](), list[float]()
    # Titles are dear, and can only lower a weight, so groups that cannot be told go without.
    for weight, theme in sorted(((weight_of(each), each) for each in group(work)), key=lambda each: -each[0]):
        needed = most if len(theme) > 1 or weight >= _LEAST_ALONE else fewest
        if len(weights) < needed or weights[-needed] <= round(weight, 6):
            title = titler.title(theme := most_telling_first(theme))
            own, is_gone = [by_id[each.id] for each in theme], not any(each.lasting for each in theme)
            pieces.append(Piece(weight * (_LOOSE_PART if title.is_loose else 1), title.text, own, is_gone))
            insort(weights, round(pieces[-1].weight, 6))
    return _Grouping(pieces, sorted(releases))


def _theme(snapshot: Snapshot, piece: Piece, explanations: dict[int, str]) -> Theme:
    people = {snapshot.people.by_identity[commit.author_id] for commit in piece.commits}
    purposes = (
        (at, purpose_in(snapshot.redact(explanations.get(commit.id, "")), commit.subject))
        for at, commit in enumerate(piece.commits[:_EXPLAINED])
    )
    purpose = next(((at, snapshot.redact(text)) for at, text in purposes if text), None)
    theme = Theme(
        repo=snapshot.repos.by_history[piece.commits[0].history_id].name,
        title=snapshot.redact(piece.title),
        people=tuple(
            map(snapshot.person_ref, sorted(people, key=lambda each: (each.name.casefold(), each.id)))
        ),
        commits=tuple(map(snapshot.cite, piece.commits)),
        kinds=kinds_of(piece.commits),
        areas=main_areas(piece.commits),
        purpose=purpose,
        is_gone=piece.is_gone,
    )
    if not snapshot.reads.shows_generated:
        return theme
    return theme.model_copy(update={"generated": snapshot.generated(theme_brief(theme))})
