"""Open pull requests as evidence for a topic."""

from collections.abc import Sequence

from answers.ranking.topics.candidates import Search
from answers.results.advice import Expert, LastActive, Proposing
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.snapshot import Snapshot
from domain.terms import TopicWord

MOST_PULLS = 3
_ALL_NEEDED_UP_TO = 3  # words


def open_pulls_about(snapshot: Snapshot, words: Sequence[TopicWord], search: Search) -> list[PullRequest]:
    """The latest first."""
    needed = len(words) if len(words) <= _ALL_NEEDED_UP_TO else max(_ALL_NEEDED_UP_TO, len(words) * 2 // 3)
    if not words or search.period:
        return []
    return [
        pull
        for pull in snapshot.reads.pulls.still_open(
            lambda _, terms: sum(word.is_in(terms) for word in words) >= needed
        )
        if (search.scope is None or pull.repo in search.scope)
        and pull.author
        and pull.author.is_named
        and (not search.path or any(f"{file}/".startswith(f"{search.path}/") for file in pull.files))
    ]


def proposer(snapshot: Snapshot, person: Person, pulls: Sequence[PullRequest]) -> Expert:
    own = [pull for pull in pulls if pull.author is person]
    return Expert(
        person=snapshot.person_ref(person),
        commits=0,
        strength="strong",
        last_active=LastActive(at=own[0].updated_at, is_recent=True),
        reason=Proposing(count=len(own), repo=own[0].repo.name),
        evidence=tuple(map(snapshot.cite_pull, own[:MOST_PULLS])),
    )
