"""A hand-over and the bus factor name the same people to take a place over."""

import pytest

from commands.replies.data import answer_data
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI

FOLDERS = ("pump", "valve")


@pytest.fixture
def plant(world, repo):
    """Ada keeps both folders. Bruno knows each better than Chiara does, and Dmitri hardly at all."""
    for folder in FOLDERS:
        for author, count in ((ADA, 12), (BRUNO, 3), (CHIARA, 2)):
            for _ in range(count):
                repo.commit(
                    author, files=[f"{folder}/{name}.c" for name in ("a", "b", "c")[: count // 4 or 1]]
                )
    repo.commit(DMITRI, "2025-06-01", files="pump/a.c")
    world.ingest(repo)
    return world


def successors(world, line):
    return {each.path: each.successor for each in answer_data(world.ask(line)).thin_places}


def test_the_places_are_shared_out_alike_in_both(plant):
    handed_over = successors(plant, "/bus-factor person:Ada app")
    assert handed_over == successors(plant, "/bus-factor app")
    assert sorted(handed_over.values()) == ["Bruno Okafor", "Chiara Lindqvist"]


def test_a_hand_over_names_its_files(plant):
    assert "a.c, b.c" in plant.ask("/bus-factor person:Ada app").text


def test_the_factor_says_when_its_people_have_gone(world, rocket):
    world.ingest(rocket)
    assert "1 of them has gone" in world.ask("/bus-factor rocket").text
