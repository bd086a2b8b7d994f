"""What each kind of forge must provide. `clients.py` lists the kinds."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from domain.errors import UserError
from domain.forges import Account, ListedRepo, Pull, Readers, Staff

# Is told how many seconds to wait, and why.
Wait = Callable[[float, str], None]


class ForgeError(UserError):
    pass


class RefusalError(ForgeError):
    """The forge will not show something. Asking again will not help."""


class AbsentError(RefusalError):
    pass


class Quota(NamedTuple):
    remaining: int
    limit: int
    resets_at: int


@dataclass
class ClientState:
    """What a client has learned of its own position."""

    quota: Quota | None = None
    missing: set[str] = field(default_factory=set)  # permissions, each with what is lost without it
    # For each kind of query that has timed out: the size that worked, and how often it has since.
    page_sizes: dict[str, list[int]] = field(default_factory=dict)
    unreadable_pulls: int = 0
    # By the forge's clock.
    first_reply_at: int = 0
    last_reply_at: int = 0

    @property
    def has_quota_to_spare(self) -> bool:
        """Half of it is kept for the refreshes, on which access depends."""
        return self.quota is None or 2 * self.quota.remaining > self.quota.limit


class PullPage(NamedTuple):
    pulls: Sequence[Pull]
    cursor: str | None  # where the next page begins, if there is one


class Forge(Protocol):
    """One organization. Every method waits out rate limits, and otherwise raises `ForgeError`."""

    @property
    def state(self) -> ClientState: ...

    def repositories(self) -> list[ListedRepo]:
        """Lists the repositories. It may leave some out, so ask for an absent one by its handle."""

    def repository(self, handle: str) -> ListedRepo | None:
        """Returns the repository, or None if the forge says that there is none."""

    def staff(self) -> Staff | None:
        """Returns the members and teams, or None without the permission."""

    def readers(self, repos: Sequence[ListedRepo], staff: Staff | None) -> dict[int, Readers]:
        """Returns each repository's readers, where the token may list them."""

    def deactivated(self, accounts: Collection[Account], repos: Sequence[ListedRepo]) -> set[int]:
        """Returns the accounts that cannot sign in, though they are still listed as members or readers."""

    def confirmed_addresses(self) -> Mapping[int, set[str]]:
        """Returns each account's confirmed addresses. Call it after `staff` and `readers`."""

    def pulls(self, repo: ListedRepo, since: int, cursor: str | None) -> Iterator[PullPage]:
        """Yields pages of pull requests, the most recently updated first, back to `since`."""

    def pull(self, full_path: str, number: int) -> Pull | None: ...

    def authors(self, repo: ListedRepo, shas: Sequence[str]) -> dict[str, Account]:
        """The accounts to which the forge links these commits' authors' addresses."""

    def git_password(self) -> str: ...

    def close(self) -> None: ...
