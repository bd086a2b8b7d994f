"""An organization's members and teams, and who may read each repository."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from urllib.parse import quote

from domain.forges import Account, ListedRepo, Readers, Staff, Team, Visibility
from ingest.sources.forges.forge import ForgeError, RefusalError
from ingest.sources.forges.github import queries
from ingest.sources.forges.github.credentials import NO_STAFF
from ingest.sources.forges.github.graphql import Node, UnknownFieldError, nodes_of, why_incomplete
from ingest.sources.forges.github.page_sizes import Query
from ingest.sources.forges.github.session import Session, user_account
from ingest.sources.forges.http import UnauthorizedError

_NO_READERS = "Metadata, or push access for a personal token (private repositories stay closed)"
_REST_PAGE = 100


class Permissions:
    def __init__(self, session: Session) -> None:
        self._session, self._graph, self._login = session, session.graph, session.login
        self._teams_of: dict[int, list[Team]] = defaultdict(list)  # by repository
        self._outsiders: dict[int, set[int]] = {}  # by repository, the readers who are no members

    def staff(self) -> Staff | None:
        try:
            pages = self._graph.pages(queries.MEMBERS, queries.MEMBERS_PATH, login=self._login)
            edges = [
                edge for page in pages for edge in page.connection["edges"] or () if edge and edge["node"]
            ]
            teams = self._graph.nodes(queries.TEAMS, ("organization", "teams"), login=self._login)
        except RefusalError:
            edges, teams = [], []
        # An outsider is shown the public members, without their roles and without any team.
        has_roles, missing = any(edge["role"] for edge in edges), self._session.state.missing
        if NO_STAFF in missing or not (edges and (has_roles or teams or self._session.is_an_app)):
            missing.add(NO_STAFF)
            return None
        members = {edge["node"]["databaseId"]: user_account(edge["node"]) for edge in edges}
        admins = {edge["node"]["databaseId"] for edge in edges if edge["role"] == "ADMIN"}
        owners = [members[id_] for id_ in sorted(members.keys() & (admins if has_roles else self._owners()))]
        return Staff(list(members.values()), owners, self._teams(teams, members))

    def readers(self, repos: Sequence[ListedRepo], staff: Staff | None) -> dict[int, Readers]:
        """Listing everybody for each repository would use up the quota, so most are worked out."""
        nodes = zip(repos, self._graph.by_id(queries.READERS, [each.handle for each in repos]), strict=True)
        shown = {repo: node for repo, node in nodes if node and node["everybody"] and node["direct"]}
        readers = self._worked_out(shown, staff)
        unknown = {repo.handle: node["everybody"] for repo, node in shown.items() if repo.id not in readers}
        listed = self._graph.completed(queries.MORE_READERS, unknown)
        for repo in (each for each in repos if each.id not in readers):
            is_internal = repo.visibility is Visibility.INTERNAL and repo.belongs_to(self._login)
            if repo.handle in listed or is_internal:
                readers[repo.id] = Readers(list(map(user_account, listed.get(repo.handle, ()))), is_internal)
        if len(shown) < len(repos):
            self._session.state.missing.add(_NO_READERS)
        members = {each.id for each in staff.members} if staff else set()
        self._outsiders = {id_: {each.id for each in own.accounts} - members for id_, own in readers.items()}
        return readers

    def _worked_out(self, shown: Mapping[ListedRepo, Node], staff: Staff | None) -> dict[int, Readers]:
        """Returns the readers of those repositories where they follow from the members and teams."""
        # The counts prove nothing if somebody has joined or left meanwhile.
        if not (staff and shown and self._member_count() == len(staff.members)):
            return {}
        ours = {repo: node for repo, node in shown.items() if repo.belongs_to(self._login)}
        direct = self._graph.completed(
            queries.MORE_DIRECT_READERS, {repo.handle: node["direct"] for repo, node in ours.items()}
        )
        grants, readers = _Grants(staff), {}
        for repo, node in ours.items():
            own = list(map(user_account, direct[repo.handle]))
            if repo.visibility is Visibility.INTERNAL:
                readers[repo.id] = Readers(own, has_all_members=True)
            elif known := grants.readers(own, self._teams_of[repo.id], node["everybody"]):
                readers[repo.id] = known
        return readers

    def deactivated(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        """Returns the suspended accounts, which only an Enterprise Server goes on listing."""
        if not self._session.endpoints.is_enterprise_server:
            return set()
        try:
            return self._suspended_by_query(accounts, repos)
        except (RefusalError, UnknownFieldError) as error:
            is_refused = isinstance(error, RefusalError)
        # The query may need a site admin's scope. Each account's own page does not.
        try:
            pages = ((each.id, self._session.get(f"users/{quote(each.login)}")) for each in accounts)
            return {id_ for id_, page in pages if page.get("suspended_at")}
        except (RefusalError, UnauthorizedError):
            if is_refused:
                raise
            return set()

    def _teams(self, nodes: Sequence[Node], members: dict[int, Account]) -> list[Team]:
        people, repos = (
            self._graph.completed(rest, {node["id"]: node[field] for node in nodes})
            for rest, field in (
                (queries.MORE_TEAM_MEMBERS, "members"),
                (queries.MORE_TEAM_REPOSITORIES, "repositories"),
            )
        )
        teams = []
        self._teams_of.clear()
        for node in nodes:
            own = [members[id_] for each in people[node["id"]] if (id_ := each["databaseId"]) in members]
            teams.append(Team(node["slug"], node["name"], node["privacy"] == "SECRET", own))
            for repo in repos[node["id"]]:
                self._teams_of[repo["databaseId"]].append(teams[-1])
        return teams

    def _owners(self) -> set[int]:
        """Lists the owners by REST, for credentials that are not told the members' roles."""
        owners, path = set[int](), f"orgs/{quote(self._login)}/members"
        try:
            for number in count(1):
                page = self._session.get(path, role="admin", per_page=_REST_PAGE, page=number)
                owners |= {each["id"] for each in page}
                if len(page) < _REST_PAGE:
                    break
        except (RefusalError, UnauthorizedError):
            return set()
        return owners

    def _member_count(self) -> int:
        organization = self._graph.query(queries.MEMBER_COUNT, login=self._login).data["organization"]
        return int(organization["membersWithRole"]["totalCount"]) if organization else 0

    def _suspended_by_query(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        users = self._every_user(queries.SUSPENDED_MEMBERS, queries.MEMBERS_PATH, login=self._login)
        unseen = {each.id for each in accounts} - {user["databaseId"] for user in users}
        for repo in repos:
            if outsiders := unseen & self._outsiders.get(repo.id, set()):
                users += self._every_user(
                    queries.SUSPENDED_READERS, ("node", "collaborators"), id=repo.handle
                )
                unseen -= outsiders
        return {user["databaseId"] for user in users if user["suspendedAt"]}

    def _every_user(self, query: Query, path: Sequence[str], **variables: str) -> list[Node]:
        """Here a null would pass for an account in good standing, so no partial answer will do."""
        users = []
        for connection, _, answer in self._graph.pages(query, path, **variables):
            if answer.forbidden:
                raise RefusalError(answer.withheld)
            if answer.faults:
                raise ForgeError(why_incomplete(answer.faults))
            users += nodes_of(connection)
        return users


class _Grants:
    """Explains GitHub's count of a repository's readers, by the base permission or by its teams.

    An explanation is taken only if it gives exactly that count, and has all whom GitHub named as a sample.
    A role that grants every repository, for one, leaves the count unexplained.
    """

    def __init__(self, staff: Staff) -> None:
        self._owners, self._members = staff.owners, {each.id for each in staff.members}
        self._of_team = {team.slug: {each.id for each in team.members} for team in staff.teams}

    def readers(self, direct: Sequence[Account], teams: Sequence[Team], everybody: Node) -> Readers | None:
        named = [*direct, *self._owners]
        ids, sample = {each.id for each in named}, {each["databaseId"] for each in nodes_of(everybody)}
        by_teams = ids.union(*(self._of_team[team.slug] for team in teams))
        explanations = (
            (by_teams, Readers(named, teams=teams)),
            (ids | self._members, Readers(direct, has_all_members=True)),
        )
        for explained, readers in explanations:
            if len(explained) == everybody["totalCount"] and sample <= explained:
                return readers
        return None
