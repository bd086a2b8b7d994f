import json

import pytest

from tests.support.command_line import run
from tests.support.world import moment

PUMP = "/who-knows fuel pump"


def set_status(bot, user_id, text, until=0):
    bot.slack.users[user_id]["profile"] |= {"status_text": text, "status_expiration": until}


def away_dates(bot):
    people = json.loads(run(bot.environment, "ask", "--json", PUMP).stdout)["people"]
    return [(each["name"], each["away_until"]) for each in people]


@pytest.mark.both_databases
def test_somebody_away_is_marked_and_comes_after_somebody_who_is_here(office):
    done = office.members.command("/contributor away until 20 June", "UADA")
    assert "until 20 June 2025" in done.text
    assert office.ask(PUMP).names[:2] == ["Chiara Lindqvist", "Ada Quill"]
    assert "away until 20 June" in office.members.command(PUMP).text
    office.clock.set("2025-06-21T09:00")
    assert office.ask(PUMP).names[0] == "Ada Quill"


def test_scripts_are_told_who_is_away(office):
    office.members.command("/contributor away", "UADA")
    assert away_dates(office) == [("Chiara Lindqvist", None), ("Ada Quill", "unknown")]
    office.members.dm("I'm back", "UADA")
    assert away_dates(office) == [("Ada Quill", None), ("Chiara Lindqvist", None)]


@pytest.mark.parametrize(
    ("sentence", "reply"),
    [
        ("I'm away until January 10", "until 10 January 2026"),
        ("I am on holiday for two weeks", "until 29 June 2025"),
        ("I'm off sick today", "until 15 June 2025"),
        ("I'm out until Friday", "until 20 June 2025"),
        ("I'm away until 3/4", "cannot read"),
        ("I'm away until 2024-01-01", "in the past"),
    ],
)
def test_the_day_of_return_is_read_from_plain_words(office, sentence, reply):
    assert reply in office.members.dm(sentence, "UADA").text


def test_a_status_shows_within_minutes_and_its_text_is_never_kept(office):
    set_status(office, "UADA", "Out sick with shingles", moment("2025-06-18T17:00"))
    office.clock.sleep(301)
    office.work()
    assert "away until 18 June" in office.members.command(PUMP).text
    assert b"shingles" not in office.stored_bytes()
    set_status(office, "UADA", "At lunch")
    office.members.event({"type": "user_change", "user": office.slack.users["UADA"]})
    assert office.ask(PUMP).names[0] == "Ada Quill"


def test_back_overrules_a_status_that_was_left_on(office):
    set_status(office, "UADA", "On holiday")
    for words, first in (("away", "Chiara Lindqvist"), ("back", "Ada Quill")):
        office.members.command(f"/contributor {words}", "UADA")
        office.clock.sleep(301)
        office.work()
        assert office.ask(PUMP).names[0] == first


@pytest.mark.parametrize(("hours", "is_night"), [(2, False), (-9, True)])
def test_the_reply_says_when_it_is_night_for_the_first_person(office, hours, is_night):
    office.slack.users["UADA"]["tz_offset"] = hours * 3600
    office.members.event({"type": "user_change", "user": office.slack.users["UADA"]})
    text = office.members.command(PUMP).text
    assert ("Ada Quill" in text, "night" in text) == (True, is_night)
