"""Puts the application together, for the CLI, the server and the tests alike."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from answers.snapshot.catalog import Catalog
from answers.snapshot.reads import Lookups
from bot.settings import Settings
from bot.summaries.model import ChatModel
from commands.context import Context, Policy
from domain.errors import UserError
from domain.forges import ForgeKind
from domain.months import Clock, wall_clock
from handlers.slack.client import Slack, SlackError
from handlers.slack.identity import SlackWorkspace
from handlers.slack.outbox import SlackOutbox
from ingest.deriving.updating import derive_missing
from ingest.options import ForgeAccess, IngestOptions
from ingest.sources.forges.clients import fetch_pull
from ingest.sources.git.blame import blame, introducing_commit
from storage.database import Database

_CONNECTION_TRIES = 3


def build_context(settings: Settings, slack: Slack | None = None, clock: Clock = wall_clock) -> Context:
    database = Database(settings.store_url)
    derive_missing(database)
    policy = Policy(
        frozenset(settings.admins),
        settings.timezone,
        int(settings.refresh_hours * 3600),
        settings.allow_guests,
        int(settings.forge_refresh_minutes * 60),
        settings.private_repos == "everyone",
    )
    options = ingest_options(settings)
    lookups = Lookups(
        partial(blame, settings.data_dir),
        partial(introducing_commit, settings.data_dir),
        partial(fetch_pull, options),
    )
    workspace = SlackWorkspace(slack, database, clock, policy)
    return Context(
        database,
        Catalog(database, clock, lookups, bool(settings.llm_url), policy.opens_private_repos),
        clock,
        policy,
        options,
        workspace,
        SlackOutbox(slack, clock),
        _language_model(settings),
    )


def ingest_options(settings: Settings) -> IngestOptions:
    forges = {}
    github = ForgeAccess(settings.github_url, client_id=settings.github_client_id)
    if settings.github_app_id and settings.github_app_key_file:
        key_file = settings.github_app_key_file.expanduser().absolute()
        forges[ForgeKind.GITHUB] = replace(github, app_id=settings.github_app_id, app_key_file=key_file)
    elif settings.github_token:
        forges[ForgeKind.GITHUB] = replace(github, token=settings.github_token.get_secret_value())
    if settings.gitea_url and settings.gitea_token:
        forges[ForgeKind.GITEA] = ForgeAccess(settings.gitea_url, settings.gitea_token.get_secret_value())
    return IngestOptions(
        settings.data_dir,
        [root.expanduser().absolute() for root in settings.source_roots],
        [host.lower() for host in settings.git_hosts],
        settings.git_timeout,
        settings.index_source,
        forges,
    )


def _language_model(settings: Settings) -> ChatModel | None:
    if not settings.llm_url:
        return None
    key = settings.llm_key.get_secret_value() if settings.llm_key else ""
    # A server with one model, such as llama.cpp's, takes any name.
    return ChatModel(settings.llm_url, settings.llm_model or "default", key, settings.llm_daily_budget)


def connect_slack(settings: Settings, sleep: Callable[[float], object] = time.sleep) -> Slack:
    if settings.bot_token is None:
        raise UserError(
            "SLACK_BOT_TOKEN is not set. Copy it (xoxb-…) from your Slack app's Install App page into .env. "
            "The terminal, the API and MCP work without it."
        )
    slack = Slack(settings.bot_token.get_secret_value(), settings.slack_api_url, sleep)
    for tries_left in reversed(range(_CONNECTION_TRIES)):
        try:
            _ = slack.workspace
            break
        except SlackError as error:
            if not error.may_pass:
                raise UserError(
                    f"Slack refused SLACK_BOT_TOKEN ({error.code}). Copy it again from the app's "
                    "Install App page."
                ) from None
            if not tries_left:
                raise UserError(f"Slack cannot be reached at {slack.api_url} ({error.code}).") from None
            sleep(error.retry_after or 1)
    return slack


def check_app_token(settings: Settings, token: str) -> None:
    try:
        Slack(token, settings.slack_api_url, time.sleep).call_patiently("apps.connections.open")
    except SlackError as error:
        if error.in_doubt:
            raise
        raise UserError(
            f"Slack refused SLACK_APP_TOKEN ({error.code}). Make one (xapp-…) with the scope "
            "connections:write on the app's Basic Information page."
        ) from None
