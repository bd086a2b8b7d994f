"""Who worked on a repository or path: people by commits, each with their span and what they did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from answers.questions.counting import Share, recent_commit_ids, review_counts, tally
from answers.requests import WorkedOnRequest
from answers.resolving.paths import resolve_place
from answers.resolving.repos import resolve_repo_or_holder
from answers.resolving.tags import commits_between_tags
from answers.results.assumptions import Assumption
from answers.results.common import Listed, PlaceRef, Uncredited
from answers.results.worked_on import PageText, WorkedOn, Worker
from answers.snapshot.directory import Person
from answers.snapshot.repos import Card, Repo
from answers.snapshot.snapshot import Snapshot
from answers.telling.examples import main_areas, notable
from answers.telling.stories import leading_pieces
from domain.months import Period
from domain.pages.model import Page
from domain.repositories import repo_key

_EXAMPLES = 2
_THEMES = 3
_PAGE_MONTHS = 3


def who_worked_on(snapshot: Snapshot, request: WorkedOnRequest) -> WorkedOn:
    assumptions: list[Assumption] = []
    period = request.period
    repo = resolve_repo_or_holder(snapshot, request.repo, [request.path or ""], assumptions)
    place = resolve_place(snapshot, repo, request.path, assumptions)
    shares = tally(snapshot, repo, period, place, commits_between_tags(snapshot, repo, period, assumptions))

    humans = [share for share in shares if share.person.is_human]
    authors = [share for share in humans if share.commits or share.card]
    named = [share for share in humans if share.person.is_named]
    unnamed = [share.commits for share in authors if not share.person.is_named]
    listed = Listed.of(len(named), request.window)
    what = place and place.path, period

    def load() -> tuple[Worker, ...]:
        only = [id_ for share in shares for _, id_ in share.authored or ()] if place or period.tags else None
        reviews = snapshot.reads.cached_with_reviews(
            repo, ("reviews", *what), lambda: review_counts(snapshot, [repo], period, only), is_small=True
        )
        return tuple(_workers(snapshot, repo, period, named[listed.start : listed.end], reviews, bool(place)))

    # Pages and tags change without a commit.
    is_lasting = not (repo.cards or period.tags)
    key = ("workers", repo.name, repo.commit_url(""), *what, listed, snapshot.audience_kind)
    return WorkedOn(
        repo=repo.name,
        path=place.path if place else None,
        period=period,
        total_people=len(authors),
        total_commits=sum(share.commits for share in authors),
        only_co_authored=len(humans) - len(authors),
        months=(min(share.first for share in authors), max(share.last for share in authors))
        if authors
        else None,
        places=(PlaceRef(repo=repo.name, path=place.path),) if place else (),
        workers=snapshot.reads.cached_with_reviews(repo, key, load) if is_lasting else load(),
        listed=listed,
        has_part_months_from_pages=not period.is_whole_months and any(share.card for share in authors),
        uncredited=Uncredited(
            by_robots=sum(share.commits for share in shares if not share.person.is_human),
            merges=repo.history.merges if repo.history and not place and not period else 0,
            unnamed_people=len(unnamed),
            unnamed_commits=sum(unnamed),
        ),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo], [] if place else repo.cards),
    )


def _workers(
    snapshot: Snapshot,
    repo: Repo,
    period: Period,
    shares: Sequence[Share],
    reviews: Counter[Person],
    in_path: bool,
) -> Iterator[Worker]:
    recent = [recent_commit_ids(snapshot, repo, period, share) for share in shares]
    commits = snapshot.reads.commits_by_id([id_ for ids in recent for id_ in ids])
    pages = snapshot.reads.pages([share.card.page_id for share in shares if share.card])
    for share, ids in zip(shares, recent, strict=True):
        theirs, card = [commits[id_] for id_ in ids], share.card
        most_months = 1 if theirs or len(shares) > 3 else _PAGE_MONTHS
        pieces = leading_pieces(snapshot, theirs, _THEMES) if share.commits > _EXAMPLES else []
        leading = [piece.commits[0] for piece in pieces[:_EXAMPLES]]
        examples = notable(leading if len(leading) > 1 else filter(snapshot.can_cite, theirs), _EXAMPLES)
        yield Worker(
            person=snapshot.person_ref(share.person),
            commits=share.commits,
            co_authored=len(share.co_authored),
            reviews=reviews[share.person],
            first=share.first,
            last=share.last,
            themes=tuple(snapshot.redact(piece.title) for piece in pieces),
            is_of_latest=len(theirs) < share.commits,
            areas=None if in_path else main_areas(theirs),
            evidence=tuple(map(snapshot.cite, examples)),
            from_page=_page_texts(snapshot, card, pages[card.page_id], period, most_months) if card else (),
        )


def _page_texts(
    snapshot: Snapshot, card: Card, page: Page, period: Period, most: int
) -> tuple[PageText, ...]:
    """The latest months in this repository, or else the page's summary."""
    months = [
        work
        for work in page.months
        if repo_key(work.repo or "") == card.repo_key and period.touches(work.month) and work.summary
    ]
    if not months and page.summary:
        return (PageText(month=None, text=snapshot.redact(page.summary)),)
    return tuple(PageText(month=work.month, text=snapshot.redact(work.summary)) for work in months[:most])
