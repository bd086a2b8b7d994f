"""What can be done, other than asking. People and repositories are named as somebody typed them."""

from dataclasses import dataclass

from domain.cadence import Every
from domain.forges import ForgeKind, Selection
from domain.people.model import Kind


class ActionRequest:
    pass


@dataclass(frozen=True)
class RequestLink(ActionRequest):
    person: str


class OptOut(ActionRequest):
    pass


class SignInToGitHub(ActionRequest):
    pass


class OptIn(ActionRequest):
    pass


@dataclass(frozen=True)
class Subscribe(ActionRequest):
    """A field that is None leaves that part of the subscription as it was."""

    scopes: tuple[str, ...]
    day: int | None = None
    hour: int | None = None
    timezone: str | None = None
    every: Every | None = None
    path: str | None = None  # `/` for none
    team: str | None = None  # empty for everybody


@dataclass(frozen=True)
class Unsubscribe(ActionRequest):
    scopes: tuple[str, ...]  # none for the whole digest
    team: str | None = None  # whose digest it is


class ShowSubscription(ActionRequest):
    pass


@dataclass(frozen=True)
class Reingest(ActionRequest):
    source: str | None  # None for all


@dataclass(frozen=True)
class AddSource(ActionRequest):
    location: str
    repo: str | None


@dataclass(frozen=True)
class RemoveSource(ActionRequest):
    source: str
    is_confirmed: bool = False


class ListSources(ActionRequest):
    pass


class ShowStatus(ActionRequest):
    pass


class ListLikelyPairs(ActionRequest):
    pass


@dataclass(frozen=True)
class MergePeople(ActionRequest):
    names: tuple[str, ...]  # two, or one text that holds both


@dataclass(frozen=True)
class SplitPerson(ActionRequest):
    names: tuple[str, ...]  # two to keep apart, or one text


@dataclass(frozen=True)
class MarkKind(ActionRequest):
    person: str
    kind: Kind


class ListCorrections(ActionRequest):
    pass


@dataclass(frozen=True)
class Undo(ActionRequest):
    number: int | None  # None for the latest


@dataclass(frozen=True)
class Forget(ActionRequest):
    person: str
    is_confirmed: bool = False


class ListLinkRequests(ActionRequest):
    pass


@dataclass(frozen=True)
class LinkMember(ActionRequest):
    user_id: str
    person: str


@dataclass(frozen=True)
class UnlinkMember(ActionRequest):
    user_id: str
    person: str | None  # None for all their links


@dataclass(frozen=True)
class AllowChannel(ActionRequest):
    channel_id: str | None  # None for the one that it was typed in
    repos: tuple[str, ...] = ()  # with none, it is about posting where another organization reads


@dataclass(frozen=True)
class DisallowChannel(ActionRequest):
    """Takes back an `AllowChannel` with the same fields."""

    channel_id: str | None
    repos: tuple[str, ...] = ()


@dataclass(frozen=True)
class Connect(ActionRequest):
    forge: ForgeKind
    login: str
    selection: Selection


@dataclass(frozen=True)
class Disconnect(ActionRequest):
    forge: ForgeKind
    login: str
    is_confirmed: bool = False


@dataclass(frozen=True)
class TieAccount(ActionRequest):
    user_id: str
    login: str | None  # None takes their ties away


@dataclass(frozen=True)
class Restrict(ActionRequest):
    repo: str
    members: tuple[str, ...] | None  # ids and addresses. None lifts it


class ListRestrictions(ActionRequest):
    pass
