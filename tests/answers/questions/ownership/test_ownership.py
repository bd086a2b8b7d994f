"""Hand-overs, an organization's bus factors, and CODEOWNERS set against the work."""

import pytest

from domain.git.codeowners import CodeOwners
from tests.support.repos import ADA, BRUNO, CHIARA, DMITRI, lines
from tests.support.slack.people import Reply

OWNERS = """* @acme/gone
engine/ @aquill
/old/ @b-okafor
*.f90 @aquill
guidance/ @stranger @aquill
telemetry/ @b-okafor
"""


@pytest.mark.parametrize(
    "question",
    [
        "what happens if Ada leaves?",
        "/bus-factor person:Ada Quill",
        "who takes over when aquill goes on leave",
        "hand-over for Ada",
    ],
)
def test_a_hand_over_crosses_repositories(company, acme, question):
    acme.rocket.commit(CHIARA, "2025-06-02", "Log the pump speed", "engine/pump.c")
    company.ingest()
    reply = company.say(question)
    assert [
        (each.repo, each.place, each.successor and each.successor.person.name)
        for each in reply.result.holdings
    ] == [
        ("acme/skunkworks", "cloak/", "Hedda Nyx"),
        ("acme/rocket", "engine", "Chiara Lindqvist"),
        ("acme/skunkworks", "engine/pump.c", "Hedda Nyx"),
    ]


def test_a_hand_over_is_always_private(company):
    assert "Share in channel" not in company.members.command("/bus-factor person:Ada").labels
    for text in ("what happens if Ada leaves?", "/who-knows what happens if Ada leaves?"):
        company.members.mention(text)
    assert [each for each in company.slack.messages["C1"] if "main author" in Reply(each).text] == []
    assert sum("Hand-over for Ada Quill" in Reply(each).text for each in company.slack.ephemerals) == 2


def test_every_list_can_be_paged_to_its_end(bot, repo):
    repo.commit(ADA, files=[f"part{number:02}/{name}.c" for number in range(13) for name in "abc"])
    bot.ingest(repo)
    for reply in (
        bot.members.click(bot.members.command("/bus-factor app"), "All 13 folders"),
        bot.members.command("/bus-factor person:Ada"),
    ):
        text = reply.text
        while "Next" in reply.labels:
            text += (reply := bot.members.click(reply, "Next")).text
        assert [number for number in range(13) if text.count(f"part{number:02}") != 1] == []


def test_reviewing_is_shown_beside_the_truck_factor(world, repo):
    for day in range(1, 4):
        repo.commit(
            ADA,
            f"2025-05-0{day}",
            f"Step {day}\n\nReviewed-by: {BRUNO}\nAcked-by: {DMITRI}",
            [f"engine/{name}.c" for name in "abc"],
        )
    world.ingest(repo)
    reply = world.ask("/bus-factor app")
    assert (reply.total_people, reply.result.with_reviewers) == (1, 3)
    assert "Dmitri Vale, who has reviewed changes there. Also reviewed by Bruno Okafor." in reply.text


def test_an_organization(company):
    reply = company.ask("/bus-factor acme/*")
    assert [(each.repo, each.factor) for each in reply.result.repos] == [
        ("acme/handbook", 1),
        ("acme/rocket", 2),
        ("acme/skunkworks", 2),
    ]


def test_codeowners_is_set_against_the_work(company, acme):
    rocket = acme.rocket
    rocket.commit(BRUNO, "2025-05-21", files="old/link.py")
    rocket.move("old", "radio")
    rocket.commit(BRUNO, "2025-05-22", files={"CODEOWNERS": OWNERS})
    rocket.commit(CHIARA, "2025-05-23", files={"guidance/imu.c": lines(80)})
    company.slack.add_user("UBRUNO", "bruno@acme.example", deleted=True)
    company.clock.sleep(3600)
    company.work()
    text = company.say("are the code owners of rocket up to date?").text
    expected = (
        "@acme/gone is not known",
        "/radio/ @b-okafor",
        "# *.f90 @aquill",
        "@aquill has no commit or review there",
        "guidance/ @clind",
        "@b-okafor is deactivated",
    )
    assert ([each for each in expected if each not in text], "Line 2" in text) == ([], False)
    assert "CODEOWNERS lists Ada Quill" in company.say("who owns engine/valve.c?").text

    for day in range(1, 7):
        rocket.commit(
            CHIARA,
            f"2025-06-0{day}",
            files={"CODEOWNERS": "engine/ @aquill\n", "pad/crane.c": lines(day * 5)},
        )
    company.ingest()
    assert "Add above the other lines:\n/pad/ @clind" in company.ask("/bus-factor owners rocket").text


def test_giteas_rules_are_expressions_and_all_count():
    rules = CodeOwners("engine/.* @a\n.*\\\\.c @b\n!docs/.* @c\n(a|aa)+$ @d\n( @e\n", is_for_gitea=True)
    assert [rules.owners_of(path) for path in ("engine/pump.c", "docs/abc", "a" * 60 + "b")] == [
        ("@a", "@b", "@c"),
        (),
        ("@c",),
    ]
    assert CodeOwners(f"{rules.pattern_for('my app/v1.0', is_file=False)} @a", is_for_gitea=True).owners_of(
        "my app/v1.0/x"
    ) == ("@a",)


def test_a_folder_shows_the_owners_of_its_parts_and_an_unknown_login_is_only_doubted(world, rocket):
    rocket.commit(ADA, "2025-06-01", files={"CODEOWNERS": "engine/pump.c @aq77\n"})
    world.ingest(rocket)
    assert "lists @aq77 for parts of it" in world.say("who owns engine/ in rocket?").text
    assert "parts of" not in world.say("who owns engine/pump.c?").text
    audit = world.ask("/bus-factor owners rocket").text
    assert ("@aq77 is not known here" in audit, "engine/pump.c @aq77" in audit) == (True, True)
