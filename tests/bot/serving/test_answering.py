"""Further processes that answer for `serve`."""

import multiprocessing

import pytest

from answers.requests import WorkedOnRequest
from bot.cli.terminal import operator
from bot.serving.answering import AnsweringProcess
from commands.replies.plain_text import plain_text
from commands.turns import Turns
from tests.support.world import settings_from

QUESTIONS = (
    "/who-worked-on rocket",
    "/who-knows stealth",
    "/who-knows who last touched engine/valve.c",
    "/who-should-review rocket engine/valve.c",
    "/contributor Ada",
    "/contributor Nobody Atall",
    "/contributor-digest May 2025",
    "/bus-factor rocket",
)


@pytest.fixture
def answered_elsewhere(company, monkeypatch):
    """Gives another process every turn, and lists what it answers."""
    replies, process = [], AnsweringProcess(settings_from(company.environment), company.clock)
    with monkeypatch.context() as patched:
        patched.setattr("commands.turns._AT_ONCE_IN_THIS_PROCESS", 0)
        company.context.turns = Turns()
    company.context.turns.add(lambda *given: replies.append(process(*given)) or replies[-1])
    yield replies
    kill_children()


def kill_children():
    for child in multiprocessing.active_children():
        child.kill()
        child.join()


def test_another_process_answers_each_member_as_this_one_would(company, answered_elsewhere):
    here = company.another_copy()
    for user in ("U1", "UADA"):
        for question in QUESTIONS:
            assert company.members.command(question, user) == here.members.command(question, user)
    assert len(list(filter(None, answered_elsewhere))) == 2 * len(QUESTIONS)
    company.members.command("/contributor opt-out", "UADA")
    reply = company.members.command("/who-worked-on rocket").text
    assert ("Bruno" in reply, "Ada" in reply) == (True, False)


def test_a_process_that_dies_loses_no_answer_and_is_replaced(company, answered_elsewhere):
    kill_children()
    assert all("Ada Quill" in company.members.command("/who-worked-on rocket").text for _ in range(2))
    assert [reply is None for reply in answered_elsewhere] == [True, False]


def test_a_process_that_starts_while_the_store_is_down_answers_once_it_is_back(world, tmp_path):
    store = tmp_path / "later.db"
    store.write_text("This is no database, for now.")
    settings = settings_from({**world.environment, "WHOWORKED_DATABASE_URL": f"sqlite:///{store}"})
    process, asked = AnsweringProcess(settings, world.clock), (operator(10), WorkedOnRequest("rocket"))
    assert "cannot reach my store" in plain_text(process(*asked))
    store.unlink()
    assert "Nothing has been ingested yet" in plain_text(process(*asked))
    kill_children()
