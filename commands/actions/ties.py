"""`/contributor-admin account`, which gives a member the access of an account on a forge."""

from sqlalchemy import Connection

from commands.actions.audit import record
from commands.actions.links import member_run
from commands.actions.queueing import admins_to_tell, tell
from commands.context import Caller, Context
from commands.language.grammar import quote_user_text
from commands.replies.buttons import button
from commands.replies.reply import Line, Reply, notice
from commands.requests.actions import TieAccount
from domain.errors import UserError
from domain.phrases import listed
from storage.forges import accounts
from storage.forges.accounts import AccountRow
from storage.people import identities, members


def tie_account(context: Context, caller: Caller, request: TieAccount) -> Reply:
    user_id, member = request.user_id, member_run(context, request.user_id)
    if request.login is None:
        with context.database.write() as connection:
            accounts.set_ties(connection, user_id, [])
        record(context, caller, f"account {user_id} off")
        return Reply(
            "Not tied", lead=[[member, " is tied to an account only if the forge confirms their address."]]
        )
    login = request.login.rpartition("/")[2]
    actor = member_run(context, caller.user_id) if caller.in_slack else "The operator"
    with context.database.write() as connection:
        account = _account_called(connection, request.login)
        holders, others = _holders(connection, account), _other_admins(context, connection, caller)
        where = f"{login} on {account.url}"
        if user_id == caller.principal.user_id and user_id not in holders:
            return _ask_another_admin(context, connection, others, request, [member, f" asks to be {where}."])
        _tie(connection, user_id, account)
        news = Reply("A member was tied to an account", lead=[[actor, " tied ", member, f" to {where}."]])
        for each in sorted({*others, *holders} - {user_id, caller.principal.user_id or ""}):
            tell(context, connection, each, news)
    record(context, caller, f"account {user_id} to id:{account.id}")
    return Reply("Tied", lead=[[member, f" sees what {login} can read on {account.url}."]])


def _account_called(connection: Connection, text: str) -> AccountRow:
    """For a login, which may stand behind its forge's host."""
    host, _, login = text.rpartition("/")
    mark = accounts.access_mark(identities.salt(connection), login.removeprefix("@"))
    found = [
        each for each in accounts.all_accounts(connection) if each.login_mark == mark and host in each.url
    ]
    if not found:
        raise UserError(
            f"No connected organization has shown an account called {quote_user_text(login)}. "
            f"If it is new, `reingest` first."
        )
    if len(found) > 1:
        choices = [f"`{each.url.partition('://')[2]}/{login}`" for each in found]
        raise UserError(f"Several forges have that login. Give {listed(choices, joiner='or')}.")
    return found[0]


def _holders(connection: Connection, account: AccountRow) -> set[str]:
    """The members who have its access now, by a tie or by an address that the forge confirms."""
    salt, marks = identities.salt(connection), accounts.confirmed_marks(connection, account.id)
    by_address = {
        each.user_id
        for each in members.all_members(connection)
        if not each.deactivated and each.address_mark(salt) in marks
    }
    return by_address | {user_id for user_id, id_ in accounts.all_ties(connection) if id_ == account.id}


def _other_admins(context: Context, connection: Connection, caller: Caller) -> set[str]:
    """If the caller is the only configured admin, these are the workspace's."""
    own = {caller.principal.user_id}
    return set(admins_to_tell(context, connection)) - own or set(members.workspace_admins(connection)) - own


def _ask_another_admin(
    context: Context, connection: Connection, admins: set[str], request: TieAccount, claim: Line
) -> Reply:
    asking = Reply(
        "An admin asks to be tied to an account",
        lead=[claim, ["They would see every repository that it can read. Confirm only if it is theirs."]],
        choices=[button("Confirm", request, replaces=True)],
    )
    for each in sorted(admins):
        tell(context, connection, each, asking)
    return notice(
        "Not tied yet",
        "You cannot tie yourself to an account that the forge does not confirm as yours. "
        + ("I have asked the other admins to confirm it. " if admins else "There is no other admin to ask. ")
        + f"The operator can do it with `whoworked account {request.user_id} {request.login}`.",
    )


def _tie(connection: Connection, user_id: str, account: AccountRow) -> None:
    """A member has one account on each forge."""
    tied = [id_ for member, id_ in accounts.all_ties(connection) if member == user_id]
    elsewhere = [each.id for each in accounts.all_accounts(connection, tied) if each.url != account.url]
    accounts.set_ties(connection, user_id, [*elsewhere, account.id])
