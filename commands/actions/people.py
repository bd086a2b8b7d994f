"""`/contributor-admin merge`, `split`, `bot`, `corrections` and `undo`."""

from answers.resolving.people import person_candidate, resolve_person_for_admin
from answers.resolving.subjects import subject_of
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from commands.actions.audit import record
from commands.actions.confirming import offer_to_undo
from commands.actions.queueing import tell
from commands.context import Caller, Context
from commands.language.table import ADMIN
from commands.replies.buttons import button, page_of
from commands.replies.reply import Reply, Section, Status, bold, notice
from commands.replies.unresolved import label_of
from commands.requests.actions import (
    ListCorrections,
    ListLikelyPairs,
    MarkKind,
    MergePeople,
    SplitPerson,
    Undo,
)
from commands.requests.teaching import Agree
from domain.errors import UserError
from domain.likeness import squash
from domain.people.model import Correction, Doubt, Kind, Merge, SetKind, Split
from domain.phrases import counted, joined, listed
from ingest.run import corrections
from storage.people import identities
from storage.people.identities import IdentityRow
from storage.teaching import assignments
from storage.teaching.assignments import Role

_VERBS = {Merge: "merge", Split: "split", SetKind: "bot"}
_ROLES = {
    Role.CONTACT: "is the contact for",
    Role.WAITING: "asks to be the contact for",
    Role.STEPPED_BACK: "has stepped back from",
}
_HIDDEN_NAMESAKES = "same name, and one has opted out, so neither is shown unless you keep them apart"


def is_meant(identity: IdentityRow, text: str) -> bool:
    is_their_name = bool(identity.name) and squash(text) == squash(identity.name)
    return is_their_name or text.casefold() in (identity.email.casefold(), f"id:{identity.id}")


def list_likely_pairs(context: Context, caller: Caller, request: ListLikelyPairs) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        people = snapshot.people_for_admin()
        namesakes = [Doubt(min(pair), max(pair), _HIDDEN_NAMESAKES) for pair in people.namesakes.items()]
        by_pair = {doubt[:2]: doubt for doubt in namesakes}
        for doubt in snapshot.reads.doubts():
            by_pair.setdefault(doubt[:2], doubt)
        doubts = [
            doubt
            for doubt in by_pair.values()
            if people.is_findable(doubt.first) and people.is_findable(doubt.second)
        ]
        count = f"{counted(len(doubts), 'pair')} may be one person." if doubts else "There are none."
        reply = Reply("Suggested merges", lead=[[count]])
        for doubt in page_of(doubts, caller.layout, reply, request):
            pair = (people.get(doubt.first), people.get(doubt.second))
            both = tuple(person.reference for person in pair)
            labels = " and ".join(label_of(person_candidate(snapshot, person)) for person in pair)
            buttons = [button("Merge", MergePeople(both)), button("Keep apart", SplitPerson(both))]
            reply.sections.append(Section([[f"{labels}: {doubt.reason}"]], buttons=buttons))
    return reply


def merge(context: Context, caller: Caller, request: MergePeople) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        if len(names := _as_two_names(snapshot, request.names)) != 2:
            raise UserError(f'Name two people, such as `{ADMIN.name} merge "Ada Quill" and aquill`.')
        first, second = (resolve_person_for_admin(snapshot, name) for name in names)
    if first is second:
        return notice("Nothing to merge", f"Those are one person already: {first.name}.")
    sentence = f"{first.name} and {second.name} are now one person."
    return _correct(context, caller, Merge(frozenset(first.identity_ids + second.identity_ids)), sentence)


def split(context: Context, caller: Caller, request: SplitPerson) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        names = _as_two_names(snapshot, request.names)
        person, other = (resolve_person_for_admin(snapshot, name) for name in (names[0], names[-1]))
    if other is not person:
        apart = Split(frozenset(person.identity_ids), frozenset(other.identity_ids))
        return _correct(context, caller, apart, f"{person.name} and {other.name} stay two people.")
    leaving = [identity for identity in person.identities if is_meant(identity, names[0])]
    # The person's own name picks out no identity, but asks for the list of them.
    if not 0 < len(leaving) < len(person.identities) or squash(names[0]) == squash(person.name):
        return _offer_identities(person)
    ids = frozenset(identity.id for identity in leaving)
    sentence = f"{listed([_spelled(identity) for identity in leaving], 3)}: now apart from {person.name}."
    return _correct(context, caller, Split(ids, frozenset(person.identity_ids) - ids), sentence)


def mark_kind(context: Context, caller: Caller, request: MarkKind) -> Reply:
    with context.snapshot_for(caller) as snapshot:
        person = resolve_person_for_admin(snapshot, request.person)
    sentence = f"{person.name} now counts as {_with_article(request.kind)}."
    return _correct(context, caller, SetKind(frozenset(person.identity_ids), request.kind), sentence)


