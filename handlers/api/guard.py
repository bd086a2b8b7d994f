"""Lets a request through only with a valid token, and at that token's rate."""

import math
import time

import anyio.to_thread
from fastapi import HTTPException, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from answers.snapshot.access import MemberElsewhere
from commands.context import Context
from storage.database import StoreError
from storage.people.members import find_member
from storage.tokens import Token, find_token

_GUARDED = ("/api/", "/mcp")


class TokenGuard:
    """Middleware, so that it comes before any look at a request's arguments. It sets `state.principal`."""

    def __init__(self, app: ASGIApp, context: Context, requests_a_minute: int) -> None:
        self._app, self._context = app, context
        self._rate = RateLimitItemPerMinute(requests_a_minute)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and scope["path"].startswith(_GUARDED):
            request = Request(scope)
            try:
                _refuse_foreign_origin(request)
                token = await anyio.to_thread.run_sync(self._token, request.headers.get("authorization", ""))
                self._count(token)
                request.state.principal = MemberElsewhere(token.user_id)
            except HTTPException as refusal:
                app = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        await app(scope, receive, send)

    def _token(self, authorization: str) -> Token:
        scheme, _, secret = authorization.partition(" ")
        try:
            with self._context.database.read() as connection:
                token = find_token(connection, secret.strip()) if scheme.lower() == "bearer" else None
                member = find_member(connection, token.user_id) if token and token.user_id else None
        except StoreError:
            raise HTTPException(503, "The store cannot be reached just now.") from None
        if token is None:
            detail = "Send `Authorization: Bearer TOKEN`, with a token from `whoworked token add`."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        if member and not member.may_ask(self._context.policy.allow_guests):
            raise HTTPException(403, "This token's member is not a full member of the workspace any more.")
        return token

    def _count(self, token: Token) -> None:
        if not self._limiter.hit(self._rate, token.digest):
            wait = self._limiter.get_window_stats(self._rate, token.digest).reset_time - time.time()
            detail = f"A token may make {self._rate.amount:,} requests a minute."
            raise HTTPException(429, detail, {"Retry-After": str(max(1, math.ceil(wait)))})


def _refuse_foreign_origin(request: Request) -> None:
    """MCP requires this, so that no web page can use a server within the reader's network."""
    origin, host = request.headers.get("origin"), request.headers.get("host", "")
    if (
        origin is not None
        and request.url.path.startswith("/mcp")
        and origin.partition("://")[2].lower() != host.lower()
    ):
        raise HTTPException(403, "A request from another site's page is not answered.")
