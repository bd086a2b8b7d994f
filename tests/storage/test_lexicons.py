"""Lexicons say which repositories have a word. They change no answer, and keep nothing that was erased."""

from unittest.mock import Mock

import pytest
from sqlalchemy import select

from domain.index.postings import keys_of, under_keys
from ingest.run.locations import Target
from ingest.run.work import RemoveSources, perform
from ingest.sources.git import removal
from storage.search import buckets, lexicons
from storage.sources import all_sources
from storage.tables import buckets as bucket_table
from tests.support.repos import ADA, BRUNO, CHIARA, Repo

pytestmark = pytest.mark.both_databases

WORK = {"capstan": ADA, "windlass": BRUNO, "halyard": CHIARA, "bowsprit": BRUNO}


@pytest.fixture
def ships(tmp_path):
    ships = {word: Repo(tmp_path / f"ship{at}") for at, word in enumerate(WORK)}
    for word, ship in ships.items():
        source = f"// By {WORK[word].partition(' <')[0]}. Oil the {word}, or the {word} rusts.\n"
        ship.commit(WORK[word], message=f"Add the {word}", files={f"{word}.c": source})
    return ships


def stored_lexicons(world):
    with world.database.read() as connection:
        return lexicons.all_lexicons(connection)


def is_in_a_lexicon(world, term):
    with world.database.read() as connection:
        all_entries = [
            buckets.all_postings(connection, each.id) for each in lexicons.all_lexicons(connection)
        ]
    return any(len(under_keys(entries, keys_of([term]))[0]) for entries in all_entries)


def first_for_each_word(world):
    return [world.say(f"who knows the {word}").names[0] for word in WORK]


@pytest.mark.parametrize("most_entries", [20, 10_000])
def test_answers_hold_while_segments_are_replaced(world, ships, monkeypatch, most_entries):
    monkeypatch.setattr(lexicons, "_MOST_ENTRIES", most_entries)
    world.ingest(*ships.values())
    expected, seen = [WORK[word].partition(" <")[0] for word in WORK], set()
    for word, ship in [*ships.items()] * 2:
        assert first_for_each_word(world) == expected
        ship.commit(WORK[word], message=f"Tighten the {word}", files=f"{word}.c")
        world.ingest()
        seen.update(stored_lexicons(world))
    assert len(seen) > len(stored_lexicons(world)) > 0
    with world.database.read() as connection:
        owners = {id_ >> 20 for id_ in connection.scalars(select(bucket_table.c.id))}
    assert owners.isdisjoint(each.id for each in seen - set(stored_lexicons(world)))


def test_a_slip_is_mended_by_a_lexicon_but_not_to_a_hidden_word(bot, ships):
    bot.ingest(*ships.values())
    assert is_in_a_lexicon(bot, "bowsprit")
    assert "Bruno Okafor" in bot.members.command("/who-knows bowsrpit").text
    bot.ask("/contributor-admin restrict ship3 <@UADMIN>")
    reply = bot.members.command("/who-knows bowsrpit").text
    assert ("bowsrpit" in reply, "bowsprit" in reply, "Bruno" in reply) == (True, False, False)


def test_forget_reaches_the_lexicons(world, ships):
    world.ingest(*ships.values())
    assert is_in_a_lexicon(world, "quill")
    world.ask('/contributor-admin forget "Ada Quill" confirm')
    world.work()
    assert (is_in_a_lexicon(world, "quill"), is_in_a_lexicon(world, "bowsprit")) == (False, True)


def test_a_removed_repository_leaves_the_lexicons(world, ships):
    world.ingest(*ships.values())
    assert is_in_a_lexicon(world, "capstan")
    world.ask(f"/contributor-admin remove {ships['capstan']} confirm")
    world.work()
    assert (is_in_a_lexicon(world, "capstan"), is_in_a_lexicon(world, "bowsprit")) == (False, True)


def test_the_next_ingest_finishes_a_purge_that_was_interrupted(world, ships, monkeypatch):
    world.ingest(*ships.values())
    with world.database.read() as connection:
        first = next(each for each in all_sources(connection) if each.location.endswith("ship0"))
    request = RemoveSources(label="Test", targets=[Target(first.id)])
    with monkeypatch.context() as patch:
        patch.setattr(removal, "purge_removed_segments", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            perform(world.database, world.context.ingest_options, request, world.clock(), lambda *_: None)
    assert is_in_a_lexicon(world, "capstan")
    world.ingest()
    assert (is_in_a_lexicon(world, "capstan"), is_in_a_lexicon(world, "bowsprit")) == (False, True)
