"""What open pull requests say to a question."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from answers.evidence.gathering import Search
from answers.evidence.message import Message
from answers.ranking.confidence import least_chance
from answers.ranking.places import text_score
from answers.results.advice import Confidence, Expert, Finding, LastActive, Proposing
from answers.results.common import MOST_PLACES, PlaceRef
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.snapshot import Snapshot
from domain.terms import terms_in

MOST_PULLS = 3
_LEAST_SHARE = 0.7  # of the first line's words


class Proposals:
    def __init__(self, snapshot: Snapshot, message: Message, search: Search) -> None:
        self._snapshot, self._message = snapshot, message
        words, weights = message.title_words, message.weights_of(message.title_words)

        # Most pull requests have too few of the terms, which is quick to see.
        weight_by_term: dict[str, float] = defaultdict(float)
        for word, weight in zip(words, weights.tolist(), strict=True):
            for term in {word.term, *word.parts}:
                weight_by_term[term] += weight

        def share_of(terms: set[str]) -> float:
            if sum(weight_by_term[term] for term in terms if term in weight_by_term) < _LEAST_SHARE:
                return 0
            return float(weights @ [word.is_in(terms) for word in words])

        matching = (
            []
            if search.period
            else snapshot.reads.pulls.still_open(lambda _, terms: share_of(terms) >= _LEAST_SHARE)
        )
        self.pulls = [pull for pull in matching if _is_within(pull, search)]  # the latest first
        self._share = max(
            (share_of(terms_in(" ".join([each.title, *each.labels]))) for each in self.pulls), default=0
        )

    @property
    def score(self) -> float:
        return text_score(self._share, self._message)

    @property
    def is_plain_match(self) -> bool:
        return self._share > 0.99

    @property
    def people(self) -> dict[Person, float]:
        counts = Counter(pull.author for pull in self.pulls if pull.author)
        return {person: count / len(self.pulls) for person, count in counts.most_common()}

    def in_order_to_ask(self, able: Sequence[Person]) -> list[Person]:
        return list(able)

    def experts(self, people: Sequence[Person]) -> list[Expert]:
        return [
            self._expert(person, [pull for pull in self.pulls if pull.author is person]) for person in people
        ]

    def _expert(self, person: Person, own: Sequence[PullRequest]) -> Expert:
        return Expert(
            person=self._snapshot.person_ref(person),
            repo=own[0].repo.name,
            commits=0,
            strength="strong",
            last_active=LastActive(at=own[0].updated_at, is_recent=True),
            reasons=(Proposing(count=len(own)),),
            evidence=tuple(map(self._snapshot.cite_pull, own[:MOST_PULLS])),
        )

    def commits_of(self, people: Sequence[Person]) -> int:
        return 0

    def finding(self, first: Expert) -> Finding:
        pull = next(each for each in self.pulls if each.author and each.author.id == first.person.id)
        places = (PlaceRef(repo=first.repo, path=path) for path in pull.files[:MOST_PLACES])
        return Finding(repo=first.repo, first=first, places=tuple(places), closest=None)

    def chance_of_being_right(self, first: Person, own_chance: float) -> float:
        """Somebody who proposes a change may be new to the code, so this is never better than likely."""
        return least_chance(Confidence.LIKELY) if self.is_plain_match else 0


def _is_within(pull: PullRequest, search: Search) -> bool:
    return (
        bool(pull.author and pull.author.is_named)
        and (search.repos is None or pull.repo in search.repos)
        and (not search.path or any(f"{file}/".startswith(f"{search.path}/") for file in pull.files))
    )
