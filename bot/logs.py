"""Logs as JSON lines that hold no token."""

import json
import logging
import re
from collections.abc import Sequence
from datetime import UTC, datetime

from domain.git.remotes import without_secrets
from domain.scrubbing import SCRUBBED, scrub

# A Socket Mode URL lets whoever has it speak as the bot.
_SOCKET_URL = re.compile(r"wss?://[^\s'\"]+")


class JsonFormatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._scrubbed(record.getMessage()),
        }
        if record.exc_info:
            entry["exception"] = self._scrubbed(self.formatException(record.exc_info))
        return json.dumps(entry)

    def _scrubbed(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, SCRUBBED)
        return _SOCKET_URL.sub(SCRUBBED, scrub(without_secrets(text)))


def configure_logging(level: str, secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # The libraries stay at warnings: below that, Slack's log whole requests.
    for package in ("bot", "commands", "handlers", "ingest", "storage"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
