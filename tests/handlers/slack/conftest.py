import pytest

from tests.support.digests import PARTS, digest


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
