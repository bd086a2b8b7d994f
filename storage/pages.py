"""Stored pages, with their cards, months and search documents."""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from domain.pages.model import Page, RepoCard
from domain.repositories import repo_key
from domain.terms import terms_in
from storage.search import documents
from storage.search.documents import Field
from storage.sql import among, insert_rows
from storage.tables import cards, page_months, page_texts, pages


class PageRow(NamedTuple):
    id: int
    source_id: int
    identity_id: int
    live: bool
    parser_version: int
    file: str
    file_digest: str
    digest: str


class CardRow(NamedTuple):
    page_id: int
    repo_key: str
    repo: str
    first: str
    last: str
    commits: int
    active: bool
    repository_id: int | None
    identity_id: int
    source_id: int
    digest: str


class MonthRow(NamedTuple):
    page_id: int
    month: str
    repo_key: str
    commits: int


class PreparedCard(NamedTuple):
    repo_key: str
    repo: str
    first: str
    last: str
    commits: int


class PreparedPage(NamedTuple):
    """A page as rows that lack only its id. It passes cheaply between processes."""

    name: str
    warnings: list[str]
    digest: str
    parsed: str
    raw: str
    cards: list[PreparedCard]
    months: list[tuple[str, str, int]]
    documents: list[tuple[str | None, str]]  # the month, or None for the whole page, and its tokens


def prepare(page: Page, raw: str) -> PreparedPage:
    parsed = page.model_dump_json()
    by_key = {repo_key(card.name): card for card in page.cards}
    monthly = {work.month: terms_in(work.summary) for work in page.months}
    whole = {
        Field.SKILL: terms_in("\n".join(page.languages + page.skills)),
        Field.PROSE: terms_in(page.summary).union(*monthly.values()),
    }
    return PreparedPage(
        page.name,
        page.warnings,
        hashlib.sha256(parsed.encode()).hexdigest()[:32],
        parsed,
        raw,
        [
            PreparedCard(key, card.name, card.first, card.last, _commits(page, card))
            for key, card in by_key.items()
        ],
        [(work.month, repo_key(work.repo or ""), work.commits) for work in page.months],
        [
            (None, documents.document_text(whole)),
            *((month, documents.document_text({Field.MONTH: terms})) for month, terms in monthly.items()),
        ],
    )


def _commits(page: Page, card: RepoCard) -> int:
    if len(page.cards) == 1:
        return page.statistics.commits
    return sum(work.commits for work in page.months if work.repo == card.name)


def insert_pages(connection: Connection, entries: Sequence[tuple[PageRow, PreparedPage]]) -> None:
    insert_rows(connection, pages, [row for row, _ in entries])
    insert_rows(
        connection, cards, [(row.id, *card, False, None) for row, page in entries for card in page.cards]
    )
    insert_rows(connection, page_months, [(row.id, *month) for row, page in entries for month in page.months])
    _insert_texts(connection, {row.id: page for row, page in entries})


def rewrite_page(connection: Connection, page_id: int, page: PreparedPage) -> None:
    """Stores a page of which only the words have changed."""
    _remove_texts(connection, [page_id])
    _insert_texts(connection, {page_id: page})
    connection.execute(update(pages).where(pages.c.id == page_id).values(digest=page.digest))


def _insert_texts(connection: Connection, by_id: dict[int, PreparedPage]) -> None:
    insert_rows(connection, page_texts, [(id_, page.parsed, page.raw) for id_, page in by_id.items()])
    tokens_by_id = (
        (documents.page_document_id(id_, month), tokens)
        for id_, page in by_id.items()
        for month, tokens in page.documents
    )
    documents.add_documents(connection, documents.PAGE_INDEX, tokens_by_id)


def page_rows(connection: Connection, *, live: bool) -> list[PageRow]:
    return list(map(PageRow._make, connection.execute(select(pages).where(pages.c.live == live)).all()))


def card_rows(connection: Connection, staged: Collection[int] = ()) -> list[CardRow]:
    """The cards of the live pages, and of the given staged ones."""
    query = (
        select(cards, pages.c.identity_id, pages.c.source_id, pages.c.digest)
        .join(pages, pages.c.id == cards.c.page_id)
        .where(pages.c.live | among(pages.c.id, staged))
    )
    return list(map(CardRow._make, connection.execute(query.order_by(cards.c.page_id)).all()))


def update_cards(connection: Connection, rows: Collection[CardRow]) -> None:
    """Stores whether each is active, and its repository."""
    values = [
        {"page": row.page_id, "key": row.repo_key, "active": row.active, "repository_id": row.repository_id}
        for row in rows
    ]
    if values:
        is_it = (cards.c.page_id == bindparam("page")) & (cards.c.repo_key == bindparam("key"))
        connection.execute(update(cards).where(is_it), values)


def months_of(connection: Connection, page_ids: Collection[int]) -> list[MonthRow]:
    query = select(page_months).where(among(page_months.c.page_id, page_ids))
    return list(map(MonthRow._make, connection.execute(query).all())) if page_ids else []


def load_pages(connection: Connection, page_ids: Collection[int]) -> dict[int, Page]:
    query = select(page_texts.c.page_id, page_texts.c.parsed).where(among(page_texts.c.page_id, page_ids))
    rows = connection.execute(query).all() if page_ids else []
    return {page_id: Page.model_validate_json(parsed) for page_id, parsed in rows}


def raw_text(connection: Connection, page_id: int) -> str:
    text: str = connection.execute(
        select(page_texts.c.raw).where(page_texts.c.page_id == page_id)
    ).scalar_one()
    return text


def set_live(connection: Connection, page_ids: Collection[int], live: bool) -> None:
    connection.execute(update(pages).where(among(pages.c.id, page_ids)).values(live=live))


def remove_pages(connection: Connection, page_ids: Collection[int]) -> None:
    _remove_texts(connection, page_ids)
    for table in (cards, page_months):
        connection.execute(delete(table).where(among(table.c.page_id, page_ids)))
    connection.execute(delete(pages).where(among(pages.c.id, page_ids)))


def _remove_texts(connection: Connection, page_ids: Collection[int]) -> None:
    ids = [documents.page_document_id(page_id, None) for page_id in page_ids]
    ids += [documents.page_document_id(row.page_id, row.month) for row in months_of(connection, page_ids)]
    documents.remove_documents(connection, documents.PAGE_INDEX, ids)
    connection.execute(delete(page_texts).where(among(page_texts.c.page_id, page_ids)))
