"""Adds, reads again and removes plain sources. Whatever is read in one batch goes live together."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from domain.errors import UserError
from domain.git.remotes import clone_url, parse_remote, without_secrets
from domain.phrases import printable
from ingest.deriving.updating import catch_up
from ingest.discovery import Finder, Findings, is_repository
from ingest.publishing.changes import Changes
from ingest.publishing.settling import publish
from ingest.publishing.staging import Staging, reporting_failure
from ingest.run.locations import UPLOADS, Target, check_confined, check_repo_name, locate
from ingest.run.source_types import SOURCE_TYPES
from ingest.sources.reader import Reader, Visit
from storage import sources
from storage.git.histories import live_histories
from storage.sources import Source, SourceKind
from storage.work import claims

# Each batch is published, which may take seconds.
_SOURCES_AT_ONCE, _MOST_BATCHES = 12, 16


def add_sources(staging: Staging, given: Sequence[str], repo: str | None, confined: bool) -> None:
    check_repo_name(repo)
    if repo and sum(bool(parse_remote(text)) or is_repository(Path(text)) for text in given) > 1:
        raise UserError("--repo names one repository. Ingest each of them by itself.")
    located = []
    for text in given:
        with reporting_failure(partial(staging.report.fail, printable(without_secrets(text)))):
            kind, location = locate(text)
            if confined:
                check_confined(location, staging.options)
            located.append((text, kind, location))
            if kind is SourceKind.URL and without_secrets(text) != text:
                staging.report.warn(
                    location, "its credentials are not kept; later refreshes need a git credential helper"
                )
    _read_new(staging, located, repo, confined)


def add_uploads(staging: Staging, folder: Path) -> None:
    """Reads the files in the folder as pages sent to the bot. Earlier uploads stay."""
    _read_new(staging, [(str(folder), SourceKind.UPLOAD, UPLOADS)], None, False)


def refresh(staging: Staging, targets: Sequence[Target], waits: bool, read_since: int | None = None) -> None:
    """Claims a few at a time, so that other replicas can take the rest.

    Those that another ingest is reading come last, or unless it `waits` not at all. One is passed over if
    another reading of it has begun since this ingest did, or since `read_since`.
    """
    before, left = _check_times(staging), list(dict.fromkeys(each.source_id for each in targets))
    most = max(_SOURCES_AT_ONCE, len(left) // _MOST_BATCHES)
    while left:
        with staging.write() as connection:
            busy = claims.busy_sources(connection)
            batch = [id_ for id_ in left if id_ not in busy][:most]
            claims.take(connection, staging.lease, claims.of_sources(batch))
            staging.recall_forgotten(connection)
        if not batch:
            if not waits:
                return
            staging.pause()
            continue
        fresh = {
            id_
            for id_, at in _check_times(staging).items()
            if (at != before.get(id_) and at >= staging.now) or (read_since is not None and at >= read_since)
        }
        staging.report.unchanged += len(fresh.intersection(batch))
        if unread := [each for each in targets if each.source_id in batch and each.source_id not in fresh]:
            _Sync(staging).read(dict.fromkeys(unread))
        staging.release(claims.of_sources(batch))
        left = [id_ for id_ in left if id_ not in batch]


def _check_times(staging: Staging) -> dict[int, int]:
    """When the ingest that last read each source began."""
    with staging.database.read() as connection:
        return {source.id: source.checked_at or 0 for source in sources.all_sources(connection)}


def remove_sources(staging: Staging, source_ids: Collection[int]) -> None:
    staging.wait_for(claims.of_sources(source_ids))
    _Sync(staging).remove(source_ids)


def _read_new(
    staging: Staging, located: Sequence[tuple[str, SourceKind, str]], repo: str | None, confined: bool
) -> None:
    while True:
        targets: dict[Target, str] = {}
        # In one write, since a source that nobody has read or claimed is swept away.
        with staging.write() as connection:
            registered = {source.location for source in sources.all_sources(connection)}
            inside = {each.location: each.source_id for each in live_histories(connection)}
            for text, kind, location in located:
                if location in inside and location not in registered and not repo:
                    targets[Target(inside[location], location)] = text
                else:
                    source_id = sources.register(connection, kind, location, repo, confined)
                    targets[Target(source_id)] = clone_url(text) if kind is SourceKind.URL else text
            if claims.take_all(
                connection, staging.lease, claims.of_sources(each.source_id for each in targets)
            ):
                break
        staging.pause()
    _Sync(staging).read(targets)


class _Sync:
    def __init__(self, staging: Staging) -> None:
        self._staging, self._report, self._options = staging, staging.report, staging.options
        self._readers: list[Reader] = []
        self._changes: list[Changes] = []
        with staging.database.read() as connection:
            self._sources = sources.sources_by_id(connection)

    def read(self, targets: Mapping[Target, str | None]) -> None:
        """The values are the sources as just given, which may hold a password or an upload's folder."""
        with ExitStack() as resources:
            visits = {
                target: self._visits(source, target.only, given, resources)
                for target, given in targets.items()
                if (source := self._sources.get(target.source_id))
            }
            self._run_readers([visit for each in visits.values() for visit in each if not visit.error])
        errors: dict[int, str | None] = {}
        for target, own in visits.items():
            for visit in own:
                self._conclude(visit)
            error = next((visit.error for visit in own if visit.error), None)
            if error or not target.only:
                errors[target.source_id] = error
        # A mistyped path must not stay behind, to fail every day.
        sources_with_data = set[int]().union(*(reader.sources_with_data for reader in self._readers))
        empty_new_sources = [
            self._sources[id_]
            for id_ in errors.keys() - sources_with_data
            if self._sources[id_].checked_at is None
        ]
        self._publish(errors, empty_new_sources)

    def remove(self, source_ids: Collection[int]) -> None:
        leaving = [source for source in self._sources.values() if source.id in source_ids]
        self._run_readers([])
        for source in leaving:
            self._drop_missing(Visit(source))
        self._publish({}, leaving)

    def _run_readers(self, visits: Sequence[Visit]) -> None:
        for source_type in SOURCE_TYPES:
            if source_type.reader:
                self._readers.append(reader := source_type.reader(self._staging))
                reader.read(visits)
            self._changes.append(reader.changes if source_type.reader else source_type.no_changes())

    def _publish(self, errors: Mapping[int, str | None], unregistered: Collection[Source]) -> None:
        def record(connection: Connection) -> None:
            for source_id, error in errors.items():
                sources.record_outcome(connection, source_id, self._staging.now, error)
            for source in unregistered:
                sources.unregister(connection, source.id)

        for reader in self._readers:
            reader.flush()
        publish(self._staging, self._changes, record)
        catch_up(self._staging.database)
        for reader in self._readers:
            reader.finish(unregistered)

    def _visits(
        self, source: Source, only: str | None, given: str | None, resources: ExitStack
    ) -> list[Visit]:
        """Each upload has its own. An archive stays open until `resources` closes."""
        visit = Visit(
            source, is_partial=bool(only), as_given=given if source.kind == SourceKind.URL else None
        )
        visits = [visit]
        with reporting_failure(partial(visit.fail, self._report, source.location)):
            if source.confined:
                check_confined(source.location, self._options)
            if only:
                visit.found = Findings(repositories=[Path(only)])
            elif source.kind == SourceKind.PATH:
                roots, path = self._options.source_roots if source.confined else None, Path(source.location)
                visit.found, visit.label = Finder(resources, roots).find(path), path.name
            elif source.kind == SourceKind.UPLOAD and given:
                visits = [
                    Visit(source, Finder(resources, None).find(file), file.name, is_partial=True)
                    for file in sorted(Path(given).iterdir())
                ]
        for each in visits:
            self._report.skipped += each.found.strays
            for name, cause in each.found.unreadable.items():
                each.refuse(self._report, name, cause)
        return visits

    def _conclude(self, visit: Visit) -> None:
        source, fail = visit.source, partial(visit.fail, self._report, visit.source.location)
        if source.kind == SourceKind.UPLOAD:
            if visit.label and not visit.holds_anything and not visit.has_refusals:
                self._report.refuse(visit.label, "it holds no pages")
        elif source.kind != SourceKind.PATH or visit.is_partial:
            return
        elif visit.holds_anything:
            self._drop_missing(visit)
            if source.repo and len(visit.found.repositories) != 1:
                self._report.warn(
                    source.location, "a name is given only to a single git repository, so it is not used"
                )
        elif visit.error:
            return
        elif source.checked_at is not None:
            fail("it holds no readable pages or repositories now, so what was stored is kept")
        elif not visit.has_refusals:
            fail("it holds no pages or git repositories")

    def _drop_missing(self, visit: Visit) -> None:
        for reader in self._readers:
            reader.drop_missing(visit)
