"""Naming contacts and stepping back, as members and an admin would in Slack."""

import pytest

from tests.support.command_line import run
from tests.support.repos import ADA, CHIARA, DMITRI

PUMP = "/who-knows fuel pump"


def as_admin(bot, words):
    return bot.members.command(f"/contributor-admin {words}", "UADMIN")


def first_for(bot, line):
    return next(iter(bot.ask(line).names), None)


@pytest.mark.both_databases
def test_somebody_with_commits_there_claims_a_place_at_once(office):
    assert first_for(office, PUMP) == "Ada Quill"
    done = office.members.command("/contributor ask-me rocket engine", "UCHIARA")
    assert "You now come first for questions about engine in acme/rocket" in done.text
    assert office.ask(PUMP).names[:2] == ["Chiara Lindqvist", "Ada Quill"]
    assert "contact for engine" in office.members.command(PUMP).text
    assert first_for(office, "/who-knows telemetry") == "Bruno Okafor"
    office.members.click(done, "Undo", "UCHIARA")
    assert first_for(office, PUMP) == "Ada Quill"


@pytest.mark.parametrize(("subject", "question"), [("rocket engine", PUMP), ("the VPN", "/who-knows VPN")])
def test_a_claim_that_history_does_not_back_waits_for_an_admin(office, inbox, subject, question):
    assert "an admin must agree" in office.members.command(f"/contributor ask-me {subject}", "UBRUNO").text
    assert first_for(office, question) != "Bruno Okafor"
    [request] = inbox(office, "UADMIN")
    assert "only admins" in office.members.click(request, "Agree", "UBRUNO").text
    office.members.click(request, "Agree", "UADMIN")
    assert first_for(office, question) == "Bruno Okafor"
    assert "Ivo Marsh" in office.members.command(question).text
    assert "You are now the contact" in inbox(office, "UBRUNO")[0].text


def test_a_declined_claim_changes_nothing(office, inbox):
    office.members.command("/contributor ask-me rocket engine", "UBRUNO")
    office.members.click(inbox(office, "UADMIN")[0], "Decline", "UADMIN")
    assert first_for(office, PUMP) == "Ada Quill"
    assert "engine" not in office.members.command("/contributor ask-me", "UBRUNO").text


def test_a_topic_needs_no_repository_and_a_contact_no_commits(bot):
    assert "Noor Hale is now the contact for VPN" in as_admin(bot, "assign the VPN to <@U1>").text
    answer = bot.members.mention("who do I ask about the VPN?", "UADA")
    assert answer.text.startswith("Ask Noor Hale")
    assert "Ivo Marsh" in answer.text


@pytest.mark.parametrize(
    ("topic", "question", "is_captured"),
    [
        ("office network", "who looks after the office network?", True),
        ("office network", "who knows the telemetry network packets?", False),
        ("pressure", "who can explain why the pump logs the wrong pressure at the second stage?", False),
        ("office VPN", "the VPN keeps dropping, who can help?", True),
    ],
)
def test_one_shared_word_captures_no_other_question(office, topic, question, is_captured):
    as_admin(office, f"assign {topic} to <@U1>")
    assert (office.say(question).names[0] == "Noor Hale") == is_captured


def test_a_contact_who_leaves_slack_is_dropped_and_the_admins_are_told(office, inbox):
    as_admin(office, "assign rocket engine to <@U1>")
    assert first_for(office, PUMP) == "Noor Hale"
    office.slack.users["U1"]["deleted"] = True
    office.clock.sleep(3600)
    office.work()
    [message] = inbox(office, "UADMIN")
    assert "Noor Hale has left Slack, and is no longer the contact for engine" in message.text
    assert first_for(office, PUMP) == "Ada Quill"


