"""What the stand-in for GitHub holds, in the shapes of GitHub's schema."""

import itertools
import subprocess
from dataclasses import dataclass, field
from datetime import UTC, datetime

from graphql import GraphQLError

_ids = itertools.count(1000)


def restart_ids():
    """So that an organization that is built again has the ids that a copied store knows."""
    global _ids
    _ids = itertools.count(1000)


def stamp(moment):
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


def refusal(kind, message):
    return GraphQLError(message, extensions={"type": kind})


def paged(items, arguments, edge=lambda item: {}):
    size = arguments.get("first") or arguments.get("last")
    if not size or size > 100:
        raise refusal("EXCESSIVE_PAGINATION", "A connection takes `first` or `last`, from 1 to 100")
    items = list(items)
    start = int(arguments.get("after") or 0) if "first" in arguments else max(0, len(items) - size)
    page = items[start : start + size]
    return {
        "totalCount": len(items),
        "nodes": lambda _: [each.node() if hasattr(each, "node") else each for each in page],
        "edges": lambda _: [{"node": each.node(), **edge(each)} for each in page],
        "pageInfo": {"hasNextPage": start + size < len(items), "endCursor": str(start + len(page))},
    }


def connection(items):
    return lambda _, **arguments: paged(items, arguments)


@dataclass(eq=False)
class User:
    login: str
    name: str | None = None
    verified: tuple = ()  # in the organization's domain
    commits_as: tuple = ()  # addresses that anybody can put on their account
    public: str = ""
    signs_on_as: str | None = None
    is_bot: bool = False
    suspended_at: str | None = None
    is_mannequin: bool = False
    claimant: "User | None" = None
    id: int = field(default_factory=lambda: next(_ids))

    def node(self):
        return {
            "__typename": "Bot" if self.is_bot else "Mannequin" if self.is_mannequin else "User",
            "claimant": self.claimant and self.claimant.node(),
            "databaseId": self.id,
            "login": self.login,
            "name": self.name,
            "email": self.public,
            "suspendedAt": self.suspended_at,
            "organizationVerifiedDomainEmails": lambda _, login: list(self.verified),
        }


@dataclass(eq=False)
class Team:
    slug: str
    members: list
    is_secret: bool = False
    children: list = field(default_factory=list)
    id: int = field(default_factory=lambda: next(_ids))

    @property
    def everybody(self):
        return list(
            dict.fromkeys([*self.members, *(user for child in self.children for user in child.everybody)])
        )

    def node(self):
        return {
            "__typename": "Team",
            "id": f"N{self.id}",
            "slug": self.slug,
            "name": self.slug.replace("-", " ").title(),
            "privacy": "SECRET" if self.is_secret else "VISIBLE",
            "members": lambda _, membership="ALL", **arguments: paged(self.everybody, arguments),
            "repositories": lambda info, **arguments: paged(
                ({"databaseId": each.id} for each in info.context.repos if self in each.readers), arguments
            ),
        }


@dataclass(eq=False)
class Pull:
    number: int
    title: str
    author: User | None
    at: int
    state: str = "MERGED"
    merge: str | None = None
    commits: list = field(default_factory=list)  # hash and subject
    files: list = field(default_factory=list)
    labels: list = field(default_factory=list)
    asked: list = field(default_factory=list)
    reviews: list = field(default_factory=list)  # reviewer and state
    base: str = "main"
    # "itself" and "its reviews" leave a null and an error. "the query" and "later reviews" time out.
    breaks: str = ""
    id: int = field(default_factory=lambda: next(_ids))

    def node(self):
        def title(info):
            info.context.has_timed_out |= self.breaks == "the query"
            if self.breaks in ("itself", "the query"):
                raise refusal("SERVICE_UNAVAILABLE", "The pull request could not be loaded")
            return self.title

        reviews = [
            {
                "author": who and who.node(),
                "state": state,
                "submittedAt": None if state == "PENDING" else stamp(self.at),
            }
            for who, state in self.reviews
        ]

        def list_reviews(info, **window):
            info.context.has_timed_out |= self.breaks == "later reviews" and bool(window.get("after"))
            if self.breaks == "its reviews":
                raise refusal("SERVICE_UNAVAILABLE", "The reviews could not be loaded")
            return connection(reviews)(info, **window)

        return {
            "__typename": "PullRequest",
            "id": f"N{self.id}",
            "number": self.number,
            "state": self.state,
            "title": title,
            "baseRefName": self.base,
            "author": self.author and self.author.node(),
            "createdAt": stamp(self.at - 3600),
            "updatedAt": stamp(self.at),
            "mergedAt": stamp(self.at) if self.state == "MERGED" else None,
            "mergeCommit": self.merge and {"oid": self.merge},
            "labels": connection([{"name": name} for name in self.labels]),
            "files": connection([{"path": path} for path in self.files]),
            "reviews": list_reviews,
            "reviewRequests": connection([{"requestedReviewer": each.node()} for each in self.asked]),
            "commits": connection(
                [
                    {"commit": {"oid": sha, "messageHeadline": text if len(text) <= 70 else f"{text[:69]}…"}}
                    for sha, text in self.commits
                ]
            ),
        }


