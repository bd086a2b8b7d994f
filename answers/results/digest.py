"""A period's work, by its consequence. People are in the order of their names, and nobody is scored."""

from answers.results.assumptions import Assumption
from answers.results.common import CommitEvidence, Freshness, PersonRef, Result, Staleness, Uncredited
from answers.results.themes import Theme
from domain.highlights.kinds import ChangeKind
from domain.months import Period
from domain.people.redaction import Redacted


class Highlight(Result):
    repo: str | None  # None for a month that a page gives to none of its repositories
    kind: ChangeKind
    text: Redacted  # in its author's or its maintainers' words
    people: tuple[PersonRef, ...]  # the main author first
    commits: tuple[CommitEvidence, ...]  # the weightiest first. A page or a changelog may name none
    month: str | None = None  # only for what a page says


class ReleaseNews(Result):
    """A repository's largest release of the period."""

    name: Redacted
    at: int
    is_tag: bool  # otherwise a commit changed the version
    summary: Redacted | None
    commit: CommitEvidence | None  # the newest that it has
    others: tuple[Redacted, ...]  # the period's other releases, the largest first


class AreaNews(Result):
    name: Redacted | None  # None for what is in no area
    commits: int
    changes: tuple[Highlight, ...]  # other than the repository's highlights


class RepoNews(Result):
    """Of many repositories, only the first have more than their totals."""

    repo: str | None
    commits: int
    release: ReleaseNews | None = None
    highlights: tuple[Highlight, ...] = ()  # in the order in which they are told
    areas: tuple[AreaNews, ...] = ()  # the busiest first
    reverts: tuple[Highlight, ...] = ()
    generated: Redacted | None = None  # by a language model


class Totals(Result):
    since: int
    commits: int
    people: int


class Participant(Result):
    person: PersonRef
    commits: int
    reviews: int


class Digest(Result):
    period: Period
    has_ended: bool
    scopes: tuple[str, ...]
    excluded: tuple[str, ...]
    path: str | None
    team: str | None
    release: Redacted | None  # the tag, if the period is what a release brought
    trend: tuple[Totals, ...]  # oldest first, up to this period
    repos: tuple[RepoNews, ...]  # those with news, the most consequential first
    themes: tuple[Theme, ...]
    people: tuple[Participant, ...]  # as many as were asked for
    most_people: int
    reviews: int
    newcomers: tuple[PersonRef, ...]  # the first few of those who made their first commit to a repository
    total_newcomers: int
    newest: int | None  # the latest activity in these repositories
    stale: Staleness | None
    uncredited: Uncredited
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
