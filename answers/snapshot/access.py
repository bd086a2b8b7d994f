"""Who asks, who will read the answer, and which repositories and teams both may see."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from answers.snapshot.repos import RepoTables
from domain.forges import PERMISSIONS_LAST, Visibility
from domain.months import FOREVER
from storage import permissions
from storage.forges.accounts import access_mark, accounts_of_member
from storage.forges.organizations import TeamRow, all_teams
from storage.forges.repos import ForgeRepo
from storage.people import identities, members
from storage.people.members import Standing


@dataclass(frozen=True)
class Operator:
    """Whoever runs the bot, and can read its store anyway."""

    user_id: None = None


@dataclass(frozen=True)
class SlackMember:
    user_id: str
    is_admin: bool = False  # True only once that has been checked, for the command at hand


@dataclass(frozen=True)
class MemberElsewhere:
    """Outside Slack, as by a token. Without an id, they see what every full member does."""

    user_id: str | None = None


@dataclass(frozen=True)
class Asker:
    """Nobody else reads the answer."""


@dataclass(frozen=True)
class Channel:
    channel_id: str


Principal = Operator | SlackMember | MemberElsewhere
Audience = Asker | Channel


def is_admin(principal: Principal) -> bool:
    return isinstance(principal, Operator) or (isinstance(principal, SlackMember) and principal.is_admin)


class VisibleSet(NamedTuple):
    repositories: frozenset[int]
    teams: list[TeamRow]
    is_untied: bool = False  # a forge is connected, and the asker has no account there that we know of


class _Reader(NamedTuple):
    is_full_member: bool
    user_id: str | None = None
    accounts: Set[int] = frozenset()


class _Rule(NamedTuple):
    visibility: str = Visibility.PRIVATE
    user_ids: Set[str] = frozenset()
    accounts: tuple[Set[int], ...] = ()
    is_for_full_members: bool = False
    # From then on the forge's word is too old, and neither the visibility nor the accounts count.
    expires_at: int = FOREVER

    def admits(self, reader: _Reader, now: int) -> bool:
        if reader.user_id in self.user_ids or (self.is_for_full_members and reader.is_full_member):
            return True
        has_account = any(not reader.accounts.isdisjoint(each) for each in self.accounts)
        is_reader = self.visibility == Visibility.PUBLIC or (reader.is_full_member and has_account)
        return is_reader and now < self.expires_at

    def admits_channel(self, is_allowed: bool, has_outsiders: bool, now: int) -> bool:
        if now >= self.expires_at:
            return is_allowed and self.is_for_full_members
        is_for_company = self.visibility == Visibility.INTERNAL and self.is_for_full_members
        return is_allowed or self.visibility == Visibility.PUBLIC or (is_for_company and not has_outsiders)


class Access:
    """The one decision on who may see what.

    A repository without a rule is open, and one with several needs all.
    """

    def __init__(self, connection: Connection, tables: RepoTables, opens_private_repos: bool) -> None:
        self._opens_private_repos, self._salt = opens_private_repos, identities.salt(connection)
        self._everything, self._organizations = frozenset(tables.addresses), tables.organizations
        self._members = {id_: frozenset(each.members) for id_, each in self._organizations.items()}
        self._teams, self._allowed = all_teams(connection), permissions.repos_by_channel(connection)
        self._team_members = {
            (team.organization_id, access_mark(self._salt, team.slug)): frozenset(team.members)
            for team in self._teams
        }
        self._rules: dict[int | None, list[_Rule]] = defaultdict(list)
        by_source = {id_: self._rule_of(repo) for id_, repo in tables.forge_repos.items()}
        # While two swap their names, one's history may stand under the other's row.
        governed = {(repo.repository_id, id_) for id_, repo in tables.forge_repos.items()}
        governed |= {
            (each.repository_id, each.source_id) for each in tables.histories if each.source_id in by_source
        }
        for repository_id, source_id in governed:
            self._rules[repository_id].append(by_source[source_id])
        on_forges = {repo.repository_id for repo in tables.forge_repos.values()}
        for restriction in tables.restrictions:
            for id_, address in tables.addresses.items():
                # One for nobody stands in for a forge, until that is back.
                if (restriction.user_ids or id_ not in on_forges) and restriction.covers(id_, address):
                    self._rules[id_].append(_Rule(user_ids=restriction.user_ids))

    def visible(
        self, connection: Connection, principal: Principal, audience: Audience, now: int
    ) -> VisibleSet:
        visible = VisibleSet(self._everything, self._teams)
        if not (self._rules or self._organizations):
            return visible
        if not isinstance(principal, Operator):
            visible = self._of_reader(self._reader(connection, principal), now)
        return (
            self._in_channel(connection, visible, audience.channel_id, now)
            if isinstance(audience, Channel)
            else visible
        )

    def _rule_of(self, repo: ForgeRepo) -> _Rule:
        if repo.organization_id is None or not repo.listed_at:
            return _Rule(expires_at=0)
        all_members = self._members[repo.organization_id] if repo.has_all_members else frozenset()
        teams = (self._team_members.get((repo.organization_id, mark)) for mark in repo.reader_teams)
        return _Rule(
            repo.visibility,
            accounts=(frozenset(repo.readers), all_members, *filter(None, teams)),
            is_for_full_members=self._opens_private_repos,
            expires_at=repo.readers_at + PERMISSIONS_LAST,
        )

    def _reader(self, connection: Connection, principal: SlackMember | MemberElsewhere) -> _Reader:
        if principal.user_id is None:
            return _Reader(is_full_member=True)
        # A configured admin may not have been looked up, nor a token's member where there is no Slack.
        member = members.find_member(connection, principal.user_id)
        if member and (member.deactivated or member.standing == Standing.OUTSIDER):
            return _Reader(is_full_member=False)
        mark = member.address_mark(self._salt) if member else ""
        is_guest = member is not None and member.standing == Standing.GUEST
        return _Reader(
            not is_guest, principal.user_id, accounts_of_member(connection, principal.user_id, mark)
        )

    def _of_reader(self, reader: _Reader, now: int) -> VisibleSet:
        hidden = [
            id_ for id_, rules in self._rules.items() if not all(rule.admits(reader, now) for rule in rules)
        ]
        teams = [
            team
            for team in self._teams
            if reader.is_full_member and self._shows_team(team, reader.accounts, now)
        ]
        is_untied = bool(self._organizations) and reader.is_full_member and not reader.accounts
        return VisibleSet(
            self._everything.difference(hidden),
            teams,
            is_untied and bool(reader.user_id) and not self._opens_private_repos,
        )

    def _shows_team(self, team: TeamRow, accounts: Set[int], now: int) -> bool:
        organization = self._organizations[team.organization_id]
        if self._opens_private_repos:
            return True
        insiders = [*team.members, *organization.owners] if team.is_secret else self._members[organization.id]
        return now < organization.staff_at + PERMISSIONS_LAST and any(id_ in insiders for id_ in accounts)

    def _in_channel(
        self, connection: Connection, visible: VisibleSet, channel_id: str, now: int
    ) -> VisibleSet:
        has_outsiders = permissions.allows_outsiders(connection, channel_id)
        allowed = self._allowed.get(channel_id, set())
        hidden = [
            id_
            for id_, rules in self._rules.items()
            if not all(rule.admits_channel(id_ in allowed, has_outsiders, now) for rule in rules)
        ]
        teams = [team for team in visible.teams if not (team.is_secret or has_outsiders)]
        return VisibleSet(visible.repositories.difference(hidden), teams)
