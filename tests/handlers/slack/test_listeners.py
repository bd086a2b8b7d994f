"""Slash commands and their buttons, through the real Bolt app."""

import json
import threading

import pytest

from answers import asking
from commands.language.table import COMMANDS
from handlers.slack import listeners
from handlers.slack.rendering.text import decode
from tests.support.pages import page
from tests.support.slack.server import wait_for

HOSTILE = "<!channel> <@U1> @here *bold* `x` <https://evil.example|link> &amp; \x1b[31m"


@pytest.fixture
def crowd(bot):
    for number in range(12):
        bot.write(
            f"pages/{number}.txt",
            page(f"Person Number{number:02}", months={"2025-05": (20 - number, 1, "Fixed the gauge.")}),
        )
    bot.ingest(bot.folder / "pages")
    return bot.members


def test_a_reply_is_private_and_says_what_it_left_out(bot, rocket):
    bot.ingest(rocket)
    reply = bot.members.command("/who-worked-on rocket")
    assert reply["response_type"] == "ephemeral"
    assert "Ada Quill: 3 commits" in reply.text
    assert reply.text.endswith("Recent: the 90 days to 20 May 2025. Left out: 1 commit by bots and AI tools.")


def test_every_command_has_help_with_examples_for_anybody(bot):
    for command in COMMANDS.values():
        assert f"{command.name} {command.examples[0]}" in bot.members.command(f"{command.name} help").text


def test_paging_replaces_the_reply(crowd):
    second = crowd.click(crowd.command("/who-worked-on rocket"), "Next")
    assert second["replace_original"] is True
    assert "Showing 6 to 10 of 12" in second.text
    assert "Next" not in crowd.click(second, "Next").labels
    assert "Person Number00" in crowd.click(second, "Previous").text


def test_choosing_and_opening_a_profile(crowd):
    chosen = crowd.click(crowd.command("/who-worked-on acme/sprocketeer"), "acme/rocket")
    profile = crowd.click(chosen, "Person Number01")
    assert profile["replace_original"] is False
    assert profile.text.startswith("Person Number01\n19 commits")


def test_a_profile_shows_all_of_its_page_and_sharing_it_leaves_the_estimates_out(bot):
    long_text = "Reworked the gauge. " * 60 + "The end."
    bot.ingest(
        bot.write(
            "a.txt", page(months={"2025-05": (3, 1, long_text)}, members=["Bo Kim"], summary="Builds gauges.")
        )
    )
    profile = bot.members.command("/contributor Ada Quill")
    statistics = bot.members.click(profile, "Statistics")
    for fact in (
        "Builds gauges.",
        "1 feature and 1 fix (50% features)",
        "1,200 lines",
        "C++, Python",
        "Unit testing",
        "Bo Kim",
        "correctness 92%",
    ):
        assert fact in profile.text + statistics.text
    assert long_text in bot.members.click(profile, "All months").text
    shared = bot.members.click(profile, "Share in channel")
    assert (shared["response_type"], shared["replace_original"]) == ("in_channel", False)
    assert "correctness" not in json.dumps(shared)
    assert bot.members.click(shared, "All months")["replace_original"] is False


def test_a_chart_falls_back_to_text(bot, rocket):
    bot.ingest(rocket)
    profile = bot.members.command("/contributor Ada")
    assert "data_visualization" in json.dumps(bot.members.click(profile, "Statistics"))
    bot.slack.shows_charts = False
    assert "Mar 2025 ████████████████ 1" in bot.members.click(profile, "Statistics").text


def test_hostile_and_huge_text_stays_text_and_inside_the_limits(bot, repo):
    wide = "漢字😀" * 600
    for number in range(8):
        months = {f"20{year}-05": (1, 0, f"gauge {HOSTILE} {wide}") for year in range(10, 26)}
        bot.write(f"pages/{number}.txt", page(f"N{number} {HOSTILE}", months=months, summary=f"gauge {wide}"))
        repo.commit(
            f"G{number} @everyone {wide[:80]} <g{number}@x.example>",
            message=f"gauge {HOSTILE} ada@acme.example {wide}",
            files=f"{wide[:60]}/{number}.c",
        )
    bot.ingest(bot.folder / "pages", repo)
    many_paths = " ".join(f"d{number * 7919}/f.c" for number in range(300))
    for line in (
        "/who-worked-on rocket",
        "/who-worked-on app",
        "/who-knows gauge",
        "/contributor N1",
        "/contributor G1",
        "/contributor history N1",
        "/contributor-digest",
        "/bus-factor app",
        f"/who-should-review app {many_paths}",
        f"/contributor {HOSTILE}x",
    ):
        payload = json.dumps(bot.members.command(line))
        assert "went wrong" not in payload
        assert "\\u001b" not in payload
        assert "ada@acme.example" not in payload
    assert "<!channel> <@U1> @here *bold*" in bot.members.command("/who-worked-on rocket").text


def test_slacks_markup_is_taken_off_what_was_typed():
    typed = (
        "<http://setup.py|setup.py> <https://x.example/a?b=1&amp;c> <mailto:a@b.example|a@b.example> "
        "<@U1|ada> &amp;lt; a&lt;b"
    )
    assert decode(typed) == "setup.py https://x.example/a?b=1&c a@b.example <@U1> &lt; a<b"


def test_a_failure_is_acknowledged_with_a_reference_and_no_detail(crowd, monkeypatch, caplog):
    monkeypatch.setattr(asking, "who_knows", lambda *_: 1 / 0)
    reply = crowd.command("/who-knows gauge")
    assert "division" not in reply.text
    assert reply.text.rstrip(".").split()[-1] in caplog.text


def test_a_slow_answer_is_acknowledged_first_and_sent_after(crowd, monkeypatch):
    release, real = threading.Event(), asking.who_knows
    monkeypatch.setattr(listeners, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(asking, "who_knows", lambda *arguments: release.wait(30) and real(*arguments))
    payload = crowd.command_payload("/who-knows gauge")
    assert crowd.send("slash_commands", payload) == {"text": "Working on it…"}
    release.set()
    assert "Person Number00" in wait_for(lambda: crowd.slack.responses[payload["response_url"]])[0]["text"]
