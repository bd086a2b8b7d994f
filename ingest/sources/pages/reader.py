"""Reads page files, and stages those that have changed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from domain.pages.model import PageError
from domain.pages.parser import PARSER_VERSION, parse_page
from domain.phrases import month_name
from domain.repositories import repo_key
from ingest.publishing.staging import Spelling, Staging, reporting_failure
from ingest.sources.pages.changes import PageChanges
from ingest.sources.pages.parsing import Parsed, Refusal, parse_files
from ingest.sources.reader import Visit
from storage import pages
from storage.pages import PageRow, PreparedPage, prepare
from storage.people.identities import Origin
from storage.sources import Source, SourceKind
from storage.sql import advance
from storage.work.claims import PAGES

_BATCH = 200
# Below this many new files, starting processes costs more than it saves.
PARALLEL_FROM = 500


class _Read(NamedTuple):
    source_id: int
    file: str
    file_digest: str
    page: PreparedPage


class PageReader:
    def __init__(self, staging: Staging) -> None:
        self._staging, self._report = staging, staging.report
        # Which page counts depends on those of every source, so one ingest reads pages at a time.
        staging.wait_for([PAGES])
        self.changes = PageChanges()
        self.sources_with_data: set[int] = set()
        # For each source that was visited, the files that are pages, or were when last read.
        self._present: dict[int, set[str]] = defaultdict(set)
        self._stored: dict[int, dict[str, PageRow]] = defaultdict(dict)
        with staging.database.read() as connection:
            for row in pages.page_rows(connection, live=True):
                self._stored[row.source_id][row.file] = row
        self._digests = {row.digest for rows in self._stored.values() for row in rows.values()}
        self._waiting: list[_Read] = []
        # New pages by id: the file, the digest, and whether the store has that page from elsewhere.
        self._staged: dict[int, tuple[str, str, bool]] = {}

    def read(self, visits: Sequence[Visit]) -> None:
        for visit in visits:
            with reporting_failure(partial(visit.fail, self._report, visit.source.location)):
                self._read(visit)

    def _read(self, visit: Visit) -> None:
        source, files = visit.source, visit.found.files
        stored_pages = self._stored[source.id]
        current = {
            row.file: row.file_digest for row in stored_pages.values() if row.parser_version == PARSER_VERSION
        }
        outcomes = parse_files(
            files, current, self._staging.forgotten, in_parallel=len(files) - len(current) >= PARALLEL_FROM
        )
        present = set()
        for done, (file, outcome) in enumerate(zip(files, outcomes, strict=True), 1):
            stored = stored_pages.get(file.name)
            if not isinstance(outcome, Refusal):
                present.add(file.name)
                self._take(source, file.name, outcome, stored)
            elif stored:
                present.add(file.name)
                visit.refuse(self._report, file.name, f"{outcome.cause} (its stored profile is kept)")
            elif file.expected or outcome.is_damaged_page:
                visit.refuse(self._report, file.name, outcome.cause)
            else:
                self._report.skipped += 1
            self._staging.progress(visit.label, done, len(files))
        self._present[source.id] |= present
        if present:
            self.sources_with_data.add(source.id)
            visit.holds_anything = True

    def drop_missing(self, visit: Visit) -> None:
        present = self._present[visit.source.id]
        for name, row in self._stored[visit.source.id].items():
            out_of_reach = any(f"{name}/".startswith(f"{place}/") for place in visit.found.unreadable)
            if name not in present and not out_of_reach:
                self.changes.retired.add(row.id)
                self._report.removed.append(name)

    def flush(self) -> None:
        # Where a file could not be read again, a better parser reads its stored text.
        for source_id in self._present:
            for row in self._stored[source_id].values():
                if row.parser_version != PARSER_VERSION and row.id not in self.changes.retired:
                    self._read_stored_text(row)
        self._write_waiting()

    def finish(self, unregistered: Collection[Source]) -> None:
        self._staging.release([PAGES])
        for number, (file, digest, is_copy) in self._staged.items():
            if is_copy:
                self._report.unchanged += 1
            elif digest not in self.changes.counting_digests:
                self._report.unchanged += 1
                self._report.warn(
                    file, "another page for this person and repository has later activity, and is used"
                )
            elif number in self.changes.successors:
                self._report.updated += 1
            else:
                self._report.added += 1

    def _write_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        spellings = [
            Spelling(each.page.name, "", each.page.cards[0].repo_key, Origin.PAGE) for each in waiting
        ]
        identities = self._staging.identify(dict.fromkeys(spellings))
        with self._staging.write() as connection:
            entries = []
            first_id = advance(connection, "pages", len(waiting))
            for number, (each, spelling) in enumerate(zip(waiting, spellings, strict=True), first_id):
                if identities[spelling].forgotten:
                    self._report.skipped += 1
                    continue
                digest = each.page.digest
                facts = (PARSER_VERSION, each.file, each.file_digest, digest)
                entries.append(
                    (PageRow(number, each.source_id, identities[spelling].id, False, *facts), each.page)
                )
                self._staged[number] = (each.file, digest, digest in self._digests)
                self._digests.add(digest)
                self.changes.staged.add(number)
            pages.insert_pages(connection, entries)

    def _take(self, source: Source, name: str, parsed: Parsed | None, stored: PageRow | None) -> None:
        if parsed and source.kind == SourceKind.UPLOAD:
            # Two uploads of one name may be two people's pages.
            name = f"{name} ({parsed.page.digest[:8]})"
            stored = self._stored[source.id].get(name)
        if parsed is None or (stored and self._keeps(stored, parsed.page)):
            self._report.unchanged += 1
        else:
            self._stage(_Read(source.id, name, *parsed), stored)

    def _read_stored_text(self, stored: PageRow) -> None:
        with self._staging.database.read() as connection:
            text = pages.raw_text(connection, stored.id)
        with suppress(PageError):
            page = prepare(parse_page(text), text)
            self._stage(_Read(stored.source_id, stored.file, stored.file_digest, page), stored)

    def _keeps(self, stored: PageRow, page: PreparedPage) -> bool:
        """Whether the stored page stays: it says the same, or has later activity."""
        if (stored.digest, stored.parser_version) == (page.digest, PARSER_VERSION):
            return True
        with self._staging.database.read() as connection:
            kept = pages.load_pages(connection, [stored.id])[stored.id]
        same_repos = {repo_key(card.name) for card in kept.cards} == {card.repo_key for card in page.cards}
        latest = max(card.last for card in kept.cards)
        if kept.name != page.name or not same_repos or max(card.last for card in page.cards) >= latest:
            return False
        self._report.warn(
            stored.file, f"the stored page has later activity ({month_name(latest)}), and is kept"
        )
        return True

    def _stage(self, read: _Read, stored: PageRow | None) -> None:
        if stored:
            self.changes.retired.add(stored.id)
        for warning in read.page.warnings:
            self._report.warn(read.file, warning)
        self._waiting.append(read)
        if len(self._waiting) >= _BATCH:
            self._write_waiting()
