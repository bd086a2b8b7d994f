"""Prints the checks' results, with no secret in them."""

import platform
from importlib.metadata import version
from itertools import chain

from bot.cli.doctor.checks import examine
from bot.cli.doctor.live import try_live
from bot.settings import load_settings
from domain.phrases import printable
from domain.scrubbing import scrub


def print_findings(is_live: bool) -> bool:
    """Returns False if a check failed."""
    settings, is_healthy = load_settings(), True
    if is_live:
        print(f"whoworked {version('whoworked')}, Python {platform.python_version()}, {platform.platform()}")
    for verdict, subject, detail in chain(examine(settings), try_live(settings) if is_live else ()):
        said = detail
        for secret in settings.secrets:
            said = said.replace(secret, "***")
        print(printable(f"{verdict:4}  {subject}: {scrub(said)}"), flush=True)
        is_healthy &= verdict != "FAIL"
    return is_healthy
