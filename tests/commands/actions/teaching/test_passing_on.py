"""The Ask button, which is the only way in which the bot writes to somebody who did not ask."""

import json

PUMP = "/who-knows fuel pump"


def send(bot, line, user="U1", to="Ada Quill"):
    preview = bot.members.click(bot.members.command(line, user), f"Ask {to}", user)
    return bot.members.click(preview, "Send", user)


def test_a_question_is_sent_only_after_the_asker_has_seen_it(office, inbox):
    preview = office.members.click(office.members.command(PUMP), "Ask Ada Quill")
    sentence = "Noor Hale would like to ask you about “fuel pump”."
    assert sentence in preview.text
    assert inbox(office, "UADA") == []
    assert "Ada Quill has your question" in office.members.click(preview, "Send").text
    assert "Sent already" in office.members.click(preview, "Send").text
    [message] = inbox(office, "UADA")
    assert sentence in message.text
    office.database.empty_log()
    assert b"would like to ask" not in office.stored_bytes()


def test_not_me_tells_the_asker_and_steps_back(office, inbox):
    send(office, PUMP)
    [message] = inbox(office, "UADA")
    assert "was not sent to you" in office.members.click(message, "Not me", "UBRUNO").text
    assert "I have told them" in office.members.click(message, "Not me", "UADA").text
    assert "Ada Quill is not the one to ask about “fuel pump”" in inbox(office, "U1")[0].text
    assert office.ask(PUMP).names[0] == "Chiara Lindqvist"


def test_somebody_with_no_slack_account_gets_no_button(office):
    answer = office.members.command("/who-knows Kalman filter")
    assert ("Dmitri Vale" in answer.text, "Ask Dmitri Vale" in answer.labels) == (True, False)


def test_messages_to_others_are_limited(office, inbox):
    *_, last = [send(office, f"{PUMP} {'x' * count}") for count in range(11)]
    assert "The limit is 10 messages to others a day" in last.text
    assert len(inbox(office, "UADA")) == 10


def test_markup_in_a_question_stays_text(office, inbox):
    send(office, f"{PUMP} <!channel> *valve*")
    [message] = inbox(office, "UADA")
    assert "*valve*" in message.text


def test_the_recipient_gets_only_what_they_may_see(company, inbox):
    company.members.command("/contributor-admin assign stealth to <@UBRUNO>", "UADMIN")
    answer = company.members.command("/who-knows stealth in skunkworks", "UADA")
    assert "acme/skunkworks" in json.dumps(answer)
    company.members.click(company.members.click(answer, "Ask Bruno Okafor", "UADA"), "Send", "UADA")
    [message] = inbox(company, "UBRUNO")
    assert "stealth" in message.text
    assert not any(word in json.dumps(message) for word in ("skunkworks", "cloak"))
