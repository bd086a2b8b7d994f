"""Reads page files, and stages those that have changed."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ingest.files import PageFile
from ingest.staging import Spelling, Staging
from profiles.page import NotAPageError, Page, PageError
from profiles.page_parser import PARSER_VERSION, parse_page
from profiles.page_text import page_text
from profiles.phrases import month_name
from profiles.remotes import repo_key
from storage import pages
from storage.pages import CardRow, PageBatch, PageRow
from storage.sources import Source, SourceKind
from storage.sql import advance

_BATCH = 200


class _Read(NamedTuple):
    source_id: int
    file: str
    file_digest: str
    digest: str
    page: Page
    text: str


class PageReader:
    def __init__(self, staging: Staging) -> None:
        self._staging, self._report = staging, staging.report
        self._stored: dict[int, dict[str, PageRow]] = defaultdict(dict)
        with staging.database.read() as connection:
            for row in pages.page_rows(connection, live=True):
                self._stored[row.source_id][row.file] = row
        self._digests = {row.digest for rows in self._stored.values() for row in rows.values()}
        self._waiting: list[_Read] = []
        # New pages by id: the file, the digest, and whether the store has that page from elsewhere.
        self._staged: dict[int, tuple[str, str, bool]] = {}

    def read(self, source: Source, label: str, files: Sequence[PageFile]) -> set[str]:
        """Returns the files that are pages, or were when last read."""
        present = set()
        for done, file in enumerate(files, 1):
            stored = self._stored[source.id].get(file.name)
            try:
                self._read_file(source, file, stored)
                present.add(file.name)
            except PageError as error:
                if stored:
                    present.add(file.name)
                    self._report.refuse(file.name, f"{error} (its stored profile is kept)")
                    self._read_stored_text(stored)
                elif file.expected or _looks_damaged(error, file):
                    self._report.refuse(file.name, str(error))
                else:
                    self._report.skipped += 1
            self._staging.progress(label, done, len(files))
        return present

    def drop_missing(self, source_id: int, present: Collection[str], unreadable: Collection[str]) -> None:
        for name, row in self._stored[source_id].items():
            hidden = any(f"{name}/".startswith(f"{place}/") for place in unreadable)
            if name not in present and not hidden:
                self._staging.pending.pages_out.add(row.id)
                self._report.removed.append(name)

    def reread_stored(self, source_id: int) -> None:
        """For a source whose files are out of reach."""
        for row in self._stored[source_id].values():
            self._read_stored_text(row)

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        spellings = [
            Spelling(each.page.name, "", repo_key(each.page.cards[0].name), True) for each in waiting
        ]
        identities = self._staging.identify(dict.fromkeys(spellings))
        with self._staging.write() as connection:
            first = advance(connection, "pages", len(waiting))
        entries = []
        for number, (each, spelling) in enumerate(zip(waiting, spellings, strict=True), first):
            if identities[spelling].forgotten:
                self._report.skipped += 1
                continue
            facts = (self._staging.now, PARSER_VERSION, each.file, each.file_digest, each.digest)
            entries.append(
                (
                    PageRow(number, each.source_id, identities[spelling].id, False, *facts),
                    each.page,
                    each.text,
                )
            )
            self._staged[number] = (each.file, each.digest, each.digest in self._digests)
            self._digests.add(each.digest)
            self._staging.pending.pages_in.add(number)
        batch = PageBatch(entries)
        with self._staging.write() as connection:
            batch.insert(connection)

    def count_outcomes(self, winners: Sequence[CardRow], replacing: Collection[int]) -> None:
        """Once it is known which cards count. `replacing` are the pages that took another's place."""
        counting = {card.digest for card in winners}
        for number, (file, digest, is_copy) in self._staged.items():
            if is_copy:
                self._report.unchanged += 1
            elif digest not in counting:
                self._report.unchanged += 1
                self._report.warn(
                    file, "another page for this person and repository has later activity, and is used"
                )
            elif number in replacing:
                self._report.updated += 1
            else:
                self._report.added += 1

    def _read_file(self, source: Source, file: PageFile, stored: PageRow | None) -> None:
        data = file.read()
        file_digest = hashlib.sha256(data).hexdigest()[:32]
        if stored and (stored.file_digest, stored.parser_version) == (file_digest, PARSER_VERSION):
            self._report.unchanged += 1
            return
        text = page_text(data)
        page = parse_page(text)
        if (redacted := self._staging.forgotten.redact_page(text, page.name)) != text:
            text, page = redacted, parse_page(redacted)
        read = _Read(source.id, file.name, file_digest, pages.digest_of(page), page, text)
        if source.kind == SourceKind.UPLOAD:
            # Two uploads of one name may be two people's pages.
            read = read._replace(file=f"{file.name} ({read.digest[:8]})")
            stored = self._stored[source.id].get(read.file)
        if stored and (stored.digest == read.digest or self._is_older(read, stored)):
            self._report.unchanged += 1
        else:
            self._stage(read, stored)

    def _read_stored_text(self, stored: PageRow) -> None:
        if stored.parser_version == PARSER_VERSION:
            return
        with self._staging.database.read() as connection:
            text = pages.raw_text(connection, stored.id)
        try:
            page = parse_page(text)
        except PageError:
            return
        self._stage(
            _Read(stored.source_id, stored.file, stored.file_digest, pages.digest_of(page), page, text),
            stored,
        )

    def _is_older(self, read: _Read, stored: PageRow) -> bool:
        with self._staging.database.read() as connection:
            kept = pages.load_pages(connection, [stored.id])[stored.id]
        same_subject = kept.name == read.page.name and _repos(kept) == _repos(read.page)
        latest = max(card.last for card in kept.cards)
        if not same_subject or max(card.last for card in read.page.cards) >= latest:
            return False
        self._report.warn(
            read.file, f"the stored page has later activity ({month_name(latest)}), and is kept"
        )
        return True

    def _stage(self, read: _Read, stored: PageRow | None) -> None:
        if stored:
            self._staging.pending.pages_out.add(stored.id)
        for warning in read.page.warnings:
            self._report.warn(read.file, warning)
        self._waiting.append(read)
        if len(self._waiting) >= _BATCH:
            self.flush()


def _repos(page: Page) -> set[str]:
    return {repo_key(card.name) for card in page.cards}


def _looks_damaged(error: PageError, file: PageFile) -> bool:
    """A file of another ending is a stray unless it is a page gone wrong. Empty and huge ones say nothing."""
    if isinstance(error, NotAPageError):
        return False
    try:
        page_text(file.read())
    except PageError:
        return False
    return True
