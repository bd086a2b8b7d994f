"""Every mention and direct message gets its answer once, whatever goes wrong."""

import pytest

from handlers.slack import conversation, listeners
from tests.support.slack.people import Reply


@pytest.fixture
def members(bot, rocket):
    bot.ingest(rocket)
    return bot.members


def work_for(bot, seconds):
    for _ in range(seconds // 2):
        bot.clock.sleep(2)
        bot.work()
    bot.services.slack.call("auth.test")


def answers(bot, channel):
    return [Reply(message).text for message in bot.slack.messages[channel]]


@pytest.mark.parametrize("fault", ["service_unavailable", 500, "drop", "lose reply", "late", 429])
@pytest.mark.parametrize(("way", "channel"), [("mention", "C1"), ("dm", "DU1")])
def test_an_answer_arrives_once_within_half_a_minute(bot, members, way, channel, fault):
    bot.slack.fail("chat.postMessage", fault)
    getattr(members, way)("who worked on rocket", event_id="Ev1")
    getattr(members, way)("who worked on rocket", event_id="Ev1")
    work_for(bot, 30)
    assert ["Ada Quill" in text for text in answers(bot, channel)] == [True]
    work_for(bot, 30)
    assert len(answers(bot, channel)) == 1


@pytest.mark.both_databases
def test_a_copy_that_lost_its_lease_while_waiting_does_not_answer(bot, members):
    other = bot.another_copy()
    bot.slack.fail("chat.postMessage", 429)
    bot.services.slack.sleep = lambda _: work_for(other, 30)
    members.mention("who worked on rocket")
    assert ["Ada Quill" in text for text in answers(bot, "C1")] == [True]


@pytest.mark.parametrize("method", ["users.info", "conversations.info"])
def test_a_check_that_slack_fails_is_made_again(bot, members, method):
    bot.slack.fail(method, 500)
    assert members.mention("who worked on rocket") is None
    work_for(bot, 6)
    assert (["Ada Quill" in text for text in answers(bot, "C1")], bot.slack.ephemerals) == ([True], [])


def test_after_a_long_outage_it_comes_soon_and_honours_a_new_opt_out(bot, members):
    bot.slack.fail("chat.postMessage", 503)
    bot.slack.fail("conversations.replies", *[503] * 1000)
    members.mention("who worked on rocket")
    work_for(bot, 200)
    members.command("/contributor opt-out", "UADA")
    bot.slack.faults.clear()
    work_for(bot, 10)
    assert [("Okafor" in text, "Quill" in text) for text in answers(bot, "C1")] == [(True, False)]


@pytest.mark.both_databases
def test_a_crash_after_the_acknowledgement_loses_nothing(bot, members, monkeypatch):
    monkeypatch.setattr(listeners, "answer", lambda *_: None)
    assert members.mention("who worked on rocket") is None
    bot.another_copy().work()
    assert ["Ada Quill" in text for text in answers(bot, "C1")] == [True]


def test_an_action_is_not_taken_again_when_its_reply_is(bot, members):
    bot.slack.fail("chat.postMessage", "drop")
    members.dm("/contributor-admin bot Ada Quill", "UADMIN")
    work_for(bot, 30)
    assert ["now counts as a bot" in text for text in answers(bot, "DUADMIN")] == [True]
    assert bot.ask("/contributor-admin corrections").title == "1 correction"


def test_the_answer_to_a_deleted_mention_does_not_land_in_the_channel(bot, members):
    bot.slack.delete("C1", "7.5")
    members.mention("who worked on rocket", ts="7.5")
    work_for(bot, 30)
    assert [method for method, _ in bot.slack.calls if method.startswith("chat.")] == [
        "chat.postMessage",
        "chat.delete",
    ]
    assert any("Ada Quill" in str(given) for _, given in bot.slack.calls)
    assert answers(bot, "C1") == []


def test_mentions_and_sharing_work_in_a_group_message(bot, members):
    bot.slack.add_channel("CGROUP", is_mpim=True)
    assert "Ada Quill" in members.mention("who worked on rocket", channel="CGROUP").text
    reply = members.command("/who-worked-on rocket", channel="CGROUP")
    assert members.click(reply, "Share in channel", channel="CGROUP")["response_type"] == "in_channel"


def test_a_commands_reply_outlasts_a_bad_moment_too(bot, members):
    bot.slack.fail("respond", "drop", "drop")
    bot.slack.fail("chat.postMessage", 500)
    payload = members.command_payload("/who-worked-on rocket")
    members.send("slash_commands", payload)
    members.event({"type": "app_home_opened", "user": "U1", "tab": "messages"})
    work_for(bot, 30)
    assert ["Ada Quill" in Reply(each).text for each in bot.slack.responses[payload["response_url"]]] == [
        True
    ]


def test_an_answer_that_always_fails_holds_up_no_other(bot, members, monkeypatch):
    bot.slack.fail("chat.postMessage", 500, 500)
    members.mention("who knows the pump")
    members.mention("who knows telemetry", channel="C2")
    post = conversation.post_with_key
    monkeypatch.setattr(
        conversation,
        "post_with_key",
        lambda slack, channel, *more: 1 / 0 if channel == "C1" else post(slack, channel, *more),
    )
    work_for(bot, 30)
    assert (answers(bot, "C1"), ["Bruno Okafor" in text for text in answers(bot, "C2")]) == ([], [True])


@pytest.mark.parametrize("message", [":wave: {}", "{} :pray:", ": :wave: {}", ", {}:"])
def test_an_emoji_or_a_colon_at_either_end_changes_no_question(members, message):
    answer = members.mention(message.format("who worked on rocket"))
    assert answer.text.startswith("Who worked on acme/rocket")
