"""The JSON API and its tokens."""

import json
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

from tests.support.command_line import run
from tests.support.processes import Serving
from tests.support.programs import api_client
from tests.support.repos import ADA


@pytest.mark.both_databases
def test_tokens_from_first_to_last_with_no_slack(world, rocket):
    world.ingest(rocket)
    settings = {**world.environment, "WHOWORKED_API_REQUESTS_PER_MINUTE": "2"}
    with Serving(settings, world.folder / "serve.log") as server:

        def get(path="who-knows?question=cavitation", token=""):
            return httpx2.get(
                f"{server.url}/api/v1/{path}", headers={"Authorization": f"Bearer {token}".strip()}
            )

        assert [
            each.status_code
            for each in (get(), get("openapi.json"), get("digest?limit=0"), httpx2.post(f"{server.url}/mcp"))
        ] == [401] * 4
        assert httpx2.get(f"{server.url}/readyz").json() == {"ok": True, "database": True, "worker": True}
        [first], [second] = (
            run(settings, "token", "add", name).stdout.splitlines() for name in ("ci", "editor")
        )
        assert "already" in run(settings, "token", "add", "ci").stderr
        assert [each["name"] for each in get(token=first).json()["people"]][:1] == ["Ada Quill"]
        assert [get(token=each).status_code for each in (first, first, second, first[:-1])] == [
            200,
            429,
            200,
            401,
        ]
        assert int(get(token=first).headers["Retry-After"]) in range(1, 61)
        assert run(settings, "token", "revoke", "editor").returncode == 0
        assert get(token=second).status_code == 401
    assert run(settings, "token", "list").stdout.split("\t")[:2] == ["ci", "any member"]
    assert (first.lower().encode() in world.stored_bytes(), "cavitation" in str(server.log)) == (False, False)


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("who-knows?question=who last touched pump.c", "who last touched pump.c"),
        ("who-knows?question=pump&repo=rocket", "/who-knows pump repo:rocket"),
        ("who-worked-on?path=engine&period=May 2025", "/who-worked-on rocket engine May 2025"),
        (
            "who-worked-on?repo=rockot&order=first&path=engine",
            "/who-worked-on rockot path:engine order:first",
        ),
        (
            "who-should-review?paths=engine/pump.c&paths=telemetry/new.py&author=ada@acme.example",
            "/who-should-review rocket engine/pump.c telemetry/new.py author:Ada",
        ),
        ("contributor?person=Bruno", "/contributor Bruno"),
        ("contributor?person=Brunhilde", "/contributor Brunhilde"),
        ("bus-factor", "/bus-factor rocket"),
        ("bus-factor?person=Ada Quill", "/bus-factor person:Ada"),
        ("digest?period=v1.0..v1.1", "/contributor-digest v1.0..v1.1"),
    ],
)
@pytest.mark.both_databases
def test_the_answers_are_the_commands(world, rocket, path, command):
    world.ingest(rocket)
    with api_client(world) as client:
        answer, reply = client.get(f"/api/v1/{path}").json(), world.say(command)
    assert [(each["name"], each["commits"]) for each in answer["people"]] == reply.counts
    assert bool(reply.counts) == ("Nobody is called" not in reply.text)
    assert (answer["status"], answer["subject"], answer["total_commits"]) == (
        reply.status,
        reply.subject,
        reply.total_commits,
    )


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("who-knows", 422, "`question`: Field required"),
        ("who-knows?question=x&colour=red", 422, "`colour`"),
        ("who-knows?question=x&limit=many", 422, "`limit`"),
        (f"who-knows?question={'x' * 20_001}", 422, "at most 20000 characters"),
        ("digest?period=whenever", 400, "“whenever” is not a period"),
        ("who-should-review", 400, "either paths or change"),
        ("who-knows?question=/contributor-admin forget Ada Quill confirm", 400, "Only questions"),
        ("who-knows?question=opt me out", 400, "Only questions"),
    ],
)
def test_bad_input_names_its_cause(world, rocket, path, status, cause):
    world.ingest(rocket)
    with api_client(world) as client:
        response = client.get(f"/api/v1/{path}")
        assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
        assert client.post("/api/v1/who-knows", content=b" " * (1 << 21)).status_code == 413


def test_a_token_gets_no_address_and_opt_outs_hold(bot, rocket):
    rocket.commit(
        ADA,
        "2025-05-21",
        "Mail pump alarms to oncall@acme.example",
        {"CODEOWNERS": "* someone@acme.example\n", "engine/pump.c": "x"},
    )
    bot.ingest(rocket)
    bot.work()
    bot.members.command("/contributor opt-out", "UBRUNO")
    paths = (
        "who-knows?question=pump",
        "who-knows?question=telemetry",
        "contributor?person=me",
        "digest",
        "bus-factor?show=owners",
    )
    with api_client(bot, "UADA") as client:
        said = json.dumps([client.get(f"/api/v1/{path}").json() for path in paths])
        assert ("pump alarms" in said, "@acme.example" in said, "Bruno" in said) == (True, False, False)
        first = client.get("/api/v1/who-worked-on?limit=2").json()
        assert [
            each["name"]
            for each in client.get(f"/api/v1/who-worked-on?limit=2&offset={first['next_offset']}").json()[
                "people"
            ]
        ] == ["Dmitri Vale"]
        bot.slack.add_user("UADA", "ada@acme.example", deleted=True)
        bot.clock.sleep(3600)
        bot.work()
        assert client.get("/api/v1/digest").status_code == 403


@pytest.mark.parametrize("phase", ["fuzzing", pytest.param("coverage", marks=pytest.mark.slow)])
def test_schemathesis_finds_nothing(world, rocket, phase):
    world.ingest(rocket)
    settings = {**world.environment, "WHOWORKED_API_REQUESTS_PER_MINUTE": "100000"}
    token = run(settings, "token", "add", "fuzzer").stdout.strip()
    with Serving(settings, world.folder / "serve.log") as server:
        # A period and the choice between arguments are beyond a schema, so data that fits it may get a 400.
        options = (
            f"--seed 1 --max-examples 8 --phases {phase} --exclude-checks positive_data_acceptance --no-color"
        )
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/api/v1/openapi.json",
            *options.split(),
        ]
        done = subprocess.run(
            [*command, "--header", f"Authorization: Bearer {token}"],
            cwd=world.folder,
            capture_output=True,
            text=True,
            check=False,
        )
    assert (done.returncode, "Tested: 12" in done.stdout) == (0, True), done.stdout[-4000:]
