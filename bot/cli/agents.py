"""`whoworked mcp`."""

import threading
import time
from collections.abc import Sequence
from pathlib import Path

from answers.snapshot.access import Operator
from bot.cli.terminal import complain
from bot.logs import configure_logging
from bot.settings import load_settings
from bot.wiring import build_context
from commands.actions.queueing import ingest_now
from commands.context import Context
from domain.errors import UserError
from domain.git.remotes import without_secrets
from ingest.run.locations import locate
from ingest.run.work import AddSources
from storage.sources import SourceKind

# The sources are checked before every question. After a check that is slow and finds nothing, they rest.
_QUICK_SECONDS = 1
_REST_SECONDS = 120


class _FreshSources:
    def __init__(self, context: Context, sources: Sequence[str]) -> None:
        self._context, self._work = context, AddSources(label="Ingest", sources=list(sources))
        self._lock, self._next_at = threading.Lock(), 0.0

    def catch_up(self) -> None:
        """A question that comes during the first reading waits for it."""
        with self._lock:
            if (started := time.monotonic()) < self._next_at:
                return
            try:
                report = ingest_now(self._context, self._work)
            except UserError as error:
                complain(str(error))
                return
            for remark in (*report.failed, *report.refused):
                complain(f"{remark.name}: {remark.cause}")
            if time.monotonic() - started > _QUICK_SECONDS and not (report.added or report.updated):
                self._next_at = time.monotonic() + _REST_SECONDS


def serve_agent(sources: Sequence[str]) -> None:
    settings = load_settings()
    for text in sources:
        try:
            kind, location = locate(text)
            if kind is SourceKind.PATH and not Path(location).exists():
                raise UserError("there is no such file or folder")
        except UserError as error:
            raise UserError(f"{without_secrets(text)}: {error}.") from None
    configure_logging("WARNING", settings.secrets)
    context = build_context(settings)
    catch_up = _FreshSources(context, sources).catch_up if sources else lambda: None
    # A client gives a server only seconds to answer its greeting.
    threading.Thread(target=catch_up, daemon=True).start()

    # The SDK takes over a second to import, in which the first reading can begin.
    from handlers.mcp.server import build_server

    def principal_of(_: object) -> Operator:
        catch_up()
        return Operator()

    build_server(context, principal_of).run("stdio")
