"""Stores a survey: new, renamed, transferred and vanished repositories, and who may read each."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from urllib.parse import urlsplit

from sqlalchemy import Connection

from domain.forges import Account, ListedRepo, Readers, Staff, Visibility
from ingest.publishing.staging import Staging
from ingest.run.forges.surveying import Survey
from ingest.sources.forges.accounts import address_rows, identify_accounts
from ingest.sources.forges.changes import note_news
from storage import sources
from storage.forges import accounts, organizations
from storage.forges.accounts import access_mark
from storage.forges.organizations import Organization, TeamRow
from storage.forges.repos import ForgeRepo, all_forge_repos, save_forge_repos
from storage.sources import SourceKind
from storage.sql import DATA_REVISION, advance

_OUT_OF_REACH = "the token can no longer see it, so it is closed and its data is kept"


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def follow(staging: Staging, connection: Connection, organization: Organization, found: Survey) -> None:
    ids = identify_accounts(staging, connection, organization.url, found.accounts, found.addresses or {})
    connected = organizations.ids_by_login(connection, organization.url)
    stored = {
        repo.forge_id: repo
        for repo in all_forge_repos(connection)
        if repo.web_url.startswith(f"{organization.url}/")
    }
    changed = []
    for listed in found.wanted.values():
        before = stored.get(listed.id) or ForgeRepo(
            _register(connection, organization, listed), organization.id, listed.id
        )
        repo = _as_listed(before, organization, listed, found.at)
        repo.organization_id = connected.get(listed.owner, organization.id)
        _update_readers(staging, repo, before, found, ids)
        if repo.full_path != before.full_path:
            _register(connection, organization, listed)
            note_news(connection)
        changed.append(repo)
    for forge_id in stored.keys() & found.unwanted.keys():
        visibility = found.unwanted[forge_id].value
        changed.append(replace(stored[forge_id], organization_id=None, visibility=visibility))
    for forge_id in found.out_of_reach:
        closed = replace(stored[forge_id], visibility=Visibility.PRIVATE.value, listed_at=0)
        closed.forget_readers()
        sources.record_outcome(connection, closed.source_id, staging.now, _OUT_OF_REACH)
        staging.report.fail(closed.full_path, _OUT_OF_REACH)
        changed.append(closed)
    save_forge_repos(connection, changed)
    if found.error is None:
        _save_staff(staging, connection, organization, found, ids)
    advance(connection, DATA_REVISION)


def _update_readers(
    staging: Staging, repo: ForgeRepo, before: ForgeRepo, found: Survey, ids: Mapping[int, int]
) -> None:
    if repo.visibility == Visibility.PUBLIC:
        repo.forget_readers()
        repo.readers_at = staging.now
    elif readers := found.readers.get(repo.forge_id):
        _set_readers(staging, repo, readers, found.deactivated, ids)
    elif (repo.visibility, repo.organization_id) != (before.visibility, before.organization_id):
        repo.forget_readers()
    elif found.error is None:
        # The teams are about to be replaced, and whether they still read it is not known.
        repo.reader_teams = []


def _set_readers(
    staging: Staging, repo: ForgeRepo, readers: Readers, deactivated: Set[int], ids: Mapping[int, int]
) -> None:
    """A team whose name is masked may no longer be told from another, so its members are listed."""
    masked = [team for team in readers.teams if staging.clean(team.slug) != team.slug]
    named = [*readers.accounts, *(each for team in masked for each in team.members)]
    repo.readers = sorted({ids[each.id] for each in named if each.id not in deactivated})
    repo.reader_teams = sorted(
        access_mark(staging.salt, team.slug) for team in readers.teams if team not in masked
    )
    repo.has_all_members, repo.readers_at = readers.has_all_members, staging.now


def _register(connection: Connection, organization: Organization, listed: ListedRepo) -> int:
    """Adds or renames the repository's source, and returns that source's id."""
    location = f"{organization.forge}:{organization.url.partition('://')[2]}/{listed.id}"
    return sources.register(connection, SourceKind.FORGE, location, listed.full_path, confined=False)


def _as_listed(repo: ForgeRepo, organization: Organization, listed: ListedRepo, at: int) -> ForgeRepo:
    former = dict.fromkeys(filter(None, [*repo.former_paths, repo.full_path]))
    return replace(
        repo,
        handle=listed.handle,
        host=host_of(organization.url),
        full_path=listed.full_path,
        web_url=f"{organization.url}/{listed.full_path}",
        visibility=listed.visibility.value,
        former_paths=[path for path in former if path.casefold() != listed.full_path.casefold()],
        pushed_at=listed.pushed_at,
        version=listed.version,
        pull_count=listed.pull_count,
        pulls_updated_at=listed.pulls_updated_at,
        listed_at=at,
    )


def _save_staff(
    staging: Staging,
    connection: Connection,
    organization: Organization,
    found: Survey,
    ids: Mapping[int, int],
) -> None:
    def identity_ids(listed: Iterable[Account]) -> list[int]:
        return sorted({ids[each.id] for each in listed})

    staff = found.staff.without(found.deactivated) if found.staff else Staff((), (), ())
    members, owners = identity_ids(staff.members), identity_ids(staff.owners)
    staff_at = staging.now if found.staff else organization.staff_at
    organizations.update_organization(
        connection, organization.id, members=members, owners=owners, staff_at=staff_at
    )
    rows = [
        TeamRow(organization.id, staging.clean(slug), staging.clean(title), is_secret, identity_ids(own))
        for slug, title, is_secret, own in staff.teams
    ]
    organizations.replace_teams(connection, organization.id, rows)
    before = {row for row in accounts.all_addresses(connection) if row.organization_id == organization.id}
    confirmed = before
    if found.addresses is not None:
        by_identity = {ids[id_]: own for id_, own in found.addresses.items() if id_ in ids}
        confirmed = address_rows(staging, organization.id, by_identity)
    if confirmed != before or members != organization.members:
        accounts.remove_confirmed_addresses(connection, organization.id)
        accounts.add_addresses(connection, confirmed)
        note_news(connection)
