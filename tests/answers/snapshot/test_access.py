"""Nobody learns from the bot what the forge would not show them."""

import json

import pytest

from answers.asking import ask
from answers.requests import ProfileRequest, Statistics, WorkedOnRequest
from answers.snapshot.access import Asker, Channel, MemberElsewhere, Operator, SlackMember
from commands.language.table import COMMANDS
from commands.tools.arguments import TOOLS
from tests.support.pages import page
from tests.support.programs import api_client, call_over_mcp
from tests.support.repos import ADA, BRUNO
from tests.support.slack.people import Reply

# These stand only in the hidden repository.
SECRETS = ("skunkworks", "stealth", "hedda", "nyx", "cloak", "rust", "radar")
QUESTIONS = """
/who-worked-on rocket
/who-worked-on acme/*
/who-worked-on acme/skunkwork
/who-worked-on engine/pump.c
/who-worked-on cloak/field.rs
/who-knows pump
/who-knows pump in rocket
/who-knows stealth
/who-knows stealht
/who-knows radar
/who-knows heater
/who-knows path:cloak
/who-knows telemetry
/who-knows error: the stealth field lost its charge
/who-knows raise_cloak()
/who-knows raise_claok()
/who-knows at cloak/shield.rs:2:5
/who-knows #77
/who-knows #78
/who-knows pump not:Hedda
/who-knows does Hedda Nyx know the pump?
/who-worked-on pump order:last
/who-worked-on engine/pump.c order:last
/who-worked-on stealth pump show:why
/who-worked-on show:reverts
/who-should-review engine/pump.c
/who-should-review engine/valve.c author:hnyx
/who-should-review cloak/field.rs
/who-should-review #78
/who-should-review acme/skunkworks#78
/who-should-review rocket#13
/contributor Ada Quill
/contributor Bruno
/contributor Ravi Menon
/contributor Hedda Nyx
/contributor Hedda Nix
/contributor @hnyx
/contributor hedda@acme.example
/contributor <@UHEDDA>
/contributor Ada Quill show:statistics
/contributor history Ada Quill
/who-worked-on rocket show:areas
/who-worked-on skunkworks show:areas
/contributor-digest team:propulsion May 2025
/contributor team propulsion
/bus-factor rocket
/bus-factor acme/skunkworks
/bus-factor acme/*
/bus-factor person:aquill
/bus-factor owners rocket
/bus-factor owners skunkworks
/contributor-digest May 2025
/contributor-digest acme/* May 2025
/contributor-digest nobody/*
""".strip().splitlines()
ACTIONS = """
/contributor link Hedda Nix
/contributor ask-me
/contributor ask-me acme/skunkwork cloak
/contributor ask-me cloak/field.rs
/contributor not-me acme/skunkwork
/contributor take-back 9
/contributor connect
/contributor away
/contributor back
/contributor suggest-contact pump person:id:6
/contributor send-question pump person:id:6
/contributor decline-question pump person:<@U1>
/contributor was-helpful pump
/contributor was-wrong pump
/contributor report-question pump
/contributor withdraw-question pump
/contributor-admin assign acme/skunkwork to <@U1>
/contributor-admin assign pump to id:6
/contributor-admin agree 9
/contributor-admin decline 9
/contributor-admin usage 2020
/contributor opt-out
/contributor opt-in
/contributor-digest list
/contributor-digest subscribe acme/skunkwork
/contributor-digest unsubscribe acme/skunkwork
/contributor-admin sources
/contributor-admin status
/contributor-admin reingest
/contributor-admin reingest 3
/contributor-admin connect github acme
/contributor-admin disconnect github acme
/contributor-admin add /nowhere
/contributor-admin remove 3
/contributor-admin merge
/contributor-admin merge id:6 and id:7
/contributor-admin split id:6
/contributor-admin bot id:6
/contributor-admin corrections
/contributor-admin undo 9
/contributor-admin forget id:6
/contributor-admin link
/contributor-admin link <@U1> id:6
/contributor-admin unlink <@U1> id:6
/contributor-admin account <@U1> off
/contributor-admin restrict
/contributor-admin restrict acme/skunkwork U1
/contributor-admin allow
/contributor-admin allow acme/skunkwork
/contributor-admin allow acme/*
""".strip().splitlines()
CALLS = [
    ("who_knows", {"question": "who knows the stealth pump?"}),
    ("who_knows", {"question": "pump", "repo": "skunkworks"}),
    ("who_worked_on", {"path": "engine/pump.c"}),
    ("who_worked_on", {"change": "78"}),
    ("who_should_review", {"paths": ["engine/pump.c", "cloak/field.rs"], "repo": "rocket"}),
    ("who_should_review", {"change": "acme/skunkworks#78"}),
    ("contributor", {"person": "Ada Quill"}),
    ("contributor", {"person": "hnyx"}),
    ("bus_factor", {"repo": "acme/*"}),
    ("bus_factor", {"person": "aquill"}),
    ("digest", {"period": "May 2025"}),
]


