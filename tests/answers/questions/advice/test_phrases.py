"""Which words of a topic count, and whom a question leaves out."""

import pytest

from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI

pytestmark = pytest.mark.both_databases


def test_those_who_match_the_phrase_come_first(world, repo):
    for phrase, scattered in (
        ("Speak HTTP/3", "Retry HTTP 3 times or more, then HTTP again"),
        ("Use lazy loading", "Stop loading when the disk is lazy"),
        ("Read the CAN bus", "Tidy what we can"),
        ("Mount the linux file system", "File a system bug for linux"),
    ):
        for _ in range(3):
            repo.commit(ADA, "2025-04-01", phrase, "a.c")
            repo.commit(BRUNO, "2025-05-01", scattered, "b.c")
    world.ingest(repo)
    for topic in ("HTTP/3", "lazy loading", '"lazy loading"', "CAN", "linux file system"):
        assert world.say(f"who knows about {topic}?").names[0] == "Ada Quill", topic


def test_one_word_is_no_evidence_beside_enough_people_who_have_them_all(world, repo):
    for author in (ADA, BRUNO, CHIARA):
        repo.commit(author, message="Tune the fuel pump")
    repo.commit(DMITRI, message="Buy fuel", files="shopping.txt")
    world.ingest(repo)
    assert world.say("fuel pump").total_people == 3


def test_a_first_name_leaves_out_everybody_who_has_it(world, rocket):
    rocket.commit("Ada <a@elsewhere.example>", "2025-05-21", "Paint the pump", "engine/pump.c")
    world.ingest(rocket)
    for question in (
        "who knows the pump other than Ada?",
        "/who-knows pump not:Ada",
        "besides Ada, who knows pumps",
    ):
        assert world.say(question).names == ["Chiara Lindqvist"], question


def test_whether_somebody_knows_something_is_a_yes_or_a_no(world, rocket):
    world.ingest(rocket)
    yes, no = (world.say(f"does Bruno know about {topic}?") for topic in ("telemetry", "the pump"))
    assert (yes.title[:3], yes.names, "Closest change" in yes.text) == (
        "Yes",
        ["Bruno Okafor"],
        True,
    )
    assert (no.title.split(":")[0], no.names) == ("No", [])


def test_small_talk_gets_a_hint(world, rocket):
    world.ingest(rocket)
    for message in ("hello!", "thanks, that was useful", ":wave:", "what's the weather like?"):
        answer = world.say(message)
        assert (answer.status, answer.names, "Paste an error" in answer.text) == ("not_found", [], True), (
            message
        )
