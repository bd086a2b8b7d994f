import json
import resource
import signal
from importlib.metadata import version

import pytest

from tests.support.command_line import run
from tests.support.pages import page
from tests.support.processes import run_process
from tests.support.repos import ADA


def test_the_demo_needs_nothing_and_leaves_nothing(world):
    done = run({**world.environment, "WHOWORKED_DATA_DIR": str(world.folder / "untouched")}, "demo")
    assert (done.returncode, done.stderr) == (0, "")
    for part in ("invented", "Who worked on acme/rocket", "Truck factor", "in all repositories"):
        assert part in done.stdout
    error, function, words = done.stdout.split("\n> ")[1:4]
    for answer, place, person in (
        (error, "src/engine/pump.c", "Ada Quill"),
        (function, "src/telemetry/packets.py", "Chiara Lindqvist"),
        (words, "src/guidance/kalman.c", "Dmitri Vale"),
    ):
        title = answer.split("\n\n")[1].splitlines()[0]
        assert (place in answer, title.endswith(person)) == (True, True), answer
    assert (world.export(), (world.folder / "untouched").exists()) == ([], False)


def test_help_and_version_import_none_of_the_work(world):
    settings = {**world.environment, "PYTHONPROFILEIMPORTTIME": "1"}
    helped, versioned = (run_process(settings, flag) for flag in ("--help", "--version"))
    assert ("reingest" in helped.stdout, versioned.stdout) == (True, f"whoworked {version('whoworked')}\n")
    for done in (helped, versioned):
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert (done.returncode, {"typer", "pydantic", "sqlalchemy"} & imported) == (0, {"typer"})


