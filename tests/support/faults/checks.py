"""What must hold at the end of a trial."""

import json
from collections import Counter
from itertools import zip_longest
from operator import ne

from domain.phrases import month_name
from storage.search import buckets, lexicons, segments
from tests.support.slack.people import Reply

# Only the private repositories have these, and nobody who may see them asks until the end.
_SECRETS = ("stealth", "skunkworks", "darkroom", "hedda", "hnyx")


def assert_same_data(world, clean, last_month):
    """`clean` has read the same sources, and met no fault."""
    for own, wanted in zip_longest(world.export(), clean.export()):
        assert own == wanted, [pair for pair in zip(own.items(), wanted.items(), strict=True) if ne(*pair)]
    for question in ("/who-knows leg3", "/who-worked-on darkroom#100", "/who-knows stealth"):
        assert world.ask(question).counts == clean.ask(question).counts
    for question in ("/who-worked-on lander show:areas", f"/contributor-digest {last_month}"):
        own, wanted = _told(world, question), _told(clean, question)
        assert own == wanted, (question, own, wanted)


def _told(world, question):
    reply = world.ask(question)
    assert reply.status == "ok"
    areas = [(each.name, each.commits) for each in getattr(reply.result, "areas", ())]
    return sorted(reply.counts), sorted(each.text for each in reply.highlights), areas


def assert_lexicons_are_whole(database):
    """No segment is in two, and each has exactly the keys of its members that are left."""
    with database.read() as connection:
        sizes, seen = segments.vocabulary_sizes(connection), Counter()
        for lexicon in lexicons.all_lexicons(connection):
            members = (buckets.all_postings(connection, lexicon.id) >> 16 & 0xFFFF).tolist()
            seen.update(id_ for at in members if (id_ := lexicon.segment_ids[at]) in sizes)
    assert seen
    assert seen.items() <= sizes.items()


def assert_erased(world, names):
    stored = world.stored_bytes()
    assert [name for name in names if name.lower().encode() in stored] == []


def assert_each_digest_came_once(slack, channel, months):
    titles = [Reply(post).text.splitlines()[0].partition(" in ")[0] for post in slack.posts(channel)]
    assert titles == list(map(month_name, months)), titles
    keys = [message["metadata"]["event_payload"]["key"] for message in slack.messages[channel]]
    assert len(keys) == len(set(keys))


def assert_each_mention_was_answered_once(slack, channel, timestamps):
    answers = Counter(message["thread_ts"] for message in slack.messages[channel])
    assert answers == Counter(timestamps), {ts: answers[ts] for ts in timestamps if answers[ts] != 1}


def assert_nothing_private_was_shown(world):
    assert world.slack.violations == []
    shown = json.dumps([given for _, given in world.slack.calls]).lower()
    assert [word for word in _SECRETS if word in shown] == []
    assert "Hedda" in world.members.command("/who-knows the cloak field", "UADA").text
