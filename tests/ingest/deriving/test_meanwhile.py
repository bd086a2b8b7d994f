"""New commits are published before they are worked out, and people ask in between."""

import pytest

from commands.replies.data import answer_data
from ingest.deriving.updating import catch_up

_NELL = "Nell Newcomer <nell@acme.example>"
_QUESTIONS = (
    "/who-worked-on rocket",
    "/who-worked-on rocket fins",
    "/who-worked-on rocket fins/paint.c",
    "/who-worked-on rocket show:areas",
    "/who-worked-on rocket fins show:areas",
    "/who-worked-on acme/*",
    "/who-worked-on rocket v1.1..v2.0",
    "/who-worked-on paint in rocket show:suspects v1.1..v2.0",
    "/who-worked-on paint_fins order:last",
    "/who-knows painting the fins",
    "/who-knows fins/paint.c",
    "/who-knows fins/paint.c:2",
    "/who-knows paint_fins()",
    "/who-should-review rocket fins/paint.c",
    "/contributor Nell Newcomer",
    "/contributor Nell Newcomer June 2025",
    "/contributor Nell Newcomer show:now",
    "/contributor Nell Newcomer show:commits",
    "/contributor Nell Newcomer show:statistics",
    "/contributor history Nell Newcomer",
    "/contributor Ada Quill",
    "/contributor-digest rocket June 2025",
    "/contributor-digest rocket v2.0",
    "/bus-factor rocket",
    "/bus-factor rocket fins",
    "/bus-factor person:Nell Newcomer",
    "/bus-factor owners rocket",
)


@pytest.fixture
def meanwhile(world, rocket, monkeypatch):
    world.ingest(rocket)
    rocket.commit(_NELL, "2025-06-10", "Paint the fins", {"fins/paint.c": "int paint_fins(void) {\n}\n"})
    rocket.git("tag", "v2.0")
    monkeypatch.setattr("ingest.run.sync.catch_up", lambda _: None)
    world.ingest()
    return world


def test_every_question_is_answered(meanwhile):
    assert "Nell Newcomer" in meanwhile.ask("/who-worked-on rocket").names
    assert [each for each in _QUESTIONS if meanwhile.ask(each).status == "error"] == []


def test_a_newcomer_is_not_said_to_have_gone(meanwhile):
    text = meanwhile.ask("/bus-factor rocket fins").text
    assert ("Nell Newcomer" in text, "has gone" in text) == (True, False)


@pytest.mark.parametrize("form", ["{}", "{} June 2025", "{} repo:rocket", "{} show:now", "history {}"])
def test_a_newcomer_is_not_said_to_have_no_commits(meanwhile, form):
    question = f"/contributor {form.format('Nell Newcomer')}"
    assert meanwhile.ask(question).title == "Their first commits are still being read"
    catch_up(meanwhile.database)
    assert "Nell Newcomer" in meanwhile.ask(question).title


def test_somebody_known_may_have_no_commits_in_a_period(meanwhile):
    assert "No commits in 2019" in meanwhile.ask("/contributor Ada Quill 2019").text


def test_the_areas_of_an_overview_are_new_once_they_are_worked_out(meanwhile):
    def areas(copy):
        return answer_data(copy.ask("/who-worked-on rocket")).areas

    before = areas(meanwhile)
    catch_up(meanwhile.database)
    assert before != areas(meanwhile) == areas(meanwhile.another_copy())
