"""What one repository's history says to a question: its places, their people, and the closest change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from answers.evidence.gathering import Search
from answers.evidence.message import Message
from answers.evidence.signal import AlikeCommit
from answers.questions.advice.closest import closest_change
from answers.questions.advice.experts import experts_of
from answers.questions.advice.lines import LineAuthors
from answers.questions.advice.staff import RankedPeople, has_grounds, workforce_at
from answers.ranking.confidence import chance_of_being_right, least_chance, log_odds
from answers.ranking.people import Credit, Scope, Workforce
from answers.ranking.places import EVERY_WORD, RankedFiles, repo_score
from answers.results.advice import Confidence, Expert, Finding
from answers.results.common import MOST_PLACES, PlaceRef
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from storage.git.activity import CommitRow

_FILES_WITH_PEOPLE = 10
_LEAST_BESIDE_THE_BEST = 0.02  # of a file's chance, for a short message
# A commit is a reason to name its author if it is this alike, and has this share of the first line's words.
_NEAR_LIKENESS, _NEAR_SHARE = 0.6, 0.6


@dataclass
class InHistory:
    snapshot: Snapshot
    repo: Repo
    message: Message
    weights: Mapping[str, float]  # of the places, by their keys in the table of work
    places: Sequence[PlaceRef]
    search: Search
    score: float = np.inf
    is_plain_match: bool = True
    # The commits that are like the message, by id, each with the chance of its files.
    alike: Mapping[int, tuple[AlikeCommit, float]] = field(default_factory=dict)
    lines: LineAuthors | None = None

    @classmethod
    def of(cls, snapshot: Snapshot, message: Message, ranked: RankedFiles, search: Search) -> "InHistory":
        searched, evidence = ranked.gathered
        is_likely = ranked.chances >= _LEAST_BESIDE_THE_BEST * (1.1 - message.wordiness) * ranked.chances.max(
            initial=0
        )
        likely = dict(zip(ranked.files[is_likely].tolist(), ranked.chances[is_likely].tolist(), strict=True))
        paths, chances = searched.index.paths, np.zeros(len(searched.index.files))
        chances[ranked.files] = ranked.chances
        return cls(
            snapshot,
            searched.repo,
            message,
            weights={paths[file]: likely[file] for file in list(likely)[:_FILES_WITH_PEOPLE]},
            places=[
                PlaceRef(
                    repo=searched.repo.name,
                    path=paths[file],
                    **(spot._asdict() if (spot := evidence.spots.get(file)) else {}),
                )
                for file in ranked.files[:MOST_PLACES].tolist()
                if file in likely
                or evidence.of_files["is a frame"][file]
                or evidence.of_files["is named"][file]
            ],
            search=search,
            score=repo_score(ranked, message, is_given=search.repos is not None),
            is_plain_match=_is_plain_match(message, ranked),
            alike={each.id: (each, float(chances[each.files].sum())) for each in evidence.commits},
        )

    @cached_property
    def commits(self) -> dict[int, CommitRow]:
        return self.snapshot.reads.commits_by_id(self.alike) if self.alike else {}

    @cached_property
    def workforce(self) -> Workforce:
        reads, person_of = self.snapshot.reads, self.snapshot.people.by_identity
        authors = [(id_, self.commits[id_].author_id) for id_ in self.alike]
        credits = {}
        for id_, identity_id in authors + (reads.co_authors_of(self.alike) if self.alike else []):
            commit, (alike, _) = self.commits[id_], self.alike[id_]
            is_near = (
                alike.likeness >= _NEAR_LIKENESS and alike.share >= _NEAR_SHARE and not commit.is_routine
            )
            weight = alike.likeness**2 * (commit.expertise_weight if commit.files else 0.5)
            credits[id_, person_of[identity_id]] = Credit(
                person_of[identity_id], id_, commit.at, weight, is_near
            )
        return workforce_at(
            self.snapshot, self.repo, self.weights, self._counted_commits(), list(credits.values())
        )

    def _counted_commits(self) -> Collection[int] | None:
        """Returns the ids of the commits that the question keeps to, or None for all."""
        period, only = self.search.period, self.search.commit_ids
        if not (period and self.repo.history):
            return None
        during = {id_ for _, id_ in self.snapshot.reads.commit_times(self.repo.history, period.time_range)}
        return during if only is None else during.intersection(only)

    @cached_property
    def staff(self) -> RankedPeople:
        return RankedPeople.of(
            self.snapshot,
            self.repo,
            self.workforce,
            "people",
            has_grounds(self.workforce),
            self.message.wordiness,
        )

    @cached_property
    def people(self) -> dict[Person, float]:
        writers = self.lines.by_person if self.lines else ()
        return {person: self.staff.chance_of(person) for person in (*self.staff.ranked, *writers)}

    def in_order_to_ask(self, able: Sequence[Person]) -> list[Person]:
        ranked = self.staff.in_order_to_ask([each for each in able if each in self.workforce.numbers])
        return self.lines.first_among(able, ranked, self.staff) if self.lines else ranked

    def experts(self, people: Sequence[Person]) -> list[Expert]:
        writers = self.lines.experts(self.staff, people) if self.lines else {}
        others = [each for each in people if each not in writers]
        experts = writers | dict(zip(others, experts_of(self.staff, others, self.commits), strict=True))
        return [experts[person] for person in people]

    def commits_of(self, people: Sequence[Person]) -> int:
        """The alike ones, or those to the first place where none is alike or too many are."""
        counted = set(people)
        alike = {each.commit_id for each in self.workforce.alike if each.is_near and each.person in counted}
        if alike and self.workforce.has_all_alike:
            return len(alike)
        return max(len(alike), self.workforce.commits_at(0, counted) if self.weights else 0)

    def finding(self, first: Expert) -> Finding:
        alike = [(self.commits[id_], *own) for id_, own in self.alike.items()]
        closest = closest_change(self.snapshot, self.repo, self.message, alike, first)
        return Finding(repo=self.repo.name, first=first, places=tuple(self.places), closest=closest)

    def chance_of_being_right(self, first: Person, own_chance: float) -> float:
        if first not in self.workforce.numbers:
            return least_chance(Confidence.LIKELY)
        chance = chance_of_being_right(self.confidence_features(first, own_chance), self.message.wordiness)
        if self.lines and first in self.lines.by_person:
            chance = max(chance, min(own_chance, self.lines.share_of(first) + 0.4))
        if own_chance < least_chance("repository"):
            return 0
        return chance if self.staff.is_around(first) else min(chance, least_chance(Confidence.LIKELY))

    def confidence_features(self, first: Person, own_chance: float) -> dict[str, float]:
        number, features = self.workforce.numbers[first], self.staff.scored.features
        chances = list(self.weights.values())
        return {
            "repository": log_odds(own_chance),
            "person": log_odds(self.staff.chance_of(first)),
            "file": max(chances, default=0),
            "files": sum(chances),
            "reach": features["reach"][number],
            "share": features["wrote place lasting"][number],
            "share around": features["wrote folder lasting"][number],
            "reviews and merges": max(
                features[f"{each} place lasting"][number] for each in ("reviewed", "merged")
            ),
            "alike": features["alike lasting"][number],
            "changes": np.log1p(min(self.workforce.most(Scope.PLACE, "real_changes")[number], 30)) / 3,
            "idle": features["idle"][number],
            "constant": 1,
        }


def _is_plain_match(message: Message, ranked: RankedFiles) -> bool:
    evidence, best = ranked.gathered.evidence, ranked.files[:MOST_PLACES]

    def most(name: str) -> float:
        return float(evidence.of_fit[name][best].max(initial=0))

    in_a_file = most("has the words") if len(message.words) == 1 else most("name has the title")
    shares = (
        evidence.of_repo[
            "a commit has the message" if len(message.words) == 1 else "a subject has the title"
        ],
        most("path has the title"),
        in_a_file,
    )
    return (
        max(shares) >= EVERY_WORD
        or max(most("is a frame"), most("is named")) >= EVERY_WORD
        or most("defines all that is asked") > 1
        or evidence.of_repo["jargon in several subjects"] >= 0.5
    )
