"""What a channel's digest covers, and how members change that."""

import shutil

import pytest

from tests.support.digests import digest, work_at
from tests.support.pages import page
from tests.support.slack.people import Reply


@pytest.mark.parametrize("scope", ["acme/rocket", "acme/*"])
@pytest.mark.parametrize("way", ["origin changes", "source is replaced"])
def test_a_subscription_follows_a_repository_that_moves(bot, rocket, scope, way):
    bot.clock.set("2025-05-25")
    bot.ingest(rocket)
    digest(bot, f"subscribe {scope}")
    moved = rocket.path if way == "origin changes" else shutil.copytree(rocket, bot.folder / "moved")
    rocket.git("-C", moved, "remote", "set-url", "origin", "https://github.example.com/orbit/rocket.git")
    bot.ingest(moved)
    if way == "source is replaced":
        bot.ask("/contributor-admin remove 1 confirm")
    work_at(bot, "2025-06-01T09:00")
    assert "orbit/rocket" in digest(bot, "list")
    assert "3 commits by 3 people" in Reply(bot.slack.posts("C1")[0]).text


def test_a_large_digest_pages_through_its_detail_when_asked_for(large):
    large.ingest()
    reply = large.members.command("/contributor-digest May 2025")
    assert "More, by area" in large.members.click(reply, "By area").text


def test_subscribing_checks_the_channel_and_the_schedule(bot, rocket):
    bot.ingest(rocket)
    bot.slack.add_channel("C3", is_member=False)
    assert "/invite" in digest(bot, "subscribe", "C3")
    assert "cannot see" in digest(bot, "subscribe", "CPRIVATE")
    for options, cause in (
        ("day:32", "1 to 31"),
        ("hour:24", "0 to 23"),
        ("every:decade", "week, month or quarter"),
        ("every:week day:9", "day of the week"),
        ("tz:Mars/Base", "not a time zone"),
        ("acme/absent", "No repository"),
    ):
        assert cause in digest(bot, f"subscribe {options}")
    assert "gets no digest" in digest(bot, "list")


def test_unsubscribing_one_repository_out_of_an_owner_and_one_that_is_gone(bot, rocket):
    probe = bot.write("probe.txt", page("Al Ray", "other/probe"))
    bot.clock.set("2025-05-25")
    bot.ingest(rocket, probe, bot.write("lander.txt", page("Bo Kim", "acme/lander")))
    digest(bot, "subscribe acme/* probe")
    bot.ask(f"/contributor-admin remove {probe} confirm")
    assert "digest of acme/* on day 1" in digest(bot, "unsubscribe probe")
    assert "acme/* except acme/rocket" in digest(bot, "unsubscribe rocket")
    assert "acme/* except acme/rocket on day 2" in digest(bot, "subscribe day:2")
    work_at(bot, "2025-06-02T09:00")
    assert "3 commits by 1 person in 1 repository" in Reply(bot.slack.posts("C1")[0]).text
    assert "digest of acme/* on day 2" in digest(bot, "subscribe rocket")
    assert "no more digests" in digest(bot, "unsubscribe")


def test_a_subscription_may_keep_to_a_folder(subscribed):
    assert "digest of telemetry of all repositories" in digest(subscribed, "subscribe path:telemetry")
    work_at(subscribed, "2025-06-01T09:00")
    text = Reply(subscribed.slack.posts("C1")[0]).text
    assert ("Bruno Okafor" in text, "Ada Quill" in text) == (True, False)
    assert "digest of all repositories" in digest(subscribed, "subscribe path:/")
