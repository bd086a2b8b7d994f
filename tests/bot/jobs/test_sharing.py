"""Replicas share the reading of sources, and a long reading holds up nothing else."""

from collections import Counter

import pytest

from bot.jobs.kinds import LANES, ROUNDS
from bot.jobs.ticks import queue_due_work
from bot.jobs.worker import MOST_ATTEMPTS, Worker
from ingest.run import sync
from ingest.run.work import RefreshSources, perform
from storage.work import jobs
from tests.support.repos import ADA, BRUNO, Repo

pytestmark = pytest.mark.both_databases


@pytest.fixture
def sources(bot, monkeypatch):
    monkeypatch.setattr(sync, "_SOURCES_AT_ONCE", 2)
    made = [Repo(bot.folder / f"part{number}") for number in range(6)]
    for each in made:
        each.commit(ADA)
    bot.ingest(*made)
    for each in made:
        each.commit(BRUNO, message=f"Extend {each.path.name}")
    bot.clock.sleep(60)
    return made


def pending(bot):
    with bot.database.read() as connection:
        return [job for job in jobs.pending_jobs(connection) if job.kind == "ingest"]


def test_a_second_replica_reads_what_the_first_has_not_come_to_and_nothing_twice(bot, sources, monkeypatch):
    bot.members.command("/contributor-admin reingest", "UADMIN")
    [job] = pending(bot)
    with bot.database.write() as connection:
        jobs.update_job(connection, job.id, attempts=1)
    read, reads, helped = sync._Sync.read, Counter(), []

    def counting(self, targets):
        is_first = not reads
        reads.update(each.source_id for each in targets)
        if is_first:
            queue_due_work(bot.context)
            request = RefreshSources.model_validate(pending(bot)[1].payload)
            helped.append(
                perform(bot.database, bot.context.ingest_options, request, bot.clock(), lambda *_: None)
            )
        read(self, targets)

    monkeypatch.setattr(sync._Sync, "read", counting)
    report = bot.ingest()
    assert (report.updated, report.unchanged, helped[0].updated) == (2, 4, 4)
    assert list(reads.values()) == [1] * 6
    assert bot.profile("Bruno Okafor")["commits"] == 6


def test_a_round_of_all_sources_holds_up_no_small_refresh_merge_or_forget(bot, sources):
    done = []

    def meanwhile(*_):
        if not done:
            done.append(bot.members.command("/contributor-admin reingest part5", "UADMIN"))
            bot.members.command("/contributor-admin forget Ada Quill confirm", "UADMIN")
            for lane in set(LANES) - {ROUNDS}:
                Worker(bot.services, lane).run_next()
            done.extend([pending(bot), bot.ask("/who-worked-on part5").names])

    bot.ingest(progress=meanwhile)
    assert done[1:] == [[], ["Bruno Okafor"]]
    assert b"quill" not in bot.stored_bytes()


def test_a_job_that_cannot_be_read_is_given_up(bot):
    with bot.database.write() as connection:
        jobs.enqueue(connection, "ingest", "odd", {"label": "Odd", "action": "unknown"}, bot.clock())
    for _ in range(MOST_ATTEMPTS):
        assert Worker(bot.services, "ingest").run_next()
        bot.clock.sleep(600)
    assert pending(bot) == []
