"""Nobody learns from the bot what the forge would not show them."""

import json

import pytest

from answers.asking import ask
from answers.requests import ProfileRequest, WorkedOnRequest
from answers.snapshot.access import Asker, Channel, MemberElsewhere, Operator, SlackMember
from commands.language.table import COMMANDS
from commands.tools.arguments import TOOLS
from tests.support.forges.organization import HEDDA
from tests.support.pages import page
from tests.support.people_in_slack import Reply
from tests.support.programs import api_client, call_over_mcp
from tests.support.repos import ADA, BRUNO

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
/contributor history Ada Quill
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


def sees(bot, user):
    return [
        name
        for name in ("rocket", "handbook", "skunkworks")
        if "commit" in bot.members.command(f"/who-worked-on repo:acme/{name}", user).text
    ]


def said_and_whispered(bot, text, channel="C1"):
    return tuple(
        [text in Reply(each).text for each in sent]
        for sent in (bot.slack.messages[channel], bot.slack.ephemerals)
    )


def without_ids(text):
    """Two stores number their people differently."""
    return " ".join(word for word in text.split(" ") if "id:" not in word)


def test_the_lists_here_cover_every_command_and_tool():
    tried = {(line.split()[0], [*line.split(), ""][1]) for line in QUESTIONS + ACTIONS}
    assert {name for name, _ in tried} == set(COMMANDS)
    assert {(command.name, verb) for command in COMMANDS.values() for verb in command.verbs} <= tried
    assert {name for name, _ in CALLS} == {tool.name for tool in TOOLS}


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


def test_no_action_names_what_is_hidden(with_secret, acme):
    members = with_secret.members
    with_secret.ask("/contributor-admin allow C1 skunkworks")
    members.command("/contributor-digest subscribe rocket skunkworks", "UADA")
    members.command("/contributor link Chiara Lindqvist", "UADA")
    acme.named("skunkworks").folder, acme.named("skunkworks").head = "/nowhere", "0" * 40
    for _ in range(3):
        with_secret.ask("/contributor-admin reingest skunkworks")
    assert "skunkworks" in with_secret.ask("/contributor-admin status").text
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


def test_who_sees_which(company, acme):
    acme.named("skunkworks").readers += [acme.chiara, acme.olga]
    acme.olga.signs_on_as = "Olga@acme.example"
    for user, email in (("UCHIARA", "chiara@acme.example"), ("UOLGA", "olga@acme.example")):
        company.slack.add_user(user, email)
    company.slack.add_user("UGUEST", "ada@acme.example", is_restricted=True)
    bot = company.another_copy(WHOWORKED_ALLOW_GUESTS="true")
    bot.ingest()
    bot.clock.sleep(3 * 3600)
    # Neither an address in commits, nor a link to a contributor, nor being an admin opens anything.
    bot.ask("/contributor-admin link U1 Ada Quill")
    open_to_members = ["rocket", "handbook"]
    assert [sees(bot, user) for user in ("U1", "UCHIARA", "UADMIN", "UOWNER")] == [open_to_members] * 4
    assert [sees(bot, user) for user in ("UADA", "UOLGA", "UGUEST")] == [
        [*open_to_members, "skunkworks"]
    ] * 2 + [["rocket"]]
    assert "not tied to an account" in bot.members.home("UCHIARA").text

    assert (
        "No connected organization has shown"
        in bot.members.command("/contributor-admin account <@U1> nobody", "UADMIN").text
    )
    bot.members.command("/contributor-admin account <@UCHIARA> CLind", "UADMIN")
    assert "skunkworks" in sees(bot, "UCHIARA")
    bot.members.command("/contributor-admin account <@UCHIARA> off", "UADMIN")
    assert sees(bot, "UCHIARA") == open_to_members

    lenient = bot.another_copy(WHOWORKED_PRIVATE_REPOS="everyone")
    assert ("skunkworks" in sees(lenient, "U1"), sees(lenient, "UGUEST")) == (True, ["rocket"])
    acme.is_private_mode = True
    bot.ingest()
    assert (sees(bot, "UGUEST"), sees(bot, "U1")) == ([], open_to_members)


def test_teams_are_shown_as_the_forge_shows_them(company):
    def teams(user):
        return [
            name
            for name in ("propulsion", "night-shift")
            if "Ada Quill" in company.members.command(f"/contributor team {name}", user).text
        ]

    assert [teams(user) for user in ("U1", "UBRUNO", "UADA")] == [
        [],
        ["propulsion"],
        ["propulsion", "night-shift"],
    ]
    company.members.mention("who is on the night shift team?", "UADA")
    assert said_and_whispered(company, "Ada Quill") == ([False], [True])


def test_lost_access_is_lost_at_the_next_refresh_and_so_are_old_buttons(company, acme):
    old = company.members.command("/who-knows stealth", "UADA")
    acme.named("skunkworks").readers.remove(acme.ada)
    acme.named("rocket").visibility = "PRIVATE"
    company.clock.sleep(15 * 60)
    company.work()
    assert sees(company, "UADA") == ["handbook"]
    assert "Nobody is called" in company.members.click(old, "Hedda Nyx", "UADA").text


