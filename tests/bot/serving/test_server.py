"""`whoworked serve` as a process, over both transports."""

import json
import logging
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.logs import JsonFormatter
from bot.serving.monitoring import GRACE_SECONDS, Health
from tests.support.command_line import run
from tests.support.processes import Serving, get
from tests.support.repos import ADA
from tests.support.slack.people import Workspace, over_http
from tests.support.slack.server import APP_TOKEN, BOT_TOKEN, wait_for


@pytest.fixture(params=["http", "socket mode"])
def serving(request, bot):
    tokens = (
        {"SLACK_APP_TOKEN": APP_TOKEN, "SLACK_SIGNING_SECRET": ""} if request.param == "socket mode" else {}
    )
    more = tokens or {"WHOWORKED_ANSWER_PROCESSES": "2"}
    with Serving({**bot.environment, **more, "WHOWORKED_LOG_LEVEL": "debug"}, bot.folder / "log") as server:
        http = over_http(server.url)
        server.members = Workspace(bot.slack, bot.slack.send_envelope if tokens else http)
        yield server


def test_the_real_pages_are_answered(bot, serving, shared_pages):
    bot.ingest(shared_pages)
    for text in ("ROCm/TheRock", "therock", "rocm/the-rok"):
        reply = serving.members.command(f"/who-worked-on {text}").text
        assert "Scott Tsai: 5 commits, last in May 2025" in reply
        assert "gfx1151" in reply


def test_fifty_at_once_a_job_health_metrics_and_a_clean_stop(bot, serving, rocket):
    bot.ingest(rocket)
    rocket.commit(ADA)
    job = serving.members.command("/contributor-admin reingest", "UADMIN")
    with ThreadPoolExecutor(50) as pool:
        replies = list(pool.map(serving.members.command, ["/who-worked-on rocket", "/contributor Ada"] * 25))
    assert all("Ada Quill" in reply.text for reply in replies)
    wait_for(lambda: any("done" in reply.text for reply in job.later()))
    assert "8 commits" in serving.members.click(replies[0], "Share in channel").text
    serving.members.mention("who knows pumps")
    wait_for(lambda: bot.slack.messages["C1"])

    assert get(f"{serving.url}/healthz")[0] == get(f"{serving.url}/readyz")[0] == 200
    assert (
        'whoworked_commands_total{command="/contributor",status="ok"} 25.0'
        in get(f"{serving.url}/metrics")[1]
    )
    serving.process.terminate()
    assert serving.process.wait(30) == 0
    assert serving.log[-1]["message"] == "Stopped"
    assert [entry for entry in serving.log if entry["level"] == "error"] == []
    assert "invented" not in json.dumps(serving.log)


def test_http_checks_signatures(bot):
    with (
        Serving(bot.environment, bot.folder / "log") as server,
        pytest.raises(urllib.error.HTTPError, match="401"),
    ):
        Workspace(bot.slack, over_http(server.url, "another secret")).command("/who-knows pumps")


def test_socket_mode_takes_nothing_over_http_and_notices_a_dead_link(bot):
    with Serving({**bot.environment, "SLACK_APP_TOKEN": APP_TOKEN}, bot.folder / "log") as server:
        with pytest.raises(urllib.error.HTTPError, match="404"):
            Workspace(bot.slack, over_http(server.url)).command("/who-knows pumps")
        bot.slack.fail("apps.connections.open", *[500] * 100)
        wait_for(lambda: bot.slack.sockets)[0].close()
        wait_for(lambda: get(f"{server.url}/readyz")[0] == 503)
        assert json.loads(get(f"{server.url}/readyz")[1])["slack"] is False


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"SLACK_BOT_TOKEN": ""}, "SLACK_BOT_TOKEN is not set"),
        ({"SLACK_BOT_TOKEN": "xoxb-wrong"}, "Slack refused SLACK_BOT_TOKEN (invalid_auth)"),
        ({"SLACK_APP_TOKEN": "xapp-wrong"}, "Slack refused SLACK_APP_TOKEN"),
        ({"SLACK_SIGNING_SECRET": ""}, "Set SLACK_APP_TOKEN"),
    ],
)
def test_a_missing_or_refused_token_gets_one_clear_line(bot, change, cause):
    done = run({**bot.environment, **change}, "serve")
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line, "wrong" in line) == (1, True, False)


def test_only_a_lasting_fault_or_a_dead_worker_asks_for_a_restart(clock):
    working = {"database": False, "worker": True}
    health = Health({name: lambda name=name: working[name] for name in working}, clock)

    def needs_restart():
        health.probe()
        return health.needs_restart

    assert not needs_restart()
    clock.sleep(GRACE_SECONDS)
    assert needs_restart()
    working["database"] = True
    assert not needs_restart()
    working["worker"] = False
    assert needs_restart()


def test_logs_hold_no_secret():
    text = (
        f"{BOT_TOKEN} {APP_TOKEN} sesame https://me:pw@git.example/a https://hooks.slack.com/commands/T/1/x"
    )
    record = logging.LogRecord("bot", logging.INFO, "", 0, text, (), None)
    assert (
        json.loads(JsonFormatter(["sesame"]).format(record))["message"]
        == "*** *** *** https://git.example/a https://hooks.slack.com/***"
    )
