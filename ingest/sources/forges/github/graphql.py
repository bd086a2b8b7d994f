"""Runs GraphQL queries one at a time, as GitHub asks. A query that fails is tried again for fewer items."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from domain.phrases import clipped
from ingest.sources.forges.forge import ForgeError, RefusalError
from ingest.sources.forges.github.credentials import Credentials
from ingest.sources.forges.http import PassingError, Server, UnauthorizedError, quota_in

Node = dict[str, Any]

# These leave a null where the item would be, and asking again does not change that.
_WITHHELD = {"FORBIDDEN", "NOT_FOUND"}


class GraphQL:
    def __init__(self, server: Server, credentials: Credentials) -> None:
        self._server, self._credentials, self._lock = server, credentials, threading.Lock()
        self.withheld = ""  # GitHub's latest reason for a null
        self.forbidden: set[str] = (
            set()
        )  # the fields that the latest answer left null for lack of a permission

    def query(self, text: str, **variables: Any) -> Node:
        with self._lock:
            return self._server.patiently(lambda: self._run(text, variables))

    def pages(
        self, text: str, path: Sequence[str], size: int, cursor: str | None = None, **variables: Any
    ) -> Iterator[tuple[Node, str | None]]:
        """Each page of the connection at `path`, with the cursor of the next.

        The query takes `$size` and `$cursor`. Raises `RefusalError` if the connection is withheld.
        """

        def for_page(count: int) -> Node:
            return {**variables, "size": count, "cursor": cursor}

        while True:
            page, size = self._query_for_some(text, for_page, size)
            for key in path:
                if (page := page.get(key)) is None:  # type: ignore[assignment]
                    raise RefusalError(self.withheld or f"GitHub shows no {key}")
            cursor = next_cursor(page)
            yield page, cursor
            if cursor is None:
                return

    def nodes(
        self, text: str, path: Sequence[str], size: int, cursor: str | None = None, **variables: Any
    ) -> list[Node]:
        return [
            node for page, _ in self.pages(text, path, size, cursor, **variables) for node in nodes_of(page)
        ]

    def by_id(self, text: str, ids: Sequence[str], size: int) -> Iterator[Node | None]:
        """For a query of `nodes(ids: $ids)`. None stands for one that is withheld."""

        def for_first(count: int) -> Node:
            return {"ids": ids[:count]}

        while ids:
            found, size = self._query_for_some(text, for_first, size)
            ids = ids[size:]
            yield from found["nodes"]

    def _query_for_some(self, text: str, variables: Callable[[int], Node], size: int) -> tuple[Node, int]:
        """The answer, and the number of items that it was for in the end."""

        def attempt() -> Node:
            nonlocal size
            try:
                return self._run(text, variables(size))
            except _TooMuchError:
                size = max(1, size // 2)
                raise

        with self._lock:
            return self._server.patiently(attempt), size

    def _run(self, text: str, variables: Node, may_renew: bool = True) -> Node:
        server, request = self._server, {"query": text, "variables": variables}
        try:
            response = server.send("POST", "graphql", f"Bearer {self._credentials.token()}", json=request)
        except UnauthorizedError:
            if may_renew and self._credentials.discard():
                return self._run(text, variables, may_renew=False)
            raise
        except PassingError as error:
            raise _TooMuchError(str(error)) if type(error) is PassingError else error from None
        server.state.quota = quota_in(response) or server.state.quota
        body = response.json()
        errors = {
            each.get("type"): clipped(each.get("message", ""), 300) for each in body.get("errors") or ()
        }
        if "RATE_LIMITED" in errors or any(
            "rate limit" in each.lower() or "retry-after" in response.headers for each in errors.values()
        ):
            raise server.rate_limit(response)
        if "INSUFFICIENT_SCOPES" in errors:
            raise RefusalError(errors["INSUFFICIENT_SCOPES"])
        if any(
            "extensions" in each and "type" not in each and "data" not in body
            for each in body.get("errors") or ()
        ):
            raise UnknownFieldError(f"GitHub does not understand a query, and may be too old: {errors[None]}")
        if faults := [message for kind, message in errors.items() if kind not in _WITHHELD]:
            raise _TooMuchError(f"GitHub's answer was incomplete: {faults[0]}")
        self.withheld = next(iter(errors.values()), "")
        refusals = (each for each in body.get("errors") or () if each["type"] == "FORBIDDEN")
        self.forbidden = {str((each.get("path") or [""])[-1]) for each in refusals}
        if body.get("data") is None:
            raise RefusalError(self.withheld or "GitHub's answer was empty")
        data: Node = body["data"]
        return data


class UnknownFieldError(ForgeError):
    pass


class _TooMuchError(PassingError):
    """GitHub ends a query after ten seconds, with an error or with part of the answer."""


def nodes_of(connection: Node | None) -> list[Node]:
    return [node for node in (connection or {}).get("nodes") or () if node]


def next_cursor(connection: Node) -> str | None:
    cursor: str = connection["pageInfo"]["endCursor"]
    return cursor if connection["pageInfo"]["hasNextPage"] else None
