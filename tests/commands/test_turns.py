import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from answers.questions.digest import digest
from answers.snapshot.cache import Cache
from commands.turns import Turns
from tests.support.slack.server import wait_for


def test_a_lookup_is_answered_beside_slow_digests_and_those_are_made_once(world, rocket, monkeypatch):
    world.ingest(rocket)
    made, may_end, make = [], threading.Event(), digest.digest_of

    def slowly(*arguments):
        made.append(1)
        assert may_end.wait(60)
        return make(*arguments)

    monkeypatch.setattr(digest, "digest_of", slowly)
    with ThreadPoolExecutor(6) as pool:
        digests = [pool.submit(world.ask, "/contributor-digest May 2025") for _ in range(6)]
        wait_for(lambda: made)
        looked_up = world.ask("/who-worked-on rocket")
        may_end.set()
    assert ("Ada Quill" in looked_up.names, len(made)) == (True, 1)
    assert {each.result().text for each in digests} == {
        world.another_copy().ask("/contributor-digest May 2025").text
    }


def test_a_turn_that_slow_questions_made_needed_is_passed_on(monkeypatch):
    turns = Turns()

    def ask():
        with turns.take():
            return "answered"

    with ThreadPoolExecutor(1) as pool, turns.take(), turns.take():
        with turns.take():
            monkeypatch.setattr("commands.turns._LONGEST_STANDSTILL", 600)
            waiting = pool.submit(ask)
            wait_for(turns._first_in_line.locked)
        assert waiting.result(60) == "answered"


def test_a_load_that_fails_is_tried_again_by_the_next():
    cache, key = Cache(10), ((), "key")
    with pytest.raises(ZeroDivisionError):
        cache.get(key, lambda: [1 / 0])
    assert (cache.get(key, lambda: [1]), cache.get(key, lambda: [2])) == ([1], [1])
