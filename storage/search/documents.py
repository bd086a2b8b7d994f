"""The full-text indexes of pages, and of commits' references.

They are FTS5 tables on SQLite, and tsvector columns under GIN on PostgreSQL.

A document is a set of tokens from `domain.terms`, each behind a letter that says where it stood.
The database only finds documents. Ranking is ours, so it is the same on both.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Text, cast, column, delete, select, table, text

from domain.months import DAY, month_number
from storage.ids import history_of
from storage.sql import among, is_sqlite, load_rows

COMMIT_INDEX = "commit_search"
PAGE_INDEX = "page_search"
INDEXES = (COMMIT_INDEX, PAGE_INDEX)

# A commit's document id starts with its day, so the newest matches come first without a sort.
_DAY_SHIFT = 47
COMMIT_MASK = (1 << _DAY_SHIFT) - 1
# A page has a document for the whole of it, and one for each month.
MONTH_BITS = 12


class Field(StrEnum):
    SKILL = "k"
    PROSE = "t"
    MONTH = "m"
    REFERENCE = "r"


_HISTORY = "h"
Document = tuple[int, str]


def document_text(fields: dict[Field, set[str]]) -> str:
    return " ".join([field + f" {field}".join(terms) for field, terms in fields.items() if terms])


def commit_document_id(commit_id: int, at: int) -> int:
    return (at // DAY) << _DAY_SHIFT | commit_id


def history_token(history_id: int) -> str:
    return f"{_HISTORY}{history_id}"


def commit_document(commit_id: int, at: int, references: set[str]) -> Document:
    text = f"{history_token(history_of(commit_id))} {document_text({Field.REFERENCE: references})}"
    return commit_document_id(commit_id, at), text


def page_document_id(page_id: int, month: str | None) -> int:
    return page_id << MONTH_BITS | (month_number(month) + 1 if month else 0)


def id_column(connection: Connection) -> str:
    return "rowid" if is_sqlite(connection) else "id"


def add_documents(connection: Connection, index: str, documents: Iterable[Document]) -> None:
    # FTS5 writes a new segment each time an id is lower than the one before.
    load_rows(connection, index, [id_column(connection), "terms"], sorted(documents))


def remove_documents(connection: Connection, index: str, ids: Collection[int]) -> None:
    key: Any = column(id_column(connection))
    connection.execute(delete(table(index, key)).where(among(key, sorted(ids))))


def documents_by_id(connection: Connection, index: str, ids: Collection[int]) -> dict[int, list[str]]:
    """The tokens of each that is there."""
    key: Any = column(id_column(connection))
    query = select(key, cast(column("terms"), Text)).select_from(table(index)).where(among(key, sorted(ids)))
    return {id_: tokens_of(held) for id_, held in connection.execute(query)} if ids else {}


def all_documents(connection: Connection, index: str, batch: int) -> Iterator[list[Document]]:
    key = id_column(connection)
    query = text(f"SELECT {key}, CAST(terms AS text) FROM {index} ORDER BY {key}")
    for rows in connection.execute(query, execution_options={"yield_per": batch}).partitions(batch):
        yield [(row[0], " ".join(tokens_of(row[1]))) for row in rows]


def add_terms(connection: Connection, additions: Mapping[int, dict[Field, set[str]]]) -> None:
    """Adds terms to those of the commits' documents that exist."""
    held = documents_by_id(connection, COMMIT_INDEX, additions)
    wider = {id_: {*tokens, *document_text(additions[id_]).split()} for id_, tokens in held.items()}
    changed = {id_: " ".join(tokens) for id_, tokens in wider.items() if len(tokens) > len(set(held[id_]))}
    remove_documents(connection, COMMIT_INDEX, changed)
    add_documents(connection, COMMIT_INDEX, changed.items())


def tokens_of(document: str) -> list[str]:
    """PostgreSQL prints each token in quotes."""
    return document.replace("'", "").split()


def purge_step(connection: Connection, index: str) -> bool:
    """Rewrites a part of an FTS5 index without its deleted tokens, and says whether there is more to do."""
    if not is_sqlite(connection):
        return False
    changes = text("SELECT total_changes()")
    before = connection.execute(changes).scalar_one()
    connection.execute(text(f"INSERT INTO {index} ({index}, rank) VALUES ('merge', -500)"))
    return bool(connection.execute(changes).scalar_one() - before > 1)


def match_condition(
    connection: Connection, index: str, groups: Sequence[Sequence[Sequence[str]]]
) -> tuple[str, str]:
    """A condition and its `:query`: every group has an alternative whose tokens are all present."""
    both, either = (" AND ", " OR ") if is_sqlite(connection) else (" & ", " | ")
    query = both.join(f"({either.join(f'({both.join(tokens)})' for tokens in group)})" for group in groups)
    return f"{index} MATCH :query" if is_sqlite(connection) else "terms @@ CAST(:query AS tsquery)", query
