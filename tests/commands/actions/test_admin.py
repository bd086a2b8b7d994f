import shutil
from types import SimpleNamespace

import pytest

from bot.jobs.ingest_process import IngestProcess
from bot.jobs.worker import Worker
from commands.actions.queueing import INGEST_JOB
from ingest.publishing.report import Report
from storage.work import jobs
from storage.work.leases import LEASE_SECONDS, Lease
from tests.support.pages import page
from tests.support.ports import REFUSING_URL
from tests.support.repos import ADA, BRUNO
from tests.support.slack.people import Reply
from tests.support.slack.server import BOT_TOKEN


def admin(bot, text, user="UADMIN"):
    return bot.members.command(f"/contributor-admin {text}", user)


def messages_to(bot, user):
    return [Reply(message) for message in bot.slack.messages[user]]


def pending(bot):
    with bot.database.read() as connection:
        return [job for job in jobs.pending_jobs(connection) if job.kind == INGEST_JOB]


@pytest.fixture
def folder(bot):
    bot.write("pages/bruno.txt", page("Bruno Okafor"))
    folder = bot.write("pages/ada.txt", page()).parent
    bot.ingest(folder)
    return folder


def test_only_admins_get_in_by_command_or_click(bot, folder):
    listing = admin(bot, "sources", "UOWNER")
    assert str(folder) in listing.text
    for user in ("U1", "UGUEST", "UFOREIGN", "UUNKNOWN"):
        assert admin(bot, "sources", user).text.startswith("Not allowed\nSorry")
        assert bot.members.click(listing, "Reingest", user).text.startswith("Not allowed")
    bot.slack.fail("users.info", 500)
    assert "could not check" in admin(bot, "reingest", "UOWNER").text
    assert pending(bot) == []


def test_reingest_answers_at_once_and_ends_with_one_report_for_each_asker(bot, folder):
    (folder / "bruno.txt").unlink()
    bot.write("pages/cut.txt", page("Cy Dunn")[:300])
    bot.write("pages/new.txt", page("Eve Marsh"))
    first, second = admin(bot, "reingest"), admin(bot, "reingest", "UOWNER")
    assert ("Started" in first.text, "already waiting" in second.text, len(pending(bot))) == (True, True, 1)
    bot.work()
    for reply in (first, second):
        [report] = reply.later()
        assert "1 added, 0 updated, 1 unchanged, 1 removed, 1 refused." in report.text
        assert "cut.txt: " in report.text
        assert "Removed\nbruno.txt" in report.text
    status = admin(bot, "status").text
    assert "15 Jun 2025 12:00 UTC, UOWNER: reingest" in status
    assert "Next refresh: 16 Jun 2025 12:00 UTC" in status


def test_progress_is_one_message_that_changes_and_then_goes(bot, folder):
    shown = []

    def result(progress):
        for done in range(1, 4):
            bot.clock.sleep(10)
            progress("pages", done, 3)
            shown.append([message.text for message in messages_to(bot, "UADMIN")])
        return Report()

    reply = admin(bot, "reingest")
    bot.work(lambda *_: SimpleNamespace(result=result))
    assert shown == [[f"Reading every source\npages: {done} of 3"] for done in range(1, 4)]
    assert (messages_to(bot, "UADMIN"), len(reply.later())) == ([], 1)


def test_a_reingest_asked_for_during_one_reads_what_came_since(bot, rocket):
    bot.ingest(rocket)
    replies = []

    class Overtaken(IngestProcess):
        def result(self, progress):
            report = super().result(progress)
            if not replies:
                rocket.commit(message="Add the newest part")
                replies.append(admin(bot, "reingest"))
            return report

    admin(bot, "reingest")
    bot.work(Overtaken)
    assert "Read 1 commit" in replies[0].later()[0].text


def test_a_long_run_reports_by_direct_message_even_if_slack_has_a_bad_day(bot, folder):
    reply = admin(bot, "reingest")
    bot.clock.sleep(1800)
    bot.slack.fail("chat.postMessage", 500)
    bot.work()
    bot.clock.sleep(120)
    bot.work()
    assert reply.later() == []
    assert ["2 unchanged" in message.text for message in messages_to(bot, "UADMIN")] == [True]


@pytest.mark.both_databases
def test_a_job_whose_worker_vanished_is_resumed_when_its_lease_ends(bot, folder):
    reply = admin(bot, "reingest")
    assert Lease(bot.database, f"job {pending(bot)[0].id}", bot.clock).acquire()
    assert not Worker(bot.services, INGEST_JOB).run_next()
    bot.clock.sleep(LEASE_SECONDS)
    bot.another_copy().work()
    assert "2 unchanged" in reply.later()[0].text


@pytest.mark.both_databases
def test_a_job_that_keeps_crashing_backs_off_and_is_then_reported(bot, folder):
    admin(bot, "reingest")
    waits = []
    bot.work(lambda *_: 1 / 0)
    while waiting := pending(bot):
        waits.append(waiting[0].run_after - bot.clock())
        bot.clock.sleep(waits[-1])
        bot.work(lambda *_: 1 / 0)
    assert waits == [30, 60, 120, 240]
    assert "I tried 5 times" in messages_to(bot, "UADMIN")[0].text


