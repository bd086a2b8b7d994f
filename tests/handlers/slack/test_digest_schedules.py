"""When a digest comes, and for which period."""

import shutil

import pytest

from tests.support.command_line import run
from tests.support.digests import digest, titles, work_at
from tests.support.repos import ADA, RENOVATE
from tests.support.slack.people import Reply


def test_it_comes_when_due_from_fresh_data_and_only_once(subscribed, rocket):
    work_at(subscribed, "2025-05-25T12:01", "2025-06-01T08:59")
    assert titles(subscribed) == []
    rocket.commit(ADA, "2025-05-31", "Add a late feature")
    work_at(subscribed, "2025-06-01T09:00", "2025-06-01T09:01", "2025-06-01T08:00")
    work_at(subscribed.another_copy(), "2025-06-01T09:00", "2025-06-20")
    [post] = subscribed.slack.posts("C1")
    assert "Add a late feature" in Reply(post).text


def test_digests_that_fell_due_during_downtime_are_sent_on_return(subscribed, rocket):
    rocket.commit(ADA, "2025-06-10")
    work_at(subscribed, *["2025-07-03"] * 3)
    assert titles(subscribed) == ["May 2025", "June 2025"]


def test_a_digest_with_nothing_in_it_is_skipped_and_can_be_sent_once_it_has_something(subscribed, rocket):
    rocket.commit(RENOVATE, "2025-06-10")
    work_at(subscribed, "2025-06-01T09:00", "2025-07-01T09:00", "2025-07-01T10:00")
    assert "The next, for July 2025" in (listing := digest(subscribed, "list"))
    assert "The one for June 2025 was skipped" in listing
    send = (subscribed.environment, "digest", "send", "--month", "2025-06")
    assert ((done := run(*send)).returncode, "skipped" in done.stdout) == (0, True)
    assert titles(subscribed) == ["May 2025"]
    rocket.commit(ADA, "2025-06-30")
    assert run(*send).stdout == "C1, June 2025: sent\n"


@pytest.mark.parametrize(
    ("start", "options", "before", "after"),
    [
        (
            "2026-10-15",
            "hour:1 tz:America/New_York",
            "2026-11-01T04:59",
            ["2026-11-01T05:00", "2026-11-01T06:00"],
        ),
        ("2026-02-15", "day:8 hour:2 tz:america/new_york", "2026-03-08T06:59", ["2026-03-08T07:00"]),
        ("2026-02-01", "on the 31st at 5pm", "2026-02-28T16:59", ["2026-02-28T17:00"]),
        ("2026-01-15", "tz:Pacific/Auckland", "2026-01-31T23:59", ["2026-02-01T00:00"]),
    ],
    ids=[
        "an hour that comes twice",
        "an hour that is skipped",
        "a short month",
        "a month that has not ended in UTC",
    ],
)
def test_odd_hours(bot, rocket, start, options, before, after):
    bot.clock.set(start)
    for month in ("2026-01", "2026-02", "2026-10"):
        rocket.commit(ADA, f"{month}-10")
    bot.ingest(rocket)
    digest(bot, f"subscribe {options}")
    work_at(bot, before)
    assert titles(bot) == []
    work_at(bot, *after)
    assert len(titles(bot)) == 1


def test_a_failed_refresh_is_waited_for_and_never_shown_as_a_quiet_month(subscribed, rocket):
    work_at(subscribed, "2025-06-01T09:00")
    shutil.rmtree(rocket)
    work_at(subscribed, "2025-07-01T09:00", "2025-07-01T09:05")
    assert titles(subscribed) == ["May 2025"]
    work_at(subscribed, "2025-07-01T09:15")
    assert (
        "could not be refreshed since 1 Jun 2025, so work in June 2025 may be missing"
        in Reply(subscribed.slack.posts("C1")[1]).text
    )


def test_digest_send_takes_the_same_way(subscribed):
    assert (
        run(subscribed.environment, "digest", "send", "--month", "2025-05").stdout == "C1, May 2025: sent\n"
    )
    assert "has had it" in run(subscribed.environment, "digest", "send", "--month", "2025-05").stdout
    work_at(subscribed, "2025-06-01T09:00")
    assert titles(subscribed) == ["May 2025"]


@pytest.mark.parametrize("day", [2, 9])
def test_moving_the_day_neither_drops_nor_repeats_a_month(subscribed, day):
    digest(subscribed, "subscribe day:5")
    work_at(subscribed, "2025-06-03")
    digest(subscribed, f"subscribe day:{day}")
    work_at(subscribed, "2025-06-10")
    assert "for June 2025" in digest(subscribed, "subscribe day:20")
    work_at(subscribed, "2025-06-21")
    assert titles(subscribed) == ["May 2025"]


@pytest.mark.parametrize("fault", [None, "lose reply"])
def test_weekly_and_quarterly_digests_come_once_each(bot, rocket, fault):
    bot.clock.set("2025-05-07")
    bot.ingest(rocket)
    weekly = digest(bot, "subscribe every:week day:tuesday")
    assert "each Tuesday at 09:00 UTC. The first, for the week of 5 May 2025, comes on 13 May" in weekly
    assert "The first, for Q2 2025, comes on 1 July 2025" in digest(bot, "subscribe quarterly", "C2")
    bot.slack.fail("chat.postMessage", fault)
    work_at(bot, "2025-05-13T08:59")
    assert titles(bot) == []
    work_at(bot, "2025-05-13T09:00", "2025-05-13T09:10", *["2025-07-01T09:00"] * 9)
    assert titles(bot) == ["The week of 5 May 2025", "The week of 12 May 2025"]
    assert titles(bot, "C2") == ["Q2 2025"]
    assert "5 commits by 3 people" in Reply(bot.slack.posts("C2")[0]).text


def test_digest_send_serves_only_monthly_channels_and_a_change_of_cadence_repeats_nothing(subscribed):
    digest(subscribed, "subscribe every:week", "C2")
    sent = run(subscribed.environment, "digest", "send", "--month", "2025-05")
    assert (sent.stdout, titles(subscribed, "C2")) == ("C1, May 2025: sent\n", [])
    digest(subscribed, "subscribe every:week")
    digest(subscribed, "subscribe every:month")
    work_at(subscribed, "2025-06-01T09:00", "2025-06-01T10:00")
    assert titles(subscribed) == ["May 2025"]


def test_a_resumed_weekly_digest_sends_the_latest_that_fell_due(bot, rocket):
    bot.clock.set("2025-05-17")
    bot.ingest(rocket)
    digest(bot, "subscribe every:week day:friday")
    bot.slack.fail("chat.postMessage", "not_in_channel")
    work_at(bot, "2025-05-23T09:00", "2025-05-26")
    digest(bot, "subscribe")
    work_at(bot, "2025-05-26T01:00")
    assert titles(bot) == ["The week of 12 May 2025"]
    assert "will not come" not in digest(bot, "subscribe every:month")
    assert "/contributor-digest since:2025-05 shows that time" in digest(bot, "subscribe every:week")
