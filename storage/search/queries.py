"""Finds commits by their references, and pages by their words."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Text,
    bindparam,
    cast,
    literal,
    literal_column,
    select,
    table,
    text,
    union_all,
)

from domain.terms import TopicWord
from storage.ids import POSITION_BITS
from storage.search import documents
from storage.search.documents import (
    COMMIT_INDEX,
    COMMIT_MASK,
    MONTH_BITS,
    PAGE_INDEX,
    Field,
    commit_document_id,
    history_token,
    id_column,
    match_condition,
    tokens_of,
)
from storage.sql import among

_SAMPLED_DOCUMENTS = 100

# All of the groups must match. A group matches if all the tokens of one of its alternatives are there.
_Groups = Sequence[Sequence[Sequence[str]]]


def commits_referred_to(
    connection: Connection, term: str, history_ids: Collection[int], most: int
) -> list[int]:
    """The newest that have the reference. Some may not be live yet."""
    query = _commit_documents(connection, Field.REFERENCE + term, history_ids)
    return [
        id_ & COMMIT_MASK for id_ in connection.scalars(query.order_by(_key(connection).desc()).limit(most))
    ]


def references_of(connection: Connection, commits: Collection[tuple[int, int]]) -> dict[int, frozenset[str]]:
    """The terms that each can be asked for by, given its id and moment."""
    held = documents.documents_by_id(
        connection, COMMIT_INDEX, [commit_document_id(*each) for each in commits]
    )
    return {
        id_ & COMMIT_MASK: frozenset([token[1:] for token in tokens if token[0] == Field.REFERENCE.value])
        for id_, tokens in held.items()
    }


class PageHit(NamedTuple):
    word: int  # its position among those that were asked for
    field: Field
    page_id: int
    month: int | None  # its number


def pages_with(
    connection: Connection, words: Sequence[TopicWord], fields: Sequence[Field], hidden_pages: Collection[int]
) -> list[PageHit]:
    """A compound is found whole, or by all of its parts."""
    asked = list(product(range(len(words)), fields))
    queries = [
        _page_documents(connection, [_spellings(words[word], field)], hidden_pages).add_columns(
            literal(number)
        )
        for number, (word, field) in enumerate(asked)
    ]
    rows = connection.execute(union_all(*queries)).all() if queries else []
    hits = []
    for document, number in sorted(map(tuple, rows)):
        (word, field), (page_id, month) = asked[number], divmod(document, 1 << MONTH_BITS)
        hits.append(PageHit(word, field, page_id, month - 1 if month else None))
    return hits


def terms_on_pages(
    connection: Connection, terms: Collection[str], hidden_pages: Collection[int]
) -> Counter[str]:
    """How many pages have each term, going by a sample of those that have any."""
    tokens = {field.value + term for field in (Field.SKILL, Field.PROSE) for term in terms}
    query = _page_documents(connection, [[[token] for token in tokens]], hidden_pages)
    sample = query.with_only_columns(cast(literal_column("terms"), Text)).limit(_SAMPLED_DOCUMENTS)
    return Counter(
        token[1:]
        for document in connection.scalars(sample)
        for token in tokens.intersection(tokens_of(document))
    )


def _spellings(word: TopicWord, field: Field) -> list[list[str]]:
    ways = [word.parts] if word.is_unspaced else [(word.term,), word.parts]
    return [[field.value + term for term in terms] for terms in ways if terms]


def _key(connection: Connection) -> ColumnElement[int]:
    return literal_column(id_column(connection), BigInteger)


def _documents(connection: Connection, index: str, groups: _Groups) -> Select[int]:
    condition, query = match_condition(connection, index, groups)
    matching = text(condition).bindparams(bindparam("query", query, unique=True))
    return select(_key(connection).label("document")).select_from(table(index)).where(matching)


def _commit_documents(connection: Connection, token: str, history_ids: Collection[int]) -> Select[int]:
    # The index narrows a search to one history quickly. Hundreds are quicker to check match by match.
    if len(history_ids) == 1:
        return _documents(connection, COMMIT_INDEX, [[[token, *map(history_token, history_ids)]]])
    commit_id = _key(connection).bitwise_and(literal_column(str(COMMIT_MASK)))
    history_id = commit_id.bitwise_rshift(literal_column(str(POSITION_BITS)))
    return _documents(connection, COMMIT_INDEX, [[[token]]]).where(among(history_id, history_ids))


def _page_documents(connection: Connection, groups: _Groups, hidden_pages: Collection[int]) -> Select[int]:
    query = _documents(connection, PAGE_INDEX, groups)
    page_id = _key(connection).bitwise_rshift(literal_column(str(MONTH_BITS)))
    return query.where(~among(page_id, hidden_pages)) if hidden_pages else query
