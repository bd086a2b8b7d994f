"""`whoworked account --from FILE`, which ties every member in a table, or none."""

from collections.abc import Sequence

from sqlalchemy import Connection

from commands.actions.audit import record
from commands.actions.queueing import tell, tell_admins
from commands.actions.tying.holders import Accounts
from commands.context import Caller, Context
from commands.language.grammar import quote_user_text
from commands.replies.reply import Reply, Section, Status, TextRun, notice
from commands.requests.reading_access import member_in
from domain.errors import UserError
from domain.people.account_table import Row
from domain.phrases import counted
from storage.forges.accounts import AccountRow, access_mark
from storage.people import identities, members

_MOST_SHOWN = 50


def tie_all(context: Context, caller: Caller, rows: Sequence[Row]) -> Reply:
    with context.database.write() as connection:
        known = Accounts(connection)
        wanted, faults = _checked(connection, known, rows)
        if faults:
            lead = f"{counted(len(faults), 'row')} cannot be used. Mend that, and run this again."
            bullets = Section([], [[each] for each in faults[:_MOST_SHOWN]])
            return Reply("Nobody was tied", Status.ERROR, [[lead]], sections=[bullets])
        new = [
            (user_id, account)
            for account, user_id in wanted.items()
            if user_id not in known.holders([account.id])
        ]
        for account, user_id in wanted.items():
            known.tie(user_id, account)
        for user_id, account in new:
            member = TextRun(f"Member {user_id}", member=user_id)
            news = Reply(
                "A member was tied to an account", lead=[["The operator tied ", member, " to your account."]]
            )
            for holder in sorted(known.holders([account.id])):
                tell(context, connection, holder, news)
        if new:
            news = notice("Members were tied to accounts", f"The operator tied {len(new):,} from a table.")
            tell_admins(context, connection, news)
    record(context, caller, f"account for {counted(len(wanted), 'member')} from a table")
    return notice("Tied", f"{counted(len(wanted), 'member')} in all, {len(new):,} of them anew.")


def _checked(
    connection: Connection, known: Accounts, rows: Sequence[Row]
) -> tuple[dict[AccountRow, str], list[str]]:
    """Returns the member to tie to each account, and a sentence for each row that cannot be used."""
    salt, everybody = identities.salt(connection), members.all_members(connection)
    # An address may have passed from a deactivated member to a new one.
    in_order = sorted(everybody, key=lambda each: not each.deactivated)
    ids = {key: each.user_id for each in in_order for key in (each.user_id, each.address_mark(salt)) if key}

    def member_of(row: Row) -> str:
        given = member_in(row.member)
        if found := ids.get(given or access_mark(salt, row.member)) or (None if everybody else given):
            return found
        unknown = (
            "" if everybody else " Slack's members are not known yet, so set SLACK_BOT_TOKEN or give ids."
        )
        raise UserError(f"{quote_user_text(row.member)} is no member's address or id in Slack.{unknown}")

    wanted, faults = dict[AccountRow, str](), []
    line_of: dict[AccountRow | tuple[str, str], int] = {}  # by account, and by member and forge
    for row in rows:
        try:
            if not (row.member and row.login):
                raise UserError(f"It has no {'login' if row.member else 'member'}.")
            user_id, account = member_of(row), known.called(row.login)
            earlier = line_of.get(account) or line_of.get((user_id, account.url))
            if earlier and wanted.get(account) != user_id:
                raise UserError(
                    f"Line {earlier} gives that {'login' if account in line_of else 'member'} already."
                )
        except UserError as error:
            faults.append(f"Line {row.number}: {error}")
        else:
            wanted[account] = user_id
            line_of[account] = line_of[user_id, account.url] = row.number
    return wanted, faults
