"""The queries. A field that needs a further scope fails a whole query, so each such field has its own."""

from typing import NamedTuple

from ingest.sources.forges.github.page_sizes import Query

_PAGE = "pageInfo { hasNextPage endCursor }"
_PAGED = "$size: Int!, $cursor: String"
_WINDOW = "first: $size, after: $cursor"
_USER = "databaseId login name"
_USERS, _IDS = f"{_PAGE} nodes {{ {_USER} }}", f"{_PAGE} nodes {{ databaseId }}"
_NEWEST = "orderBy: {field: UPDATED_AT, direction: DESC}"
# A mannequin stands for somebody whose work was imported from another server.
# On an older Enterprise Server no bot can be asked to review, so `Bot` must stand within `Actor`.
_ACTOR = f"""__typename ... on Actor {{ ... on User {{ {_USER} }} ... on Bot {{ databaseId login }}
  ... on Mannequin {{ databaseId login claimant {{ {_USER} }} }} }}"""
_REVIEWS = f"{_PAGE} nodes {{ state submittedAt author {{ {_ACTOR} }} }}"


class Continuation(NamedTuple):
    """The next pages of one connection of several objects."""

    name: str
    kind: str
    field: str  # up to its paging arguments
    selection: str

    @property
    def query(self) -> Query:
        return Query(self.name, self.text(1), most=16, first=4)

    def text(self, count: int) -> str:
        """Takes `$id0`, `$cursor0` and so on, and answers as `n0 { page }`."""
        declared = ", ".join(f"$id{at}: ID!, $cursor{at}: String" for at in range(count))
        parts = " ".join(
            f"n{at}: node(id: $id{at}) {{ ... on {self.kind} {{ "
            f"page: {self.field}first: 100, after: $cursor{at}) {{ {self.selection} }} }} }}"
            for at in range(count)
        )
        return f"query({declared}) {{ {parts} }}"


def _of_organization(selection: str) -> str:
    return f"query($login: String!, {_PAGED}) {{ organization(login: $login) {{ {selection} }} }}"


def _of_node(kind: str, selection: str, more: str = "") -> str:
    return f"query($id: ID!, {more}{_PAGED}) {{ node(id: $id) {{ ... on {kind} {{ {selection} }} }} }}"


def _of_nodes(kind: str, selection: str) -> str:
    return f"query($ids: [ID!]!) {{ nodes(ids: $ids) {{ ... on {kind} {{ {selection} }} }} }}"


def _of_members(name: str, selection: str) -> Query:
    return Query(name, _of_organization(f"membersWithRole({_WINDOW}) {{ {_PAGE} {selection} }}"), first=50)


_REPOSITORY = f"""
  id databaseId nameWithOwner visibility isFork isArchived pushedAt
  defaultBranchRef {{ name target {{ oid }} }}
  pullRequests(first: 1, {_NEWEST}) @include(if: $pulls) {{ totalCount nodes {{ updatedAt }} }}
"""
# By name, since the order by push changes while the pages are read.
REPOSITORIES = Query(
    "repositories",
    f"""query($login: String!, $pulls: Boolean!, {_PAGED}) {{ repositoryOwner(login: $login) {{
      repositories({_WINDOW}, ownerAffiliations: [OWNER], orderBy: {{field: NAME, direction: ASC}}) {{
        {_PAGE} nodes {{ {_REPOSITORY} }}
    }} }} }}""",
)
REPOSITORY = Query(
    "one repository",
    f"query($id: ID!, $pulls: Boolean!) {{ node(id: $id) {{ ... on Repository {{ {_REPOSITORY} }} }} }}",
)

MEMBERS_PATH = ("organization", "membersWithRole")  # in the answer to any query of members
MEMBERS = _of_members("members", f"edges {{ role node {{ {_USER} }} }}")
MEMBER_COUNT = Query(
    "number of members",
    "query($login: String!) { organization(login: $login) { membersWithRole(first: 1) { totalCount } } }",
)
# A team's members include those of the teams within it, which inherit its repositories.
TEAMS = Query(
    "teams",
    _of_organization(
        f"teams({_WINDOW}) {{ {_PAGE} nodes {{ id slug name privacy "
        f"members(first: 100) {{ {_IDS} }} repositories(first: 100) {{ {_IDS} }} }} }}"
    ),
    most=40,
    first=5,
)
MORE_TEAM_MEMBERS = Continuation("teams' members", "Team", "members(", _IDS)
MORE_TEAM_REPOSITORIES = Continuation("teams' repositories", "Team", "repositories(", _IDS)

