"""Removes repositories and organizations that are no longer wanted."""

import shutil
from collections.abc import Collection

from sqlalchemy import Connection

from domain.forges import Visibility
from domain.repositories import Address
from ingest.publishing.staging import Staging
from ingest.run.source_types import publish_forge_news
from ingest.sources.forges.removal import remove_unused_accounts
from ingest.sources.git.changes import GitChanges
from ingest.sources.git.clones import clone_folder
from storage import sources
from storage.forges import organizations, pulls
from storage.forges.organizations import all_organizations
from storage.forges.repos import all_forge_repos, remove_forge_repo, update_forge_repo
from storage.git.histories import histories_of_sources
from storage.permissions import keep_closed
from storage.sql import DATA_REVISION, advance
from storage.work import claims


def disconnect(staging: Staging, organization_id: int) -> None:
    with staging.write() as connection:
        organizations.remove_organization(connection, organization_id)
        advance(connection, DATA_REVISION)
    _wait_and_remove(staging)


def exclude(staging: Staging, source_ids: Collection[int]) -> None:
    with staging.write() as connection:
        for repo in all_forge_repos(connection, source_ids):
            if organization := all_organizations(connection).get(repo.organization_id or 0):
                selection = organization.selection._replace(
                    exclude=[*organization.selection.exclude, repo.full_path]
                )
                organizations.update_organization(connection, organization.id, selection=selection)
            update_forge_repo(connection, repo.source_id, organization_id=None)
    _wait_and_remove(staging)


def remove_leaving(staging: Staging) -> None:
    """Removes the repositories that belong to no organization any more, unless an ingest is reading them.

    They are closed already. It also settles who is who, where a forge has changed that.
    """
    if taken := staging.claim_sources(_leaving_source_ids(staging)):
        _remove_claimed(staging, taken)
    else:
        publish_forge_news(staging, GitChanges())


def _wait_and_remove(staging: Staging) -> None:
    source_ids = _leaving_source_ids(staging)
    staging.wait_for(claims.of_sources(source_ids))
    _remove_claimed(staging, source_ids)


def _leaving_source_ids(staging: Staging) -> list[int]:
    with staging.database.read() as connection:
        return [repo.source_id for repo in all_forge_repos(connection) if not repo.organization_id]


def _remove_claimed(staging: Staging, taken: Collection[int]) -> None:
    with staging.write() as connection:
        leaving = [repo for repo in all_forge_repos(connection, taken) if not repo.organization_id]
        retired = {each.id for each in histories_of_sources(connection, [repo.source_id for repo in leaving])}
        for repo in leaving:
            pulls.remove_pulls_of(connection, repo.source_id)

    def unregister(connection: Connection) -> None:
        for repo in leaving:
            if source := sources.find_source(connection, repo.source_id):
                shutil.rmtree(clone_folder(staging.options.data_dir, source.location), ignore_errors=True)
            sources.unregister(connection, repo.source_id)
            remove_forge_repo(connection, repo)
            if repo.visibility != Visibility.PUBLIC:
                keep_closed(
                    connection, [Address(repo.host, each) for each in (repo.full_path, *repo.former_paths)]
                )
        remove_unused_accounts(connection)

    publish_forge_news(staging, GitChanges(retired=retired), unregister)
    # Removing accounts changes who is who once more.
    publish_forge_news(staging, GitChanges())
    staging.report.removed += [repo.full_path for repo in leaving]
    staging.release(claims.of_sources(taken))
