"""Reads one GitHub organization."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from urllib.parse import quote, urlsplit

from more_itertools import sliced

from domain.forges import Account, ListedRepo, Pull, PullState, Readers, Review, Staff, Team, Visibility
from ingest.options import ForgeAccess
from ingest.sources.forges.clients import Wait
from ingest.sources.forges.forge import ForgeError, PullPage, RefusalError
from ingest.sources.forges.github import queries
from ingest.sources.forges.github.credentials import NO_PULLS, NO_STAFF, Credentials
from ingest.sources.forges.github.graphql import GraphQL, Node, UnknownFieldError, next_cursor, nodes_of
from ingest.sources.forges.http import Server, UnauthorizedError, moment

# A query costs a point for each 100 connections that it could open, rounded. A pull request opens four.
_PULLS_A_PAGE = 60
_PULLS_A_REFRESH = 30
_AUTHORS_A_QUERY = 100
_NO_READERS = "Metadata, or push access for a personal token (private repositories stay closed)"
_NO_ADDRESSES = "Any that shows members' addresses (nobody is tied to an account but by an admin)"


class GitHub:
    def __init__(self, access: ForgeAccess, organization: str, wait: Wait | None) -> None:
        host = urlsplit(access.url).hostname or ""
        self._is_own_server = host != "github.com" and not host.endswith(".ghe.com")
        self._server = Server(f"{access.url}/api/" if self._is_own_server else f"https://api.{host}/", wait)
        self._credentials = Credentials(
            access, organization, self._server, "v3/" if self._is_own_server else ""
        )
        self._graph = GraphQL(self._server, self._credentials)
        self._login, self.state = organization, self._server.state
        self._is_behind_sign_in: bool | None = None
        self._sees_teams = self._sees_pulls = True
        self._outsiders: dict[int, set[int]] = {}  # by repository, the readers who are no members

    def repositories(self) -> list[ListedRepo]:
        path, found = ("repositoryOwner", "repositories"), []
        try:
            for page, _ in self._graph.pages(
                queries.REPOSITORIES, path, 100, login=self._login, pulls=self._sees_pulls
            ):
                # The field cannot be null, so its refusal takes each whole repository with it.
                if "pullRequests" in self._graph.forbidden:
                    self._sees_pulls = False
                    self.state.missing.add(NO_PULLS)
                    return self.repositories()
                if self._graph.forbidden:
                    self.state.missing.add(f"Some repositories are withheld ({self._graph.withheld})")
                found += nodes_of(page)
        except RefusalError as error:
            raise ForgeError(f"GitHub shows no organization called {self._login} ({error})") from None
        return list(map(self._listed, found))

    def repository(self, handle: str) -> ListedRepo | None:
        node = self._graph.query(queries.REPOSITORY, id=handle, pulls=self._sees_pulls)["node"]
        if node is None and self._graph.forbidden:
            raise RefusalError(self._graph.withheld)
        return self._listed(node) if node else None

    def staff(self) -> Staff | None:
        try:
            pages = self._graph.pages(
                queries.MEMBERS, ("organization", "membersWithRole"), 100, login=self._login
            )
            edges = [edge for page, _ in pages for edge in page["edges"] or () if edge and edge["node"]]
            teams = list(
                map(
                    self._team,
                    self._graph.nodes(queries.TEAMS, ("organization", "teams"), 50, login=self._login),
                )
            )
        except RefusalError:
            edges, teams = [], []
        # An outsider is shown the public members, without their roles.
        if NO_STAFF in self.state.missing or not any(edge["role"] == "ADMIN" for edge in edges):
            self._sees_teams = False
            self.state.missing.add(NO_STAFF)
            return None
        owners = [_user(edge["node"]) for edge in edges if edge["role"] == "ADMIN"]
        return Staff([_user(edge["node"]) for edge in edges], owners, teams)

    def readers(self, repos: Sequence[ListedRepo], staff: Staff | None) -> dict[int, Readers]:
        members = {each.id for each in staff.members} if staff else set()
        readers: dict[int, Readers] = {}
        found = list(self._graph.by_id(queries.READERS, [repo.handle for repo in repos], 25))
        # The counts below prove nothing if somebody has joined or left meanwhile.
        if found and members and self._member_count() != len(members):
            members = set()
        for repo, node in zip(repos, found, strict=True):
            is_internal = repo.visibility is Visibility.INTERNAL and repo.belongs_to(self._login)
            if not (node and node["everybody"] and node["outside"]):
                self.state.missing.add(_NO_READERS)
                readers |= {repo.id: Readers([], has_all_members=True)} if is_internal else {}
                continue
            accounts, outside = (list(map(_user, nodes_of(node[key]))) for key in ("everybody", "outside"))
            # Where every member can read, listing them all again for each repository would use up the quota.
            counts_add_up = node["everybody"]["totalCount"] - len(outside) == len(members) and all(
                each.id in members or each in outside for each in accounts
            )
            has_all_members = (
                bool(members)
                and repo.belongs_to(self._login)
                and len(outside) == node["outside"]["totalCount"]
                and (is_internal or counts_add_up)
            )
            if not has_all_members and (cursor := next_cursor(node["everybody"])):
                path = ("node", "collaborators")
                accounts += map(
                    _user, self._graph.nodes(queries.MORE_READERS, path, 100, cursor, id=repo.handle)
                )
            self._outsiders[repo.id] = {each.id for each in accounts + outside} - members
            readers[repo.id] = Readers(
                outside if has_all_members else accounts, has_all_members or is_internal
            )
        return readers

    def deactivated(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        """Only an Enterprise server goes on listing an account that is suspended."""
        if not self._is_own_server:
            return set()
        try:
            return self._suspended_by_query(accounts, repos)
        except (RefusalError, UnknownFieldError) as error:
            is_refused = isinstance(error, RefusalError)
        # The query may need a site admin's scope. Each account's own page does not.
        try:
            return {each.id for each in accounts if self._is_suspended(each.login)}
        except (RefusalError, UnauthorizedError):
            if is_refused:
                raise
            return set()

    def _suspended_by_query(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        path = ("organization", "membersWithRole")
        users = self._graph.nodes(queries.SUSPENDED_MEMBERS, path, 100, login=self._login)
        unseen = {each.id for each in accounts} - {user["databaseId"] for user in users}
        for repo in repos:
            if outsiders := unseen & self._outsiders.get(repo.id, set()):
                path = ("node", "collaborators")
                users += self._graph.nodes(queries.SUSPENDED_READERS, path, 100, id=repo.handle)
                unseen -= outsiders
        if self._graph.forbidden:
            raise RefusalError(self._graph.withheld)
        return {user["databaseId"] for user in users if user["suspendedAt"]}

    def _is_suspended(self, login: str) -> bool:
        server, authorization = self._server, f"Bearer {self._credentials.token()}"
        response = server.patiently(lambda: server.send("GET", f"v3/users/{quote(login)}", authorization))
        return bool(response.json().get("suspended_at"))

    def confirmed_addresses(self) -> Mapping[int, set[str]]:
        """A profile can show only a verified address, except on an Enterprise server, which verifies none."""
        members = ("organization", "membersWithRole")
        ways: list[tuple[str, Sequence[str], Callable[[Node], Sequence[str]]]] = [
            (queries.VERIFIED_ADDRESSES, members, lambda node: node["organizationVerifiedDomainEmails"]),
            (
                queries.SINGLE_SIGN_ON,
                ("organization", "samlIdentityProvider", "externalIdentities"),
                _signed_on_as,
            ),
        ]
        ways += (
            [] if self._is_own_server else [(queries.PUBLIC_ADDRESSES, members, lambda node: [node["email"]])]
        )
        addresses: dict[int, set[str]] = defaultdict(set)
        for query, path, addresses_of in ways if self._sees_teams else ():
            with suppress(RefusalError):
                for node in self._graph.nodes(query, path, 100, login=self._login):
                    if user := node.get("user", node):
                        addresses[user["databaseId"]] |= {each for each in addresses_of(node) if "@" in each}
        if self._sees_teams and not any(addresses.values()):
            self.state.missing.add(_NO_ADDRESSES)
        return addresses

    def pulls(self, repo: ListedRepo, since: int, cursor: str | None) -> Iterator[PullPage]:
        size = min(_PULLS_A_REFRESH if since else _PULLS_A_PAGE, repo.pull_count or 1)
        # A closed one matters only where it may have been stored while it was open.
        states = None if since else ["OPEN", "MERGED"]
        pages = self._graph.pages(
            queries.pulls(self._sees_teams),
            ("node", "pullRequests"),
            size,
            cursor,
            id=repo.handle,
            states=states,
        )
        for page, following in pages:
            listed = nodes_of(page)
            recent = [node for node in listed if moment(node["updatedAt"]) >= since]
            yield PullPage(self._pulls(recent), following if len(recent) == len(listed) else None)
            if len(recent) < len(listed):
                return

    def pull(self, full_path: str, number: int) -> Pull | None:
        owner, _, name = full_path.partition("/")
        try:
            found = self._graph.query(queries.pull(with_teams=True), owner=owner, name=name, number=number)
        except RefusalError:
            found = self._graph.query(queries.pull(with_teams=False), owner=owner, name=name, number=number)
        node = (found["repository"] or {}).get("pullRequest")
        return self._pulls([node], all_with_files=True)[0] if node else None

    def authors(self, repo: ListedRepo, shas: Sequence[str]) -> dict[str, Account]:
        accounts = {}
        for chunk in sliced(shas, _AUTHORS_A_QUERY):
            named = {f"c{at}": sha for at, sha in enumerate(chunk)}
            commits = self._graph.query(queries.authors(len(named)), id=repo.handle, **named)["node"] or {}
            for key, commit in commits.items():
                if user := ((commit or {}).get("author") or {}).get("user"):
                    accounts[named[key]] = _user(user)
        return accounts

    def git_password(self) -> str:
        return self._credentials.token()

    def close(self) -> None:
        self._server.close()

    def _member_count(self) -> int:
        organization = self._graph.query(queries.MEMBER_COUNT, login=self._login)["organization"]
        return int(organization["membersWithRole"]["totalCount"]) if organization else 0

    def _listed(self, node: Node) -> ListedRepo:
        visibility, branch = Visibility(node["visibility"].lower()), node["defaultBranchRef"] or {}
        if visibility is Visibility.PUBLIC and self._is_own_server:
            # In an Enterprise server's private mode, "public" stops at the sign-in page.
            if self._is_behind_sign_in is None:
                self._is_behind_sign_in = not self._server.shows_to_anybody(
                    f"v3/repos/{node['nameWithOwner']}"
                )
            visibility = Visibility.INTERNAL if self._is_behind_sign_in else visibility
        pulls = node.get("pullRequests") or {"totalCount": 0}
        return ListedRepo(
            id=node["databaseId"],
            handle=node["id"],
            full_path=node["nameWithOwner"],
            visibility=visibility,
            is_fork=node["isFork"],
            is_archived=node["isArchived"],
            pushed_at=moment(node["pushedAt"]),
            version=f"{node['pushedAt']} {branch.get('name')} {(branch.get('target') or {}).get('oid')}",
            pulls_updated_at=max((moment(each["updatedAt"]) for each in nodes_of(pulls)), default=0),
            pull_count=pulls["totalCount"],
        )

    def _team(self, node: Node) -> Team:
        members = nodes_of(node["members"])
        if cursor := next_cursor(node["members"]):
            members += self._graph.nodes(
                queries.TEAM_MEMBERS, ("node", "members"), 100, cursor, id=node["id"]
            )
        return Team(node["slug"], node["name"], node["privacy"] == "SECRET", list(map(_user, members)))

    def _pulls(self, nodes: Sequence[Node], all_with_files: bool = False) -> list[Pull]:
        wanted = [node["id"] for node in nodes if all_with_files or node["state"] == "OPEN"]
        files = dict(zip(wanted, self._graph.by_id(queries.FILES, wanted, 30), strict=True))
        return [self._pull(node, nodes_of((files.get(node["id"]) or {}).get("files"))) for node in nodes]

    def _pull(self, node: Node, files: Sequence[Node]) -> Pull:
        reviews = nodes_of(node["reviews"])
        if node["reviews"] and node["state"] != "CLOSED" and (cursor := next_cursor(node["reviews"])):
            reviews += self._graph.nodes(
                queries.MORE_REVIEWS, ("node", "reviews"), 100, cursor, id=node["id"]
            )
        asked = [each["requestedReviewer"] or {} for each in nodes_of(node["reviewRequests"])]
        return Pull(
            number=node["number"],
            state=PullState(node["state"].lower()),
            updated_at=moment(node["updatedAt"]),
            title=node["title"],
            author=_actor(node["author"]),
            labels=[label["name"] for label in nodes_of(node["labels"])],
            created_at=moment(node["createdAt"]),
            merged_at=moment(node["mergedAt"]) or None,
            base=node["baseRefName"],
            merge_sha=(node["mergeCommit"] or {}).get("oid"),
            commits=[
                (each["commit"]["oid"], each["commit"]["messageHeadline"])
                for each in nodes_of(node["commits"])
            ],
            files=[file["path"] for file in files],
            asked=[account for each in asked if (account := _actor(each))],
            asked_teams=[each["slug"] for each in asked if "slug" in each],
            reviews=[
                Review(reviewer, moment(each["submittedAt"]), each["state"] == "APPROVED")
                for each in reviews
                if each["state"] != "PENDING" and (reviewer := _actor(each["author"]))
            ],
        )


def _user(node: Node) -> Account:
    return Account(node["databaseId"], node["login"], node.get("name") or "")


def _actor(node: Node | None) -> Account | None:
    if not node or not node.get("databaseId") or node["login"] == "ghost":
        return None
    if node["__typename"] == "Bot":
        return Account(node["databaseId"], f"{node['login']}[bot]", is_bot=True)
    return _user(node)


def _signed_on_as(node: Node) -> list[str]:
    saml, scim = node["samlIdentity"] or {}, node["scimIdentity"] or {}
    return [
        saml.get("nameId") or "",
        *(each["value"] for source in (saml, scim) for each in source.get("emails") or ()),
    ]
