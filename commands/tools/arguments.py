"""Each tool's arguments and description. These are public, and hold no text from any repository."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from answers.requests import (
    AreasRequest,
    BusFactorRequest,
    ChangeQuestion,
    ChangesRequest,
    DigestRequest,
    FolderList,
    HandOverRequest,
    KnowsRequest,
    OwnersRequest,
    ProfileRequest,
    QuestionRequest,
    ReviewersRequest,
    Statistics,
    Window,
    WorkedOnRequest,
    WorkHistoryRequest,
)
from commands.language.grammar import MAX_QUESTION_LENGTH, quote_user_text
from commands.language.periods import UnknownPeriodError, parse_period
from domain.errors import UserError
from domain.months import ALL_TIME, Period

_MONTHS_IN_A_PROFILE = 3

Name = Annotated[str, Field(min_length=1, max_length=1000)]
Repo = Annotated[Name | None, Field(description="A repository's name, such as acme/rocket, or its URL")]
Path = Annotated[Name | None, Field(description="A file or folder, from the top of the repository")]
When = Annotated[
    Name | None,
    Field(description="Such as `last 90 days`, `May 2025`, `2025-03..2025-05` or two tags as `v1.0..v2.0`"),
]


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)
    name: ClassVar[str]

    limit: int = Field(5, ge=1, le=100, description="The most people or places to list")
    offset: int = Field(0, ge=0, le=1_000_000, description="An earlier answer's `next_offset`")

    @property
    def window(self) -> Window:
        return Window(self.limit, self.offset)

    def request(self, now: int, only_repo: str | None) -> QuestionRequest | str:
        """Returns the request, or plain words that are to be read as a message would be.

        `only_repo` names the repository if the caller sees just one.
        """
        raise NotImplementedError


class WhoKnows(Tool):
    """Finds the people to ask about anything in the code, with evidence and the files it points to.

    Use it for a topic, an error message, a stack trace, a function's name or a path, and when no other
    tool fits.
    """

    name = "who_knows"
    question: str = Field(
        min_length=1, max_length=MAX_QUESTION_LENGTH, description="Plain words, or a pasted error or trace"
    )
    repo: Repo = None

    def request(self, now: int, only_repo: str | None) -> QuestionRequest | str:
        return KnowsRequest(self.question, self.repo, window=self.window) if self.repo else self.question


class WhoWorkedOn(Tool):
    """Says who made the commits to a repository, folder or file, or one commit, pull request or ticket.

    Use it for facts of history, such as who last changed a file. For who to ask today, use who_knows.
    """

    name = "who_worked_on"
    repo: Repo = None
    path: Path = None
    change: Annotated[
        Name | None, Field(description="A commit's hash, `#123`, a pull request's link or a ticket")
    ] = None
    period: When = None
    order: Literal["last", "first"] | None = Field(None, description="Only the latest or the earliest change")
    areas: bool = Field(False, description="Its parts and who to ask about each, in place of its people")

    def request(self, now: int, only_repo: str | None) -> QuestionRequest:
        if self.change:
            return KnowsRequest(_as_change(self.change), self.repo, window=self.window)
        repo, period = self.repo or only_repo, _period(self.period, now)
        if self.areas:
            return AreasRequest(repo, self.path, self.window)
        if not (repo or self.path):
            raise UserError("Give `repo`, `path` or `change`.")
        if self.order:
            return ChangesRequest(ChangeQuestion(self.order), "", repo, self.path, period, self.window)
        return WorkedOnRequest(repo, self.path, period, self.window)


class WhoShouldReview(Tool):
    """Suggests reviewers for a pull request, a commit or some changed files, beside the code owners.

    Use it before opening a pull request, or to see who is missing from one. It never suggests the author.
    """

    name = "who_should_review"
    paths: list[Name] = Field(
        [], max_length=1000, description="The changed files, from the top of the repository"
    )
    change: Annotated[
        Name | None, Field(description="A pull request's link or number, or a commit's hash")
    ] = None
    repo: Repo = None
    author: Annotated[Name | None, Field(description="The author's name, login or address")] = None

    def request(self, now: int, only_repo: str | None) -> QuestionRequest:
        if bool(self.paths) == bool(self.change):
            raise UserError("Give either `paths` or `change`.")
        change = _as_change(self.change) if self.change else None
        return ReviewersRequest(tuple(self.paths), self.repo or only_repo, self.window, change, self.author)


class Contributor(Tool):
    """Gives one person's profile: their work now and earlier, their skills, repositories and reviews.

    Use it when you have a name and want to know their work.
    """

    name = "contributor"
    person: Name = Field(description="A name, login or address")
    repo: Repo = None
    period: When = None
    by_month: bool = Field(False, description="Their work month by month, in place of the profile")
    statistics: bool = Field(False, description="Their totals, languages and collaborators, in its place")

    def request(self, now: int, only_repo: str | None) -> QuestionRequest:
        if self.by_month:
            return WorkHistoryRequest(self.person, self.repo, _period(self.period, now), self.window)
        statistics = Statistics.ONLY if self.statistics else Statistics.NONE
        return ProfileRequest(
            self.person,
            self.repo,
            _period(self.period, now),
            Window(_MONTHS_IN_A_PROFILE),
            statistics=statistics,
        )


class BusFactor(Tool):
    """Shows where knowledge rests on few people, and who could take each place over.

    Use it for a repository's truck factor (in `total_people`), for what must be handed over if somebody
    leaves, or to check CODEOWNERS.
    """

    name = "bus_factor"
    repo: Annotated[Name | None, Field(description="A repository, or `owner/*` for an organization")] = None
    path: Path = None
    person: Annotated[Name | None, Field(description="Lists what rests on this person alone")] = None
    show: Literal["owners", "owners_file", "orphaned", "solo"] | None = Field(
        None,
        description=(
            "What is wrong in CODEOWNERS, or that file mended, or all folders with no active main author, "
            "or with one"
        ),
    )

    def request(self, now: int, only_repo: str | None) -> QuestionRequest:
        if self.person:
            return HandOverRequest(self.person, self.repo, self.window)
        if not (repo := self.repo or only_repo):
            raise UserError("Give `repo` or `person`.")
        if self.show in ("owners", "owners_file"):
            return OwnersRequest(repo, self.window, as_file=self.show == "owners_file")
        return BusFactorRequest(
            repo, self.path, self.window, self.limit, FolderList(self.show) if self.show else None
        )


class Digest(Tool):
    """Tells a period's news in some repositories: releases, breaking changes, features and fixes.

    Use it for a summary of recent work. By default it covers everything, for the last full month.
    """

    name = "digest"
    repo: Annotated[Name | None, Field(description="Repositories or `owner/*`, with commas between them")] = (
        None
    )
    path: Path = None
    period: When = None
    release: Annotated[Name | None, Field(description="A version such as 3.2, in place of a period")] = None
    team: Annotated[Name | None, Field(description="Only the work of this team on a connected forge")] = None

    def request(self, now: int, only_repo: str | None) -> QuestionRequest:
        if self.release and self.period:
            raise UserError("Give either `release` or `period`.")
        scopes, period = (self.repo,) if self.repo else (), _period(self.period, now)
        return DigestRequest(scopes, period, self.path, self.team, self.release, self.limit)


TOOLS: tuple[type[Tool], ...] = (WhoKnows, WhoWorkedOn, WhoShouldReview, Contributor, BusFactor, Digest)


def _as_change(text: str) -> str:
    """Takes a short number for a pull request's. Seven digits may be a hash."""
    return f"#{text}" if text.isdecimal() and len(text) < 7 else text


def _period(text: str | None, now: int) -> Period:
    if text is None:
        return ALL_TIME
    if not (period := parse_period(text, now, bare_months=True)):
        raise UnknownPeriodError(quote_user_text(text))
    return period._replace(written=(text,))
