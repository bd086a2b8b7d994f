"""Secrets are neither stored nor repeated. Those here are invented."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from storage.database import Database
from storage.scrubbing import scrub_store
from tests.support.forges.organization import merged
from tests.support.language_model import FakeModel
from tests.support.pages import page
from tests.support.processes import Serving
from tests.support.programs import api_client
from tests.support.released import first_store
from tests.support.repos import ADA
from tests.support.slack.people import Workspace, over_http
from tests.support.slack.server import wait_for

TOKEN = "ghp_" + "Zq7Lm2" * 6
TRACES = ("marlinspik", "zq7lm2")
QUESTIONS = ("/who-knows winch", "/contributor-digest June 2025", "/contributor Ada", "/who-worked-on rocket")


def traces_in(shown):
    lowered = shown.decode(errors="replace") if isinstance(shown, bytes) else json.dumps(shown).lower()
    return [trace for trace in TRACES if trace in lowered]


def leak_everywhere(bot, acme):
    body = f"The winch logs in by itself.\n{'It turns. ' * 50}\npassword = marlinspike\nIt uses {TOKEN}."
    files = {"winch.php": "define('DB_PASSWORD', 'marlinspike');", "CODEOWNERS": f"# {TOKEN}\n* @aquill\n"}
    acme.rocket.commit(ADA, "2025-06-02", f"Oil the winch\n\n{body}", files)
    sha = acme.rocket.commit(ADA, "2025-06-03", f"Give the winch {TOKEN} and --password marlinspike")
    acme.rocket.commit(f"{TOKEN} <{TOKEN}>", "2025-06-04")
    merged(acme.named("rocket"), 30, "Set Pwd=marlinspike;", acme.ada, [sha], date="2025-06-12")
    bot.ingest(bot.write("a.txt", page(repo="acme/station", summary="Set password = marlinspike once.")))
    bot.ingest()


def assert_nothing_leaks(bot):
    answers = [bot.ask(question).text for question in QUESTIONS]
    assert all("Ada Quill" in each for each in answers)
    assert "Set Pwd=***" in " ".join(answers)
    assert "the winch ***" in bot.ask("/contributor history aquill").text
    assert bot.ask("/who-knows marlinspike").status == "not_found"
    assert traces_in([answers, bot.export()]) == traces_in(bot.stored_bytes()) == []


@pytest.mark.both_databases
def test_no_secret_is_stored_shown_or_sent_to_the_model(company, acme):
    leak_everywhere(company, acme)
    assert_nothing_leaks(company)
    model = FakeModel()
    company.another_copy(WHOWORKED_LLM_URL=model.url).work()
    model.close()
    assert ("winch" in json.dumps(model.requests), traces_in(model.requests)) == (True, [])


@pytest.mark.both_databases
def test_a_store_that_was_not_scrubbed_is_cleaned_without_its_sources(company, acme, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("domain.scrubbing._values_of", lambda *_: [])
        patched.setattr("domain.scrubbing._tokens_in", lambda *_: [])
        leak_everywhere(company, acme)
    assert traces_in(company.stored_bytes()) == list(TRACES)
    with company.database.write() as connection:
        # An old store has no segments until it has been scrubbed.
        for table in ("buckets", "segments", "derivations"):
            connection.exec_driver_sql(f"DELETE FROM {table}")
        scrub_store(connection)
    company.database.drop_deleted_rows()
    assert_nothing_leaks(company.another_copy())


def test_a_released_store_is_cleaned_when_it_is_opened(tmp_path):
    url, _ = first_store(file := tmp_path / "old.db")
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute("UPDATE commits SET subject = subject || ' password = marlinspike'")
    database = Database(url)
    with database.read() as connection:
        assert "Fix pump cavitation password = ***" in connection.scalars(text("SELECT subject FROM commits"))
    assert traces_in(b"".join(each.read_bytes() for each in tmp_path.iterdir())) == []
    database.close()


def test_a_secret_in_a_question_is_not_repeated(bot, rocket):
    bot.ingest(rocket)
    question = f"the pump, {TOKEN}"
    replies = [
        bot.members.mention(f"who knows {question}"),
        bot.members.command(f"/who-knows {question}"),
        bot.members.shortcut({"text": question}),
    ]
    assert all("Ada Quill" in each.text for each in replies)
    replies += [
        bot.members.command(f"{name} {TOKEN}", "UADMIN") for name in ("/contributor", "/contributor-admin")
    ]
    with api_client(bot) as client:
        replies.append(client.get("/api/v1/who-knows", params={"question": question}).json())
    assert traces_in([replies, bot.slack.calls]) == traces_in(bot.stored_bytes()) == []


def test_no_question_stays_in_sqlites_log_after_a_clean_stop(bot, rocket):
    bot.ingest(rocket)
    with Serving(bot.environment, bot.folder / "log") as server:
        Workspace(bot.slack, over_http(server.url)).mention("who knows the marlinspike of the pump")
        wait_for(lambda: bot.slack.messages["C1"])
        server.process.terminate()
        assert server.process.wait(30) == 0
    assert traces_in(bot.stored_bytes()) == []
