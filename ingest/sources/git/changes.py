"""Histories that wait to go live, and those that they replace."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import Connection

from ingest.publishing.changes import Appearance, RepositorySightings, Settlement
from ingest.sources.git.moves import follow_moves
from ingest.sources.git.restricting import follow_restrictions
from storage.git import histories
from storage.git.histories import History, PathRow, SightingRow, TagReach
from storage.people import identities


class StagedHistory(NamedTuple):
    history: History
    sightings: list[SightingRow]
    paths: list[PathRow]
    tags: dict[str, TagReach] | None  # None when they have not changed
    needs_settling: bool
    forgettings: int  # how many people had been forgotten when its reading began


@dataclass
class GitChanges:
    staged: list[StagedHistory] = field(default_factory=list)
    retired: set[int] = field(default_factory=set)

    def absorb(self, other: "GitChanges") -> None:
        self.staged += other.staged
        self.retired |= other.retired

    @property
    def needs_settling(self) -> bool:
        return bool(self.retired) or any(each.needs_settling for each in self.staged)

    def sightings(self, connection: Connection) -> list[RepositorySightings]:
        live = {history.id: history for history in histories.live_histories(connection)}
        rows = defaultdict(list)
        for row in histories.all_sightings(connection):
            rows[row.history_id].append(row)
        for each in self.staged:
            live[each.history.id], rows[each.history.id] = each.history, each.sightings
        return [
            RepositorySightings(
                history.address, history.repository_id, list(map(_appearance, rows[history.id]))
            )
            for history in sorted(live.values(), key=lambda each: -each.last_at)
            if history.id not in self.retired
        ]

    def publish(self, connection: Connection, settlement: Settlement | None) -> None:
        before = histories.live_histories(connection)
        histories.retire(connection, self.retired)
        settled_as = {history.id: history.repository_id for history in before}
        for each in self.staged:
            each = _without_the_forgotten(connection, each)
            # Another ingest may have settled which repository is which since this one began.
            each.history.repository_id = settled_as.get(each.history.id, each.history.repository_id)
            histories.save_history(connection, each.history)
            histories.save_sightings(connection, each.history.id, each.sightings)
            histories.save_paths(connection, each.paths)
            if each.tags is not None:
                histories.save_tags(connection, each.history.id, each.tags)
        if settlement is None:
            return
        after = histories.live_histories(connection)
        follow_moves(connection, before, after)
        for history in after:
            if (settled := settlement.repository_ids[history.address]) != history.repository_id:
                histories.save_history(connection, replace(history, repository_id=settled))
        follow_restrictions(connection, before, histories.live_histories(connection))


def _without_the_forgotten(connection: Connection, staged: StagedHistory) -> StagedHistory:
    """An erasure reaches what is in the store, and not what an ingest still holds in memory."""
    if staged.forgettings == identities.forgettings(connection):
        return staged
    forgotten = identities.forgotten_people(connection)
    ids = identities.forgotten_ids(connection)
    return staged._replace(
        history=replace(
            staged.history, codeowners=forgotten.redact(staged.history.codeowners), files_digest=""
        ),
        sightings=[
            row._replace(mapped_name=None, mapped_email=None) if row.identity_id in ids else row
            for row in staged.sightings
        ],
    )


def _appearance(row: SightingRow) -> Appearance:
    mapped = None if row.mapped_name is None else (row.mapped_name, row.mapped_email or "")
    return Appearance(row.identity_id, row.first_at, row.last_at, row.commits, mapped)
