"""The parts of a repository, and the repositories of an organization."""

from answers.results.advice import LastActive
from answers.results.assumptions import Assumption
from answers.results.common import Freshness, Listed, PersonRef, PlaceRef, Result
from domain.people.redaction import Redacted


class Keeper(Result):
    """Somebody to ask about an area."""

    person: PersonRef
    commits: int  # to that area
    last_active: LastActive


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
    newest: int
    main_areas: tuple[Redacted, ...]


class Organization(Result):
    scope: str | None  # `owner/*`, or None for every repository
    repos: tuple[RepoSummary, ...]  # the busiest of late first
    listed: Listed
    freshness: Freshness
