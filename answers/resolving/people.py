"""Which person a name, address, mention or `me` means."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from answers.resolving.repos import MOST_CHOICES
from answers.results.assumptions import Assumption, Corrected
from answers.results.unresolved import (
    Ambiguous,
    Candidate,
    NotFound,
    Obstacle,
    Sought,
    Unanswerable,
    UnresolvedError,
)
from answers.snapshot.directory import Person
from answers.snapshot.people import People
from answers.snapshot.snapshot import Snapshot
from domain.dictionary import is_english
from domain.likeness import Match, squash
from domain.months import month_end
from domain.people.names import MENTION, unspaced_spellings

_PROFILE_PAGE = re.compile(r"^(?:https?://)?(?:www\.)?git(?:hub|lab)\.com/")


def resolve_person(
    snapshot: Snapshot, text: str, assumptions: list[Assumption], likely: Collection[Person] = ()
) -> Person:
    """A name that several bear means the one who is among `likely`, if just one is."""
    match = _match(snapshot, snapshot.people, text)
    if len(match.found) > 1 and len(among := [each for each in match.found if each in likely]) == 1:
        match = Match(among)
    person = _one_person(snapshot, text, match)
    if not match.exact:
        assumptions.append(Corrected(typed=text, meant=person.name))
    return person


def is_somebody(snapshot: Snapshot, text: str) -> bool:
    """Whether words in a sentence stand for a person. An everyday word is no slip for a name."""
    try:
        match = _match(snapshot, snapshot.people, text)
    except UnresolvedError:
        return True
    is_everyday = text.islower() and all(map(is_english, text.split()))
    has_the_words = match.exact or all(map(snapshot.people.names.with_name_word, text.split()))
    return bool(match.found) and (has_the_words or not is_everyday)


def people_called(snapshot: Snapshot, text: str) -> Sequence[Person]:
    """Everybody who may be meant."""
    people = snapshot.people
    try:
        found = _match(snapshot, people, text).found
    except UnresolvedError:
        return ()
    namesakes = people.names.with_name_word(text) if text.isalpha() and text.lower() != "me" else []
    return list(dict.fromkeys([*found, *(people.get(id_) for id_ in namesakes if people.is_findable(id_))]))


def resolve_person_for_admin(snapshot: Snapshot, text: str) -> Person:
    """An admin's action finds those who opted out too, and is never taken on a guess."""
    match = _match(snapshot, snapshot.people_for_admin(), text)
    return _one_person(snapshot, text, match if match.exact else Match(nearest=match.found or match.nearest))


def person_candidate(snapshot: Snapshot, person: Person) -> Candidate:
    """Offers a person with the details that tell them from a namesake."""
    repos = [card.repo for card in snapshot.repos.cards_by_person.get(snapshot.people.get(person.id), ())]
    repos += [snapshot.repos.by_history[id_] for id_ in snapshot.reads.histories_of(person.identity_ids)]
    details = (*sorted(person.logins)[:1], *(repo.name for repo in repos[:1]), person.reference)
    return Candidate(name=person.name, value=person.reference, details=details)


def _one_person(snapshot: Snapshot, typed: str, match: Match[Person]) -> Person:
    if len(match.found) == 1:
        return match.found[0]
    offered = _active_first(snapshot, match.found) or match.nearest[:5]
    candidates = _candidates(snapshot, offered, typed)
    if match.found:
        raise UnresolvedError(
            Ambiguous(sought=Sought.PERSON, typed=typed, candidates=candidates, total=len(offered))
        )
    raise UnresolvedError(NotFound(sought=Sought.PERSON, typed=typed, candidates=candidates))


def _last_active(snapshot: Snapshot, people: Sequence[Person]) -> dict[Person, int]:
    in_git, cards = snapshot.reads.derived.last_active(people), snapshot.repos.cards_by_person
    return {
        person: max([in_git.get(person, 0), *(month_end(card.last) for card in cards.get(person, ()))])
        for person in people
    }


def _active_first(snapshot: Snapshot, people: Sequence[Person]) -> list[Person]:
    last = _last_active(snapshot, people)
    return sorted(people, key=lambda each: (not each.is_human, each.deactivated, -last[each], each.name))


def _candidates(snapshot: Snapshot, people: Sequence[Person], typed: str) -> tuple[Candidate, ...]:
    """A name needs details beside it if it fits several, as what was typed has turned out to."""
    bearers = Counter([typed.casefold(), *(person.name.casefold() for person in people)])
    return tuple(
        person_candidate(snapshot, person)
        if bearers[person.name.casefold()] > 1
        else Candidate(name=person.name, value=person.reference)
        for person in people[:MOST_CHOICES]
    )


def _match(snapshot: Snapshot, people: People, text: str) -> Match[Person]:
    if mention := MENTION.fullmatch(text):
        return _linked(snapshot, people, mention[1])
    if text.lower() in ("me", "myself"):
        if snapshot.principal.user_id is None:
            raise UnresolvedError(Unanswerable(obstacle=Obstacle.NOT_A_MEMBER))
        return _linked(snapshot, people, snapshot.principal.user_id)
    if reference := re.fullmatch(r"id:([0-9]{1,18})", text):
        person = people.with_identity(int(reference[1]))
        return Match([person] if person else [], exact=True)
    typed = _PROFILE_PAGE.sub("", text).strip("@/")
    # `Ada` is any Ada, though one of them has that login.
    if (typed != text or not text.istitle()) and (
        owners := [each for each in people.with_login(typed) if people.is_findable(each.id)]
    ):
        return Match([people.get(each.id) for each in owners], exact=True)
    found, exact, nearest = people.names.find(typed)
    # One commit signed `Ada` does not make its author the only Ada.
    if (
        exact
        and text.isalpha()
        and not unspaced_spellings(text)
        and all(squash(people.get(id_).name) != squash(text) for id_ in found)
    ):
        found = sorted({*found, *people.names.with_name_word(text)})
    named, near = ([people.get(id_) for id_ in ids if people.is_findable(id_)] for ids in (found, nearest))
    return Match(named, exact, near)


def _linked(snapshot: Snapshot, people: People, user_id: str) -> Match[Person]:
    linked = people.linked_to(user_id)
    if named := [person for person in linked if people.is_findable(person.id)]:
        return Match(named, exact=True)
    is_asker = snapshot.principal.user_id == user_id
    # To anybody else, an opt-out looks the same as no link.
    if not is_asker or (linked and not snapshot.is_private):
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.NO_PROFILE_FOR_MEMBER))
    raise UnresolvedError(
        Unanswerable(obstacle=Obstacle.ASKER_OPTED_OUT if linked else Obstacle.ASKER_NOT_LINKED)
    )