@pytest.mark.parametrize("subject", ["rocket engine", "rocket", "pump"])
def test_somebody_who_steps_back_is_not_suggested_and_keeps_their_history(office, subject):
    questions = [PUMP, "/who-should-review rocket engine/pump.c"]
    assert [first_for(office, each) for each in questions] == ["Ada Quill"] * 2
    done = office.members.command(f"/contributor not-me {subject}", "UADA")
    for question in questions:
        names = office.ask(question).names
        assert (names[0], "Ada Quill" in names) == ("Chiara Lindqvist", False)
    assert office.ask("/who-worked-on rocket engine").counts[0] == ("Ada Quill", 3)
    office.members.click(done, "Undo", "UADA")
    assert first_for(office, PUMP) == "Ada Quill"


def test_somebody_who_steps_back_is_nobodys_successor(bot, repo):
    for author, count in ((ADA, 12), (CHIARA, 4), (DMITRI, 3)):
        for number in range(count):
            repo.commit(author, "2025-05-10", f"Tune the pump {number}", ["pump/a.c", "pump/b.c"])
    bot.ingest(repo)
    bot.work()
    hand_over = "/bus-factor person:Ada app"
    assert "Chiara Lindqvist" in bot.ask(hand_over).text
    bot.members.command("/contributor not-me app pump", "UCHIARA")
    text = bot.ask(hand_over).text
    assert ("Chiara Lindqvist" in text, "Dmitri Vale" in text) == (False, True)


def test_an_admin_cannot_overrule_a_step_back(office):
    office.members.command("/contributor not-me rocket engine", "UADA")
    assert "has stepped back" in as_admin(office, "assign rocket engine to Ada Quill").text


@pytest.mark.parametrize(
    ("user", "sentence", "first"),
    [
        ("UCHIARA", "ask me about rocket engine", "Chiara Lindqvist"),
        ("UADA", "I no longer work on the pump", "Chiara Lindqvist"),
        ("UADA", "please don't suggest me for rocket", "Chiara Lindqvist"),
        ("UADMIN", "ask Bruno about the fuel pump", "Bruno Okafor"),
        ("UADMIN", "make <@UBRUNO> the contact for rocket engine", "Bruno Okafor"),
        ("U1", "ask Bruno about the fuel pump", "Ada Quill"),
        ("U1", "make <@UBRUNO> the contact for rocket engine", "Ada Quill"),
        ("UADA", "I don't work on the pump, so who does?", "Ada Quill"),
    ],
)
def test_plain_words_do_the_same(office, user, sentence, first):
    assert office.members.dm(sentence, user).text
    assert first_for(office, PUMP) == first


def test_the_home_tab_lists_what_a_member_is_suggested_for(office):
    home = office.members.home("UADA")
    assert "pump in acme/rocket, by your work" in home.text
    assert "I no longer suggest you for pump" in office.members.click(home, "Step back", "UADA").text
    assert "pump in acme/rocket: you have stepped back" in office.members.home("UADA").text
    assert first_for(office, PUMP) == "Chiara Lindqvist"


def test_an_assignment_is_listed_and_undone_in_the_terminal_too(office):
    assert run(office.environment, "assign", "acme/rocket", "engine", "to", "Bruno Okafor").returncode == 0
    assert first_for(office, PUMP) == "Bruno Okafor"
    assert "Bruno Okafor is the contact for engine" in as_admin(office, "corrections").text
    as_admin(office, "undo")
    assert first_for(office, PUMP) == "Ada Quill"


def test_a_member_cannot_undo_what_is_anothers(office):
    done = office.members.command("/contributor ask-me rocket engine", "UCHIARA")
    assert "not yours" in office.members.click(done, "Undo", "UADA").text
    assert first_for(office, PUMP) == "Chiara Lindqvist"


