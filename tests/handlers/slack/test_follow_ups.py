"""A thread, or a direct conversation, continues the question before."""

import pytest

from commands.replies.help import nothing_to_continue
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI

NAMES = ("Ada Quill", "Bruno Okafor", "Chiara Lindqvist", "Dmitri Vale")


@pytest.fixture
def members(bot, repo):
    for author, count in ((ADA, 6), (BRUNO, 4), (CHIARA, 3)):
        for _ in range(count):
            repo.commit(author, message="Tune the pump", files="pump.c")
    repo.commit(DMITRI, "2024-12-01", "Start the pump on linux", ["pump.c", "linux.c"])
    bot.ingest(repo)
    bot.work()
    return bot.members


def named(reply):
    return [
        name for name in NAMES if name in reply.text.partition("(besides")[0] + reply.text.partition("\n")[2]
    ]


def test_a_thread_goes_on_from_three_people_to_the_rest(bot, members):
    first = members.mention("who knows about the pump?")
    assert named(first) == list(NAMES[:3])
    thread = {"thread_ts": first["thread_ts"]}
    replica = bot.another_copy().members
    assert named(replica.mention("anyone else?", **thread)) == ["Dmitri Vale"]
    assert named(members.mention("anyone else?", **thread)) == []
    narrowed = members.mention("what about on linux?", **thread)
    assert "Start the pump on linux" in narrowed.text


def test_another_thread_has_nothing_to_continue(members):
    assert "Ada Quill" in named(members.mention("who knows about the pump?"))
    reply = members.mention("anyone else?")
    assert (named(reply), reply.text.splitlines()[0]) == ([], nothing_to_continue().title)


def test_a_direct_conversation_continues_and_the_store_keeps_no_question(bot, members):
    members.dm("who knows about the pump?")
    assert named(members.dm("anyone other than Ada?")) == list(NAMES[1:])
    bot.database.maintain(sqlite="PRAGMA wal_checkpoint(TRUNCATE)", postgres="VACUUM")
    assert b"about the pump" not in bot.stored_bytes()


def test_who_else_leaves_out_the_asker(members):
    assert named(members.dm("who else knows the pump?", "UADA")) == list(NAMES[1:])


def test_a_follow_up_in_a_deleted_thread_deletes_no_other_post(bot, members):
    first = members.mention("who knows about the pump?")
    assert "Ada Quill" in named(first)
    thread_ts = first["thread_ts"]
    other = {"ts": "9999999999.1", "metadata": {"event_payload": {"key": "digest-0"}}}
    bot.slack.messages["C1"].append(other)
    bot.slack.delete("C1", thread_ts)
    members.mention("anyone else?", thread_ts=thread_ts)
    assert other in bot.slack.messages["C1"]


def test_tags_and_a_new_topic_continue_any_question(bot, members, repo):
    repo.git("tag", "v1.0", "HEAD~1")
    repo.git("tag", "v2.0")
    bot.ingest()
    members.dm("who worked on app")
    assert named(members.dm("what about v1.0..v2.0?")) == ["Dmitri Vale"]
    members.dm("/bus-factor owners app")
    assert named(members.dm("what about linux?")) == ["Dmitri Vale"]


def test_thanks_alone_get_no_answer_and_end_no_conversation(bot, members):
    thread = {"thread_ts": members.mention("who knows about the pump?")["thread_ts"]}
    for thanks in ("thanks!", "Thank you :pray:", "ok, thanks a lot", "cheers"):
        assert (members.mention(thanks, **thread), members.dm(thanks)) == (None, None), thanks
    bot.clock.sleep(60)
    bot.work()
    assert (len(bot.slack.messages["C1"]), bot.slack.ephemerals) == (1, [])
    assert named(members.mention("thanks, anyone else", **thread)) == ["Dmitri Vale"]


@pytest.mark.parametrize(
    ("message", "part"),
    [("pump, thanks", "Ada Quill"), ("thanks, that helped", "counted"), ("thanks, I'm back", "Welcome back")],
)
def test_thanks_beside_anything_else_are_answered(members, message, part):
    members.dm("who knows about the pump?")
    assert part in members.dm(message).text
