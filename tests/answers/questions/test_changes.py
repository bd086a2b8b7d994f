"""Questions that particular commits answer."""

import pytest

from answers.questions.changes import history
from answers.requests import ChangeQuestion
from tests.support.repos import ADA, BRUNO


@pytest.fixture
def ask(world, harbor):
    world.ingest(harbor)
    return world.say


def test_who_was_last_and_who_was_first(ask):
    for question in ("who last touched src/crane.c?", "/who-worked-on harbor src/crane.c order:last"):
        assert ask(question).names == ["Chiara Lindqvist", "Ada Quill"]
    assert ask("who created crane.c").names == ["Ada Quill"]
    assert ask("who last changed hoist_container()").names == ["Ada Quill"]


def test_a_bots_later_change_is_told_and_not_credited(ask):
    answer = ask("who last touched cmake/ports.cmake")
    assert answer.names == ["Dmitri Vale"]
    assert "The very latest is by renovate[bot]" in answer.text


def test_why_quotes_the_commits_own_explanation(ask):
    answer = ask("why was the foghorn deprecated?")
    assert answer.names == ["Dmitri Vale"]
    assert "“The neighbours complained, and every ship has radar now.”" in answer.text


def test_a_revert_names_both_authors_and_a_mention_of_reverting_is_none(world, harbor):
    harbor.commit(date="2025-05-02", message="Repaint the quay lights\n\nWe may have to revert this.")
    world.ingest(harbor)
    answer = world.say("who reverted the quay lights change?")
    assert answer.names == ["Chiara Lindqvist"]
    assert "It undoes Ada Quill's Dim the quay lights" in answer.text


def test_what_changed_in_a_period(ask):
    answer = ask("what changed in src/crane.c in March")
    assert (answer.names, "Park it overnight" in answer.text) == (["Chiara Lindqvist"], True)


def test_every_reply_about_a_later_period_says_where_the_data_ends(ask):
    for question in (
        "what changed in src/crane.c in June 2025",
        "/who-worked-on harbor June 2025",
        "/who-knows crane June 2025",
        "/contributor Ada Quill June 2025",
        "/contributor history Ada Quill June 2025",
    ):
        assert "1 May 2025" in ask(question).text.split("From git history")[0], question
    assert "The data reaches May 2025" in ask("/contributor-digest June 2025").text


def test_an_opt_out_hides_the_author_of_a_change_and_of_lines(bot, harbor):
    bot.ingest(harbor)
    bot.work()
    questions = ("#11", "who wrote hoist_container()", "who created crane.c", "who reverted the quay lights")
    assert ["Ada Quill" in bot.say(question).text for question in questions] == [True] * 4
    bot.members.command("/contributor opt-out", "UADA")
    for question in questions:
        reply = bot.say(question)
        assert reply.status == "ok", reply.text
        assert [word for word in ("Ada", "Quill", "Add the crane") if word in reply.text] == [], question


def test_a_reason_is_neither_a_reference_nor_a_secret(world, repo):
    body = "Boats kept drifting.\nIt logs in with password=hunter2xyz\n\nCloses #12\nRef: #7"
    repo.commit(message=f"Moor the boats\n\n{body}", files="src/mooring.c")
    repo.commit(message="Add a second rope", files="src/mooring.c")
    world.ingest(repo)
    answer = world.say("why was src/mooring.c added").text
    assert "“Boats kept drifting. It logs in with password=***”" in answer


@pytest.mark.parametrize("subject", ["Merge #41: Tidy up", "Merge acme/app#41: Tidy up"])
def test_a_merge_may_name_its_pull_request_by_number_alone(world, repo, subject):
    repo.commit(ADA)
    repo.git("checkout", "-qb", "side")
    repo.commit(BRUNO, message="Remove the old siren", files="siren.c")
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", subject, "side")
    world.ingest(repo)
    assert [world.say(text).names[0] for text in ("who made #41", "who removed the siren?")] == [
        "Bruno Okafor"
    ] * 2


def test_a_no_stays_a_no_and_tags_may_be_given_in_words(world, rocket):
    world.ingest(rocket)
    assert world.say("does Bruno know cavitation?").title.startswith("No: ")
    between = world.say("who worked on rocket between v1.0 and v1.1?")
    assert between.counts == world.ask("/who-worked-on rocket v1.0..v1.1").counts != []
    assert "First commits" in world.say("who is new in rocket?").text


def test_a_name_with_digits_is_no_secret_and_an_unnamed_author_of_it_is_counted(world, repo):
    body = "int sha256k1_ed25519_x86_sign32(void) {\n  a();\n  b();\n  %s\n}\n"
    repo.commit(ADA, files={"sign.c": body % "c();"})
    repo.commit(BRUNO, files={"sign.c": body % "d();"})
    world.ingest(repo)
    world.ask("/contributor-admin forget Ada Quill confirm")
    reply = world.say("who wrote sha256k1_ed25519_x86_sign32()?")
    assert (reply.names, "(4) are by somebody who is not named" in reply.text) == (["Bruno Okafor"], True)


def test_a_cap_is_never_printed_as_the_total(world, rocket, monkeypatch):
    monkeypatch.setitem(history._MOST, ChangeQuestion.CHANGES, 2)
    world.ingest(rocket)
    answer = world.say("what changed in rocket?")
    assert (
        answer.total_commits,
        "7 commits by 4 people. The list is drawn from the latest 2." in answer.text,
    ) == (7, True)


def test_a_bare_folder_is_the_one_that_bears_the_name_today(world, repo):
    repo.commit(ADA, "2024-01-05", files={"packaging/old.sh": "x"})
    repo.commit(ADA, "2024-02-05", files={"packaging/old.sh": None})
    repo.commit(BRUNO, "2025-05-05", files="tools/packaging/new.sh")
    world.ingest(repo)
    answer = world.say("what changed in app packaging since April?")
    assert (answer.subject, answer.names) == ("tools/packaging", ["Bruno Okafor"])
