"""What the readers of one ingest share: its lease, its claims, its report, and the identities they meet."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from domain.errors import UserError
from domain.people.redaction import fingerprint, marks_of
from domain.scrubbing import scrub, scrub_address
from ingest.options import IngestOptions
from ingest.publishing.report import Progress, Report
from storage.database import Database, StoreError
from storage.people import identities
from storage.people.identities import IdentityRow, Origin
from storage.search.documents import purge_step
from storage.sql import advance
from storage.work import claims
from storage.work.leases import Lease, LeaseLostError

Rows = TypeVar("Rows")


class Spelling(NamedTuple):
    """An identity before it has an id. `scope` keeps those with no telling address apart by repository."""

    name: str
    email: str
    scope: str
    origin: Origin = Origin.GIT


class Staging:
    """For one thread. Another gets a `branch`."""

    def __init__(
        self, database: Database, lease: Lease, options: IngestOptions, now: int, progress: Progress
    ) -> None:
        self.database, self.lease, self.options, self.now, self.progress = (
            database,
            lease,
            options,
            now,
            progress,
        )
        self.report = Report()
        self._identities: dict[Spelling, IdentityRow] = {}
        self.forgettings = -1
        with database.read() as connection:
            self.salt = identities.salt(connection)
            self.recall_forgotten(connection)

    def branch(self, progress: Progress = lambda *_: None) -> "Staging":
        return Staging(self.database, self.lease, self.options, self.now, progress)

    def recall_forgotten(self, connection: Connection) -> bool:
        """Says whether somebody has been forgotten since it was last called."""
        if (count := identities.forgettings(connection)) == self.forgettings:
            return False
        self.forgettings = count
        self.forgotten = identities.forgotten_people(connection)
        self.forgotten_ids = identities.forgotten_ids(connection) if self.forgotten else set()
        return True

    def clean(self, text: str) -> str:
        """Text from a source as it may be stored: without secrets, and without anybody who is forgotten."""
        return self.forgotten.redact(scrub(text))

    def clean_name(self, name: str) -> str:
        """Of somebody who is not forgotten, and who may be the namesake of somebody who is."""
        return self.forgotten.redact_within(scrub(name))

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with self.database.write() as connection:
            self.lease.confirm(connection)
            yield connection

    def write_redacted(self, prepare: Callable[[], Rows], save: Callable[[Connection, Rows], None]) -> None:
        """For other people's words. If somebody is forgotten meanwhile, they are prepared again."""
        while True:
            rows = prepare()
            with self.write() as connection:
                if not self.recall_forgotten(connection):
                    save(connection, rows)
                    return

    def claim(self, names: Collection[str]) -> list[str]:
        """Claims those that no other ingest holds, and returns them."""
        with self.write() as connection:
            return claims.take(connection, self.lease, names)

    def claim_sources(self, source_ids: Collection[int]) -> set[int]:
        by_name = dict(zip(claims.of_sources(source_ids), source_ids, strict=True))
        return {by_name[name] for name in self.claim(by_name)}

    def wait_for(self, names: Collection[str]) -> None:
        """Claims all or none, so that two ingests never wait for each other."""
        while True:
            with self.write() as connection:
                if claims.take_all(connection, self.lease, names):
                    self.recall_forgotten(connection)
                    return
            self.pause()

    def pause(self) -> None:
        self.progress("Waiting for another ingest", 0, 0)
        time.sleep(0.25)

    def release(self, names: Collection[str]) -> None:
        with self.write() as connection:
            claims.release(connection, self.lease, names)

    def purge_index(self, index: str) -> None:
        """Rewrites a search index without its deleted words, in writes that are short."""
        is_unfinished = True
        while is_unfinished:
            with self.write() as connection:
                is_unfinished = purge_step(connection, index)

    def identify(
        self, spellings: Mapping[Spelling, tuple[str, str] | None]
    ) -> Mapping[Spelling, IdentityRow]:
        """Gives each spelling its row. The values are what .mailmap makes of them, if anything."""
        new = {self._fingerprint(each): each for each in spellings if each not in self._identities}
        if not new:
            return self._identities
        with self.write() as connection:
            self.recall_forgotten(connection)
            for row in identities.identities_by_fingerprint(connection, list(new)):
                self._identities[spelling := new.pop(row.fingerprint)] = row
                if row.forgotten and row.person_id:
                    # Marks that an earlier release made lack the kinds that were added since.
                    identities.add_marks(connection, row.person_id, marks_of(self.salt, *spelling[:2]))
                    self.forgettings = -1
            self.recall_forgotten(connection)
            for number, (key, each) in enumerate(new.items(), advance(connection, "identities", len(new))):
                gone = self.forgotten.person([each[:2], spellings[each] or each[:2]])
                name, email = ("", "") if gone else (self.clean_name(each.name), scrub_address(each.email))
                self._identities[each] = IdentityRow(
                    number, key, name, email, each.origin.value, bool(gone), gone, ""
                )
                self.forgotten_ids |= {number} if gone else set()
            identities.add_identities(connection, [self._identities[each] for each in new.values()])
            self.forgotten_ids |= {row.id for each in spellings if (row := self._identities[each]).forgotten}
        return self._identities

    def known_ids(self, spellings: Collection[Spelling]) -> dict[Spelling, int]:
        """Returns the ids of the identities that the store has, and adds no others."""
        wanted = {self._fingerprint(each): each for each in spellings}
        with self.database.read() as connection:
            rows = identities.identities_by_fingerprint(connection, list(wanted))
        return {wanted[row.fingerprint]: row.id for row in rows}

    def _fingerprint(self, spelling: Spelling) -> str:
        return fingerprint(self.salt, spelling.origin, *spelling[:3])


@contextmanager
def reporting_failure(fail: Callable[[str], None]) -> Iterator[None]:
    """Reports a source's own trouble and goes on to the next. The store's trouble ends the ingest."""
    try:
        yield
    except (StoreError, LeaseLostError):
        raise
    except UserError as error:
        fail(str(error))
    except OSError as error:
        fail(
            f"{error.strerror or error}: {error.filename}" if error.filename else str(error.strerror or error)
        )
