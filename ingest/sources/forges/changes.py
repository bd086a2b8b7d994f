"""What forges add to who is who, and to which repository is which."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import Connection

from domain.repositories import Address
from ingest.publishing.changes import Appearance, RepositorySightings, Settlement
from storage.forges import pulls
from storage.forges.organizations import all_organizations
from storage.forges.repos import all_forge_repos, update_forge_repo
from storage.sql import advance, read_counters

_NEWS, _SETTLED_NEWS = "forge news", "forge news settled"


def note_news(connection: Connection) -> None:
    """Call this in the write that changes an account or a name, so that it is settled even after a kill."""
    advance(connection, _NEWS)


@dataclass
class ForgeChanges:
    """A forge's rows are live at once. A question passes over accounts that are nobody's yet."""

    needs_settling: bool = False
    _unsettled: int = 0

    @classmethod
    def pending(cls, connection: Connection) -> "ForgeChanges":
        return cls(_unsettled_news(connection) > 0)

    def sightings(self, connection: Connection) -> list[RepositorySightings]:
        self._unsettled = _unsettled_news(connection)
        organizations, appearances = all_organizations(connection), defaultdict(list)
        for source_id, account_id, first, last in pulls.participants(connection):
            appearances[source_id].append(Appearance(account_id, first, last, 0))
        sightings = []
        for repo in all_forge_repos(connection):
            # Seen in one of its repositories, an organization's members are colleagues in all of them.
            if organization := organizations.pop(repo.organization_id or 0, None):
                at = organization.staff_at
                appearances[repo.source_id] += [Appearance(id_, at, at, 0) for id_ in organization.members]
            former = [Address(repo.host, path) for path in repo.former_paths]
            sightings.append(
                RepositorySightings(repo.address, repo.repository_id, appearances[repo.source_id], former)
            )
        return sightings

    def publish(self, connection: Connection, settlement: Settlement | None) -> None:
        if settlement is None:
            return
        advance(connection, _SETTLED_NEWS, self._unsettled)
        for repo in all_forge_repos(connection):
            settled = settlement.repository_ids.get(repo.address, repo.repository_id)
            if settled != repo.repository_id:
                update_forge_repo(connection, repo.source_id, repository_id=settled)


def _unsettled_news(connection: Connection) -> int:
    counters = read_counters(connection)
    return counters.get(_NEWS, 0) - counters.get(_SETTLED_NEWS, 0)
