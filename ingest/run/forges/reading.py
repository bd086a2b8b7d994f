"""Reads the repositories that have changed, several at a time, and publishes each as soon as it is done."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import dataclass, field
from urllib.parse import quote

from sqlalchemy import Connection

from domain.errors import UserError
from domain.forges import ForgeKind
from domain.phrases import counted
from ingest.options import IngestOptions
from ingest.publishing.report import Report
from ingest.publishing.staging import Staging, reporting_failure
from ingest.run.source_types import publish_forge_news
from ingest.sources.forges.authors import link_authors
from ingest.sources.forges.forge import Forge
from ingest.sources.forges.placing import place_pulls
from ingest.sources.forges.pull_reader import has_unread_pulls, read_newest_pulls, read_older_pulls
from ingest.sources.git.changes import GitChanges
from ingest.sources.git.clones import Fetch
from ingest.sources.git.history_reader import READER_VERSION
from ingest.sources.git.pool import Read, reading_pool
from ingest.sources.git.removal import sweep_claimed
from ingest.sources.git.tasks import Naming, Task
from storage import sources
from storage.forges.organizations import Organization
from storage.forges.repos import ForgeRepo, all_forge_repos, update_forge_repo
from storage.git.histories import History, histories_of_sources
from storage.sources import Source
from storage.work import claims

# Publishing works out who is who afresh, so it is given at most a fifth of the time.
_PAUSE_FOR_EACH_SECOND_OF_PUBLISHING = 4


@dataclass
class _Done:
    repo: ForgeRepo
    changes: GitChanges = field(default_factory=GitChanges)
    report: Report = field(default_factory=Report)
    errors: list[str] = field(default_factory=list)


_Step = Callable[[Staging, _Done, Source, History | None, Read], None]


def is_due(repo: ForgeRepo, source: Source, history: History | None, options: IngestOptions) -> bool:
    return bool(source.failures) or _needs_fetching(repo, history, options) or has_unread_pulls(repo)


def _version(repo: ForgeRepo, options: IngestOptions) -> str:
    return f"{repo.version} {repo.full_path} {READER_VERSION} {options.index_source}"


def _needs_fetching(repo: ForgeRepo, history: History | None, options: IngestOptions) -> bool:
    if history is None or (options.index_source and not history.files_digest):
        return True
    return repo.read_version != _version(repo, options)


class Reading:
    def __init__(self, staging: Staging, organization: Organization, forge: Forge, waits: bool) -> None:
        """A repository that another ingest is reading is left to that one, unless this one `waits`."""
        self._staging, self._organization, self._forge, self._waits = staging, organization, forge, waits
        self._asked: set[str] = set()  # the addresses whose accounts the forge was asked for
        self._deadline = math.inf  # for old pull requests

    def run(self, repos: Sequence[ForgeRepo], seconds_for_old_pulls: float) -> None:
        """Every repository's commits and newest pull requests come before the old pull requests of any."""
        staging, login = self._staging, self._organization.login
        newest_first = sorted(repos, key=lambda repo: -repo.pushed_at)
        read = self._read_all(f"Repositories of {login}", newest_first, self._read_newest)
        self._deadline = time.monotonic() + seconds_for_old_pulls
        unfinished = [done.repo for done in read if done.repo.pulls_cursor and not done.errors]
        if unfinished:
            read = self._read_all(f"Older pull requests of {login}", unfinished, self._read_older)
            if left := sum(bool(done.repo.pulls_cursor and not done.errors) for done in read):
                cause = (
                    f"the older pull requests of {counted(left, 'repository')} are left to later refreshes"
                )
                staging.report.warn(self._organization.label, cause)
        if unreadable := self._forge.state.unreadable_pulls:
            staging.report.warn(
                self._organization.label, f"it could not give {counted(unreadable, 'pull request')}"
            )

    def _read_all(self, label: str, repos: Sequence[ForgeRepo], step: _Step) -> list[_Done]:
        staging, pause, published = self._staging, 0.0, []
        with reading_pool(staging, sum(not repo.read_version for repo in repos)) as (threads, read):
            running = {threads.submit(self._read, repo.source_id, read, step) for repo in repos}
            while running:
                staging.progress(label, len(repos) - len(running), len(repos))
                wait(running, timeout=pause)
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                started, batch = time.monotonic(), [done for each in finished if (done := each.result())]
                self._publish(batch)
                published += [_Done(done.repo, errors=done.errors) for done in batch]
                pause = (time.monotonic() - started) * _PAUSE_FOR_EACH_SECOND_OF_PUBLISHING
        return published

    def _read(self, source_id: int, read: Read, step: _Step) -> _Done | None:
        staging, claim = self._staging.branch(), claims.of_sources([source_id])
        if self._waits:
            staging.wait_for(claim)
        elif not staging.claim(claim):
            return None
        sweep_claimed(staging, [source_id])
        with staging.database.read() as connection:
            found = [repo for repo in all_forge_repos(connection, [source_id]) if repo.organization_id]
            source = sources.find_source(connection, source_id)
            history = next(
                (each for each in histories_of_sources(connection, [source_id]) if each.live), None
            )
        # Another ingest may have read or removed it since it was listed.
        if not (found and source and is_due(found[0], source, history, staging.options)):
            staging.release(claim)
            return None
        done = _Done(found[0])
        with reporting_failure(done.errors.append):
            step(staging, done, source, history, read)
        return done

    def _read_newest(
        self, staging: Staging, done: _Done, source: Source, history: History | None, read: Read
    ) -> None:
        repo, url = done.repo, self._organization.url
        if history is None or _needs_fetching(repo, history, staging.options):
            history = self._read_git(done, source, history, read)
        read_newest_pulls(staging, self._forge, url, repo)
        place_pulls(staging, repo.source_id, history)
        link_authors(staging, self._forge, url, repo, history, self._asked)
        repo.authors_until = history.end_id
        if not done.changes.staged:
            done.report.unchanged, done.report.updated = 0, 1

    def _read_older(
        self, staging: Staging, done: _Done, _: Source, history: History | None, __: Read
    ) -> None:
        def may_go_on() -> bool:
            return self._forge.state.has_quota_to_spare and time.monotonic() < self._deadline

        if history and done.repo.pulls_cursor and may_go_on():
            try:
                read_older_pulls(staging, self._forge, self._organization.url, done.repo, may_go_on)
            finally:
                place_pulls(staging, done.repo.source_id, history)

    def _read_git(self, done: _Done, source: Source, stored: History | None, read: Read) -> History:
        repo, url = done.repo, self._organization.url
        fetch = Fetch(f"{url}/{quote(repo.full_path)}.git", token=self._forge.git_password())
        outcome = read(
            Task(
                source,
                source.location,
                stored,
                fetch,
                naming=Naming(repo.full_path, repo.address, repo.web_url),
                is_on_gitea=self._organization.forge == ForgeKind.GITEA,
            )
        )
        done.changes, done.report = outcome.changes, outcome.report
        history = outcome.changes.staged[0].history if outcome.changes.staged else stored
        if outcome.error or history is None:
            raise UserError(outcome.error)
        repo.read_version = _version(repo, self._staging.options)
        return history

    def _publish(self, batch: Sequence[_Done]) -> None:
        staging, changes = self._staging, GitChanges()
        for done in batch:
            changes.absorb(done.changes)
            staging.report.absorb(done.report.model_copy(update={"branches": {}}))
            for error in done.errors:
                staging.report.fail(done.repo.full_path, error)

        def record(connection: Connection) -> None:
            for done in batch:
                repo = done.repo
                sources.record_outcome(connection, repo.source_id, staging.now, next(iter(done.errors), None))
                update_forge_repo(
                    connection,
                    repo.source_id,
                    read_version=repo.read_version,
                    authors_until=repo.authors_until,
                )

        if source_ids := [done.repo.source_id for done in batch]:
            publish_forge_news(staging, changes, record)
            sweep_claimed(staging, source_ids)
            staging.release(claims.of_sources(source_ids))
