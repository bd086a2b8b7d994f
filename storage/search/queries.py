"""Finds commits and pages by their words."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Text,
    cast,
    literal_column,
    select,
    table,
    text,
)

from domain.git.commits import ROUTINE_WEIGHT, is_routine
from domain.months import TimeRange
from domain.terms import TopicWord
from storage.search import documents
from storage.search.documents import (
    COMMIT_INDEX,
    COMMIT_MASK,
    FILE_INDEX,
    LATEST_MOMENT,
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
from storage.tables import POSITION_BITS, commits, first_id

_SAMPLED_DOCUMENTS = 100
# The database takes longer to load more than these than we take to pick them out of the matches.
_MOST_IDS_SENT = 1000

# All of the groups must match. A group matches if all the tokens of one of its alternatives are there.
_Groups = Sequence[Sequence[Sequence[str]]]


class CommitHit(NamedTuple):
    id: int
    history_id: int
    author_id: int
    at: int
    expertise_weight: float
    files: int
    lines: int
    change: int | str  # the same for every copy of the commit

    @property
    def is_routine(self) -> bool:
        return is_routine(self.expertise_weight)


def newest_commits(
    connection: Connection,
    words: Sequence[TopicWord],
    fields: Sequence[Field],
    history_ids: Collection[int],
    span: TimeRange,
    only: Collection[int] | None,
    most: int,
) -> list[CommitHit]:
    """The newest commits that have each word in one of the fields, from the days of the span.

    Some may not be live yet. They come in the order of their ids.
    """
    groups = [[tokens for field in fields for tokens in _spellings(word, field)] for word in words]
    key = _key(connection)
    low, high = (min(max(moment, 0), LATEST_MOMENT) for moment in (span[0], span[1] - 1))
    query = _commit_documents(connection, groups, history_ids)
    query = query.where(key.between(commit_document_id(0, low), commit_document_id(COMMIT_MASK, high)))
    query = query.order_by(key.desc())
    facts = commits.c[
        "id", "history_id", "author_id", "at", "substance", "files", "lines", "change_key", "sha"
    ]
    if only is not None and len(only) > _MOST_IDS_SENT:
        with connection.execute(query) as matches:
            ids = (document & COMMIT_MASK for (document,) in matches)
            joined = select(*facts).where(among(commits.c.id, islice(filter(only.__contains__, ids), most)))
    else:
        found = (query if only is None else query.where(among(_commit_id(key), only))).limit(most).subquery()
        joined = select(*facts).join_from(found, commits, commits.c.id == _commit_id(found.c.document))
    # An update to a dependency has no expertise weight, and yet whoever made it is the one to ask about it.
    return sorted(
        CommitHit(id_, history_id, author_id, at, weight or ROUTINE_WEIGHT, files, lines, key or sha)
        for id_, history_id, author_id, at, weight, files, lines, key, sha in connection.execute(joined).all()
    )


def commits_referred_to(
    connection: Connection, term: str, history_ids: Collection[int], most: int
) -> list[int]:
    """The newest that have the reference. Some may not be live yet."""
    query = _commit_documents(connection, [[[Field.REFERENCE + term]]], history_ids)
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


def matching_pages(
    connection: Connection, word: TopicWord, field: Field, hidden_pages: Collection[int]
) -> list[int]:
    """The pages that have the word among their skills, or anywhere in their prose."""
    query = _page_documents(connection, [_spellings(word, field)], hidden_pages)
    return [document >> MONTH_BITS for document in connection.scalars(query).all()]


def matching_page_months(
    connection: Connection, word: TopicWord, hidden_pages: Collection[int]
) -> list[tuple[int, int]]:
    """Pairs of a page and the number of a month whose text has the word."""
    query = _page_documents(connection, [_spellings(word, Field.MONTH)], hidden_pages)
    return [
        (document >> MONTH_BITS, document % (1 << MONTH_BITS) - 1)
        for document in connection.scalars(query).all()
    ]


def commonest_term(
    connection: Connection,
    terms: Collection[str],
    history_ids: Collection[int],
    hidden_pages: Collection[int],
) -> str | None:
    """Which of the terms most documents have, going by a sample of those that have any."""
    on_pages = {field.value + term for field in (Field.SKILL, Field.PROSE) for term in terms}
    in_commits = {field.value + term for field in (Field.SUBJECT, Field.PATH) for term in terms}
    counts: dict[str, int] = {}
    for tokens, query in (
        (on_pages, _page_documents(connection, [[[token] for token in on_pages]], hidden_pages)),
        (in_commits, _commit_documents(connection, [[[token] for token in in_commits]], history_ids)),
    ):
        sample = query.with_only_columns(cast(literal_column("terms"), Text)).limit(_SAMPLED_DOCUMENTS)
        for document in connection.scalars(sample):
            for token in tokens.intersection(tokens_of(document)):
                counts[token[1:]] = counts.get(token[1:], 0) + 1
    return max(sorted(counts), key=counts.__getitem__, default=None)


def _spellings(word: TopicWord, field: Field) -> list[list[str]]:
    if word.is_unspaced:
        return [[field.value + term for term in word.parts]]
    # In a long text, a compound's parts are likely to stand far apart.
    parts = () if field is Field.BODY else word.parts
    return [[field.value + term for term in terms] for terms in ((word.term,), parts) if terms]


def _key(connection: Connection) -> ColumnElement[int]:
    return literal_column(id_column(connection), BigInteger)


def _commit_id(document_id: ColumnElement[Any]) -> ColumnElement[int]:
    return document_id.bitwise_and(literal_column(str(COMMIT_MASK)))


def _documents(connection: Connection, index: str, groups: _Groups) -> Select[int]:
    condition, query = match_condition(connection, index, groups)
    matching = text(condition).bindparams(query=query)
    return select(_key(connection).label("document")).select_from(table(index)).where(matching)


def _commit_documents(connection: Connection, groups: _Groups, history_ids: Collection[int]) -> Select[int]:
    # The index narrows a search to one history quickly. Hundreds are quicker to check match by match.
    if len(history_ids) == 1:
        return _documents(connection, COMMIT_INDEX, [*groups, [[history_token(id_)] for id_ in history_ids]])
    history_id = _commit_id(_key(connection)).bitwise_rshift(literal_column(str(POSITION_BITS)))
    return _documents(connection, COMMIT_INDEX, groups).where(among(history_id, history_ids))


def file_documents(connection: Connection, groups: _Groups, history_ids: Collection[int]) -> Select[int]:
    key = _key(connection)
    query = _documents(connection, FILE_INDEX, groups).order_by(key)
    query = query.where(key.between(first_id(min(history_ids)), first_id(max(history_ids) + 1) - 1))
    return query.where(among(key.bitwise_rshift(literal_column(str(POSITION_BITS))), history_ids))


def _page_documents(connection: Connection, groups: _Groups, hidden_pages: Collection[int]) -> Select[int]:
    query = _documents(connection, PAGE_INDEX, groups)
    page_id = _key(connection).bitwise_rshift(literal_column(str(MONTH_BITS)))
    return query.where(~among(page_id, hidden_pages)) if hidden_pages else query
