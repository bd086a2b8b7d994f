"""Runs GraphQL queries one at a time, as GitHub asks. A query that is too slow is tried for fewer items."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import httpx2

from domain.phrases import clipped
from ingest.sources.forges.forge import ForgeError, RefusalError
from ingest.sources.forges.github.credentials import Credentials
from ingest.sources.forges.github.page_sizes import PageSizes, Query
from ingest.sources.forges.github.queries import Continuation
from ingest.sources.forges.http import PassingError, Server, TooSlowError, UnauthorizedError, quota_in

Node = dict[str, Any]
# The text of a query and its variables, for so many items.
_Request = Callable[[int], tuple[str, Node]]

# These leave a null where the item would be, and asking again does not change that.
_WITHHELD = {"FORBIDDEN", "NOT_FOUND"}


class UnknownFieldError(ForgeError):
    pass


class Answer(NamedTuple):
    data: Node
    withheld: str  # GitHub's reason for a null
    forbidden: set[str]  # the fields that are null for lack of a permission
    faults: list[str]  # why others are null


class Page(NamedTuple):
    connection: Node
    cursor: str | None  # of the next
    answer: Answer


class GraphQL:
    def __init__(self, server: Server, credentials: Credentials) -> None:
        self._server, self._credentials, self._lock = server, credentials, threading.Lock()
        self._sizes = PageSizes(server.state.page_sizes)

    def query(self, query: Query, **variables: Any) -> Answer:
        return self._run_shrinking(query, lambda _: (query.text, variables), 1)[0]

    def page(
        self, query: Query, path: Sequence[str], cursor: str | None, most: int = 100, **variables: Any
    ) -> Page:
        """Returns a page of the connection at `path`. The query takes `$size` and `$cursor`."""
        answer, _ = self._run_shrinking(
            query, lambda size: (query.text, {**variables, "size": size, "cursor": cursor}), most
        )
        connection = answer.data
        for key in path:
            if connection.get(key) is None:
                if answer.faults:
                    raise TooSlowError(why_incomplete(answer.faults))
                raise RefusalError(answer.withheld or f"GitHub shows no {key}")
            connection = connection[key]
        return Page(connection, next_cursor(connection), answer)

    def pages(self, query: Query, path: Sequence[str], **variables: Any) -> Iterator[Page]:
        yield (page := self.page(query, path, None, **variables))
        while page.cursor:
            yield (page := self.page(query, path, page.cursor, **variables))

    def nodes(self, query: Query, path: Sequence[str], **variables: Any) -> list[Node]:
        return [node for page in self.pages(query, path, **variables) for node in nodes_of(page.connection)]

    def by_id(self, query: Query, ids: Sequence[str]) -> Iterator[Node | None]:
        """Runs a query of `nodes(ids: $ids)`, and yields None for a node that is withheld."""

        def for_first(size: int) -> tuple[str, Node]:
            return query.text, {"ids": ids[:size]}

        while ids:
            answer, size = self._run_shrinking(query, for_first, len(ids))
            ids = ids[size:]
            yield from answer.data["nodes"]

    def completed(self, rest: Continuation, first_pages: Mapping[str, Node]) -> dict[str, list[Node]]:
        """All the nodes of one connection of several objects, by their ids.

        Several are continued in one query, since that costs no more than one.
        """
        found = {id_: nodes_of(page) for id_, page in first_pages.items()}
        cursors = {id_: cursor for id_, page in first_pages.items() if (cursor := next_cursor(page))}

        def for_first(size: int) -> tuple[str, Node]:
            chosen = list(enumerate(islice(cursors, size)))
            ids = {f"id{at}": id_ for at, id_ in chosen}
            return rest.text(size), ids | {f"cursor{at}": cursors[id_] for at, id_ in chosen}

        while cursors:
            answer, size = self._run_shrinking(rest.query, for_first, len(cursors))
            for at, id_ in enumerate(list(islice(cursors, size))):
                page = (answer.data[f"n{at}"] or {}).get("page")
                found[id_] += nodes_of(page)
                del cursors[id_]
                if page and (cursor := next_cursor(page)):
                    cursors[id_] = cursor
        return found

    def _run_shrinking(self, query: Query, request: _Request, most: int) -> tuple[Answer, int]:
        """Halves the number of items until GitHub answers, and returns the answer with that number.

        Where only a few items fail, and fail again, the rest is kept.
        """
        size, has_timed_out, has_had_faults = min(self._sizes.of(query), most), False, False

        def attempt() -> Answer:
            nonlocal size, has_timed_out, has_had_faults
            started = time.monotonic()
            try:
                answer = self._run(*request(size))
                if size > 1 and len(answer.faults) > max(1, size // 4):
                    has_had_faults = True
                    raise TooSlowError(why_incomplete(answer.faults))
            except TooSlowError:
                size, has_timed_out = max(1, size // 2), True
                raise
            if answer.faults and not has_had_faults:
                has_had_faults = True
                raise PassingError(why_incomplete(answer.faults))
            if has_timed_out and most > 1:
                self._sizes.note_recovery(query, size)
            else:
                self._sizes.note_success(query, size, time.monotonic() - started)
            return answer

        with self._lock:
            return self._server.patiently(attempt), size

    def _run(self, text: str, variables: Node) -> Answer:
        server, request = self._server, {"query": text, "variables": variables}

        def post() -> httpx2.Response:
            return server.send("POST", "graphql", f"Bearer {self._credentials.token()}", json=request)

        try:
            response = post()
        except UnauthorizedError:
            if not self._credentials.discard():
                raise
            response = post()
        server.state.quota = quota_in(response) or server.state.quota
        body = response.json()
        errors = body.get("errors") or ()
        is_limited = any(
            each.get("type") == "RATE_LIMITED" or "rate limit" in _said(each).lower() for each in errors
        )
        if is_limited or (errors and "retry-after" in response.headers):
            raise server.rate_limit(response)
        return _answer_in(body)


def _answer_in(body: Node) -> Answer:
    errors = body.get("errors") or ()
    for error in errors:
        if error.get("type") == "INSUFFICIENT_SCOPES":
            raise RefusalError(_said(error))
        if "extensions" in error and "type" not in error and "data" not in body:
            raise UnknownFieldError(f"GitHub does not understand a query, and may be too old: {_said(error)}")
    withheld = next((_said(each) for each in errors if each.get("type") in _WITHHELD), "")
    faults = [_said(each) for each in errors if each.get("type") not in _WITHHELD]
    if body.get("data") is None:
        if faults:
            raise TooSlowError(why_incomplete(faults))
        raise RefusalError(withheld or "GitHub's answer was empty")
    forbidden = {str((each.get("path") or [""])[-1]) for each in errors if each.get("type") == "FORBIDDEN"}
    return Answer(body["data"], withheld, forbidden, faults)


def why_incomplete(faults: Sequence[str]) -> str:
    return f"GitHub's answer was incomplete: {faults[0]}"


def _said(error: Node) -> str:
    return clipped(error.get("message", ""), 300)


def nodes_of(connection: Node | None) -> list[Node]:
    return [node for node in (connection or {}).get("nodes") or () if node]


def next_cursor(connection: Node) -> str | None:
    cursor: str = connection["pageInfo"]["endCursor"]
    return cursor if connection["pageInfo"]["hasNextPage"] else None
