"""The index of each history's current files: their words, their messages and the names that they define."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from more_itertools import chunked
from sqlalchemy import BigInteger, Connection, cast, delete, func, select, update

from domain.source.definitions import Definition
from storage.search import documents
from storage.search.documents import FILE_INDEX, Field
from storage.search.queries import file_documents
from storage.sql import MOST_PARAMETERS, among, insert_rows
from storage.tables import POSITION_BITS, definitions, files, first_id, histories, history_in, history_of

_MOST_DEFINITIONS = 200


class FileRow(NamedTuple):
    id: int
    path: str
    blob: str
    words: int = 0

    @property
    def history_id(self) -> int:
        return history_of(self.id)


class IndexedFile(NamedTuple):
    row: FileRow
    fields: dict[Field, set[str]]
    definitions: list[Definition]


def histories_of_files(ids: Iterable[int]) -> set[int]:
    return {id_ >> POSITION_BITS for id_ in ids}


def files_of(connection: Connection, history_id: int) -> list[FileRow]:
    within = files.c.id.between(first_id(history_id), first_id(history_id + 1) - 1)
    return list(map(FileRow._make, connection.execute(select(files).where(within)).all()))


def files_by_id(connection: Connection, ids: Collection[int]) -> list[FileRow]:
    query = select(files).where(among(files.c.id, ids)).order_by(files.c.id)
    return list(map(FileRow._make, connection.execute(query).all())) if ids else []


def files_at(connection: Connection, paths: Collection[str], history_ids: Collection[int]) -> list[FileRow]:
    query = select(files).where(files.c.path.in_(paths), among(history_in(files.c.id), history_ids))
    return list(map(FileRow._make, connection.execute(query).all()))


def add_files(connection: Connection, added: Sequence[IndexedFile]) -> None:
    insert_rows(connection, files, [each.row for each in added])
    rows = {(each.row.id, name, first): last for each in added for name, first, last in each.definitions}
    insert_rows(connection, definitions, [(*key, last) for key, last in sorted(rows.items())])
    documents.add_documents(
        connection, FILE_INDEX, [(each.row.id, documents.document_text(each.fields)) for each in added]
    )


def remove_files(connection: Connection, ids: Collection[int]) -> None:
    documents.remove_documents(connection, FILE_INDEX, ids)
    connection.execute(delete(definitions).where(among(definitions.c.file_id, ids)))
    connection.execute(delete(files).where(among(files.c.id, ids)))


def mark_incomplete(connection: Connection, history_ids: Collection[int]) -> None:
    """The next refresh then looks at their files, though nothing else has changed."""
    connection.execute(update(histories).where(among(histories.c.id, history_ids)).values(files_digest=""))


def file_totals(connection: Connection) -> list[tuple[int, int, int]]:
    """Each history's number of files, and of words in them."""
    history_id = history_in(files.c.id).label("history_id")
    query = select(history_id, func.count(), cast(func.sum(files.c.words), BigInteger)).group_by("history_id")
    return [(id_, count, words) for id_, count, words in connection.execute(query)]


def files_with(
    connection: Connection,
    field: Field,
    spellings: Iterable[Iterable[str]],
    history_ids: Collection[int],
    most: int | None = None,
) -> list[int]:
    """Those that have all the terms of one of the spellings."""
    group = [[field.value + term for term in terms] for terms in spellings]
    return list(connection.scalars(file_documents(connection, [group], history_ids).limit(most)).all())


def files_by_term(
    connection: Connection, field: Field, terms: Iterable[str], history_ids: Collection[int], most: int
) -> dict[str, list[int]]:
    # Building a statement costs more than running it, so one serves all the terms.
    statement = file_documents(connection, [], history_ids).limit(most)
    found = {term: connection.scalars(statement, {"query": field + term}).all() for term in terms}
    return {term: list(ids) for term, ids in found.items() if ids}


def terms_of_files(connection: Connection, field: Field, ids: Collection[int]) -> list[list[str]]:
    held = documents.documents_by_id(connection, FILE_INDEX, ids)
    return [[token[1:] for token in tokens if token[0] == field] for tokens in held.values()]


def definitions_of(
    connection: Connection, name: str, history_ids: Collection[int]
) -> list[tuple[FileRow, Definition]]:
    query = (
        select(files, *definitions.c["name", "first", "last"])
        .join_from(definitions, files, files.c.id == definitions.c.file_id)
        .where(definitions.c.name == name, among(history_in(files.c.id), history_ids))
        .order_by(files.c.id, definitions.c.first)
    )
    return [
        (FileRow(*row[:4]), Definition(*row[4:]))
        for row in connection.execute(query.limit(_MOST_DEFINITIONS))
    ]


def defined_among(connection: Connection, names: Iterable[str], history_ids: Collection[int]) -> set[str]:
    query = select(definitions.c.name).where(among(history_in(definitions.c.file_id), history_ids)).distinct()
    return {
        name
        for batch in chunked(names, MOST_PARAMETERS)
        for name in connection.scalars(query.where(definitions.c.name.in_(batch)))
    }
