"""Checks each thing that the bot needs, and says how to mend it."""

import os
import pwd
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.cli.admin import learn_members
from bot.settings import ENV_FILE, Settings
from bot.wiring import build_context, check_app_token, connect_slack, ingest_options
from commands.actions.organizations import quota_phrase
from commands.actions.tying.holders import untied_members
from domain.errors import UserError
from domain.forges import Visibility
from domain.phrases import counted, joined, listed
from handlers.slack.manifest import OPTIONAL_SCOPES, SCOPES
from ingest.sources.forges.clients import client_for
from storage import sources, subscriptions
from storage.database import Database
from storage.forges.organizations import Organization, all_organizations

_OLDEST_GIT = (2, 32)
_PRIVATE_REPOS_TRIED = 25  # whose readers the forge is asked for


class CheckResult(NamedTuple):
    verdict: str  # ok, warn or FAIL
    subject: str
    detail: str


class _WarningError(UserError):
    """A check raises this for a warning: the bot runs, but not at its best."""


def examine(settings: Settings) -> Iterator[CheckResult]:
    checks: dict[str, Callable[[Settings], str]] = {
        "settings": _settings,
        "data folder": _data_folder,
        "store": _store,
        "git": _git,
        "bot token": _bot_token,
        "transport": _transport,
    }
    with suppress(UserError), Database(settings.store_url).read() as connection:
        checks |= {
            each.label: partial(_organization, each) for each in all_organizations(connection).values()
        }
    for subject, check in checks.items():
        try:
            yield CheckResult("ok", subject, check(settings))
        except UserError as error:
            yield CheckResult("warn" if isinstance(error, _WarningError) else "FAIL", subject, str(error))


def _settings(settings: Settings) -> str:
    known = {f"WHOWORKED_{name.upper()}" for name in Settings.model_fields} | {ENV_FILE}
    if unknown := sorted(name for name in os.environ if name.startswith("WHOWORKED_") and name not in known):
        raise _WarningError(f"{listed(unknown)} is not a setting. See docs/settings.md for their names.")
    if absent := [str(root) for root in settings.source_roots if not root.expanduser().is_dir()]:
        raise _WarningError(f"WHOWORKED_SOURCE_ROOTS names {listed(absent)}, which is not a folder.")
    return f"{counted(len(settings.admins), 'configured admin')}, time zone {settings.timezone}"


def _data_folder(settings: Settings) -> str:
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=settings.data_dir, buffering=0) as file:
            file.write(bytes(1 << 16))
    except OSError as error:
        raise UserError(
            f"{settings.data_dir} cannot be written: {error.strerror}. Mend that, or set WHOWORKED_DATA_DIR."
        ) from None
    return str(settings.data_dir)


def _store(settings: Settings) -> str:
    database = Database(settings.store_url)
    with database.write() as connection:
        everything = sources.all_sources(connection)
        paused = [each.channel_id for each in subscriptions.all_subscriptions(connection) if each.paused]
    if not everything:
        raise _WarningError(
            f"{database.name} is empty. Fill it with `whoworked connect` or `whoworked ingest`."
        )
    if failing := [source for source in everything if source.failures]:
        # No source is named, since the report is meant to be passed on.
        raise _WarningError(
            f"{counted(len(failing), 'source')} cannot be read. `whoworked sources` says why."
        )
    if paused:
        raise _WarningError(f"The digest is paused in {listed(paused, 3)}. See `whoworked status`.")
    return f"{database.name}, {counted(len(everything), 'source')}"


def _organization(organization: Organization, settings: Settings) -> str:
    try:
        with client_for(organization, ingest_options(settings), wait=None) as forge:
            repos, staff = forge.repositories(), forge.staff()
            private = [each for each in repos if each.visibility is not Visibility.PUBLIC]
            forge.readers(private[:_PRIVATE_REPOS_TRIED], staff)
            forge.deactivated(staff.members if staff else [], private)
    except UserError as error:
        raise UserError(f"It cannot be listed: {error}.") from None
    learn_members(settings)
    untied, ties = untied_members(build_context(settings), organization)
    members = counted(len(staff.members), "member") if staff else ""
    found = joined(
        ", ", counted(len(repos), "repository"), members, quota_phrase(list(forge.state.quota or ()))
    )
    lacking = [f"Missing permission: {each}." for each in sorted(forge.state.missing)]
    if lacking or (untied and private):
        raise _WarningError(" ".join([f"{found}.", *lacking, ties]))
    return f"{found}. {ties}"


def _git(_: Settings) -> str:
    remedy = f"Install git {_OLDEST_GIT[0]}.{_OLDEST_GIT[1]} or later to read repositories."
    try:
        version = subprocess.run(
            ["git", "--version"], capture_output=True, text=True, check=True, timeout=10
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        raise UserError(f"git does not run. {remedy}") from None
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST_GIT:
        raise UserError(f"{version} is too old. {remedy}")
    with suppress(KeyError):
        home = Path(pwd.getpwuid(os.getuid()).pw_dir)
        if (Path.home() / ".ssh").is_dir() and home.resolve() != Path.home().resolve():
            raise _WarningError(
                f"ssh ignores HOME, and looks for keys in {home}, not in {Path.home()}. Change the user's "
                "home folder with `usermod --home`."
            )
    return version


def _bot_token(settings: Settings) -> str:
    workspace = connect_slack(settings).workspace
    if workspace.scopes is None:
        raise _WarningError(f"It works in {workspace.name}, but Slack did not list its scopes.")
    missing = sorted(set(SCOPES) - workspace.scopes)
    remedy = "Update the app from `whoworked manifest`, and reinstall it."
    if set(missing) - OPTIONAL_SCOPES.keys():
        raise UserError(f"It lacks the scopes {listed(missing)}. {remedy}")
    if missing:
        losses = listed(list(dict.fromkeys(OPTIONAL_SCOPES[scope] for scope in missing)))
        raise _WarningError(f"Without {listed(missing)}, {losses}. {remedy}")
    return f"works in {workspace.name}, with every scope"


def _transport(settings: Settings) -> str:
    if settings.app_token:
        check_app_token(settings, settings.app_token.get_secret_value())
        return "Socket Mode"
    if settings.signing_secret:
        return f"HTTP on {settings.host}:{settings.port}"
    raise UserError(
        "Set SLACK_APP_TOKEN (xapp-…) in .env. Your Slack app's Basic Information page makes one. "
        "For HTTP in place of Socket Mode, set SLACK_SIGNING_SECRET."
    )
