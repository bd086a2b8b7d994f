"""The docs and the manifest keep up with the code."""

import re

import typer

from bot.cli.app import app
from bot.settings import Settings
from commands.actions.table import ACTIONS
from commands.language.table import ADMIN, COMMANDS
from commands.requests import reading_actions, reading_questions
from commands.requests.actions import ActionRequest
from handlers.slack.manifest import METHOD_SCOPES, SCOPES, manifest
from tests.support.processes import ROOT
from tools.reference import generated_files


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_generated_files_are_current():
    stale = [
        file.name for file, text in generated_files().items() if file.read_text(encoding="utf-8") != text
    ]
    assert stale == [], "run python -m tools.reference"


def test_every_described_usage_is_read_and_every_action_has_a_handler():
    usages = {(command.name, usage.verb): usage for command in COMMANDS.values() for usage in command.usages}
    assert {key for key, usage in usages.items() if not usage.is_question} == set(reading_actions.READERS)
    assert {name for (name, _), usage in usages.items() if usage.is_question} == set(
        reading_questions.READERS
    )
    assert set(ActionRequest.__subclasses__()) == set(ACTIONS)


def test_every_setting_command_and_scope_is_documented():
    settings = [
        field.validation_alias or f"WHOWORKED_{name.upper()}" for name, field in Settings.model_fields.items()
    ]
    assert [name for name in (*settings, *SCOPES) if f"`{name}`" not in doc("settings.md")] == []
    commands = set(typer.main.get_command(app).commands) - set(ADMIN.verbs)
    assert [name for name in commands if f"`whoworked {name}" not in doc("scripting.md")] == []


def test_the_manifest_lists_exactly_the_methods_and_events_in_use():
    sources = [
        file
        for package in ("bot", "handlers")
        for file in (ROOT / package).rglob("*.py")
        if file.name != "manifest.py"
    ]
    code = "".join(file.read_text(encoding="utf-8") for file in sources)
    assert set(re.findall(r'"((?:auth|chat|conversations|files|users|views)\.(?!slack)\w+)"', code)) == set(
        METHOD_SCOPES
    )
    listened = {
        name
        for names in re.findall(r'@app\.event\((?:re\.compile\()?"(.+?)"', code)
        for name in names.split("|")
    }
    assert {
        event.partition(".")[0] for event in manifest()["settings"]["event_subscriptions"]["bot_events"]
    } == listened


def test_the_http_manifest_points_everything_at_the_bot():
    http = manifest("https://bot.example.com/")
    urls = [command["url"] for command in http["features"]["slash_commands"]]
    urls += [http["settings"][part]["request_url"] for part in ("interactivity", "event_subscriptions")]
    assert (set(urls), http["settings"]["socket_mode_enabled"]) == (
        {"https://bot.example.com/slack/events"},
        False,
    )


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_in(target), f"{page.name}: {path}#{anchor}"