@pytest.mark.both_databases
def test_a_contact_outlives_a_move_a_merge_a_rename_and_a_backup(office, rocket):
    as_admin(office, "assign rocket engine to Dmitri Vale")
    rocket.move("engine", "propulsion")
    rocket.commit(ADA, "2025-06-01", "Rename the folder", [])
    for day in (2, 3):
        rocket.commit("Mitya V <mv@home.example>", f"2025-06-0{day}", "Describe it", "README.md")
    rocket.git("remote", "set-url", "origin", "https://github.example.com/acme/lifter.git")
    office.ingest()
    assert office.ask('/contributor-admin merge "Mitya V" and "Dmitri Vale"').status == "ok"
    [contact, *_] = office.ask(PUMP).names
    assert contact in ("Dmitri Vale", "Mitya V")
    assert "contact for propulsion in acme/lifter" in office.ask(PUMP).text
    run(office.environment, "backup", office.folder / "saved.db")
    restored = {**office.environment, "WHOWORKED_DATABASE_URL": f"sqlite:///{office.folder}/restored.db"}
    assert run(restored, "restore", office.folder / "saved.db").returncode == 0
    assert f"Ask {contact}" in run(restored, "ask", PUMP).stdout


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("ask-me " + "very " * 30 + "long topic", "at most 80 characters"),
        ("ask-me acme/rocket no/such/folder", "no/such/folder"),
        ("ask-me <@UADA>", "cannot name that person"),
    ],
)
def test_a_subject_that_is_none_is_refused(office, words, refusal):
    assert refusal in office.members.command(f"/contributor {words}", "UBRUNO").text


def test_requests_that_wait_are_limited(office, inbox):
    topics = ["payroll", "travel", "badges", "parking", "printers", "laptops"]
    *_, last = [office.members.command(f"/contributor ask-me {each}") for each in topics]
    assert "5 requests waiting for an admin, which is the limit" in last.text
    assert len(inbox(office, "UADMIN")) == 5


def test_an_opt_out_hides_a_contact_until_they_opt_in(office):
    as_admin(office, "assign rocket engine to <@U1>")
    office.members.command("/contributor opt-out")
    assert first_for(office, PUMP) == "Ada Quill"
    assert "cannot name" in as_admin(office, "assign VPN to <@U1>").text
    office.members.command("/contributor opt-in")
    assert first_for(office, PUMP) == "Noor Hale"


@pytest.mark.both_databases
def test_forget_erases_what_somebody_taught(office):
    office.members.command("/contributor ask-me rocket engine", "UCHIARA")
    office.members.command("/contributor away until 20 June", "UCHIARA")
    assert b"lindqvist" in office.stored_bytes()
    assert run(office.environment, "forget", "Chiara Lindqvist", "--yes").returncode == 0
    office.clock.sleep(3600)
    office.work()
    assert b"lindqvist" not in office.stored_bytes()
    assert office.ask(PUMP).names == ["Ada Quill"]


def test_a_contact_in_a_private_repository_is_shown_only_to_its_readers(company):
    company.members.command("/contributor ask-me skunkworks cloak", "UADA")
    assert "contact for cloak" in company.members.command("/who-knows stealth cloak", "UADA").text
    as_admin(company, "assign VPN to <@U1>")
    assert "I found nobody" in company.members.command("/who-knows stealth cloak").text
    listed = as_admin(company, "corrections").text
    assert ("VPN" in listed, "cloak" in listed) == (True, False)


def test_undoing_a_step_back_brings_the_contact_back(office):
    as_admin(office, "assign the VPN to <@UBRUNO>")
    stepped = office.members.command("/contributor not-me VPN", "UBRUNO")
    assert ("You have stepped back" in stepped.text, first_for(office, "/who-knows VPN")) == (True, None)
    office.members.click(stepped, "Undo", "UBRUNO")
    assert first_for(office, "/who-knows VPN") == "Bruno Okafor"


def test_a_request_that_was_agreed_to_cannot_be_declined(office, inbox):
    office.members.command("/contributor ask-me rocket engine", "UBRUNO")
    [request] = inbox(office, "UADMIN")
    office.members.click(request, "Agree", "UADMIN")
    assert "may have been answered" in office.members.click(request, "Decline", "UADMIN").text
    assert first_for(office, PUMP) == "Bruno Okafor"
