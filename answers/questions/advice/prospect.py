"""What each source of advice offers: a repository's history, profile pages, or open pull requests."""

from collections.abc import Sequence
from typing import Protocol

from answers.results.advice import Expert, Finding
from answers.snapshot.directory import Person


class ExpertSource(Protocol):
    """Says why its people are named."""

    def experts(self, people: Sequence[Person]) -> list[Expert]: ...

    def finding(self, first: Expert) -> Finding: ...


class Prospect(ExpertSource, Protocol):
    @property
    def score(self) -> float:
        """The logarithm of its odds against the message being about nothing that is known."""

    @property
    def is_plain_match(self) -> bool:
        """Whether the message names one of its files, or one short text of it has every word."""

    @property
    def people(self) -> dict[Person, float]:
        """Each one's chance, the best first. Some may not be fit to ask."""

    def in_order_to_ask(self, able: Sequence[Person]) -> list[Person]: ...

    def commits_of(self, people: Sequence[Person]) -> int:
        """How many of their commits match."""

    def chance_of_being_right(self, first: Person, own_chance: float) -> float:
        """`own_chance` is that of the message being about this prospect."""
