"""Asks a forge which repositories an organization has, and who may read them. Nothing is stored here."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.forges import Account, ListedRepo, Readers, Staff, Visibility
from ingest.sources.forges.forge import Forge, ForgeError, RefusalError
from storage.forges.organizations import Organization
from storage.forges.repos import ForgeRepo


class Known(NamedTuple):
    """What the store has of the organization's forge."""

    own: Collection[ForgeRepo]
    plain_paths: Collection[str]  # of the repositories that an admin has added by themselves
    connected: Collection[str]  # the organizations' logins, case-folded


@dataclass
class Survey:
    at: int  # by the forge's clock, from before anything was listed
    wanted: dict[int, ListedRepo] = field(default_factory=dict)
    unwanted: dict[int, Visibility] = field(default_factory=dict)  # left out, or deleted
    out_of_reach: set[int] = field(default_factory=set)  # they may still exist
    left_out: int = 0
    staff: Staff | None = None
    readers: dict[int, Readers] = field(default_factory=dict)
    addresses: Mapping[int, set[str]] | None = None  # None if they could not be read
    deactivated: set[int] = field(default_factory=set)  # accounts
    error: str | None = None  # why the permissions could not be read

    @property
    def accounts(self) -> list[Account]:
        groups = [each.accounts for each in self.readers.values()]
        if self.staff:
            groups += [self.staff.members, self.staff.owners, *(team.members for team in self.staff.teams)]
        return [account for group in groups for account in group]


def survey(forge: Forge, organization: Organization, known: Known) -> Survey:
    listed = {each.id: each for each in forge.repositories()}
    found, absent = Survey(forge.state.first_reply_at), []
    is_all_gone = not listed and len(known.own) > 1
    for repo in known.own:
        try:
            if moved := listed.get(repo.forge_id) or forge.repository(repo.handle):
                listed[moved.id] = moved
            else:
                absent.append(repo)
        except RefusalError:
            found.out_of_reach.add(repo.forge_id)
    was_plain = {repo.forge_id for repo in known.own if repo.was_plain}
    for each in listed.values():
        is_asked_for = each.id in was_plain or each.full_path.casefold() in known.plain_paths
        if _is_wanted(each, organization, known.connected, is_asked_for):
            found.wanted[each.id] = each
        else:
            found.unwanted[each.id] = each.visibility
    found.left_out = len(found.unwanted)
    try:
        _read_permissions(forge, found)
    except ForgeError as error:
        found.readers, found.error = {}, f"its permissions could not be read: {error}"
    # To a token that has lost its standing, a private repository looks deleted.
    has_standing = found.staff is not None or not (organization.staff_at or found.error)
    for repo in absent:
        if not is_all_gone and (has_standing or repo.visibility == Visibility.PUBLIC):
            # One that has vanished may have been made private somewhere else.
            found.unwanted[repo.forge_id] = Visibility.PRIVATE
        else:
            found.out_of_reach.add(repo.forge_id)
    return found


def _is_wanted(
    repo: ListedRepo, organization: Organization, connected: Collection[str], is_asked_for: bool
) -> bool:
    selection, is_at_home = organization.selection, repo.belongs_to(organization.login)
    if not (is_at_home or repo.owner in connected or repo.visibility is Visibility.PUBLIC):
        return False
    if is_asked_for:
        return not selection.excludes(repo)
    return (selection if is_at_home else selection._replace(include=())).wants(repo)


def _read_permissions(forge: Forge, found: Survey) -> None:
    guarded = [each for each in found.wanted.values() if each.visibility is not Visibility.PUBLIC]
    found.staff = forge.staff()
    found.readers = forge.readers(guarded, found.staff)
    found.deactivated = forge.deactivated(set(found.accounts), guarded)
    # Who has lost access must count at once, even while the addresses cannot be read.
    with suppress(ForgeError):
        found.addresses = forge.confirmed_addresses()
