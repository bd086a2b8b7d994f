"""Goes once through a period's timeline. It counts every row, and keeps only those that may be told."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from answers.questions.themes import in_weightiest_themes
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.activity import NO_AREA
from domain.git.timeline import TIMELINE
from domain.highlights.kinds import ChangeKind
from domain.index.postings import Flags, Integers, Records, joined_records
from domain.months import TimeRange

MOST_THEMES = 53
_OF_EACH_KIND, _OF_EACH_AREA = 24, 8  # changes, in one repository


class Limits(NamedTuple):
    """None leaves nothing out."""

    commit_ids: Integers | None = None
    people: Collection[Person] | None = None
    notes: Collection[int] = ()  # keys. Their changes are told, whichever commits count


@dataclass
class Tally:
    span: TimeRange
    commits: Counter[Person] = field(default_factory=Counter)  # a change counted once
    by_robots: int = 0


@dataclass
class Survey:
    tallies: list[Tally]  # the last is the period's
    by_repo: dict[Repo | None, Counter[Person]]  # a repository's own count has all copies
    by_area: Counter[tuple[int, int]]  # by history and position
    rows: Records  # of people who are named
    commit_ids: list[int]  # all that count, if there are limits
    first_at: int


def survey(snapshot: Snapshot, repos: Sequence[Repo], spans: Sequence[TimeRange], limits: Limits) -> Survey:
    found = Survey(
        [Tally(span) for span in spans], defaultdict(Counter), Counter(), np.zeros(0, TIMELINE), [], 0
    )
    authors, ends = _Authors(snapshot, repos, limits), np.array([span[1] for span in spans])
    kept, counted = list[Records](), [np.zeros((3, 0), np.int64)]
    for rows in snapshot.reads.derived.timeline(repos, (spans[0][0], spans[-1][1])):
        author, span = authors.numbers_of(rows), ends.searchsorted(rows["at"], side="right")
        is_within = (
            np.ones(len(rows), bool) if limits.commit_ids is None else np.isin(rows["id"], limits.commit_ids)
        )
        counts = is_within & authors.are_wanted[author]
        counted.append(np.array([rows["change"] ^ span, author, span]).compress(counts, axis=1))
        is_now = span == len(spans) - 1
        is_tallied = counts & is_now & authors.are_human[author]
        _count(found, authors, rows.compress(is_tallied), author[is_tallied], limits)
        is_a_note = (rows["author"] == 0) & (limits.people is None)
        is_told = (is_within | np.isin(rows["note"], list(limits.notes))) & is_now
        has_named_author = (authors.are_wanted & authors.are_named)[author]
        kept.append(_promising(rows.compress(is_told & (is_a_note | has_named_author))))
    _count_changes(found.tallies, authors, np.concatenate(counted, axis=1))
    rows = joined_records(kept, TIMELINE)
    # A fork holds its upstream's commits, and a copy is the same change again.
    order = np.lexsort((rows["id"], -rows["weight"]))
    found.rows = rows.take(np.sort(order[np.unique(rows["change"][order], return_index=True)[1]]))
    return found


class _Authors:
    """Numbers people as it meets them. 0 is nobody."""

    def __init__(self, snapshot: Snapshot, repos: Sequence[Repo], limits: Limits) -> None:
        self._person_of, self._team = snapshot.people.by_identity, limits.people
        self.repos = snapshot.repos.by_history
        by_agents = (
            pair for repo in repos if repo.history for pair in snapshot.reads.agent_work(repo.history).items()
        )
        self._by_agents, self._instead = np.array(sorted(by_agents), np.int64).reshape(-1, 2).T
        self._numbers: dict[Person, int] = {}
        self.people: list[Person] = []  # the first has the number 1
        self.are_wanted = self.are_human = self.are_named = np.zeros(1, bool)

    def numbers_of(self, rows: Records) -> Integers:
        """What an agent wrote for somebody is theirs."""
        identities = rows["author"].copy()
        is_by_agent = np.isin(rows["id"], self._by_agents) & (rows["author"] > 0)
        identities[is_by_agent] = self._instead[self._by_agents.searchsorted(rows["id"][is_by_agent])]
        distinct, of_row = np.unique(identities, return_inverse=True)
        people = map(self._person_of.get, distinct.tolist())
        numbers = [self._numbers.setdefault(each, len(self._numbers) + 1) if each else 0 for each in people]
        self.people = list(self._numbers)
        self.are_wanted = np.array(
            [False, *(self._team is None or each in self._team for each in self.people)]
        )
        self.are_human = np.array([False, *(each.is_human for each in self.people)])
        self.are_named = np.array([False, *(each.is_named for each in self.people)])
        return np.array(numbers, np.int64).take(of_row)


def _count(found: Survey, authors: _Authors, rows: Records, author: Integers, limits: Limits) -> None:
    """Adds the rows to the counts by repository and by area."""
    histories = rows["history"].astype(np.int64)
    for (history_id, number), count in _pairs(histories, author, len(authors.people) + 1).items():
        found.by_repo[authors.repos[history_id]][authors.people[number - 1]] += count
    found.by_area.update(_pairs(histories, rows["area"], NO_AREA + 1))
    found.commit_ids += [] if limits.commit_ids is None else rows["id"].tolist()
    found.first_at = int(rows["at"].min(initial=found.first_at or rows["at"].max(initial=0)))


def _count_changes(tallies: Sequence[Tally], authors: _Authors, counted: Integers) -> None:
    """A copy that lands in a later month is that month's work too."""
    _, author, span = counted.take(np.unique(counted[0], return_index=True)[1], axis=1)
    for (at, number), count in _pairs(span, author, len(authors.people) + 1).items():
        if (person := authors.people[number - 1]).is_human:
            tallies[at].commits[person] = count
        else:
            tallies[at].by_robots += count


def _pairs(first: Integers, second: Integers, bound: int) -> dict[tuple[int, int], int]:
    """How often each occurs. `bound` is above every second one."""
    keys, counts = np.unique(first * bound + second, return_counts=True)
    return {divmod(key, bound): count for key, count in zip(keys.tolist(), counts.tolist(), strict=True)}


def _promising(rows: Records) -> Records:
    """The themes of the most consequential changes of each kind and area, and the weightiest themes."""
    changes = rows.take(np.unique(rows["lead"], return_index=True)[1])
    histories = changes["history"].astype(np.int64) << 8
    is_best = _among_the_best(histories + changes["kind"], changes, _OF_EACH_KIND)
    is_best |= (changes["kind"] <= ChangeKind.UPKEEP) & _among_the_best(
        histories + changes["area"], changes, _OF_EACH_AREA
    )
    is_kept = np.isin(rows["theme"], changes["theme"][is_best]) | (rows["kind"] == ChangeKind.REVERT)
    return rows.compress(is_kept | in_weightiest_themes(rows, MOST_THEMES))


def _among_the_best(groups: Integers, changes: Records, most: int) -> Flags:
    order = np.lexsort((-changes["consequence"], changes["kind"] > ChangeKind.OTHER, groups))
    is_best = np.zeros(len(groups), bool)
    is_best[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order]) < most
    return is_best