def test_sources_are_refreshed_daily_and_a_failing_one_is_reported_once(bot, folder):
    bot.write("pages/new.txt", page("Eve Marsh"))
    bot.work()
    assert len(bot.export()) == 2
    bot.clock.sleep(86_400)
    bot.work()
    assert len(bot.export()) == 3
    shutil.rmtree(folder)
    for _ in range(5):
        bot.clock.sleep(86_400)
        bot.work()
    assert ["keeps failing" in message.text for message in messages_to(bot, "UADMIN")] == [True]
    assert "(5 days old)" in bot.members.command("/who-worked-on rocket").text


def test_add_takes_only_what_the_operator_allows(bot, rocket, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "secret.txt").write_text(page("Eve Marsh"))
    (bot.folder / "link").symlink_to(outside)
    for source in (
        outside,
        f"{bot.folder}/../{outside.name}",
        bot.folder / "link",
        f"file://{outside}",
        f"file://{bot.folder}/%2e%2e",
    ):
        assert "outside WHOWORKED_SOURCE_ROOTS" in admin(bot, f"add {source}").text
    refusal = admin(bot, f"add {REFUSING_URL.replace('http://', 'https://me:hunter2@')}/a.git").text
    assert ("not in WHOWORKED_GIT_HOSTS" in refusal, "hunter2" in refusal) == (True, False)
    bot.write("pages/ada.txt", page())
    (bot.folder / "pages/link.txt").symlink_to(outside / "secret.txt")
    replies = [admin(bot, f"add {bot.folder}/pages"), admin(bot, f"add {rocket} repo:acme/renamed")]
    bot.work()
    assert "links to a place outside" in replies[0].later()[0].text
    assert "Eve Marsh" not in [each["name"] for each in bot.export()]
    assert bot.ask("/who-worked-on acme/renamed").total_commits == 7


def test_remove_asks_first(bot, folder):
    question = admin(bot, "remove pages")
    bot.work()
    assert ("2 pages" in question.text, len(bot.export())) == (True, 2)
    bot.members.click(question, "Remove", "UADMIN")
    bot.work()
    assert bot.export() == []


def test_an_admin_sends_pages_in_a_direct_message(bot):
    files = [bot.slack.add_file("page.txt", page(name).encode()) for name in ("Ada Quill", "Bo Kim")]
    assert "only admins" in bot.members.dm("", "U1", subtype="file_share", files=files).text
    for file in (*files, files[0]):
        bot.members.dm("", "UADMIN", subtype="file_share", files=[file])
        bot.work()
    assert [message.text.splitlines()[1][:7] for message in messages_to(bot, "UADMIN")] == [
        "1 added",
        "1 added",
        "0 added",
    ]
    assert bot.ingest().ok
    assert len(bot.export()) == 2


def test_a_download_that_is_not_the_file_is_refused_and_the_token_goes_only_to_slack(bot):
    good = bot.slack.add_file("a.html", page().encode())
    elsewhere = {
        **good,
        "name": "b.txt",
        "url_private": good["url_private"].replace("127.0.0.1", "localhost"),
    }
    bot.slack.scopes.discard("files:read")
    bot.members.dm(
        "",
        "UADMIN",
        subtype="file_share",
        files=[good, elsewhere, {**good, "name": "c.txt", "size": 3 << 20}],
    )
    bot.work()
    report = messages_to(bot, "UADMIN")[0].text
    for cause in (
        "a.html: Slack did not hand it over",
        "b.txt: it is not stored in Slack",
        "c.txt: it is larger than the limit of 2 MB",
    ):
        assert cause in report
    assert [call for call in bot.slack.calls if call[0] == "download"] == [
        ("download", f"Bearer {BOT_TOKEN}")
    ]


def test_corrections_outlive_reingests_and_can_be_undone(bot, repo):
    for author in (ADA, "Ada Quill <other@elsewhere.example>", "zq <zq@home.example>", BRUNO):
        repo.commit(author)
    bot.ingest(repo)
    merged = admin(bot, "merge Ada Quill zq")
    admin(bot, "split other@elsewhere.example")
    admin(bot, "bot Bruno Okafor")
    bot.ask("/contributor-admin remove app confirm")
    bot.ingest(repo)
    assert bot.ask("/who-worked-on app").counts == [("Ada Quill", 2), ("Ada Quill", 1)]
    assert "Marked Bruno Okafor as a bot" in admin(bot, "corrections").text
    admin(bot, "undo")
    admin(bot, "undo 2")
    bot.members.click(merged, "Undo", "UADMIN")
    assert bot.ask("/who-worked-on app").counts == [("Ada Quill", 2), ("Bruno Okafor", 1), ("zq", 1)]


def test_pages_can_be_split_and_a_correction_is_never_a_guess(bot):
    bot.ingest(bot.write("a.txt", page()), bot.write("b.txt", page(repo="other/probe")))
    assert admin(bot, "bot Ada Quil").text.startswith("Nobody is called")
    bot.members.click(admin(bot, "split Ada Quill"), "Split off", "UADMIN")
    assert bot.ask("/contributor Ada Quill").suggestions == [
        "Ada Quill (acme/rocket, id:1)",
        "Ada Quill (other/probe, id:2)",
    ]


@pytest.mark.parametrize(("label", "people"), [("Merge", 1), ("Keep apart", 2)])
def test_a_doubtful_pair_waits_for_an_admin(bot, repo, label, people):
    for number in (1, 2):
        repo.commit(f"Ada Quill <{number}+ada{number}@users.noreply.github.com>")
    bot.ingest(repo)
    bot.members.click(admin(bot, "merge"), label, "UADMIN")
    assert (len(bot.export()), "There are none" in admin(bot, "merge").text) == (people, True)
