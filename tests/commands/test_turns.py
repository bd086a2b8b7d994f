import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from answers.questions.digest import digest
from answers.snapshot.cache import Cache
from tests.support.slack import wait_for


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


def test_a_load_that_fails_is_tried_again_by_the_next():
    cache, key = Cache(10), ((), "key")
    with pytest.raises(ZeroDivisionError):
        cache.get(key, lambda: [1 / 0])
    assert (cache.get(key, lambda: [1]), cache.get(key, lambda: [2])) == ([1], [1])
