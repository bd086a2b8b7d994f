"""What commands are given to work with, and who is asking."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol

from sqlalchemy import Connection

from answers.requests import QuestionRequest
from answers.snapshot.access import Audience, Operator, Principal, SlackMember
from answers.snapshot.catalog import Catalog
from answers.snapshot.snapshot import Snapshot
from commands.language.grammar import Query
from commands.language.table import Needs
from commands.replies.reply import Reply
from commands.requests.layout import Layout
from commands.turns import Turns
from commands.usage import UsageCounter
from domain.errors import UserError
from domain.highlights.briefs import Brief
from domain.months import Clock
from ingest.options import IngestOptions
from ingest.publishing.report import Progress
from storage.database import Database

ONLY_IN_SLACK = "That works only in Slack."


class RefusedError(UserError):
    """A polite no."""


class UncheckedError(RefusedError):
    """A no because the check could not be made just now."""


class Workspace(Protocol):
    """Looks up members and channels. A check that cannot be made says no."""

    def admit(self, user_id: str, needs: Needs) -> SlackMember:
        """Raises `RefusedError` unless they have the standing that is needed."""

    def check_channel(self, channel_id: str) -> None:
        """Raises a `UserError` unless the bot may answer there."""

    def check_joined_channel(self, channel_id: str) -> None:
        """Raises one also if the bot has not been invited, which it needs to post unasked."""

    def member_name(self, user_id: str) -> str | None: ...


class Outbox(Protocol):
    def queue(self, connection: Connection, user_id: str, reply: Reply, response_url: str | None) -> None:
        """A message to one member, which is sent once the write has been committed."""


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def daily_budget(self) -> int: ...

    def summarize(self, brief: Brief) -> str:
        """Raises a `UserError` if the server fails."""


@dataclass(frozen=True)
class Policy:
    admins: frozenset[str] = frozenset()
    timezone: str = "UTC"
    refresh_seconds: int = 86_400
    allow_guests: bool = False
    forge_refresh_seconds: int = 900
    opens_private_repos: bool = False


@dataclass(frozen=True)
class Caller:
    principal: Principal
    audience: Audience
    layout: Layout
    channel_id: str | None = None  # where they typed it, which need not be who reads the reply
    response_url: str | None = None
    progress: Progress = lambda what, done, total: None
    only_asks: bool = False  # no text of theirs is taken as an action

    @property
    def in_slack(self) -> bool:
        return isinstance(self.principal, SlackMember)

    @property
    def is_remote(self) -> bool:
        return not isinstance(self.principal, Operator)

    @property
    def channel(self) -> str:
        if self.channel_id is None:
            raise UserError("That works only in Slack, in the channel that it is for.")
        return self.channel_id

    @property
    def user_id(self) -> str:
        if not isinstance(self.principal, SlackMember):
            raise UserError(ONLY_IN_SLACK)
        return self.principal.user_id


# A question as a typed request, or as the readings of a sentence.
Asked = QuestionRequest | Sequence[Query]
# Answers in another process. It returns None if that process has ended.
AnsweringProcess = Callable[[Caller, Asked], Reply | None]


@dataclass
class Context:
    database: Database
    catalog: Catalog
    clock: Clock
    policy: Policy
    ingest_options: IngestOptions
    workspace: Workspace
    outbox: Outbox
    language_model: LanguageModel | None = None
    usage: UsageCounter = field(default_factory=UsageCounter)
    turns: Turns[AnsweringProcess] = field(default_factory=Turns)
    # Called when a job or message has been queued, so that this process need not wait for its next poll.
    wake_workers: Callable[[], None] = lambda: None
    observe: Callable[[str, str, float], None] = lambda command, status, seconds: None

    def count(self, caller: Caller, reply: Reply) -> Reply:
        """Counts a reply for the usage report. Call it for what somebody typed, and not for a click."""
        self.usage.count(reply, caller.principal.user_id, self.clock())
        return reply

    def snapshot_for(self, caller: Caller) -> AbstractContextManager[Snapshot]:
        return self.catalog.open(caller.principal, caller.audience)
