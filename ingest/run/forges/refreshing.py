"""Connects and refreshes organizations."""

import math
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Literal

from sqlalchemy import Connection

from domain.errors import UserError
from domain.forges import Selection
from domain.months import DAY
from domain.phrases import counted
from ingest.publishing.staging import Staging, reporting_failure
from ingest.run.forges.following import follow
from ingest.run.forges.leaving import remove_leaving
from ingest.run.forges.reading import Reading, is_due
from ingest.run.forges.surveying import Known, Survey, survey
from ingest.run.forges.takeover import plain_histories, take_over
from ingest.sources.forges.clients import access_to, client_for
from ingest.sources.forges.forge import Forge
from storage import sources
from storage.forges import organizations
from storage.forges.organizations import Organization, all_organizations
from storage.forges.repos import ForgeRepo, all_forge_repos
from storage.git.histories import live_histories
from storage.sql import DATA_REVISION, advance
from storage.work import claims
from storage.work.jobs import retry_pause
from storage.work.leases import LeaseLostError

# Which repositories are read. A scheduled refresh leaves first readings, which may be long, to their own job.
Extent = Literal["all", "known", "new"]
_SECONDS_FOR_OLD_PULLS = 300  # in a scheduled refresh, which the next one waits for


def connect(staging: Staging, forge_kind: str, login: str, selection: Selection) -> None:
    """Nothing is stored unless the forge lists the organization."""
    wanted = Organization(0, forge_kind, "", login, selection)
    with reporting_failure(partial(staging.report.fail, wanted.label)), ExitStack() as resources:
        wanted.url = access_to(forge_kind, staging.options).url
        forge = resources.enter_context(_client(staging, wanted))
        with _listing_lock(staging, wanted):
            with staging.database.read() as connection:
                organization = organizations.find_organization(connection, forge_kind, login) or wanted
            if organization.url != wanted.url:
                raise UserError(f"it is connected at {organization.url}. Disconnect it first")
            organization.selection = selection
            found = _survey(staging, organization, forge)
            if not found.wanted and not organization.id:
                raise UserError(
                    f"the patterns, forks and archives leave none of its "
                    f"{counted(found.left_out, 'repository')}"
                    if found.left_out
                    else "the token is shown no repository there"
                )
            with staging.write() as connection:
                organization.id = organization.id or advance(connection, "organizations")
                organizations.save_organization(connection, organization)
                _store(staging, connection, organization, forge, found)
        staging.report.left_out += found.left_out
        remove_leaving(staging)
        _read(staging, organization, forge, "all", None)


def refresh(
    staging: Staging, organization_ids: Collection[int], extent: Extent, only: Collection[int] | None = None
) -> None:
    """`only` limits the reading to some sources. The listing and the permissions are always whole."""
    with staging.database.read() as connection:
        wanted = [each for each in all_organizations(connection).values() if each.id in organization_ids]
    with ExitStack() as resources:
        listed = []
        for organization in wanted:
            with reporting_failure(partial(_record_failure, staging, organization)):
                forge = resources.enter_context(_client(staging, organization))
                if extent != "new":
                    _list_again(staging, organization, forge)
                listed.append((organization, forge))
        # Only now, since one that has left an organization may have turned up in another.
        remove_leaving(staging)
        for organization, forge in listed:
            _read(staging, organization, forge, extent, only)


@contextmanager
def _client(staging: Staging, organization: Organization) -> Iterator[Forge]:
    def wait(seconds: float, cause: str) -> None:
        staging.progress(f"Waiting {seconds:,.0f} s for {organization.label}: {cause}", 0, 0)
        if staging.lease.released.wait(seconds):
            raise LeaseLostError("The ingest was stopped.")

    with client_for(organization, staging.options, wait) as forge:
        yield forge


@contextmanager
def _listing_lock(staging: Staging, organization: Organization) -> Iterator[None]:
    """Holds the organization's claim, so that an older listing never overwrites a newer one."""
    staging.wait_for(claim := [f"listing {organization.label.casefold()}"])
    try:
        yield
    finally:
        staging.release(claim)


