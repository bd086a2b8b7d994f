import pytest

from tests.support.slack.people import Reply

NAMES = {"U1": "Noor Hale", "UADMIN": "Ivo Marsh", "UADA": "Ada Quill", "UBRUNO": "Bruno Okafor"}


@pytest.fixture
def slack(slack):
    slack.add_user("UCHIARA", "chiara@acme.example")
    for user_id, name in {**NAMES, "UCHIARA": "Chiara Lindqvist"}.items():
        slack.users[user_id]["profile"]["real_name"] = name
    return slack


@pytest.fixture
def office(bot, rocket):
    """Ada and Chiara have worked on the pump, and Bruno on telemetry. Noor (U1) has no commits."""
    bot.ingest(rocket)
    bot.work()
    return bot


@pytest.fixture
def inbox(slack):
    """The direct messages that a member has once the bot has done its work."""

    def read(bot, user_id):
        bot.work()
        return [Reply(each) for each in slack.messages[user_id]]

    return read
