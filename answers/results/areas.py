"""The parts of a repository, and the repositories of an organization."""

from answers.results.assumptions import Assumption
from answers.results.common import Freshness, Listed, PersonRef, PlaceRef, Result
from domain.people.redaction import Redacted


class Keeper(Result):
    """Somebody to ask about an area."""

    person: PersonRef
    commits: int  # to that area
    gone_since: int | None  # None for somebody who is still around
    is_contact: bool = False


class AreaSummary(Result):
    repo: str
    name: Redacted
    paths: tuple[str, ...]
    commits: int  # by people
    keepers: tuple[Keeper, ...]  # the one to ask first
    has_parts: bool = False


class AreaMap(Result):
    repo: str
    within: str | None  # the area or the path whose parts these are
    places: tuple[PlaceRef, ...]
    areas: tuple[AreaSummary, ...]  # the weightiest first
    total_people: int
    total_commits: int
    most_people: int  # that were asked for
    assumptions: tuple[Assumption, ...]
    freshness: Freshness


class RepoSummary(Result):
    whole: AreaSummary
    main_areas: tuple[Redacted, ...]


class Organization(Result):
    scope: str | None  # `owner/*`, or None for every repository
    repos: tuple[RepoSummary, ...]  # the busiest of late first
    listed: Listed
    freshness: Freshness


class RepositoryState(Result):
    name: str
    commits: int | None  # in git; None when it is known from pages alone
    pages: int
    newest: int | None  # its latest activity
    read_at: int | None
    is_failing: bool
