"""Reads one GitHub organization."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from more_itertools import sliced

from domain.forges import Account, ListedRepo, Pull, Readers, Staff, Visibility
from ingest.options import ForgeAccess
from ingest.sources.forges.forge import ForgeError, PullPage, RefusalError, Wait
from ingest.sources.forges.github import queries
from ingest.sources.forges.github.addresses import confirmed_addresses
from ingest.sources.forges.github.credentials import NO_PULLS, NO_STAFF
from ingest.sources.forges.github.graphql import Node, nodes_of
from ingest.sources.forges.github.permissions import Permissions
from ingest.sources.forges.github.pulls import Pulls
from ingest.sources.forges.github.session import Session, user_account
from ingest.sources.forges.http import moment

_AUTHORS_A_QUERY = 100


class GitHub:
    def __init__(self, access: ForgeAccess, organization: str, wait: Wait | None) -> None:
        session = self._session = Session(access, organization, wait)
        self._graph, self.state = session.graph, session.state
        self._permissions, self._pulls = Permissions(session), Pulls(session)
        self._is_behind_sign_in: bool | None = None
        self._sees_pulls = True

    def repositories(self) -> list[ListedRepo]:
        path, login, found = ("repositoryOwner", "repositories"), self._session.login, []
        try:
            for page in self._graph.pages(queries.REPOSITORIES, path, login=login, pulls=self._sees_pulls):
                # The field cannot be null, so its refusal takes each whole repository with it.
                if "pullRequests" in page.answer.forbidden:
                    self._sees_pulls = False
                    self.state.missing.add(NO_PULLS)
                    return self.repositories()
                if page.answer.forbidden:
                    self.state.missing.add(f"Some repositories are withheld ({page.answer.withheld})")
                found += nodes_of(page.connection)
        except RefusalError as error:
            raise ForgeError(f"GitHub shows no organization called {login} ({error})") from None
        return list(map(self._listed, found))

    def repository(self, handle: str) -> ListedRepo | None:
        answer = self._graph.query(queries.REPOSITORY, id=handle, pulls=self._sees_pulls)
        node = answer.data["node"]
        if node is None and (answer.forbidden or answer.faults):
            raise RefusalError(answer.withheld or answer.faults[0])
        return self._listed(node) if node else None

    def staff(self) -> Staff | None:
        return self._permissions.staff()

    def readers(self, repos: Sequence[ListedRepo], staff: Staff | None) -> dict[int, Readers]:
        return self._permissions.readers(repos, staff)

    def deactivated(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        return self._permissions.deactivated(accounts, repos)

    def confirmed_addresses(self) -> Mapping[int, set[str]]:
        return {} if NO_STAFF in self.state.missing else confirmed_addresses(self._session)

    def pulls(self, repo: ListedRepo, since: int, cursor: str | None) -> Iterator[PullPage]:
        return self._pulls.pages(repo, since, cursor)

    def pull(self, full_path: str, number: int) -> Pull | None:
        return self._pulls.one(full_path, number)

    def authors(self, repo: ListedRepo, shas: Sequence[str]) -> dict[str, Account]:
        accounts = {}
        for chunk in sliced(shas, _AUTHORS_A_QUERY):
            named = {f"c{at}": sha for at, sha in enumerate(chunk)}
            answer = self._graph.query(queries.authors(len(named)), id=repo.handle, **named)
            for key, commit in (answer.data["node"] or {}).items():
                if user := ((commit or {}).get("author") or {}).get("user"):
                    accounts[named[key]] = user_account(user)
        return accounts

    def git_password(self) -> str:
        return self._session.credentials.token()

    def close(self) -> None:
        self._session.server.close()

    def _listed(self, node: Node) -> ListedRepo:
        visibility, branch = Visibility(node["visibility"].lower()), node["defaultBranchRef"] or {}
        if visibility is Visibility.PUBLIC and self._session.endpoints.is_enterprise_server:
            # In an Enterprise Server's private mode, "public" stops at the sign-in page.
            if self._is_behind_sign_in is None:
                path = f"v3/repos/{node['nameWithOwner']}"
                self._is_behind_sign_in = not self._session.server.shows_to_anybody(path)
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
