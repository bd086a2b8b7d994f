"""`/contributor-admin account`, which gives a member the access of an account on a forge."""

from sqlalchemy import Connection

from commands.actions.audit import record
from commands.actions.links import member_run
from commands.actions.queueing import admins_to_tell, tell
from commands.actions.tying.holders import Accounts
from commands.context import Caller, Context
from commands.replies.buttons import button
from commands.replies.reply import Line, Reply, notice
from commands.requests.actions import TieAccount
from storage.forges import accounts
from storage.people import members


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
        known = Accounts(connection)
        account = known.called(request.login)
        holders, others = known.holders([account.id]), _other_admins(context, connection, caller)
        where = f"{login} on {account.url}"
        if user_id == caller.principal.user_id and user_id not in holders:
            return _ask_another_admin(context, connection, others, request, [member, f" asks to be {where}."])
        known.tie(user_id, account)
        news = Reply("A member was tied to an account", lead=[[actor, " tied ", member, f" to {where}."]])
        for each in sorted({*others, *holders} - {user_id, caller.principal.user_id or ""}):
            tell(context, connection, each, news)
    record(context, caller, f"account {user_id} to id:{account.id}")
    return Reply("Tied", lead=[[member, f" sees what {login} can read on {account.url}."]])


def _other_admins(context: Context, connection: Connection, caller: Caller) -> set[str]:
    """Returns the other configured admins, or if there are none the workspace's."""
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
