"""Every kind of source, and the publishing that takes all of them."""

from collections.abc import Callable

from sqlalchemy import Connection

from ingest.deriving.updating import catch_up
from ingest.publishing.settling import publish, settle_and_publish
from ingest.publishing.staging import Staging
from ingest.sources import forges, git, pages
from ingest.sources.forges.changes import ForgeChanges
from ingest.sources.git.changes import GitChanges

# Where two spell a repository's name differently, the earlier one here is shown.
SOURCE_TYPES = (forges.SOURCE_TYPE, git.SOURCE_TYPE, pages.SOURCE_TYPE)


def resettle(connection: Connection) -> None:
    """Works out who is who again, within the write that changed the evidence."""
    settle_and_publish(connection, [each.no_changes() for each in SOURCE_TYPES])


def publish_forge_news(
    staging: Staging, histories: GitChanges, also: Callable[[Connection], None] = lambda _: None
) -> None:
    with staging.database.read() as connection:
        news = ForgeChanges.pending(connection)
    publish(staging, [news, histories, pages.SOURCE_TYPE.no_changes()], also)
    catch_up(staging.database)
