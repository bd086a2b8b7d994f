"""Whom a question leaves out, or is about."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from answers.resolving.people import people_called, resolve_person
from answers.results.advice import Selection
from answers.results.assumptions import Assumption, NobodyCalled
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot


class PeopleFilter(NamedTuple):
    left_out: frozenset[Person]
    only: Person | None
    selection: Selection

    def includes(self, person: Person) -> bool:
        """Whether the person counts in the totals, which include those who are not named."""
        return person not in self.left_out and self.only in (None, person)

    def askable(self, people: Iterable[Person]) -> list[Person]:
        """Returns those who can be asked, in the order given."""
        if self.only:
            return [person for person in people if person is self.only]
        return [person for person in people if person.can_be_asked and person not in self.left_out]


def people_wanted(
    snapshot: Snapshot,
    without: Iterable[str],
    person: str | None,
    assumptions: list[Assumption],
    likely: Collection[Person] = (),
) -> PeopleFilter:
    """A first name leaves out everybody who has it."""
    left_out, names = set[Person](), []
    for name in without:
        if found := people_called(snapshot, name):
            left_out.update(found)
            names.append(found[0].name if len(found) == 1 else name)
        elif found := [
            each.person
            for each in snapshot.teachings.all
            if set(name.casefold().split()) <= set(each.person.name.casefold().split())
        ]:
            left_out.update(found)
            names.append(name)
        elif name != "me":
            assumptions.append(NobodyCalled(typed=name))
    only = resolve_person(snapshot, person, assumptions, likely) if person else None
    selection = Selection(left_out=tuple(names), only=snapshot.person_ref(only) if only else None)
    return PeopleFilter(frozenset(left_out), only, selection)
