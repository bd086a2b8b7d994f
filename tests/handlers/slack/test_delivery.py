"""A digest is posted exactly once, whatever goes wrong."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from handlers.slack.delivery import Outcome, deliver
from storage.copying import copy_store
from storage.work.leases import LeaseLostError
from tests.support.command_line import run
from tests.support.digests import PARTS, digest, titles, work_at
from tests.support.processes import WHOWORKED, process_environment
from tests.support.repos import ADA
from tests.support.slack.people import Reply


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
