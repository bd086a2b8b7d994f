"""`doctor --live`."""

from ingest.sources.forges.github import queries
from tests.support.command_line import run
from tests.support.forges.device_flow import CLIENT_ID
from tests.support.forges.github import TOKEN
from tests.support.slack.server import BOT_TOKEN


def test_it_tries_every_query_and_reply_and_posts_nothing(company, acme, as_github_com):
    company.slack.calls.clear()
    done = run({**company.environment, "WHOWORKED_GITHUB_CLIENT_ID": CLIENT_ID}, "doctor", "--live")
    assert done.returncode == 0, done.stdout
    names = {
        each.name for each in vars(queries).values() if isinstance(each, queries.Query | queries.Continuation)
    }
    untried = {name for name in names if f"ok    github acme, {name}: answered" not in done.stdout}
    assert untried == {"suspended members", "suspended readers"}
    assert ("device flow: it gave a code" in done.stdout, "Home tab: valid" in done.stdout) == (True, True)
    assert {method for method, _ in company.slack.calls} == {"auth.test", "users.list", "blocks.validate"}
    assert "skunkworks" not in done.stdout + str(company.slack.calls)


def test_what_is_refused_is_reported_without_secrets(company, acme):
    company.slack.shows_charts = False
    acme.faults.append(("reviewRequests", 400))
    done = run(company.environment, "doctor", "--live")
    failed = [line for line in done.stdout.splitlines() if line.startswith("FAIL")]
    assert (done.returncode, "pull requests" in failed[0], "invalid_blocks" in failed[-1]) == (1, True, True)
    acme.is_down = True
    report = run(company.environment, "doctor", "--live").stdout
    assert ("Down for maintenance" in report, TOKEN in report, BOT_TOKEN in report) == (True, False, False)