@pytest.fixture
def with_secret(company, acme):
    months = {"2025-05": (3, 1, "Stealth telemetry.")}
    company.slack.add_user("UHEDDA", "hedda@acme.example")
    company.ingest(
        company.write("b.txt", page("Bruno Okafor", "acme/skunkworks", months, skills=["Stealth"]))
    )
    company.clock.sleep(3600)
    company.work()
    return company


@pytest.fixture
def without_secret(with_secret):
    copy = with_secret.another_copy(
        WHOWORKED_DATABASE_URL=f"sqlite:///{with_secret.folder}/without.db",
        WHOWORKED_DATA_DIR=str(with_secret.folder / "without"),
    )
    copy.ask("/contributor-admin connect github acme exclude:skunkworks")
    copy.work()
    return copy


def without_ids(text):
    """Two stores number their people differently."""
    return " ".join(word for word in text.split(" ") if "id:" not in word)


def test_the_lists_here_cover_every_command_and_tool():
    tried = {(line.split()[0], [*line.split(), ""][1]) for line in QUESTIONS + ACTIONS}
    assert {name for name, _ in tried} == set(COMMANDS)
    assert {(command.name, verb) for command in COMMANDS.values() for verb in command.verbs} <= tried
    assert {name for name, _ in CALLS} == {tool.name for tool in TOOLS}


@pytest.mark.both_databases
def test_a_hidden_repository_is_the_same_as_none(with_secret, without_secret):
    # These also fill the caches, which the narrower view must not share.
    in_full = [with_secret.members.command(line, "UADA").text for line in QUESTIONS]
    assert [word for word in SECRETS if word not in " ".join(in_full).lower()] == []
    for user, lines in (("UBRUNO", QUESTIONS), ("UADMIN", QUESTIONS[::4])):
        for line in lines:
            assert (
                with_secret.members.command(line, user).text
                == without_secret.members.command(line, user).text
            ), line
    assert with_secret.members.home("UBRUNO").text == without_secret.members.home("UBRUNO").text
    error = {"text": "error: the stealth field lost its charge"}
    assert with_secret.members.shortcut(error).text == without_secret.members.shortcut(error).text


def test_to_a_channel_too_whoever_asks(with_secret, without_secret):
    def posted(bot, line):
        before = len(bot.slack.messages["C1"])
        bot.members.mention(line, "UADA")
        return [
            without_ids(Reply(each).text) for each in bot.slack.messages["C1"][before:] if "metadata" in each
        ]

    assert "Chiara Lindqvist" in posted(with_secret, "/who-knows pump")[0]
    assert "Hedda" in Reply(with_secret.slack.ephemerals[-1]).text
    for line in QUESTIONS:
        said = posted(with_secret, line)
        assert (len(said), said) == (0 if "person:" in line else 1, posted(without_secret, line)), line


