"""Runs each query once, for one item, to see whether GitHub takes it from these credentials."""

from contextlib import closing
from typing import Any, NamedTuple

from ingest.options import ForgeAccess
from ingest.sources.forges.forge import ForgeError, RefusalError
from ingest.sources.forges.github import queries
from ingest.sources.forges.github.addresses import enterprise_of
from ingest.sources.forges.github.graphql import Node, UnknownFieldError, nodes_of
from ingest.sources.forges.github.page_sizes import Query
from ingest.sources.forges.github.session import Session

# The bot does without these.
_OPTIONAL = (
    queries.VERIFIED_ADDRESSES,
    queries.PUBLIC_ADDRESSES,
    queries.SINGLE_SIGN_ON,
    queries.ENTERPRISES,
    queries.SUSPENDED_MEMBERS,
    queries.SUSPENDED_READERS,
)
_CANDIDATES = 25  # repositories, among which one with pull requests is looked for


class Probe(NamedTuple):
    name: str
    trouble: str  # empty if it worked
    is_grave: bool = False


def probe_queries(access: ForgeAccess, organization: str) -> list[Probe]:
    session = Session(access, organization, wait=None)
    with closing(session.server):
        return _Prober(session).probes()


class _Prober:
    def __init__(self, session: Session) -> None:
        self._session, self._results, self._private_names = session, list[Probe](), list[str]()

    def probes(self) -> list[Probe]:
        login = self._session.login
        listing = self._try(queries.REPOSITORIES, login=login, pulls=True, size=_CANDIDATES)
        repos = nodes_of((listing.get("repositoryOwner") or {}).get("repositories"))
        self._private_names = [repo["nameWithOwner"].partition("/")[2] for repo in repos]
        self._probe_people()
        if repo := max(repos, key=lambda each: each["pullRequests"]["totalCount"], default=None):
            self._probe_repository(repo)
            self._probe_pulls(repo)
        else:
            self._results.append(Probe("queries about a repository", "not tried, since none was listed"))
        return self._results

    def _probe_people(self) -> None:
        login, is_server = self._session.login, self._session.endpoints.is_enterprise_server
        by_edition = queries.SUSPENDED_MEMBERS if is_server else queries.PUBLIC_ADDRESSES
        for query in (queries.MEMBERS, queries.VERIFIED_ADDRESSES, queries.SINGLE_SIGN_ON, by_edition):
            self._try(query, login=login, size=1)
        for query in (queries.MEMBER_COUNT, queries.ENTERPRISES):
            self._try(query, login=login)
        if not self._results[-1].trouble and (enterprise := enterprise_of(self._session)):
            for query in queries.ENTERPRISE_SIGN_ON.values():
                self._try(query, id=enterprise, size=1)
        listing = self._try(queries.TEAMS, login=login, size=1)
        for team in nodes_of((listing.get("organization") or {}).get("teams")):
            for rest in (queries.MORE_TEAM_MEMBERS, queries.MORE_TEAM_REPOSITORIES):
                self._try(rest.query, id0=team["id"])

    def _probe_repository(self, repo: Node) -> None:
        self._try(queries.REPOSITORY, id=repo["id"], pulls=True)
        self._try(queries.READERS, ids=[repo["id"]])
        for rest in (queries.MORE_READERS, queries.MORE_DIRECT_READERS):
            self._try(rest.query, id0=repo["id"])
        if self._session.endpoints.is_enterprise_server:
            self._try(queries.SUSPENDED_READERS, id=repo["id"], size=1)
        if head := (repo["defaultBranchRef"] or {}).get("target"):
            self._try(queries.authors(1), id=repo["id"], c0=head["oid"])

    def _probe_pulls(self, repo: Node) -> None:
        self._try(queries.PULL_TIMES, id=repo["id"], size=1)
        listing = self._try(queries.PULLS.page, id=repo["id"], size=1)
        owner, _, name = repo["nameWithOwner"].partition("/")
        for pull in nodes_of((listing.get("node") or {}).get("pullRequests")):
            self._try(queries.PULLS.one, owner=owner, name=name, number=pull["number"])
            self._try(queries.FILES, ids=[pull["id"]])
            self._try(queries.MORE_REVIEWS.query, id0=pull["id"])

    def _try(self, query: Query, **variables: Any) -> Node:
        """Records how the query fared, and returns its data, which may be empty."""
        try:
            answer = self._session.graph.query(query, **variables)
            data, trouble, is_grave = answer.data, answer.withheld or "".join(answer.faults[:1]), False
        except ForgeError as error:
            is_expected = isinstance(error, RefusalError | UnknownFieldError) and query in _OPTIONAL
            data, trouble, is_grave = {}, str(error), not is_expected
        for name in sorted(self._private_names, key=len, reverse=True):
            trouble = trouble.replace(f"/{name}", "/(a repository)")
        self._results.append(Probe(query.name, trouble, is_grave))
        return data
