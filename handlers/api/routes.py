"""`/api/v1/`: each tool by GET with a query, and by POST with JSON for what is too long for a URL."""

import inspect
from importlib.metadata import version
from typing import Annotated, Any

import anyio.to_thread
from fastapi import Body, FastAPI, HTTPException, Query, Request, Security
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict

from commands.context import Context
from commands.replies.data import Answer
from commands.tools.arguments import TOOLS, Tool
from commands.tools.calling import UnavailableError, call_tool
from domain.errors import UserError
from domain.phrases import clipped, printable

PREFIX = "/api/v1"
# Threads of its own, so that scripts never use up those that acknowledge Slack.
_THREADS = 16


class Problem(BaseModel):
    detail: str


_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The arguments make no sense together, or a period is not understood",
        401: "There is no valid token",
        403: "The token's member may no longer ask",
        413: "The request is over a megabyte",
        422: "An argument is missing, unknown or of the wrong kind",
        429: "The token is over its rate. See `Retry-After`",
        503: "The fault is the server's",
    }.items()
}


def api_app(context: Context) -> FastAPI:
    """Builds the API, which must be mounted at `PREFIX` behind the token guard."""
    api = FastAPI(
        title="whoworked",
        version=version("whoworked"),
        summary="Who worked on what, and who to ask",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Security(HTTPBearer())],
        exception_handlers={RequestValidationError: _name_the_cause, 405: _name_the_methods},
        responses=_PROBLEMS,
    )
    threads = anyio.CapacityLimiter(_THREADS)

    def add_route(tool: type[Tool], method: str, arguments_from: object) -> None:
        async def answer(request: Request, arguments: Tool) -> Answer:
            try:
                return await anyio.to_thread.run_sync(
                    call_tool, context, request.state.principal, arguments, limiter=threads
                )
            except UserError as error:
                raise HTTPException(503 if isinstance(error, UnavailableError) else 400, str(error)) from None

        answer.__annotations__["arguments"] = Annotated[tool, arguments_from]
        summary, _, description = (inspect.getdoc(tool) or "").partition("\n\n")
        operation = tool.name if method == "GET" else f"post_{tool.name}"
        api.add_api_route(
            f"/{tool.name.replace('_', '-')}",
            answer,
            methods=[method],
            operation_id=operation,
            summary=summary,
            description=description,
        )

    for tool in TOOLS:
        add_route(tool, "GET", Query())
        # A query holds only text, but in JSON `false` is no number.
        strict = {"model_config": ConfigDict(strict=True), "__doc__": tool.__doc__, "__module__": __name__}
        add_route(type(tool.__name__, (tool,), strict), "POST", Body())
    return api


async def _name_the_cause(_: Request, error: RequestValidationError) -> JSONResponse:
    causes = (
        f"`{'.'.join(map(str, each['loc'][1:] or each['loc']))}`: {each['msg']}"
        for each in error.errors()[:5]
    )
    return JSONResponse({"detail": printable(clipped("; ".join(causes), 1000))}, 422)


async def _name_the_methods(*_: object) -> JSONResponse:
    """The framework would name only the first route's."""
    return JSONResponse({"detail": "Use GET or POST."}, 405, {"Allow": "GET, POST"})