def test_and_to_a_token(with_secret, without_secret):
    def answers(bot, member):
        with api_client(bot, member) as client:
            over_http = [
                client.post(f"/api/v1/{name.replace('_', '-')}", json=given).json() for name, given in CALLS
            ]
        assert all("status" in each for each in over_http)
        return over_http, call_over_mcp(bot, MemberElsewhere(member), CALLS)

    assert all("Hedda" in str(each) for each in answers(with_secret, "UADA"))
    for member in (None, "UBRUNO"):
        assert answers(with_secret, member) == answers(without_secret, member)


@pytest.mark.both_databases
def test_no_action_names_what_is_hidden(with_secret, acme):
    members = with_secret.members
    with_secret.ask("/contributor-admin allow C1 skunkworks")
    members.command("/contributor-digest subscribe rocket skunkworks", "UADA")
    members.command("/contributor link Chiara Lindqvist", "UADA")
    acme.named("skunkworks").folder, acme.named("skunkworks").head = "/nowhere", "0" * 40
    for _ in range(3):
        with_secret.ask("/contributor-admin reingest skunkworks")
    assert "skunkworks" in with_secret.ask("/contributor-admin status").text
    assert "Hedda" in members.command("/who-knows stealth", "UADA").text
    for line in ACTIONS:
        reply = members.command(line, "UADMIN")
        with_secret.work()
        shown = json.dumps([reply, reply.later()]).lower()
        assert "went wrong" not in shown, line
        assert [word for word in SECRETS if word in shown and word not in line.lower()] == [], line
    told = json.dumps([members.home("UADMIN"), with_secret.slack.messages["UADMIN"]]).lower()
    assert ("a private repository keeps failing" in told, [word for word in SECRETS if word in told]) == (
        True,
        [],
    )


@pytest.mark.both_databases
def test_hidden_repositories_take_no_room_among_those_that_are_searched(company, monkeypatch):
    for limit in ("_REPOS_FOR_A_QUESTION", "_REPOS_FOR_A_REPORT"):
        monkeypatch.setattr(f"answers.evidence.gathering.{limit}", 1)
    assert "stealth" in company.members.command("/who-knows stealth pump", "UADA").text
    narrower = company.members.command("/who-knows pump").text
    assert ("Chiara Lindqvist" in narrower, "stealth" in narrower) == (True, False)


def test_a_result_is_frozen_and_holds_only_what_its_reader_may_know(bot, rocket):
    rocket.commit(BRUNO, "2025-05-21", f"feat: thank Ada Quill\n\nCo-authored-by: {ADA}")
    bot.ingest(rocket, bot.write("b.txt", page("Bruno Okafor", members=["Ada Quill"])))
    bot.work()
    bot.members.command("/contributor opt-out", "UADA")

    def result(principal, audience, request):
        with bot.context.catalog.open(principal, audience) as snapshot:
            return ask(snapshot, request)

    for request in (WorkedOnRequest("rocket"), ProfileRequest("Bruno")):
        data = result(Operator(), Asker(), request).model_dump_json()
        assert ("thank (unnamed)" in data, "bruno@" in data, "Quill" in data, "ada@" in data) == (
            True,
            True,
            False,
            False,
        )
    private, public = (
        result(SlackMember("U1"), each, ProfileRequest("Bruno", statistics=Statistics.ONLY))
        for each in (Asker(), Channel("C1"))
    )
    assert (private.person.emails, private.person.member, bool(private.figures.quality)) == (
        (),
        "UBRUNO",
        True,
    )
    assert (public.person.member, public.figures.quality) == (None, None)
    with pytest.raises(ValueError, match="frozen"):
        private.commits = 0
    with bot.context.catalog.open(SlackMember("U1"), Asker()) as snapshot, pytest.raises(PermissionError):
        snapshot.people_for_admin()
