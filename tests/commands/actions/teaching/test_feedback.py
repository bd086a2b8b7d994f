import pytest

from tests.support.command_line import run

PUMP = "/who-knows fuel pump"


def usage(bot, period=""):
    return bot.members.command(f"/contributor-admin usage {period}", "UADMIN").text


def wrong_person(bot, line=PUMP):
    return bot.members.click(bot.members.command(line), "Wrong person")


def test_naming_the_right_person_changes_nothing_until_they_agree(office, inbox):
    assert "I have asked Chiara Lindqvist" in office.members.pick(wrong_person(office), "UCHIARA").text
    assert office.ask(PUMP).names[0] == "Ada Quill"
    [message] = inbox(office, "UCHIARA")
    assert "Noor Hale thinks that you are the contact for fuel pump" in message.text
    office.members.click(message, "Yes, ask me", "UCHIARA")
    office.members.click(inbox(office, "UADMIN")[0], "Agree", "UADMIN")
    assert office.ask(PUMP).names[0] == "Chiara Lindqvist"


def test_a_topic_does_not_carry_the_name_of_a_repository_that_they_may_not_see(office, inbox):
    office.members.command("/contributor-admin restrict rocket <@U1> <@UADMIN>", "UADMIN")
    refusal = office.members.pick(wrong_person(office, "/who-knows rocket fuel pump"), "UBRUNO")
    assert ("may not see that repository" in refusal.text, inbox(office, "UBRUNO")) == (True, [])


def test_a_guest_cannot_be_named(office, inbox):
    office.slack.users["UGUEST"]["profile"]["real_name"] = "Gus Lane"
    assert "I cannot write to Gus Lane" in office.members.pick(wrong_person(office), "UGUEST").text
    assert inbox(office, "UGUEST") == []


@pytest.mark.parametrize(("words", "counted"), [("that's wrong", "1 wrong"), ("that helped", "1 helpful")])
def test_feedback_can_be_said_in_plain_words(office, words, counted):
    office.members.dm("who knows the fuel pump?")
    office.members.dm(words)
    assert counted in usage(office)


@pytest.mark.both_databases
def test_usage_counts_questions_askers_and_feedback_and_names_nobody(office):
    office.members.command("/who-worked-on rocket", "UADA")
    office.members.command("/contributor help", "UBRUNO")
    office.clock.sleep(7 * 86400)
    office.members.command("/who-knows zeppelins", "UADA")
    answer = office.members.command(PUMP)
    office.members.command("/who-worked-on rocket")
    for label, user in (
        ("Wrong person", "U1"),
        ("Helpful", "U1"),
        ("Helpful", "U1"),
        ("Wrong person", "UADA"),
    ):
        office.members.click(answer, label, user)
    text = usage(office)
    assert "4 questions" in text
    assert "50% lookups, 25% unanswered" in text
    assert "1 helpful and 1 wrong person (50% helpful)" in text
    assert "From 16 Jun 2025: 3 questions by 2 askers\nFrom 9 Jun 2025: 1 question by 1 asker" in text
    assert not any(name in text for name in ("Ada", "Noor", "zeppelins"))
    assert "0 questions" in usage(office, "May 2025")
    assert b"zeppelins" not in office.stored_bytes()


def test_usage_is_for_admins_and_the_terminal(office):
    assert "only admins" in office.members.command("/contributor-admin usage").text
    assert "1 question" not in run(office.environment, "usage", "2020").stdout
    assert "0 questions" in run(office.environment, "usage", "2020").stdout


@pytest.mark.both_databases
def test_a_reported_question_is_kept_scrubbed_for_90_days(office):
    feedback = wrong_person(office, f"{PUMP} zeppelins password=hunter2hunter2")
    assert b"zeppelins" not in office.stored_bytes()
    office.members.click(feedback, "Report this question")
    assert "fuel pump zeppelins" in usage(office)
    assert b"hunter2" not in office.stored_bytes()
    office.clock.sleep(91 * 86400)
    office.work()
    assert "1 question" in usage(office, "2025")
    assert b"zeppelins" not in office.stored_bytes()


def test_a_report_can_be_withdrawn(office):
    reported = office.members.click(wrong_person(office), "Report this question")
    assert "fuel pump" in usage(office)
    office.members.click(reported, "Withdraw")
    text = usage(office)
    assert ("1 question" in text, "fuel pump" in text) == (True, False)


def test_a_report_loses_the_name_of_somebody_who_opts_out_or_is_forgotten(office):
    office.members.click(wrong_person(office, f"{PUMP} by Bruno Okafor"), "Report this question")
    assert "Okafor" in usage(office)
    office.members.command("/contributor opt-out", "UBRUNO")
    text = usage(office)
    assert ("fuel pump" in text, "Okafor" in text) == (True, False)
    run(office.environment, "forget", "Bruno Okafor", "--yes")
    assert b"okafor" not in office.stored_bytes()