def test_after_a_day_without_permissions_private_repositories_close(company, acme):
    company.ask("/contributor-admin allow C1 skunkworks")
    acme.is_down = True
    for hours, is_open in ((23, True), (1, False), (1, False)):
        company.clock.sleep(hours * 3600)
        company.work()
        assert ("skunkworks" in sees(company, "UADA"), "rocket" in sees(company, "UADA")) == (is_open, True)
    with company.context.catalog.open(Operator(), Channel("C1")) as snapshot:
        assert len(snapshot.repos.all) == 2
    company.work()
    titles = [Reply(each).text.splitlines()[0] for each in company.slack.messages["UADMIN"]]
    assert sorted(titles) == [
        "Private repositories of github acme are closed",
        "github acme cannot be refreshed",
    ]
    acme.is_down = False
    company.ingest()
    assert "skunkworks" in sees(company, "UADA")


def test_a_channel_gets_a_private_repository_only_once_an_admin_allows_it(company):
    members = company.members
    members.mention("who knows pump", "UADA")
    members.mention("who knows telemetry", "UADA")
    assert said_and_whispered(company, "stealth") == ([False, False], [True])
    shared = members.click(members.command("/who-knows pump", "UADA"), "Share in channel", "UADA")
    assert [(each["response_type"], "stealth" in each.text) for each in (shared, *shared.later())] == [
        ("in_channel", False),
        ("ephemeral", True),
    ]
    unshared = members.click(members.command("/who-worked-on skunkworks", "UADA"), "Share in channel", "UADA")
    assert (unshared["response_type"], "Nothing was shared" in unshared.text) == ("ephemeral", True)
    assert "allow acme/skunkworks" in members.command("/contributor-digest subscribe skunkworks", "UADA").text

    assert "No repository is called" in members.command("/contributor-admin allow skunkworks", "UADMIN").text
    company.ask("/contributor-admin account UADMIN hnyx")
    assert "may hold acme/skunkworks" in members.command("/contributor-admin allow skunkworks", "UADMIN").text
    assert ["Hedda" in members.mention("who knows stealth", user).text for user in ("UADA", "UBRUNO")] == [
        True,
        False,
    ]
    for channel in ("C1", "C2"):
        members.command("/contributor-digest subscribe", "UADA", channel)
    company.clock.set("2025-07-01T09:00")
    company.work()
    assert ("Raised the cloak" in str(company.slack.posts("C1")[-1]), company.slack.posts("C2")) == (True, [])


def test_where_another_organization_reads_only_what_is_public_is_open(company):
    company.ask("/contributor-admin allow CSHARED")
    assert "Chiara" in company.members.mention("who worked on acme/rocket", channel="CSHARED").text
    company.members.mention("who knows about the countdown", channel="CSHARED")
    assert said_and_whispered(company, "Chiara", "CSHARED") == ([True, False], [True])


def test_restrict_limits_a_plain_source_and_outlasts_its_removal(bot, rocket, repo):
    repo.commit(HEDDA, message="Add the stealth pump")
    bot.ingest(rocket, repo)
    bot.work()
    assert "No repository is called" in bot.ask("/contributor-admin restrict acme/ap UADA").text
    assert "No member is known" in bot.ask("/contributor-admin restrict app who@acme.example").text
    bot.ask("/contributor-admin restrict app ada@acme.example,<@U1>")

    def readers():
        return [
            user
            for user in ("U1", "UADA", "UBRUNO", "UADMIN")
            if "Hedda" in bot.members.command("/who-knows stealth", user).text
        ]

    assert readers() == ["U1", "UADA"]
    bot.ask("/contributor-admin remove app confirm")
    bot.ingest(repo)
    assert (readers(), "acme/app: U1 and UADA" in bot.ask("/contributor-admin restrict").text) == (
        ["U1", "UADA"],
        True,
    )
    bot.ask("/contributor-admin restrict app off")
    assert len(readers()) == 4


def test_hidden_matches_take_no_room_under_a_limit(company, monkeypatch):
    monkeypatch.setattr("answers.ranking.topics.candidates._COMMITS_A_WORD", 3)
    assert "Chiara Lindqvist" in company.members.command("/who-knows pump").text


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
        result(SlackMember("U1"), each, ProfileRequest("Bruno")) for each in (Asker(), Channel("C1"))
    )
    assert (private.person.emails, private.person.member, bool(private.quality)) == ((), "UBRUNO", True)
    assert (public.person.member, public.quality) == (None, None)
    with pytest.raises(ValueError, match="frozen"):
        private.commits = 0
    with bot.context.catalog.open(SlackMember("U1"), Asker()) as snapshot, pytest.raises(PermissionError):
        snapshot.people_for_admin()
