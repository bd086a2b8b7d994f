"""Who worked on a repository or path: people by commits, each with their span and what they did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from answers.questions.commit_records import CommitRecords, distinct
from answers.questions.counting import Share, review_counts, tally
from answers.questions.overview.keepers import stored_summaries
from answers.questions.overview.organization import organization
from answers.requests import WorkedOnRequest
from answers.resolving.paths import resolve_place
from answers.resolving.repos import resolve_repo_or_holder
from answers.resolving.tags import commits_between_tags
from answers.results.areas import Organization
from answers.results.assumptions import Assumption
from answers.results.common import Listed, PlaceRef, Uncredited
from answers.results.worked_on import RECENT_DAYS, PageText, WorkedOn, Worker
from answers.snapshot.directory import Person
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.work import is_active
from domain.months import DAY, Period, month_end
from domain.pages.model import Page
from domain.repositories import repo_key

_EXAMPLES = 2
_AREAS = 2
_PAGE_MONTHS = 3


def who_worked_on(snapshot: Snapshot, request: WorkedOnRequest) -> WorkedOn | Organization:
    assumptions: list[Assumption] = []
    period = request.period
    may_be_an_owner = request.repo and not (request.path or period)
    if may_be_an_owner and (several := organization(snapshot, request.repo, request.window)):
        return several
    repo = resolve_repo_or_holder(snapshot, request.repo, [request.path or ""], assumptions)
    place = resolve_place(snapshot, repo, request.path, assumptions)
    shares = tally(snapshot, repo, period, place, commits_between_tags(snapshot, repo, period, assumptions))

    humans = [share for share in shares if share.person.is_human]
    authors = [share for share in humans if share.is_author]
    named = [share for share in humans if share.person.name]
    listed = Listed.of(len(named), request.window)
    shown = named[listed.start : listed.end]
    area_names = [] if place else snapshot.reads.derived.area_names([repo])[repo]
    is_narrowed = place or period.tags
    commit_ids = [id_ for share in shares for _, id_ in share.authored or ()] if is_narrowed else None
    reviews = review_counts(snapshot, [share.person for share in shown], [repo], period, commit_ids)
    merges = repo.history.merges if repo.history and not place and not period else 0
    return WorkedOn(
        repo=repo.name,
        path=place.path if place else None,
        period=period,
        total_people=len(authors),
        total_commits=sum(share.commits for share in authors),
        only_co_authored=len(humans) - len(authors),
        months=_months_spanned(authors),
        places=(PlaceRef(repo=repo.name, path=place.path),) if place else (),
        workers=tuple(_workers(snapshot, repo, period, shown, reviews, area_names)),
        listed=listed,
        areas=() if period else tuple(stored_summaries(snapshot, repo, range(len(area_names)))),
        newest=repo.newest,
        has_part_months_from_pages=not period.is_whole_months and any(share.card for share in authors),
        uncredited=_uncredited(shares, merges),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo], [] if place else repo.cards),
    )


def _months_spanned(shares: Sequence[Share]) -> tuple[str, str] | None:
    return (min(share.first for share in shares), max(share.last for share in shares)) if shares else None


def _uncredited(shares: Sequence[Share], merges: int) -> Uncredited:
    unnamed = [each for each in shares if each.is_author and each.person.is_human and not each.person.name]
    return Uncredited(
        by_robots=sum(share.commits for share in shares if not share.person.is_human),
        merges=merges,
        unnamed_people=len(unnamed),
        unnamed_commits=sum(share.commits for share in unnamed),
    )


def _workers(
    snapshot: Snapshot,
    repo: Repo,
    period: Period,
    shares: Sequence[Share],
    reviews: Counter[Person],
    area_names: Sequence[str],
) -> Iterator[Worker]:
    reads, people = snapshot.reads, [share.person for share in shares]
    records = _records_of(snapshot, repo, period, shares)
    weightiest = [own.weightiest(2 * _EXAMPLES) for own in records]
    commits = reads.commits_by_id([id_ for ids in weightiest for id_ in ids])
    pages = reads.pages([share.card.page_id for share in shares if share.card])
    last_active = reads.derived.last_active(people, [repo])
    for share, own, ids in zip(shares, records, weightiest, strict=True):
        examples = distinct(filter(snapshot.can_cite, map(commits.__getitem__, ids)))[:_EXAMPLES]
        recent, card = own.since(repo.newest - RECENT_DAYS * DAY), share.card
        yield Worker(
            person=snapshot.person_ref(share.person),
            commits=share.commits,
            co_authored=len(share.co_authored),
            reviews=reviews[share.person],
            first=share.first,
            last=share.last,
            recent_commits=len(recent) if share.commits else 0,
            has_gone=not is_active(
                last_active.get(share.person) or month_end(share.last), repo.reference_time
            ),
            areas=tuple(snapshot.redact(area_names[at]) for _, at in own.main_areas(_AREAS) if area_names),
            evidence=tuple(map(snapshot.cite, examples)),
            from_page=_page_texts(snapshot, card, pages[card.page_id], period) if card else (),
        )


def _records_of(
    snapshot: Snapshot, repo: Repo, period: Period, shares: Sequence[Share]
) -> list[CommitRecords]:
    """Each one's commits among those that are counted, or else those that they co-authored."""
    activities = snapshot.reads.derived.activity_of([share.person for share in shares], [repo])
    found = []
    for share in shares:
        own = [each for each in activities if snapshot.people.by_identity[each.identity_id] is share.person]
        counted = share.authored if share.commits else share.co_authored
        records = CommitRecords.of(own, period, None if counted is None else [id_ for _, id_ in counted])
        found.append(records.own() if share.commits else records)
    return found


def _page_texts(snapshot: Snapshot, card: Card, page: Page, period: Period) -> tuple[PageText, ...]:
    """The latest months in this repository, or else the page's summary."""
    months = [
        work
        for work in page.months
        if repo_key(work.repo or "") == card.repo_key and period.touches(work.month) and work.summary
    ]
    if not months and page.summary:
        return (PageText(month=None, text=snapshot.redact(page.summary)),)
    return tuple(
        PageText(month=work.month, text=snapshot.redact(work.summary)) for work in months[:_PAGE_MONTHS]
    )
