"""Subscriptions, and exactly one post a month whatever goes wrong."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from handlers.slack.delivery import Outcome, deliver
from storage.copying import copy_store
from storage.work.leases import LeaseLostError
from tests.support.command_line import run
from tests.support.pages import page
from tests.support.people_in_slack import Reply
from tests.support.processes import WHOWORKED, process_environment
from tests.support.repos import ADA, RENOVATE

PARTS = ("nozzle", "fairing", "battery", "antenna", "parachute", "strut", "camera", "heater", "hatch", "fin")


def digest(bot, text, channel="C1"):
    return bot.members.command(f"/contributor-digest {text}", channel=channel).text


def titles(bot, channel="C1"):
    return [Reply(post).text.splitlines()[0].partition(" in ")[0] for post in bot.slack.posts(channel)]


def work_at(bot, *moments):
    for moment in moments:
        bot.clock.set(moment)
        bot.work()


@pytest.fixture
def subscribed(bot, rocket):
    bot.clock.set("2025-05-25T12:00")
    bot.ingest(rocket)
    assert "The first, for May 2025, comes on 1 June 2025 at 09:00" in digest(bot, "subscribe")
    return bot


@pytest.fixture
def large(subscribed, rocket):
    """More work than a post has room for."""
    for number, part in enumerate(PARTS):
        author = f"Person Number{number:02} <p{number}@acme.example>"
        rocket.commit(author, "2025-05-28", f"Add a spare {part}, for flights that go far", f"{part}/main.c")
        rocket.commit(author, "2025-05-29", f"Fix the {part} when it is cold", f"{part}/main.c")
    return subscribed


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


@pytest.mark.parametrize(
    "faults",
    [
        [429],
        ["lose reply"],
        ["drop"],
        ["late"],
        [500, "late"],
        [500],
        ["internal_error"],
        ["drop", "drop", "lose reply"],
        [429] * 7,
        ["invalid_blocks"],
    ],
    ids=str,
)
def test_slacks_bad_days(subscribed, faults):
    subscribed.slack.fail("chat.postMessage", *faults)
    work_at(subscribed, "2025-06-01T09:00", "2025-06-01T09:10", "2025-06-01T10:00")
    subscribed.services.slack.call("auth.test")
    assert titles(subscribed) == ["May 2025"]
    assert "May 2025: sent" in subscribed.ask("/contributor-admin status").text


def test_a_lost_reply_is_found_in_a_busy_channel_and_never_resent_blind(subscribed):
    slack = subscribed.slack
    slack.fail("chat.postMessage", "lose reply")
    slack.fail("conversations.history", *[500] * 5)
    work_at(subscribed, "2025-06-01T09:00")
    slack.messages["C1"] += [
        {"ts": f"{subscribed.clock()}.9{number}", "text": "chatter"} for number in range(10)
    ]
    work_at(subscribed, "2025-06-01T09:10", "2025-06-01T10:00")
    assert len(slack.posts("C1")) == 11
    assert "May 2025: sent" in subscribed.ask("/contributor-admin status").text


@pytest.mark.both_databases
def test_two_running_copies(subscribed):
    subscribed.clock.set("2025-06-01T09:00")
    subscribed.ingest()
    copies = [subscribed, subscribed.another_copy()]
    subscribed.slack.fail("chat.postMessage", lambda: copies[1].work())
    with ThreadPoolExecutor(1) as pool:
        pool.submit(copies[0].work).result()
    copies[1].work()
    assert titles(subscribed) == ["May 2025"]


def test_a_kill_between_posting_and_recording(subscribed, monkeypatch):
    monkeypatch.setattr("handlers.slack.delivery.SETTLING_SECONDS", 0)
    started = threading.Event()

    def kill():
        started.wait()
        sender.kill()
        sender.wait()

    subscribed.slack.fail("chat.postMessage", kill)
    with subprocess.Popen(
        [*WHOWORKED, "digest", "send", "--month", "2025-05"],
        env=process_environment(subscribed.environment),
        cwd=subscribed.folder,
    ) as sender:
        started.set()
    subscribed.slack.clock = lambda: 2**32
    assert "sent" in run(subscribed.environment, "digest", "send", "--month", "2025-05").stdout
    work_at(subscribed, "2025-06-01T09:00")
    assert titles(subscribed) == ["May 2025"]


def test_a_large_digest_has_its_post_and_its_thread_once(large):
    large.slack.fail("chat.postMessage", "late", "lose reply", "drop", "late")
    work_at(large, "2025-06-01T09:00", "2025-06-01T09:10")
    post, thread = map(Reply, large.slack.messages["C1"])
    assert ("More in the thread" in post.text, thread["thread_ts"]) == (True, post["ts"])
    assert [(post.text + thread.text).count(f"Add a spare {part}") for part in PARTS] == [1] * len(PARTS)


def test_a_large_digest_pages_through_its_detail_when_asked_for(large):
    large.ingest()
    reply = large.members.command("/contributor-digest May 2025")
    assert "More, by area" in large.members.click(reply, "By area").text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"is_archived": True}, "archived"),
        ({"is_member": False}, "not in the channel"),
        ({"is_ext_shared": True}, "another organization"),
    ],
)
def test_a_closed_channel_pauses_and_tells_the_subscriber_and_others_get_theirs(subscribed, change, cause):
    digest(subscribed, "subscribe", "C2")
    subscribed.slack.channels["C1"].update(change)
    work_at(subscribed, "2025-06-01T09:00", "2025-06-01T10:00")
    assert (titles(subscribed), titles(subscribed, "C2")) == ([], ["May 2025"])
    assert [cause in Reply(message).text for message in subscribed.slack.messages["U1"]] == [True]
    assert "paused" in digest(subscribed, "list")
    subscribed.slack.add_channel("C1")
    assert "The next, for May 2025, is on its way" in digest(subscribed, "subscribe")
    work_at(subscribed, "2025-06-01T11:00", "2025-06-01T12:00")
    assert titles(subscribed) == ["May 2025"]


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


def test_a_lasting_refusal_pauses_and_tells_the_subscriber(subscribed):
    subscribed.slack.fail("chat.postMessage", *["team_access_not_granted"] * 4)
    work_at(subscribed, *(f"2025-06-01T{hour:02}:00" for hour in range(9, 14)))
    assert ["team_access_not_granted" in Reply(each).text for each in subscribed.slack.messages["U1"]] == [
        True
    ]


@pytest.mark.parametrize("fault", [None, "lose reply", "drop"])
def test_a_post_that_is_deleted_spills_no_thread_and_holds_up_no_later_month(large, rocket, fault):
    def delete_post():
        large.slack.delete("C1", large.slack.posts("C1")[0]["ts"])
        return fault

    rocket.commit(ADA, "2025-06-10")
    large.slack.fail("chat.postMessage", None, delete_post)
    work_at(large, "2025-06-01T09:00", "2025-06-01T10:00")
    assert large.slack.messages["C1"] == []
    work_at(large, "2025-07-01T09:00")
    assert titles(large) == ["June 2025"]


def test_a_thread_that_is_sent_late_leaves_out_somebody_who_has_opted_out_since(large):
    large.slack.fail("chat.postMessage", None, "restart_later")
    work_at(large, "2025-06-01T09:00")
    assert len(large.slack.messages["C1"]) == 1
    assert "telemetry frames" in large.ask("/contributor-digest May 2025").text
    large.members.command("/contributor opt-out", "UBRUNO")
    work_at(large, "2025-06-01T10:00")
    _, thread = map(Reply, large.slack.messages["C1"])
    assert ("More, by area" in thread.text, "telemetry frames" in thread.text) == (True, False)


def test_a_restored_backup_posts_nothing_again(large):
    restored = large.another_copy(WHOWORKED_DATABASE_URL=f"sqlite:///{large.folder}/restored.db")
    copy_store(large.database, restored.database, lambda _: None)
    work_at(large, "2025-06-01T09:00")
    work_at(restored, "2025-06-05")
    assert len(large.slack.messages["C1"]) == 2


def test_a_copy_that_lost_its_lease_while_waiting_does_not_post(subscribed):
    other = subscribed.another_copy()
    subscribed.slack.fail("chat.postMessage", 429)
    subscribed.services.slack.sleep = lambda _: work_at(other, "2025-06-01T09:10")
    with pytest.raises(LeaseLostError):
        work_at(subscribed, "2025-06-01T09:00")
    assert titles(subscribed) == ["May 2025"]


def test_an_earlier_month_that_failed_is_tried_again(subscribed):
    subscribed.slack.fail("chat.postMessage", 500, 500, 500)
    assert deliver(subscribed.services, "C1", "2025-03")[0] is Outcome.FAILED
    work_at(subscribed, "2025-05-26")
    assert titles(subscribed) == ["March 2025"]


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


def test_a_subscription_may_keep_to_a_folder(subscribed):
    assert "digest of telemetry of all repositories" in digest(subscribed, "subscribe path:telemetry")
    work_at(subscribed, "2025-06-01T09:00")
    text = Reply(subscribed.slack.posts("C1")[0]).text
    assert ("Bruno Okafor" in text, "Ada Quill" in text) == (True, False)
    assert "digest of all repositories" in digest(subscribed, "subscribe path:/")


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
