"""Tries GitHub and Slack themselves. Nothing changes there, and Slack sees only the invented sample."""

import json
from collections.abc import Iterator
from contextlib import closing

from answers.snapshot.access import Asker, Operator
from bot.cli.demo import SAMPLE_QUESTIONS, temporary_store, write_sample
from bot.cli.doctor.checks import CheckResult
from bot.settings import Settings
from bot.wiring import connect_slack, ingest_options
from commands.actions.queueing import ingest_now
from commands.context import Caller
from commands.dispatch import run_typed
from commands.replies.buttons import button
from commands.replies.reply import Reply, notice
from commands.requests.layout import Layout
from commands.requests.teaching import Subject, SuggestContact
from domain.errors import UserError
from domain.forges import ForgeKind
from handlers.slack.client import Slack, SlackError
from handlers.slack.home import home_view
from handlers.slack.rendering.blocks import render
from ingest.options import ForgeAccess
from ingest.run.work import AddSources
from ingest.sources.forges.github.probing import probe_queries
from ingest.sources.forges.github.sign_in import request_code
from storage.database import Database
from storage.forges.organizations import all_organizations

_QUESTIONS = (
    *SAMPLE_QUESTIONS,
    "/who-knows telemetry show:reasons",
    "/who-worked-on rocket show:areas",
    "/who-worked-on pump show:suspects",
    "/who-worked-on acme/*",
    "/who-worked-on acme/rock-station",
    "/contributor Bruno Okafor",
    "/contributor Bruno Okafor show:statistics",
    "/contributor history Ada Quill",
    "/bus-factor person:Ada",
    "/bus-factor owners rocket show:file",
    "/contributor-admin status",
    "/contributor-admin remove 1",
    "/who-knows help",
)


def try_live(settings: Settings) -> Iterator[CheckResult]:
    for subject, attempt in (("GitHub", _try_github), ("Slack", _try_slack)):
        try:
            yield from attempt(settings)
        except UserError as error:
            yield CheckResult("FAIL", subject, str(error))


def _try_github(settings: Settings) -> Iterator[CheckResult]:
    access = ingest_options(settings).forges.get(ForgeKind.GITHUB)
    with closing(Database(settings.store_url)) as database, database.read() as connection:
        connected = [
            each for each in all_organizations(connection).values() if access and each.url == access.url
        ]
    if not (access and connected):
        yield CheckResult("warn", "GitHub", "not tried, since no organization is connected there")
        return
    for organization in connected:
        for name, trouble, is_grave in probe_queries(access, organization.login):
            verdict = "FAIL" if is_grave else "warn" if trouble else "ok"
            yield CheckResult(verdict, f"{organization.label}, {name}", trouble or "answered")
    yield _try_signing_in(access)


def _try_signing_in(access: ForgeAccess) -> CheckResult:
    subject = "GitHub's device flow"
    if not access.client_id:
        return CheckResult("warn", subject, "not tried, since WHOWORKED_GITHUB_CLIENT_ID is not set")
    try:
        request_code(access)
    except UserError as error:
        return CheckResult("FAIL", subject, str(error))
    return CheckResult("ok", subject, "it gave a code")


def _try_slack(settings: Settings) -> Iterator[CheckResult]:
    if settings.bot_token is None:
        yield CheckResult("warn", "Slack", "not tried, since SLACK_BOT_TOKEN is not set")
        return
    slack = connect_slack(settings)
    messages = {
        name: render(reply, slack.workspace.url, can_share=True) for name, reply in _replies(settings)
    }
    for name, message in messages.items():
        yield _validated(slack, f"Slack, {name}", blocks=json.dumps(message.blocks))
    view = home_view([message.blocks for message in list(messages.values())[:4]], [])
    yield _validated(slack, "Slack, the Home tab", view=json.dumps(view))


def _replies(settings: Settings) -> Iterator[tuple[str, Reply]]:
    with temporary_store(settings) as (context, folder):
        ingest_now(context, AddSources(label="Sample", sources=write_sample(folder, context.clock())))
        for question in _QUESTIONS:
            yield f"“{question}”", run_typed(context, Caller(Operator(), Asker(), Layout(5)), question)
    menu = notice("Who is the right person?")
    menu.picker = button("Choose", SuggestContact(Subject(("telemetry",)), ""))
    yield "a menu of members", menu


def _validated(slack: Slack, subject: str, **payload: str) -> CheckResult:
    try:
        slack.call_patiently("blocks.validate", **payload)
    except SlackError as error:
        if not error.code.startswith("invalid_"):
            raise
        return CheckResult("FAIL", subject, " ".join([str(error), *error.details]))
    return CheckResult("ok", subject, "valid")
