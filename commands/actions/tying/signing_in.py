"""`/contributor connect`, by which members tie themselves to their accounts on GitHub."""

from sqlalchemy import Connection

from commands.actions.queueing import tell
from commands.actions.tying.holders import Accounts, can_sign_in
from commands.context import Caller, Context
from commands.language.table import ADMIN, CONTRIBUTOR
from commands.replies.buttons import button
from commands.replies.reply import Line, Reply, Status, TextRun, code, notice
from commands.requests.actions import SignInToGitHub
from domain.errors import UserError
from domain.forges import Account, ForgeKind
from ingest.sources.forges.forge import ForgeError
from storage.forges import sign_ins
from storage.forges.organizations import all_organizations
from storage.forges.sign_ins import SignIn
from storage.work.audit import record_action

_LONGEST_POLL = 15  # seconds, for which no other replica polls


def start_sign_in(context: Context, caller: Caller, _: SignInToGitHub) -> Reply:
    # Importing its HTTP library at the top would add a tenth of a second to every command.
    from ingest.sources.forges.github.sign_in import request_code

    user_id = caller.user_id
    if not _offers_sign_in(context):
        raise UserError(
            "Signing in to GitHub is not set up: it takes a connected organization, and "
            f"WHOWORKED_GITHUB_CLIENT_ID. An admin can tie you with `{ADMIN.name} account`."
        )
    try:
        given = request_code(context.ingest_options.forges[ForgeKind.GITHUB])
    except ForgeError as error:
        raise UserError(f"GitHub gave me no code. {error}.") from None
    now = context.clock()
    with context.database.write() as connection:
        sign_ins.save_sign_in(
            connection,
            SignIn(
                user_id=user_id,
                device_code=given.device_code,
                pause=given.interval,
                poll_at=now + given.interval,
                expires_at=now + given.lasts,
                response_url=caller.response_url,
            ),
        )
    return Reply(
        "Connect your GitHub account",
        lead=[["Open ", TextRun(given.url, link=given.url), " and enter ", code(given.user_code), "."]],
        notes=[
            f"The code is for you alone, and lasts {max(1, given.lasts // 60)} minutes. "
            "I learn only which account is yours, and keep no token."
        ],
    )


def _offers_sign_in(context: Context) -> bool:
    with context.database.read() as connection:
        return any(can_sign_in(context, each) for each in all_organizations(connection).values())


def note_untied(context: Context, reply: Reply) -> None:
    """Adds to the reply why its reader sees no private repository, and what to do about that."""
    if _offers_sign_in(context):
        reply.choices.append(button("Connect GitHub", SignInToGitHub()))
        remedy = f"{CONTRIBUTOR.name} connect ties you."
    else:
        remedy = f"An admin can tie you with {ADMIN.name} account."
    reply.notes.append(
        f"You are not tied to an account on the forge, so you are shown no private repository. {remedy}"
    )


def poll_sign_ins(context: Context) -> None:
    """Asks GitHub about each code whose turn it is."""
    while sign_in := _claim(context):
        try:
            outcome = _poll(context, sign_in)
        except ForgeError as error:
            outcome = _not_connected(f"{error}.")
        with context.database.write() as connection:
            if not sign_ins.remove_sign_in(connection, sign_in):
                continue
            if isinstance(outcome, int):
                sign_ins.save_sign_in(
                    connection, sign_in._replace(pause=outcome, poll_at=context.clock() + outcome + 1)
                )
                continue
            reply = (
                _tie(context, connection, sign_in.user_id, outcome)
                if isinstance(outcome, Account)
                else outcome
            )
            tell(context, connection, sign_in.user_id, reply, sign_in.response_url)


def _claim(context: Context) -> SignIn | None:
    """Takes the next sign-in that is due, and postpones it so that no other replica polls it meanwhile."""
    with context.database.read() as connection:
        if sign_ins.next_due(connection, context.clock()) is None:
            return None
    with context.database.write() as connection:
        if sign_in := sign_ins.next_due(connection, context.clock()):
            sign_ins.save_sign_in(
                connection, sign_in._replace(poll_at=context.clock() + sign_in.pause + _LONGEST_POLL)
            )
        return sign_in


def _poll(context: Context, sign_in: SignIn) -> Account | Reply | int:
    """Returns the account, or a reply that says why there is none, or the seconds to wait."""
    from ingest.sources.forges.github.sign_in import EXPIRED, Waiting, poll

    access = context.ingest_options.forges.get(ForgeKind.GITHUB)
    if access is None or context.clock() >= sign_in.expires_at:
        return _not_connected(f"{EXPIRED}.")
    found = poll(access, sign_in.device_code, sign_in.pause)
    return found.interval if isinstance(found, Waiting) else found


def _tie(context: Context, connection: Connection, user_id: str, theirs: Account) -> Reply:
    known, url = Accounts(connection), context.ingest_options.forges[ForgeKind.GITHUB].url
    account = next(
        (each for each in known.by_id.values() if (each.url, each.forge_id) == (url, theirs.id)), None
    )
    if account is None:
        return _not_connected(
            f"You signed in as {theirs.login}, which no connected organization has shown me. "
            "If you have only just joined, try again after the next refresh."
        )
    for holder in sorted(known.holders([account.id]) - {user_id}):
        member = TextRun(f"Member {user_id}", bold=True, member=user_id)
        news: Line = [
            member,
            f" signed in as {theirs.login}, and now has its access. If that is wrong, tell an admin.",
        ]
        tell(context, connection, holder, Reply("Another member is tied to your account", lead=[news]))
    known.tie(user_id, account)
    record_action(
        connection, context.clock(), user_id, f"account {user_id} to id:{account.id}, by signing in"
    )
    return notice("Connected", f"You are {theirs.login} on GitHub, and now see what that account can read.")


def _not_connected(cause: str) -> Reply:
    return Reply(
        "Not connected", Status.ERROR, lead=[[cause]], choices=[button("Try again", SignInToGitHub())]
    )
