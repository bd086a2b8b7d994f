"""Links members to contributors."""

from answers.resolving.people import resolve_person, resolve_person_for_admin
from answers.snapshot.access import Asker, Operator
from answers.snapshot.directory import Person
from commands.actions.audit import record
from commands.actions.queueing import tell, tell_admins
from commands.context import Caller, Context, RefusedError
from commands.language.table import CONTRIBUTOR, Needs
from commands.replies.buttons import button, page_of
from commands.replies.reply import Line, Reply, Section, TextRun, notice
from commands.requests.actions import LinkMember, ListLinkRequests, RequestLink, UnlinkMember
from domain.errors import UserError
from domain.phrases import counted
from storage.people import members
from storage.people.members import Link


def request_link(context: Context, caller: Caller, request: RequestLink) -> Reply:
    user_id = caller.user_id
    try:
        context.workspace.admit(user_id, Needs.MEMBER)
    except RefusedError:
        if not _has_opted_out(context, user_id):
            raise
        return _request_link_unseen(context, user_id, request.person)
    with context.snapshot_for(caller) as snapshot:
        person = resolve_person(snapshot, request.person, [])
        if person in snapshot.askers:
            return notice("Already linked", f"You are {person.name} here.")
        if not person.is_human:
            raise UserError(f"{person.name} is not a person.")
        claim = _claim(context, user_id, person)
    if not _ask_admins(context, Link(user_id, person.id, confirmed=False), claim):
        return notice("Already asked", f"Your request to be linked to {person.name} is waiting for an admin.")
    return notice("Asked", f"An admin will confirm that you are {person.name}, and I will tell you then.")


def _request_link_unseen(context: Context, user_id: str, text: str) -> Reply:
    """A guest or an outsider needs a link to finish opting out, and may not learn who is here."""
    with context.catalog.open(Operator(), Asker()) as snapshot:
        people = snapshot.people
        found = [people.get(id_) for id_ in people.names.exact(text) if people.is_findable(id_)]
        claims = {each.id: _claim(context, user_id, each) for each in found if each.is_human}
    for person_id, claim in claims.items():
        _ask_admins(context, Link(user_id, person_id, confirmed=False), claim)
    return notice(
        "Asked",
        "If a contributor has exactly that name, login or address, an admin will be asked to confirm that it "
        "is you, and I will tell you when your opt-out applies.",
    )


def _ask_admins(context: Context, wanted: Link, claim: Section) -> bool:
    """Returns False if they have been asked already."""
    with context.database.write() as connection:
        if wanted in members.all_links(connection):
            return False
        members.save_link(connection, wanted)
        tell_admins(context, connection, Reply("A member asks to be linked", sections=[claim]))
    return True


def _has_opted_out(context: Context, user_id: str) -> bool:
    with context.database.read() as connection:
        return any(each == user_id for each, _ in members.all_opt_outs(connection))


def list_link_requests(context: Context, caller: Caller, request: ListLinkRequests) -> Reply:
    with context.database.read() as connection:
        unconfirmed = [each for each in members.all_links(connection) if not each.confirmed]
    # A claim names no repository, and any admin must be able to answer it.
    with context.catalog.open(Operator(), Asker()) as snapshot:
        people = snapshot.people_for_admin()
        waiting = [
            (each.user_id, person)
            for each in unconfirmed
            if (person := people.with_identity(each.identity_id))
        ]
        reply = Reply(
            "Link requests",
            lead=[[f"{counted(len(waiting), 'request')} waiting." if waiting else "There are none."]],
        )
        reply.sections = [_claim(context, *each) for each in page_of(waiting, caller.layout, reply, request)]
    return reply


def link(context: Context, caller: Caller, request: LinkMember) -> Reply:
    user_id = request.user_id
    person = _person_meant(context, caller, user_id, request.person)
    next_step = (
        "Your opt-out now applies." if _has_opted_out(context, user_id) else f"Try `{CONTRIBUTOR.name} me`."
    )
    with context.database.write() as connection:
        theirs = [each for each in members.all_links(connection) if each.identity_id in person.identity_ids]
        for each in theirs:
            if each.confirmed or each.user_id == user_id:
                members.remove_link(connection, each)
            if each.confirmed and each.user_id != user_id:
                members.narrow_opt_out(connection, each.user_id, person.identity_ids)
        members.save_link(connection, Link(user_id, person.id, confirmed=True))
        if any(each.user_id == user_id and not each.confirmed for each in theirs):
            news = notice("You are linked", f"You are {person.name} here. {next_step}")
            tell(context, connection, user_id, news)
    record(context, caller, f"link {user_id} to {person.reference}")
    return Reply("Linked", lead=[[member_run(context, user_id), f" is {person.name}."]])


def unlink(context: Context, caller: Caller, request: UnlinkMember) -> Reply:
    user_id = request.user_id
    person = _person_meant(context, caller, user_id, request.person) if request.person else None
    with context.database.write() as connection:
        theirs = [each for each in members.all_links(connection) if each.user_id == user_id]
        theirs = [each for each in theirs if person is None or each.identity_id in person.identity_ids]
        for each in theirs:
            members.remove_link(connection, each)
        if any(not each.confirmed for each in theirs):
            news = notice("Not linked", "An admin declined your request to be linked.")
            tell(context, connection, user_id, news)
    if not theirs:
        return notice(
            "Nothing to unlink", "They have no such link or request. A link by address follows the address."
        )
    record(context, caller, f"unlink {user_id}")
    return Reply("Not linked", lead=[[member_run(context, user_id), " no longer has that link or request."]])


def _person_meant(context: Context, caller: Caller, user_id: str, text: str) -> Person:
    """Resolves the name. A person whom the member has asked for is found even where this admin cannot see."""
    with context.database.read() as connection:
        asked = {
            f"id:{each.identity_id}" for each in members.all_links(connection) if each.user_id == user_id
        }
    with context.catalog.open(Operator() if text in asked else caller.principal, caller.audience) as snapshot:
        return resolve_person_for_admin(snapshot, text)


def _claim(context: Context, user_id: str, person: Person) -> Section:
    taken = " That contributor is linked to another member now." if person.user_id else ""
    # The admins who read this may not see the repositories that the member does.
    label = f"{person.name} ({', '.join([*sorted(person.logins)[:1], person.reference])})"
    line: Line = [member_run(context, user_id), f" says that they are {label}.{taken}"]
    buttons = [
        button("Confirm", LinkMember(user_id, person.reference), replaces=True),
        button("Decline", UnlinkMember(user_id, person.reference), replaces=True),
    ]
    return Section([line], buttons=buttons)


def member_run(context: Context, user_id: str) -> TextRun:
    """Names a member. The name comes from Slack, and is stored only in a message that waits to be sent."""
    name = context.workspace.member_name(user_id)
    return TextRun(f"{name} ({user_id})" if name else f"Member {user_id}", bold=True, member=user_id)
