"""Stored pages, with their cards, months and search documents."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from profiles.page import Page, RepoCard
from profiles.remotes import repo_key
from profiles.terms import terms_in
from storage import search
from storage.search import Field
from storage.sql import among, insert_rows
from storage.tables import cards, page_months, page_texts, pages


class PageRow(NamedTuple):
    id: int
    source_id: int
    identity_id: int
    live: bool
    read_at: int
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
    identity_id: int
    source_id: int
    digest: str


class MonthRow(NamedTuple):
    page_id: int
    month: str
    repo_key: str
    commits: int
    features: int


def digest_of(page: Page) -> str:
    return hashlib.sha256(page.model_dump_json().encode()).hexdigest()[:32]


class PageBatch:
    """Rows for new pages, made before the write so that the write is short."""

    def __init__(self, entries: Sequence[tuple[PageRow, Page, str]]) -> None:
        self._pages = [row for row, _, _ in entries]
        self._texts = [(row.id, page.model_dump_json(), raw) for row, page, raw in entries]
        self._cards: list[tuple[Any, ...]] = []
        self._months: list[MonthRow] = []
        self._documents: list[search.Document] = []
        for row, page, _ in entries:
            for key, card in {repo_key(card.name): card for card in page.cards}.items():
                self._cards.append(
                    (row.id, key, card.name, card.first, card.last, _commits(page, card), False)
                )
            for work in page.months:
                key = repo_key(work.repo or "")
                self._months.append(MonthRow(row.id, work.month, key, work.commits, work.features))
            self._documents += _documents(row.id, page)

    def insert(self, connection: Connection) -> None:
        insert_rows(connection, pages, self._pages)
        insert_rows(connection, cards, self._cards)
        insert_rows(connection, page_months, self._months)
        insert_rows(connection, page_texts, self._texts)
        search.add_documents(connection, search.PAGE_INDEX, self._documents)

    def replace_texts(self, connection: Connection) -> None:
        """For pages whose words have changed, and nothing else."""
        ids = [row.id for row in self._pages]
        _remove_texts(connection, ids)
        insert_rows(connection, page_texts, self._texts)
        search.add_documents(connection, search.PAGE_INDEX, self._documents)
        for row in self._pages:
            connection.execute(update(pages).where(pages.c.id == row.id).values(digest=row.digest))


def _commits(page: Page, card: RepoCard) -> int:
    if len(page.cards) == 1:
        return page.statistics.commits
    return sum(work.commits for work in page.months if work.repo == card.name)


def _documents(page_id: int, page: Page) -> list[search.Document]:
    monthly = {work.month: terms_in(work.summary) for work in page.months}
    whole = {
        Field.SKILL: terms_in("\n".join(page.languages + page.skills)),
        Field.PROSE: terms_in(page.summary).union(*monthly.values()),
    }
    by_month = (
        search.page_document(page_id, month, {Field.MONTH: terms}) for month, terms in monthly.items()
    )
    return [search.page_document(page_id, None, whole), *by_month]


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
    documents = [search.page_document_id(page_id, None) for page_id in page_ids]
    documents += [search.page_document_id(row.page_id, row.month) for row in months_of(connection, page_ids)]
    search.remove_documents(connection, search.PAGE_INDEX, documents)
    connection.execute(delete(page_texts).where(among(page_texts.c.page_id, page_ids)))
