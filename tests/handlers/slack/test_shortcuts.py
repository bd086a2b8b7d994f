import pytest

ERROR = "Cannot hoist 80 tonnes with crane 'east', the cable would snap"
PLAIN = {"type": "plain_text", "text": ERROR}
RICH = {
    "type": "rich_text",
    "elements": [{"type": "rich_text_preformatted", "elements": [{"type": "text", "text": ERROR}]}],
}


@pytest.fixture
def members(bot, harbor):
    bot.ingest(harbor)
    return bot.members


def test_somebody_elses_error_is_the_question_wherever_the_message_holds_it(members):
    for message in (
        {"text": f"The build broke &gt;:( ```{ERROR}```"},
        {"text": "", "attachments": [{"text": ERROR}]},
        {"text": "Job failed", "blocks": [{"type": "section", "text": {"type": "mrkdwn", "text": ERROR}}]},
        {"text": "Build failed", "blocks": [{"type": "markdown", "text": f"```\n{ERROR}\n```"}]},
        {"text": "Build failed", "blocks": [{"type": "header", "text": PLAIN}]},
        {"text": "Build failed", "blocks": [{"type": "context", "elements": [{"type": "image"}, PLAIN]}]},
        {"text": "Build failed", "blocks": [RICH]},
        {"text": "Build failed", "attachments": [{"blocks": [RICH], "fallback": "[no preview available]"}]},
        {"text": "Build failed", "attachments": [{"fields": [{"title": "Error", "value": ERROR}]}]},
        *(
            {"text": "Build failed", "attachments": [{key: ERROR}]}
            for key in ("title", "pretext", "fallback")
        ),
        {"text": "", "files": [{"preview": ERROR}]},
    ):
        reply = members.shortcut(message)
        assert (reply["response_type"], "src/crane.c" in reply.text) == ("ephemeral", True), message


def test_what_a_message_holds_twice_is_asked_once(members):
    words = [
        {"type": "text", "text": "who last touched "},
        {"type": "text", "text": "src/crane.c", "style": {"code": True}},
    ]
    block = {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": words}]}
    message = {"text": "who last touched `src/crane.c`"}
    assert members.shortcut({**message, "blocks": [block]}).text == members.shortcut(message).text


def test_a_message_is_never_run_as_an_action(bot, members):
    bot.work()
    for text in ("opt me out", "/contributor opt-out", "can I opt out"):
        members.shortcut({"text": text}, "UADA")
    assert "Ada Quill" in bot.ask("/who-worked-on harbor").names


def test_a_guest_gets_no_answer(members):
    assert "crane.c" not in members.shortcut({"text": ERROR}, "UGUEST").text
