"""Who is who: identities in, people out.

Admins' corrections bind first. Evidence then joins what they leave open, the firmest first, so that an
identity between two people goes to the one it is most surely tied to.
"""

from collections import defaultdict
from collections.abc import Sequence

from domain.people.joining.clues import Clues
from domain.people.joining.corrections import replay
from domain.people.joining.display_names import display_name
from domain.people.joining.evidence import Evidence
from domain.people.joining.groups import Groups
from domain.people.joining.pages import join_pages
from domain.people.joining.user_names import join_by_user_name, suspect_abbreviations, suspect_shared_handles
from domain.people.model import Correction, Doubt, Identity, Joined, JoinedPerson, Kind, SetKind


def join_identities(identities: Sequence[Identity], corrections: Sequence[Correction]) -> Joined:
    """Group identities into people, whatever their order and ids. Corrections come oldest first."""
    clues = Clues(identities)
    groups = Groups(clues, replay(corrections))
    Evidence(clues, groups).apply()
    join_by_user_name(clues, groups)
    suspect_abbreviations(clues, groups)
    suspect_shared_handles(clues, groups)
    groups.settle_ties()
    join_pages(clues, groups)
    groups.settle_ties()

    ruled_kinds = {
        identity: (age, correction.kind)
        for age, correction in enumerate(corrections)
        if isinstance(correction, SetKind)
        for identity in correction.identities
    }
    members: dict[int, list[int]] = defaultdict(list)
    for position in range(len(clues.identities)):
        members[groups.root(position)].append(position)
    people = {}
    for root, positions in members.items():
        reasons = {clues.identities[member].id: groups.reasons.get(member, "") for member in positions}
        ruled = [ruled_kinds[identity] for identity in reasons if identity in ruled_kinds]
        kind = max(ruled)[1] if ruled else _kind(positions, clues)
        people[root] = JoinedPerson(min(reasons), display_name(positions, clues), kind, reasons)
    return Joined(sorted(people.values(), key=lambda person: person.id), _doubts(people, groups))


def _kind(positions: list[int], clues: Clues) -> Kind:
    """Only an admin or a .mailmap mixes kinds, by claiming a bot-like identity for a person."""
    kinds = {clues.kinds[member] for member in positions}
    return next(kind for kind in (Kind.PERSON, Kind.AI, Kind.BOT) if kind in kinds)


def _doubts(people: dict[int, JoinedPerson], groups: Groups) -> list[Doubt]:
    reasons: dict[tuple[int, int], str] = {}
    for first, second, reason in groups.suspicions:
        one, other = people[groups.root(first)], people[groups.root(second)]
        if one is not other and one.kind is other.kind is Kind.PERSON and not groups.are_split(first, second):
            reasons.setdefault((min(one.id, other.id), max(one.id, other.id)), reason)
    return [Doubt(*pair, reason) for pair, reason in sorted(reasons.items())]
