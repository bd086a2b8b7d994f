"""Who holds an account, and how many members hold none."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from commands.context import Context
from commands.language.grammar import quote_user_text
from commands.language.table import ADMIN, CONTRIBUTOR
from domain.errors import UserError
from domain.forges import ForgeKind
from domain.phrases import counted, listed
from storage.forges import accounts
from storage.forges.accounts import FROM_COMMITS, AccountRow, access_mark
from storage.forges.organizations import Organization
from storage.people import identities, members


class Accounts:
    """The connected forges' accounts and who holds them, as they are when this is made."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._salt = connection, identities.salt(connection)
        self.by_id = {each.id: each for each in accounts.all_accounts(connection)}
        self._by_mark: dict[str, list[AccountRow]] = {}
        for account in self.by_id.values():
            self._by_mark.setdefault(account.login_mark, []).append(account)
        self.members = [each for each in members.all_members(connection) if not each.deactivated]
        self._ties = accounts.all_ties(connection)
        at_address = {each.address_mark(self._salt): each.user_id for each in self.members if each.email}
        confirmed = (row for row in accounts.all_addresses(connection) if row.organization_id != FROM_COMMITS)
        self._holders: dict[int, set[str]] = {}
        for user_id, id_ in [*self._ties, *((at_address.get(row.mark), row.account_id) for row in confirmed)]:
            self._holders.setdefault(id_, set()).update(filter(None, [user_id]))

    def called(self, text: str) -> AccountRow:
        """Finds the account with that login, which may stand behind its forge's address."""
        host, _, login = text.rstrip("/").rpartition("/")
        namesakes = self._by_mark.get(access_mark(self._salt, login.removeprefix("@")), [])
        found = [each for each in namesakes if host in each.url]
        if not found:
            raise UserError(
                f"No connected organization has shown an account called {quote_user_text(login)}. "
                "If it is new, `reingest` first."
            )
        if len(found) > 1:
            choices = [f"`{each.url.partition('://')[2]}/{login}`" for each in found]
            raise UserError(f"Several forges have that login. Give {listed(choices, joiner='or')}.")
        return found[0]

    def holders(self, ids: Iterable[int]) -> set[str]:
        """Returns the members who hold these accounts, by a tie or by an address that the forge confirms."""
        return {user_id for id_ in ids for user_id in self._holders.get(id_, ())}

    def tie(self, user_id: str, account: AccountRow) -> None:
        """Ties the member to the account, in place of any other that they had on its forge."""
        own = accounts.ties_of(self._connection, user_id)
        elsewhere = [id_ for id_ in own if self.by_id[id_].url != account.url]
        accounts.set_ties(self._connection, user_id, [*elsewhere, account.id])


def can_sign_in(context: Context, organization: Organization) -> bool:
    access = context.ingest_options.forges.get(ForgeKind.GITHUB)
    return access is not None and bool(access.client_id) and organization.url == access.url


class Untied(NamedTuple):
    """The members who miss private repositories, because they are tied to no account."""

    members: int
    sentence: str  # how many are tied, and how to tie the rest


def untied_members(context: Context, organization: Organization) -> Untied:
    with context.database.read() as connection:
        known = Accounts(connection)
    everybody = {each.user_id for each in known.members if each.may_ask(allows_guests=False)}
    tied = everybody & known.holders(id_ for id_, each in known.by_id.items() if each.url == organization.url)
    if not everybody:
        return Untied(
            0, "Slack's members are not known yet. Once the bot has run, `status` says how many are tied."
        )
    count = f"Tied to an account: {len(tied):,} of {counted(len(everybody), 'member')} in Slack."
    if tied == everybody or context.policy.opens_private_repos:
        return Untied(0, count)
    remedies = [f"an admin can use `{ADMIN.name} account`, or `whoworked account --from FILE` for many"]
    if can_sign_in(context, organization):
        remedies.insert(0, f"each can use `{CONTRIBUTOR.name} connect`")
    elif organization.forge == ForgeKind.GITHUB:
        remedies.insert(0, "they can tie themselves once WHOWORKED_GITHUB_CLIENT_ID is set")
    sentence = f"{count} The rest see no private repository: {', and '.join(remedies)}."
    return Untied(len(everybody - tied), sentence)