def _list_again(staging: Staging, organization: Organization, forge: Forge) -> None:
    with _listing_lock(staging, organization):
        with staging.database.read() as connection:
            current = all_organizations(connection).get(organization.id)
        if current:
            found = _survey(staging, current, forge)
            with staging.write() as connection:
                if organization.id in all_organizations(connection):
                    _store(staging, connection, current, forge, found)


def _survey(staging: Staging, organization: Organization, forge: Forge) -> Survey:
    staging.progress(f"Listing {organization.label}", 0, 0)
    with staging.database.read() as connection:
        own = [repo for repo in all_forge_repos(connection) if repo.organization_id == organization.id]
        plain = plain_histories(connection, organization.url)
        connected = organizations.ids_by_login(connection, organization.url)
    return survey(forge, organization, Known(own, plain, connected))


def _store(
    staging: Staging, connection: Connection, organization: Organization, forge: Forge, found: Survey
) -> None:
    if organization.error:
        # Its repositories failed only because it did, and need not wait to be tried again.
        sources.clear_failures(connection, organization.error)
    follow(staging, connection, organization, found)
    take_over(staging, connection, organization)
    organizations.record_listing(connection, organization.id, staging.now, found.error)
    missing = sorted(forge.state.missing)
    organizations.update_organization(connection, organization.id, missing=missing)
    _save_state(connection, organization, forge)
    if found.error:
        staging.report.fail(organization.label, found.error)
    for permission in missing:
        staging.report.warn(organization.label, f"missing permission: {permission}")


def _record_failure(staging: Staging, organization: Organization, error: str) -> None:
    staging.report.fail(organization.label, error)
    with staging.write() as connection:
        record_failure(connection, organization.id, staging.now, error)


def record_failure(connection: Connection, organization_id: int, now: int, error: str) -> None:
    """An organization's repositories fail with it, so that answers say their age. Admins are told once."""
    organizations.record_listing(connection, organization_id, now, error)
    read = {source.id for source in sources.all_sources(connection)}
    for repo in all_forge_repos(connection):
        if repo.organization_id == organization_id and repo.source_id in read:
            sources.record_outcome(connection, repo.source_id, now, error)
            sources.mark_alerted(connection, repo.source_id)
    advance(connection, DATA_REVISION)


def _read(
    staging: Staging, organization: Organization, forge: Forge, extent: Extent, only: Collection[int] | None
) -> None:
    with staging.write() as connection:
        due = _due(staging, connection, organization, extent, only)
    if due:
        seconds = _SECONDS_FOR_OLD_PULLS if extent == "known" else math.inf
        Reading(staging, organization, forge, waits=only is not None).run(due, seconds)
        with staging.write() as connection:
            _save_state(connection, organization, forge)


def _save_state(connection: Connection, organization: Organization, forge: Forge) -> None:
    quota = {"quota": forge.state.quota} if forge.state.quota else {}
    organizations.update_organization(connection, organization.id, page_sizes=forge.state.page_sizes, **quota)


def _due(
    staging: Staging,
    connection: Connection,
    organization: Organization,
    extent: Extent,
    only: Collection[int] | None,
) -> list[ForgeRepo]:
    """Returns the repositories to read now, and marks those that have not changed as up to date."""
    everything = sources.sources_by_id(connection)
    histories = {history.source_id: history for history in live_histories(connection)}
    own = [repo for repo in all_forge_repos(connection) if repo.organization_id == organization.id]
    new = {repo.source_id for repo in own if everything[repo.source_id].checked_at is None}
    if extent == "all" and only is None and new & claims.busy_sources(connection):
        extent = "known"
    due, current = [], []
    for repo in own:
        source = everything[repo.source_id]
        is_within_extent = extent in ("all", "new" if source.id in new else "known")
        if not (repo.listed_at and is_within_extent and (only is None or source.id in only)):
            continue
        # A failing repository may take long to fail, so the schedule tries it less and less often.
        retry_at = (source.checked_at or 0) + retry_pause(source.failures, DAY)
        if not is_due(repo, source, histories.get(source.id), staging.options):
            current.append(source.id)
        elif extent != "known" or not source.failures or retry_at <= staging.now:
            due.append(repo)
    sources.record_up_to_date(connection, current, staging.now)
    advance(connection, DATA_REVISION)
    staging.report.unchanged += len(current)
    return due