def list_corrections(context: Context, caller: Caller, request: ListCorrections) -> Reply:
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        made = sorted(identities.all_corrections(connection).items(), reverse=True)
        rows = identities.identity_rows(connection, identities.pinned_identities(connection))
        people = snapshot.people_for_admin()
        # Somebody whose sources are gone has no person, and is named all the same.
        names = {
            row.id: row.name for row in rows if row.person_id is None or people.is_findable(row.person_id)
        }
        lines = {number: _described(correction, names) for number, correction in made}
        for each in snapshot.teachings.all:
            lines[each.row.id] = (
                f"{each.person.name} {_ROLES[Role(each.row.role)]} {subject_of(snapshot, each)}"
            )
        waiting = {each.row.id for each in snapshot.teachings.with_role(Role.WAITING)}
    reply = Reply(counted(len(lines), "correction"))
    for number in page_of(sorted(lines, reverse=True), caller.layout, reply, request):
        buttons = [button("Agree", Agree(number), replaces=True)] if number in waiting else []
        buttons.append(button("Decline" if number in waiting else "Undo", Undo(number), replaces=True))
        reply.sections.append(Section([[bold(f"#{number} "), lines[number]]], buttons=buttons))
    return reply


def undo(context: Context, caller: Caller, request: Undo) -> Reply:
    """With no number, undoes the latest that an admin made, and never what a member said of themselves."""
    with context.snapshot_for(caller) as snapshot, context.database.read() as connection:
        taught = {each.row.id: (each.row, subject_of(snapshot, each)) for each in snapshot.teachings.all}
        by_admins = [
            id_
            for id_, (row, _) in taught.items()
            if row.by_user_id != (row.user_id or "")
            or (row.role == Role.CONTACT and row.user_id == caller.principal.user_id)
        ]
        number = request.number or max([*by_admins, *identities.all_corrections(connection)], default=None)
    if number in taught:
        row, subject = taught[number]
        with context.database.write() as connection:
            if assignments.remove_assignments(connection, [row.id]) and row.role == Role.WAITING:
                news = notice("An admin has declined", f"You are not the contact for {subject}.")
                tell(context, connection, row.user_id or "", news)
    else:
        number = corrections.undo(context.database, number if request.number is None else request.number)
    record(context, caller, f"undo #{number}")
    return notice("Undone", f"Correction #{number} no longer applies.")


def _as_two_names(snapshot: Snapshot, names: tuple[str, ...]) -> tuple[str, ...]:
    """One text is two names if there is just one place at which both halves are somebody."""
    exact, words = snapshot.people_for_admin().names.exact, names[0].split()
    if len(names) == 2 or exact(names[0]):
        return names
    halves = [(" ".join(words[:at]).rstrip(","), " ".join(words[at:])) for at in range(1, len(words))]
    known = [pair for pair in halves if all(map(exact, pair))]
    return known[0] if len(known) == 1 else names


def _correct(context: Context, caller: Caller, correction: Correction, sentence: str) -> Reply:
    number = corrections.correct(context.database, correction)
    record(context, caller, f"{_VERBS[type(correction)]} (correction #{number})")
    return offer_to_undo(sentence, number)


def _offer_identities(person: Person) -> Reply:
    if len(person.identities) == 1:
        return notice("Nothing to split", f"{person.name} has one identity.")
    reply = notice(f"The identities of {person.name}", "Which is somebody else's?", status=Status.AMBIGUOUS)
    for identity in person.identities:
        line = joined(" · ", f"id:{identity.id} {_spelled(identity)}", identity.reason)
        reply.sections.append(
            Section([[line]], buttons=[button("Split off", SplitPerson((f"id:{identity.id}",)))])
        )
    return reply


def _spelled(identity: IdentityRow) -> str:
    return (
        f"{identity.name} (a profile page)"
        if identity.from_page
        else joined(" ", identity.name, identity.email)
    )


def _with_article(kind: Kind) -> str:
    return "an AI tool" if kind is Kind.AI else f"a {kind.value}"


def _described(correction: Correction, names: dict[int, str]) -> str:
    def named(ids: frozenset[int]) -> str:
        return listed(sorted({names.get(id_) or "(unnamed)" for id_ in ids}), 4)

    match correction:
        case Merge(ids):
            return f"Merged {named(ids)}"
        case Split(leaving, staying):
            return f"Split {named(leaving)} from {named(staying)}"
        case SetKind(ids, kind):
            return f"Marked {named(ids)} as {_with_article(kind)}"
