import random

import pytest

from commands.language.grammar import parse
from commands.language.table import COMMANDS
from domain.errors import UserError
from tests.support.world import moment

NOW = moment("2025-06-15T12:00")


@pytest.mark.parametrize(
    ("text", "since", "until"),
    [
        ("May 2025", "2025-05-01", "2025-06-01"),
        ("2025-05", "2025-05-01", "2025-06-01"),
        ("4 May 2025", "2025-05-04", "2025-05-05"),
        ("May 4th, 2025", "2025-05-04", "2025-05-05"),
        ("5/2025", "2025-05-01", "2025-06-01"),
        ("in March and April", "2025-03-01", "2025-05-01"),
        ("in 2024", "2024-01-01", "2025-01-01"),
        ("Q2 2025", "2025-04-01", "2025-07-01"),
        ("last month", "2025-05-01", "2025-06-01"),
        ("last quarter", "2025-01-01", "2025-04-01"),
        ("last 90 days", "2025-03-17T12:00", None),
        ("last 12 months", "2024-06-15T12:00", None),
        ("past two quarters", "2024-12-15T12:00", None),
        ("last 5 years", "2020-06-15T12:00", None),
        ("last June", "2024-06-01", "2024-07-01"),
        ("last May", "2025-05-01", "2025-06-01"),
        ("last Q2", "2024-04-01", "2024-07-01"),
        ("in June", "2025-06-01", "2025-07-01"),
        ("in the past two weeks", "2025-06-01T12:00", None),
        ("since March", "2025-03-01", None),
        ("since September", "2024-09-01", None),
        ("2025-03..2025-05", "2025-03-01", "2025-06-01"),
        ("from March to May 2024", "2024-03-01", "2024-06-01"),
        ("since:90d", "2025-03-17T12:00", None),
        ("since:2025-02 until:2025-03-10", "2025-02-01", "2025-03-11"),
    ],
)
def test_periods(text, since, until):
    query = parse(f"/who-worked-on rocket {text}", NOW)
    assert (query.texts, query.period.since) == (["rocket"], moment(since))
    assert query.period.until == moment(until) if until else query.period.until > NOW


@pytest.mark.parametrize(
    "line",
    [
        "/contributor Brian May",
        "/who-worked-on 2024",
        "/who-knows RFC 7231",
        '/who-knows "studio 2022"',
        "/who-knows rendering 3d",
        "/who-worked-on app ../x",
    ],
)
def test_what_only_looks_like_a_period(line):
    assert not parse(line, NOW).period


def test_filters_and_curly_quotes():
    query = parse('/who-knows “build in docker” repo:acme/app path:"my docs" O\'Brien', NOW)
    assert (query.texts, query.repo, query.paths) == (
        ["build in docker", "O'Brien"],
        "acme/app",
        ("my docs",),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/who-worked-on app 2025-13", "not a date"),
        ("/who-worked-on app 2025-05..2025-03", "ends before it starts"),
        ("/who-worked-on app since:soon", "takes a date"),
        ("/who-know pumps", "Did you mean `/who-knows`"),
        ("/contributor-admin reingst", "Did you mean `reingest`"),
        ("/who-worked-on " + "x" * 4001, "4,000 characters"),
        ("/who-knows " + "x" * 20_001, "20,000 characters"),
    ],
)
def test_bad_commands_name_their_cause(line, cause):
    with pytest.raises(UserError, match=cause):
        parse(line, NOW)


PIECES = """
    rocket acme/rocket acme/* engine/pump.c Ada Quill me in since until: repo: path: since:9999y " ' ` ..
    v1.0.. ..v1.1 May 2025 1970 0000-00 2025-02-30 last 9999 years days q4 ² ٣ * % _ ( ) AND NEAR( ; --
    <@U1> id:99999999999999999999 id:1 C++ 漢字 \\ / . , https:// https://[ history help \0 \x1b[2J
    who knows about worked on
""".split()  # noqa: SIM905


@pytest.mark.both_databases
def test_any_text_gets_an_answer_and_survives_its_own_buttons(world, rocket):
    world.ingest(rocket)
    rng, shared = random.Random(7), 0
    for _ in range(600):
        text = rng.choice(["", " ", " ", " "]).join(rng.choices(PIECES, k=rng.randint(1, 5)))
        command = rng.choice([name for name in COMMANDS if "admin" not in name])
        answer = world.say(rng.choice([text, f"{command} {text}"]))
        assert "\x1b" not in answer.text
        if answer.share:
            assert world.ask(answer.share.command).people == answer.people, text
            shared += bool(answer.people)
    assert shared > 10