@dataclass(eq=False)
class Repository:
    owner: "Organization"
    name: str
    folder: str
    visibility: str = "PUBLIC"
    readers: list = field(default_factory=list)  # users and teams
    pulls: list = field(default_factory=list)
    is_fork: bool = False
    is_archived: bool = False
    pushed_at: int = 1_700_000_000
    lists_readers: bool = True
    head: str | None = None  # read from the folder, unless it is given
    _authors: dict = field(default_factory=dict)
    id: int = field(default_factory=lambda: next(_ids))

    @property
    def path(self):
        return f"{self.owner.login}/{self.name}"

    def git(self, *arguments):
        return subprocess.run(
            ["git", "-C", self.folder, *arguments], capture_output=True, text=True, check=False
        ).stdout.strip()

    def node(self):
        def pulls(info, states=None, orderBy=None, **arguments):
            if info.context.withholds_pulls:
                raise refusal("FORBIDDEN", "Resource not accessible by personal access token")
            wanted = (each for each in self.pulls if not states or each.state in states)
            assert orderBy == {"field": "UPDATED_AT", "direction": "DESC"}
            return paged(sorted(wanted, key=lambda each: (-each.at, -each.number)), arguments)

        def branch(_):
            head = self.head or self.git("rev-parse", "--quiet", "--verify", "HEAD")
            return {"name": "main", "target": {"__typename": "Commit", "oid": head}} if head else None

        return {
            "__typename": "Repository",
            "id": f"N{self.id}",
            "databaseId": self.id,
            "nameWithOwner": self.path,
            "visibility": self.visibility,
            "isFork": self.is_fork,
            "isArchived": self.is_archived,
            "pushedAt": stamp(self.pushed_at),
            "defaultBranchRef": branch,
            "pullRequests": pulls,
            "pullRequest": lambda _, number: next(
                (each.node() for each in self.pulls if each.number == number), None
            ),
            "collaborators": self._collaborators,
            "object": self._commit,
        }

    def _collaborators(self, _, affiliation, **arguments):
        if not self.lists_readers:
            raise refusal("FORBIDDEN", "Must have push access to view repository collaborators.")
        owner = self.owner
        direct = [each for each in self.readers if isinstance(each, User)]
        if affiliation != "ALL":
            return paged(
                (each for each in direct if affiliation == "DIRECT" or each not in owner.members), arguments
            )
        by_teams = (user for each in self.readers if isinstance(each, Team) for user in each.everybody)
        by_base = owner.members if owner.members_read_all else owner.members[:1]
        return paged(dict.fromkeys([*by_base, *direct, *by_teams, *owner.read_everything]), arguments)

    def _commit(self, info, oid):
        if oid not in self._authors:
            lines = self.git("log", "--format=%H %ae", "--all", oid).splitlines()
            self._authors = dict(line.partition(" ")[::2] for line in lines)
        user = info.context.user_with(self._authors.get(oid))
        return {"__typename": "Commit", "author": {"user": user and user.node()}}


@dataclass(eq=False)
class Organization:
    login: str
    members: list = field(default_factory=list)  # the first is its owner
    teams: list = field(default_factory=list)
    members_read_all: bool = False
    read_everything: list = field(default_factory=list)  # members with a role such as security manager
    signs_on_by_enterprise: bool = False
