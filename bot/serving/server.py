"""`whoworked serve`."""

import gc
import logging
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk.errors import SlackClientError

from bot.allocator import tune_allocator
from bot.jobs.background import TICK_SECONDS, Background
from bot.logs import configure_logging
from bot.serving.answering import AnsweringProcess
from bot.serving.monitoring import Health, Metrics, database_answers
from bot.serving.watchdog import watch
from bot.serving.web import EVENTS_PATH, SLACK_THREADS, WebServer, web_app
from bot.settings import Settings
from bot.wiring import build_context, check_app_token, connect_slack
from domain.errors import UserError
from domain.months import Clock, wall_clock
from handlers.api.routes import PREFIX
from handlers.slack.listeners import build_app
from handlers.slack.services import Services
from storage.database import StoreError

_DRAIN_SECONDS = 5

_log = logging.getLogger(__name__)


class Server:
    def __init__(
        self, settings: Settings, clock: Clock = wall_clock, tick_seconds: float = TICK_SECONDS
    ) -> None:
        if settings.bot_token and not (settings.app_token or settings.signing_secret):
            raise UserError("Set SLACK_APP_TOKEN (xapp-…) for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.")
        slack = connect_slack(settings) if settings.wants_slack else None
        context = build_context(settings, slack, clock)
        for _ in range(settings.answer_processes - 1):
            context.turns.add(AnsweringProcess(settings, clock))
        self.services = Services(context, slack)
        self._pool = ThreadPoolExecutor(2 * SLACK_THREADS, "answer")
        self._socket: SocketModeHandler | None = None
        self._background = Background(self.services, tick_seconds)
        checks = {
            "database": lambda: database_answers(context.database),
            **({"slack": self._slack_is_up} if slack else {}),
            "worker": self._background.is_alive,
        }
        health = Health(checks)
        metrics = Metrics(context.database, health)
        context.observe = metrics.observe
        bolt = self._bolt(settings) if slack else None
        app = web_app(
            context, None if settings.app_token else bolt, health, metrics, settings.api_requests_per_minute
        )
        try:
            self._http = WebServer(app, settings.host, settings.port)
        except (OSError, ValueError) as error:
            raise UserError(
                f"Cannot listen on {settings.host}:{settings.port} ({error}). Set WHOWORKED_HOST or "
                "WHOWORKED_PORT."
            ) from None
        if bolt and settings.app_token:
            token = settings.app_token.get_secret_value()
            self._socket = SocketModeHandler(
                bolt, token, concurrency=SLACK_THREADS, receive_buffer_size=1 << 16
            )
        self.url = f"http://{settings.host}:{self._http.port}"

    def start(self) -> None:
        if self._socket:
            try:
                self._socket.connect()  # type: ignore[no-untyped-call]
            except (SlackClientError, OSError) as error:
                self._socket.close()  # type: ignore[no-untyped-call]
                raise UserError(f"Slack did not open a Socket Mode link ({type(error).__name__}).") from None
        self._background.start()
        self._http.start()

    def stop(self) -> None:
        """Takes no more work, and gives the replies that are under way a moment to go out."""
        if self._socket:
            self._socket.close()  # type: ignore[no-untyped-call]
        self._http.stop()
        self._background.stop()
        draining = threading.Thread(target=self._pool.shutdown, daemon=True)
        draining.start()
        draining.join(_DRAIN_SECONDS)
        context = self.services.context
        with suppress(StoreError):
            context.usage.save(context.database)
            # Messages that have been answered and deleted are still in SQLite's log.
            context.database.empty_log()

    def is_working(self) -> bool:
        """False, or never returning, when only a restart can help. Slack's own outage does not count."""
        self._pool.submit(lambda: None).result()
        has_lost_link = self._background.slack_answers and not self._slack_is_up()
        return (
            self._http.is_alive()
            and self._background.is_alive()
            and self._background.has_ticked()
            and not has_lost_link
        )

    def _bolt(self, settings: Settings) -> App:
        if settings.app_token:
            check_app_token(settings, settings.app_token.get_secret_value())
        secret = None if settings.app_token else settings.signing_secret
        # Together with SLACK_CLIENT_SECRET, this would switch Bolt to OAuth and away from our token.
        os.environ.pop("SLACK_CLIENT_ID", None)
        return build_app(self.services, self._pool, secret.get_secret_value() if secret else None)

    def _slack_is_up(self) -> bool:
        return self._background.slack_answers and (self._socket is None or self._socket.client.is_connected())


def serve(settings: Settings, clock: Clock = wall_clock, tick_seconds: float = TICK_SECONDS) -> None:
    """Runs until SIGTERM or SIGINT, and then ends the process."""
    configure_logging(settings.log_level, settings.secrets)
    tune_allocator()
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    server = Server(settings, clock, tick_seconds)
    # What has been loaded by now stays, so no collection need go through it again.
    gc.freeze()
    server.start()
    if slack := server.services.connected:
        transport = "Socket Mode" if settings.app_token else f"HTTP at {server.url}{EVENTS_PATH}"
        _log.info("Serving %s over %s; health at %s/healthz", slack.workspace.name, transport, server.url)
    else:
        _log.warning(
            "No Slack token is set, so only %s and /mcp are served; health at %s/healthz", PREFIX, server.url
        )
    watch(server.is_working, stopping)
    server.stop()
    _log.info("Stopped")
    logging.shutdown()
    # A thread may be waiting out a rate limit. All that it was doing is in the store, and is resumed.
    os._exit(0)