READERS = Query(
    "readers",
    _of_nodes(
        "Repository",
        f"everybody: collaborators(first: 20, affiliation: ALL) {{ totalCount {_USERS} }} "
        f"direct: collaborators(first: 20, affiliation: DIRECT) {{ {_USERS} }}",
    ),
    most=50,
    first=12,
)
MORE_READERS = Continuation("all readers", "Repository", "collaborators(affiliation: ALL, ", _USERS)
MORE_DIRECT_READERS = Continuation(
    "direct readers", "Repository", "collaborators(affiliation: DIRECT, ", _USERS
)

# Only an Enterprise Server has this field.
SUSPENDED_MEMBERS = _of_members("suspended members", "nodes { databaseId suspendedAt }")
SUSPENDED_READERS = Query(
    "suspended readers",
    _of_node(
        "Repository",
        f"collaborators({_WINDOW}, affiliation: OUTSIDE) {{ {_PAGE} nodes {{ databaseId suspendedAt }} }}",
    ),
    first=50,
)

VERIFIED_ADDRESSES = _of_members(
    "verified addresses", "nodes { databaseId organizationVerifiedDomainEmails(login: $login) }"
)
PUBLIC_ADDRESSES = _of_members("public addresses", "nodes { databaseId email }")
_IDENTITIES = f"""externalIdentities({_WINDOW}, membersOnly: true) {{ {_PAGE} nodes {{
  user {{ databaseId }} samlIdentity {{ nameId emails {{ value }} }} scimIdentity {{ emails {{ value }} }}
}} }}"""
SINGLE_SIGN_ON = Query(
    "single sign-on", _of_organization(f"samlIdentityProvider {{ {_IDENTITIES} }}"), first=50
)
ENTERPRISES = Query(
    "enterprises",
    """query($login: String!) { viewer { enterprises(first: 20, membershipType: ADMIN) { nodes {
      id organizations(first: 100, query: $login) { nodes { login } }
    } } } }""",
)
ENTERPRISE_SIGN_ON = {
    provider: Query(
        f"the enterprise's {provider}",
        _of_node("Enterprise", f"ownerInfo {{ {provider} {{ {_IDENTITIES} }} }}"),
        first=50,
    )
    for provider in ("samlIdentityProvider", "oidcProvider")
}

MORE_REVIEWS = Continuation("reviews", "PullRequest", "reviews(", _REVIEWS)
# Files are slow to list, so they are asked for apart, and only while a pull request is open.
FILES = Query("files", _of_nodes("PullRequest", "files(first: 100) { nodes { path } }"), most=30, first=10)


def _of_pulls(selection: str) -> str:
    connection = f"pullRequests({_WINDOW}, states: $states, {_NEWEST}) {{ {_PAGE} nodes {{ {selection} }} }}"
    return _of_node("Repository", connection, "$states: [PullRequestState!], ")


class PullQueries(NamedTuple):
    page: Query
    one: Query


def _pull_queries(team_fragment: str) -> PullQueries:
    pull = f"""
      id number state title baseRefName createdAt updatedAt mergedAt
      mergeCommit {{ oid }} author {{ {_ACTOR} }}
      labels(first: 20) {{ nodes {{ name }} }}
      reviewRequests(first: 30) {{ nodes {{ requestedReviewer {{ {_ACTOR} {team_fragment} }} }} }}
      reviews(first: 50) {{ {_REVIEWS} }}
      commits(last: 100) {{ nodes {{ commit {{ oid messageHeadline }} }} }}
    """
    one = f"""query($owner: String!, $name: String!, $number: Int!) {{
      repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ {pull} }} }}
    }}"""
    # A query costs a point for each 100 connections that it could open, and a pull request opens four.
    page = Query("pull requests", _of_pulls(pull), most=60, first=15)
    return PullQueries(page, Query("one pull request", one))


PULLS = _pull_queries("... on Team { slug }")
PULLS_WITHOUT_TEAMS = _pull_queries("")  # for a token that lacks read:org
PULL_TIMES = Query("pull requests' times", _of_pulls("id updatedAt"))


def authors(count: int) -> Query:
    """Takes `$c0`, `$c1` and so on, and answers under the same names."""
    declared = ", ".join(f"$c{at}: GitObjectID!" for at in range(count))
    commits = " ".join(f"c{at}: object(oid: $c{at}) {{ ...author }}" for at in range(count))
    return Query(
        "commits' authors",
        f"""query($id: ID!, {declared}) {{ node(id: $id) {{ ... on Repository {{ {commits} }} }} }}
          fragment author on Commit {{ author {{ user {{ {_USER} }} }} }}""",
    )