@pytest.mark.parametrize(("arguments", "status"), [(["ask", "/contributor Nobody"], 1), (["ask"], 2)])
def test_the_process_ends_with_the_documented_status(world, arguments, status):
    done = run_process(world.environment, *arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_the_demo_takes_sources(world, rocket):
    assert "Ada Quill: 3 commits" in run(world.environment, "demo", rocket).stdout


def test_ingest_ask_and_export(world):
    world.write("pages/ada.txt", page())
    world.write("pages/empty.txt", "")
    ingested = run(world.environment, "ingest", "pages")
    assert (ingested.returncode, ingested.stdout) == (
        1,
        "1 added, 0 updated, 0 unchanged, 0 removed, 1 refused.\n",
    )
    assert "empty.txt: " in ingested.stderr

    asked = run(
        world.environment, "ask", "--json", "-", input="/who-worked-on rocket\n\nwho is Bo Kim?\n/nonsense\n"
    )
    first, *others = map(json.loads, asked.stdout.splitlines())
    assert first.pop("text").startswith("Who worked on acme/rocket")
    people = [
        {
            "name": "Ada Quill",
            "emails": [],
            "commits": 3,
            "reviews": 0,
            "login": None,
            "strength": None,
            "reason": None,
            "away_until": None,
        }
    ]
    assert first == {
        "status": "ok",
        "subject": "acme/rocket",
        "confidence": None,
        "people": people,
        "total_people": 1,
        "total_commits": 3,
        "suggestions": [],
        "evidence": [],
        "places": [],
        "themes": [],
        "areas": [],
        "highlights": [],
        "owners": [],
        "thin_places": [],
        "next_offset": None,
    }
    assert ([each["status"] for each in others], asked.returncode) == (["not_found", "error"], 1)
    assert run(world.environment, "ask", "/who-knows gauge").returncode == 0
    assert [
        json.loads(line) for line in run(world.environment, "export").stdout.splitlines()
    ] == world.export()


def test_each_answer_to_stdin_stands_under_its_question(world, rocket):
    world.ingest(rocket)
    asked = run(world.environment, "ask", "-", input="/who-worked-on rocket\n\nwho is \x1bBruno?\n")
    first, second = asked.stdout.split("\n\n> ")
    assert first.startswith("> /who-worked-on rocket\n\nWho worked on acme/rocket\n")
    assert second.startswith("who is  Bruno?\n\n")
    assert run(world.environment, "ask", "/who-worked-on rocket").stdout.startswith("Who worked on")


def test_evidence_is_the_commits_that_the_answer_cites(world, rocket):
    world.ingest(rocket)
    answer = json.loads(run(world.environment, "ask", "--json", "--limit=1", "/who-knows cavitation").stdout)
    commit = {
        "hash": rocket.git("rev-parse", "v1.1^{commit}"),
        "subject": "Fix pump cavitation",
        "date": "2025-04-20",
    }
    assert answer["evidence"][0] == {
        "repo": "acme/rocket",
        **commit,
        "author": "Ada Quill",
        "pull_request": None,
    }
    assert {each["author"] for each in answer["evidence"]} == {"Ada Quill"}
    assert "Log the pump pressure" not in answer["text"]
    assert "Log the pump pressure" in run(world.environment, "ask", "--explain", "cavitation").stdout


@pytest.mark.parametrize("name", ["Ada’s code", 'the "new" `one`', "path:odd", "'quoted'", "two  spaces"])
def test_an_argument_is_taken_exactly_as_the_shell_gave_it(world, rocket, name):
    rocket.path.rename(world.folder / name)
    assert "Read 8 commits" in run(world.environment, "add", name, "repo:acme/renamed").stdout
    assert world.ask("/who-worked-on acme/renamed").total_commits == 7
    assert run(world.environment, "remove", name, "--yes").returncode == 0


def test_admin_actions_ask_before_they_destroy(world, rocket):
    world.ingest(rocket)
    assert "--yes" in run(world.environment, "forget", "Ada Quill").stderr
    assert world.profile("Ada Quill")
    assert run(world.environment, "remove", "rocket", "--yes").returncode == 0
    assert world.export() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_come_from_dot_env_however_it_was_saved(world, encoding):
    world.write(".env", "WHOWORKED_TIMEZONE=Mars/Base\r\n# café\r\n".encode(encoding))
    done = run(world.environment, "export")
    assert (done.returncode, done.stderr) == (
        1,
        "whoworked: WHOWORKED_TIMEZONE is not valid: it is not a time zone such as Europe/Oslo.\n",
    )


def test_doctor_says_how_to_mend_each_thing(bot, rocket):
    bot.ingest(rocket)
    healthy = run(bot.environment, "doctor")
    assert (healthy.returncode, {line.split()[0] for line in healthy.stdout.splitlines()}) == (0, {"ok"})
    bot.slack.scopes.discard("channels:history")
    sick = run({**bot.environment, "SLACK_APP_TOKEN": "xapp-wrong", "PATH": ""}, "doctor")
    assert sick.returncode == 1
    for advice in ("lacks the scopes channels:history", "connections:write", "Install git"):
        assert advice in sick.stdout


def test_an_app_with_the_first_releases_scopes_works_and_gets_only_a_warning(bot, rocket):
    bot.ingest(rocket)
    bot.slack.scopes -= {"mpim:read", "mpim:history"}
    done = run(bot.environment, "doctor")
    [warning] = [line for line in done.stdout.splitlines() if line.startswith("warn")]
    assert done.returncode == 0
    assert "it does not post in group messages" in warning
    assert "Ada Quill" in bot.members.mention("who worked on rocket", channel="C1").text
    assert "Ada Quill" in bot.members.command("/who-worked-on rocket").text


def test_an_unusable_data_folder_gets_one_clear_line(world):
    settings = {
        **world.environment,
        "WHOWORKED_DATABASE_URL": "",
        "WHOWORKED_DATA_DIR": str(world.write("file", "") / "data"),
    }
    [line] = run(settings, "ingest", "pages").stderr.splitlines()
    assert "cannot be made" in line


def test_a_disk_that_takes_no_more_leaves_the_store_whole(world, rocket):
    if not world.database.is_sqlite:
        pytest.skip("the limit is on this process's files")
    world.ingest(rocket)
    before = world.export()
    rocket.commit(ADA)
    for number in range(100):
        world.write(f"pages/{number}.txt", page(f"Person Number{number}", summary="Words " * 2000))

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    done = run_process(world.environment, "ingest", rocket, "pages", preexec_fn=limit_files)
    [line] = done.stderr.splitlines()
    assert (done.returncode, "full" in line) == (1, True)
    assert world.export() == before
    assert world.ask("/contributor-admin sources").title == "1 source"
    assert world.ingest(rocket, world.folder / "pages").added == 100


def test_settings_can_come_from_a_named_file(world, rocket):
    file = world.write("service.env", f"WHOWORKED_DATA_DIR={world.folder}/service\n")
    settings = {"WHOWORKED_SOURCE_ROOTS": str(world.folder), "WHOWORKED_ENV_FILE": str(file)}
    assert run(settings, "ingest", rocket).returncode == 0
    assert (world.folder / "service/whoworked.db").exists()
    file.unlink()
    assert "service.env cannot be read" in run(settings, "sources").stderr
