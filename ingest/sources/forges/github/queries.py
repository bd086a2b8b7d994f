"""The queries. A field that needs a further scope fails a whole query, so each such field has its own."""

_PAGE = "pageInfo { hasNextPage endCursor }"
_PAGED = "$size: Int!, $cursor: String"
_WINDOW = "first: $size, after: $cursor"
_USER = "databaseId login name"
_ACTOR = f"__typename ... on User {{ {_USER} }} ... on Bot {{ databaseId login }}"
_NEWEST = "orderBy: {field: UPDATED_AT, direction: DESC}"

_REPOSITORY = f"""
  id databaseId nameWithOwner visibility isFork isArchived pushedAt
  defaultBranchRef {{ name target {{ oid }} }}
  pullRequests(first: 1, {_NEWEST}) @include(if: $pulls) {{ totalCount nodes {{ updatedAt }} }}
"""
# By name, since the order by push changes while the pages are read.
REPOSITORIES = f"""query($login: String!, $pulls: Boolean!, {_PAGED}) {{ repositoryOwner(login: $login) {{
  repositories({_WINDOW}, ownerAffiliations: [OWNER], orderBy: {{field: NAME, direction: ASC}}) {{
    {_PAGE} nodes {{ {_REPOSITORY} }}
}} }} }}"""
REPOSITORY = (
    f"query($id: ID!, $pulls: Boolean!) {{ node(id: $id) {{ ... on Repository {{ {_REPOSITORY} }} }} }}"
)


def _of_organization(selection: str) -> str:
    return f"query($login: String!, {_PAGED}) {{ organization(login: $login) {{ {selection} }} }}"


def _of_node(kind: str, selection: str) -> str:
    return f"query($id: ID!, {_PAGED}) {{ node(id: $id) {{ ... on {kind} {{ {selection} }} }} }}"


MEMBERS = _of_organization(f"membersWithRole({_WINDOW}) {{ {_PAGE} edges {{ role node {{ {_USER} }} }} }}")
MEMBER_COUNT = "query($login: String!) { organization(login: $login) { membersWithRole { totalCount } } }"
TEAMS = _of_organization(
    f"teams({_WINDOW}) {{ {_PAGE} nodes {{ id slug name privacy "
    f"members(first: 100) {{ {_PAGE} nodes {{ {_USER} }} }} }} }}"
)
TEAM_MEMBERS = _of_node("Team", f"members({_WINDOW}) {{ {_PAGE} nodes {{ {_USER} }} }}")

VERIFIED_ADDRESSES = _of_organization(
    f"membersWithRole({_WINDOW}) "
    f"{{ {_PAGE} nodes {{ databaseId organizationVerifiedDomainEmails(login: $login) }} }}"
)
PUBLIC_ADDRESSES = _of_organization(f"membersWithRole({_WINDOW}) {{ {_PAGE} nodes {{ databaseId email }} }}")
SINGLE_SIGN_ON = _of_organization(
    f"samlIdentityProvider {{ externalIdentities({_WINDOW}, membersOnly: true) {{ {_PAGE} nodes {{ "
    "user { databaseId } samlIdentity { nameId emails { value } } scimIdentity { emails { value } } } } }"
)

READERS = f"""query($ids: [ID!]!) {{ nodes(ids: $ids) {{ ... on Repository {{
  everybody: collaborators(first: 100, affiliation: ALL) {{ totalCount {_PAGE} nodes {{ {_USER} }} }}
  outside: collaborators(first: 100, affiliation: OUTSIDE) {{ totalCount {_PAGE} nodes {{ {_USER} }} }}
}} }} }}"""
MORE_READERS = _of_node(
    "Repository", f"collaborators({_WINDOW}, affiliation: ALL) {{ {_PAGE} nodes {{ {_USER} }} }}"
)

# Only an Enterprise server has this field.
_SUSPENSIONS = f"{_PAGE} nodes {{ databaseId suspendedAt }}"
SUSPENDED_MEMBERS = _of_organization(f"membersWithRole({_WINDOW}) {{ {_SUSPENSIONS} }}")
SUSPENDED_READERS = _of_node(
    "Repository", f"collaborators({_WINDOW}, affiliation: OUTSIDE) {{ {_SUSPENSIONS} }}"
)

_REVIEWS = f"{_PAGE} nodes {{ state submittedAt author {{ {_ACTOR} }} }}"
MORE_REVIEWS = _of_node("PullRequest", f"reviews({_WINDOW}) {{ {_REVIEWS} }}")
# Files are slow to list, so they are asked for apart, and only while a pull request is open.
FILES = """query($ids: [ID!]!) { nodes(ids: $ids) { ... on PullRequest {
  files(first: 100) { nodes { path } }
} } }"""


def _pull(with_teams: bool) -> str:
    team = "... on Team { slug }" if with_teams else ""
    return f"""
      id number state title baseRefName createdAt updatedAt mergedAt
      mergeCommit {{ oid }} author {{ {_ACTOR} }}
      labels(first: 20) {{ nodes {{ name }} }}
      reviewRequests(first: 30) {{ nodes {{ requestedReviewer {{ {_ACTOR} {team} }} }} }}
      reviews(first: 50) {{ {_REVIEWS} }}
      commits(last: 100) {{ nodes {{ commit {{ oid messageHeadline }} }} }}
    """


def pulls(with_teams: bool) -> str:
    return f"""query($id: ID!, $states: [PullRequestState!], {_PAGED}) {{
      node(id: $id) {{ ... on Repository {{
      pullRequests({_WINDOW}, states: $states, {_NEWEST}) {{ {_PAGE} nodes {{ {_pull(with_teams)} }} }}
    }} }} }}"""


def pull(with_teams: bool) -> str:
    return f"""query($owner: String!, $name: String!, $number: Int!) {{
      repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ {_pull(with_teams)} }} }}
    }}"""


def authors(count: int) -> str:
    """Takes `$c0`, `$c1` and so on, and answers under the same names."""
    declared = ", ".join(f"$c{at}: GitObjectID!" for at in range(count))
    commits = " ".join(f"c{at}: object(oid: $c{at}) {{ ...author }}" for at in range(count))
    return f"""query($id: ID!, {declared}) {{ node(id: $id) {{ ... on Repository {{ {commits} }} }} }}
      fragment author on Commit {{ author {{ user {{ {_USER} }} }} }}"""
