"""A reply as public data: for `ask --json`, the JSON API and MCP. Keys may be added, and never taken away."""

import time
from collections.abc import Callable, Iterator
from typing import Literal

from pydantic import Field

from answers.results.advice import Advice, CodeOwner, Confidence, Referral
from answers.results.areas import AreaMap, AreaSummary, Organization
from answers.results.bus_factor import BusFactor, BusFactors, HandOver, Learner
from answers.results.citations import commits_cited
from answers.results.common import CommitEvidence, Result
from answers.results.profile import Profile
from answers.results.themes import Theme
from answers.results.worked_on import WorkedOn
from commands.replies.evidence import subject_of
from commands.replies.plain_text import plain_text
from commands.replies.reply import Credit, Reply, ToldHighlight
from domain.nested import map_strings

_SUBJECTS = 3  # in a theme's summary


class PersonData(Result):
    name: str
    emails: list[str] = Field(description="Empty except for the operator")
    commits: int
    reviews: int
    login: str | None = Field(description="On the forge, if it is known")
    strength: Literal["strong", "weak"] | None = Field(description="Of the evidence, in advice")
    reason: str | None
    away_until: str | None = Field(description="A date or `unknown`. Null for somebody who is not away")


class CommitData(Result):
    repo: str
    hash: str
    subject: str = Field(description="Its author's own text")
    date: str
    author: str | None
    pull_request: int | None


class PlaceData(Result):
    repo: str
    path: str


class AreaData(Result):
    repo: str
    name: str
    paths: list[str] = Field(description="Folders or files")
    commits: int = Field(description="In a profile, that person's")
    people: list[str] = Field(description="The one to ask first")


class HighlightData(Result):
    repo: str
    kind: Literal["release", "breaking", "security", "licence", "feature", "fix", "other"]
    text: str = Field(description="In its author's or its maintainers' words")
    people: list[str]
    commits: list[str]


class ThemeData(Result):
    title: str
    summary: str
    people: list[str]
    commits: list[str]


class OwnerData(Result):
    owner: str = Field(description="As CODEOWNERS writes it")
    people: list[str] = Field(description="The owner's name, or the first few on their team")
    paths: list[str]
    is_missing: bool = Field(
        description="The pull request has not asked them, nor another owner of those files"
    )


class ThinPlaceData(Result):
    repo: str
    path: str = Field(
        description="Empty for the top folder or a whole repository. In a hand-over it may be a pattern"
    )
    files: int
    rests_on: list[str]
    successor: str | None


class Answer(Result):
    status: Literal["ok", "ambiguous", "not_found", "error"]
    subject: str | None = Field(description="The repository, person or topic as it was understood")
    confidence: Confidence | None = Field(
        description="Of the first person in advice. Null for a lookup, and when nobody is named"
    )
    people: list[PersonData]
    total_people: int
    total_commits: int
    suggestions: list[str] = Field(description="Names to ask again with, if nothing or several matched")
    evidence: list[CommitData]
    places: list[PlaceData] = Field(description="The files or folders that the question points to")
    areas: list[AreaData] = Field(description="A repository's parts, or a person's, weightiest first")
    highlights: list[HighlightData] = Field(description="A digest's, in the order shown")
    themes: list[ThemeData]
    owners: list[OwnerData]
    thin_places: list[ThinPlaceData] = Field(description="Where knowledge rests on few people")
    next_offset: int | None = Field(description="Where the next page begins, if there is one")
    text: str = Field(description="The answer as plain text. It quotes other people's commit messages")

    def with_texts(self, change: Callable[[str], str]) -> "Answer":
        return Answer.model_validate(map_strings(change, self.model_dump()))


def answer_data(reply: Reply) -> Answer:
    return Answer(
        status=reply.status.value,
        subject=reply.subject,
        confidence=reply.result.confidence if isinstance(reply.result, Referral) else None,
        people=list(map(_person, reply.people)),
        total_people=reply.total_people,
        total_commits=reply.total_commits,
        suggestions=reply.suggestions,
        evidence=list(map(_commit, commits_cited(reply.result))),
        places=[PlaceData(repo=place.repo, path=place.path) for place in reply.places],
        areas=_areas(reply.result),
        highlights=list(map(_highlight, reply.highlights)),
        themes=list(map(_theme, reply.themes)),
        owners=list(map(_owner, reply.result.owners)) if isinstance(reply.result, Advice) else [],
        thin_places=list(_thin_places(reply.result)),
        next_offset=reply.sequel.next_offset if reply.sequel else None,
        text=plain_text(reply),
    )


def _person(credit: Credit) -> PersonData:
    person = credit.person
    return PersonData(
        name=person.name,
        emails=list(person.emails),
        commits=credit.commits,
        reviews=credit.reviews,
        login=person.login,
        strength=credit.strength,
        reason=credit.reason,
        away_until=person.away_until,
    )


def _commit(commit: CommitEvidence) -> CommitData:
    date = time.strftime("%Y-%m-%d", time.gmtime(commit.at))
    return CommitData(
        repo=commit.repo,
        hash=commit.hash,
        subject=commit.subject,
        date=date,
        author=commit.author,
        pull_request=commit.pull_number,
    )


def _areas(result: Result | None) -> list[AreaData]:
    def data(area: AreaSummary, commits: int) -> AreaData:
        people = [each.person.name for each in area.keepers]
        return AreaData(
            repo=area.repo, name=area.name, paths=list(area.paths), commits=commits, people=people
        )

    match result:
        case WorkedOn() | AreaMap():
            return [data(area, area.commits) for area in result.areas]
        case Organization():
            return [data(each.whole, each.whole.commits) for each in result.repos]
        case Profile():
            return [data(share.area, share.commits) for share in result.areas]
    return []


def _highlight(told: ToldHighlight) -> HighlightData:
    return HighlightData.model_validate(
        {
            "repo": told.repo,
            "kind": told.kind.name.lower(),
            "text": told.text,
            "people": [person.name for person in told.people],
            "commits": [commit.hash for commit in told.commits],
        }
    )


def _theme(theme: Theme) -> ThemeData:
    return ThemeData(
        title=theme.title,
        summary="; ".join(list(dict.fromkeys(map(subject_of, theme.commits[: 3 * _SUBJECTS])))[:_SUBJECTS]),
        people=[person.name for person in theme.people],
        commits=[commit.hash for commit in theme.commits],
    )


def _owner(owner: CodeOwner) -> OwnerData:
    people = [each.name for each in (owner.person, *owner.teammates) if each]
    return OwnerData(owner=owner.owner, people=people, paths=list(owner.paths), is_missing=owner.is_missing)


def _thin_places(result: Result | None) -> Iterator[ThinPlaceData]:
    def name_of(learner: Learner | None) -> str | None:
        return learner.person.name if learner else None

    match result:
        case BusFactor():
            for folder in (*result.without_active_author.largest, *result.with_one_author.largest):
                holders = [folder.holder.name] if folder.holder else []
                yield ThinPlaceData(
                    repo=result.repo,
                    path=folder.folder,
                    files=folder.thin_files,
                    rests_on=holders,
                    successor=name_of(folder.learner),
                )
        case BusFactors():
            for repo in result.repos:
                yield ThinPlaceData(
                    repo=repo.repo,
                    path="",
                    files=repo.files,
                    rests_on=[each.name for each in repo.rests_on],
                    successor=None,
                )
        case HandOver():
            for each in result.holdings:
                yield ThinPlaceData(
                    repo=each.repo,
                    path=each.place,
                    files=each.files,
                    rests_on=[result.person.name],
                    successor=name_of(each.successor),
                )
