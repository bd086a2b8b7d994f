"""What a forge says of an organization, in the same shape for every forge."""

from collections.abc import Sequence, Set
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from domain.months import DAY

# A repository closes once its forge has not confirmed for this long who may read it.
PERMISSIONS_LAST = DAY


class ForgeKind(StrEnum):
    GITHUB = "github"
    GITEA = "gitea"


class Visibility(StrEnum):
    PUBLIC = "public"  # to anybody
    INTERNAL = "internal"  # to everybody who can sign in
    PRIVATE = "private"


class Account(NamedTuple):
    id: int
    login: str  # empty for one that nobody can sign in to
    name: str = ""
    is_bot: bool = False


class ListedRepo(NamedTuple):
    """A repository as its forge lists it."""

    id: int
    handle: str  # what the forge's API finds it by, whatever it is called
    full_path: str
    visibility: Visibility
    is_fork: bool
    is_archived: bool
    pushed_at: int
    version: str  # changes whenever there may be something to fetch
    pulls_updated_at: int  # 0 if it has none
    pull_count: int | None = None

    @property
    def owner(self) -> str:
        return self.full_path.partition("/")[0].casefold()

    def belongs_to(self, login: str) -> bool:
        return self.owner == login.casefold()


class Team(NamedTuple):
    slug: str
    name: str
    is_secret: bool  # only its members and the organization's owners can see who is in it
    members: Sequence[Account]


class Staff(NamedTuple):
    members: Sequence[Account]
    owners: Sequence[Account]
    teams: Sequence[Team]

    def without(self, ids: Set[int]) -> "Staff":
        teams = [team._replace(members=_without(team.members, ids)) for team in self.teams]
        return Staff(_without(self.members, ids), _without(self.owners, ids), teams)


class Readers(NamedTuple):
    accounts: Sequence[Account]
    has_all_members: bool = False  # besides those accounts
    teams: Sequence[Team] = ()  # likewise


def _without(accounts: Sequence[Account], ids: Set[int]) -> list[Account]:
    return [each for each in accounts if each.id not in ids]


class PullState(StrEnum):
    OPEN = "open"
    MERGED = "merged"
    CLOSED = "closed"


class Review(NamedTuple):
    reviewer: Account
    at: int
    approves: bool


class Pull(NamedTuple):
    number: int
    state: PullState
    updated_at: int
    title: str = ""
    author: Account | None = None  # None once the account is deleted
    labels: Sequence[str] = ()
    created_at: int = 0
    merged_at: int | None = None
    base: str = ""  # the branch that it is for
    merge_sha: str | None = None  # the merge, the squash, or the last rebased commit
    commits: Sequence[tuple[str, str]] = ()  # hash and subject before the merge, oldest first
    files: Sequence[str] = ()  # only while it is open. After that, git has them
    asked: Sequence[Account] = ()
    asked_teams: Sequence[str] = ()
    reviews: Sequence[Review] = ()  # oldest first
    are_reviews_known: bool = True  # False if the forge failed to list them

    @property
    def counting_reviews(self) -> list[Review]:
        """Each reviewer's latest review, without those of bots and of the author."""
        author_id = self.author.id if self.author else None
        latest = {each.reviewer.id: each for each in self.reviews if not each.reviewer.is_bot}
        return [each for id_, each in latest.items() if id_ != author_id]


class Selection(NamedTuple):
    """Which of an organization's repositories are wanted."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    forks: bool = False
    archived: bool = False

    def excludes(self, repo: ListedRepo) -> bool:
        return _matches(repo.full_path, self.exclude)

    def wants(self, repo: ListedRepo) -> bool:
        """A fork or an archived repository is also asked for by its exact name."""
        if self.excludes(repo):
            return False
        if _matches(repo.full_path, [each for each in self.include if set("*?[").isdisjoint(each)]):
            return True
        if (repo.is_fork and not self.forks) or (repo.is_archived and not self.archived):
            return False
        return not self.include or _matches(repo.full_path, self.include)


def _matches(full_path: str, patterns: Sequence[str]) -> bool:
    path = full_path.casefold()
    return any(
        fnmatchcase(path if "/" in pattern else path.rpartition("/")[2], pattern.casefold())
        for pattern in patterns
    )
