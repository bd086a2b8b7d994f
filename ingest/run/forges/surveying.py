"""Asks a forge which repositories an organization has, and who may read them. Nothing is stored here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from domain.forges import Account, ListedRepo, Readers, Staff, Visibility
from ingest.sources.forges.forge import Forge, ForgeError, RefusalError
from storage.forges.organizations import Organization
from storage.forges.repos import ForgeRepo


@dataclass
class Survey:
    at: int  # by the forge's clock, from before anything was listed
    wanted: dict[int, ListedRepo] = field(default_factory=dict)
    unwanted: set[int] = field(default_factory=set)  # left out, or deleted
    out_of_reach: set[int] = field(default_factory=set)  # they may still exist
    left_out: int = 0
    staff: Staff | None = None
    readers: dict[int, Readers] = field(default_factory=dict)
    addresses: Mapping[int, set[str]] = field(default_factory=dict)
    error: str | None = None  # why the permissions could not be read

    @property
    def accounts(self) -> list[Account]:
        groups = [each.accounts for each in self.readers.values()]
        if self.staff:
            groups += [self.staff.members, self.staff.owners, *(team.members for team in self.staff.teams)]
        return [account for group in groups for account in group]


def survey(
    forge: Forge, organization: Organization, own: Collection[ForgeRepo], plain_paths: Collection[str]
) -> Survey:
    """`plain_paths` are those of this forge's repositories that an admin has added by themselves."""
    listed = {each.id: each for each in forge.repositories()}
    found, absent = Survey(forge.state.first_reply_at), []
    if not listed and len(own) > 1:
        raise ForgeError("the token is shown none of its repositories any more, so what was stored is kept")
    for repo in own:
        try:
            if moved := listed.get(repo.forge_id) or forge.repository(repo.handle):
                listed[moved.id] = moved
            else:
                absent.append(repo)
        except RefusalError:
            found.out_of_reach.add(repo.forge_id)
    was_plain, selection = {repo.forge_id for repo in own if repo.was_plain}, organization.selection
    for each in listed.values():
        if each.id in was_plain or each.full_path.casefold() in plain_paths:
            is_wanted = not selection.excludes(each)
        else:
            is_wanted = (
                selection if each.belongs_to(organization.login) else selection._replace(include=())
            ).wants(each)
        if is_wanted:
            found.wanted[each.id] = each
    found.unwanted = listed.keys() - found.wanted.keys()
    found.left_out = len(found.unwanted)
    try:
        found.staff = forge.staff()
        private = [each for each in found.wanted.values() if each.visibility is Visibility.PRIVATE]
        found.readers = forge.readers(private, found.staff)
        found.addresses = forge.confirmed_addresses()
    except ForgeError as error:
        found.error = f"its permissions could not be read: {error}"
    # To a token that has lost its standing, a private repository looks deleted.
    has_standing = found.staff is not None or not (organization.staff_at or found.error)
    for repo in absent:
        is_deleted = has_standing or repo.visibility == Visibility.PUBLIC
        (found.unwanted if is_deleted else found.out_of_reach).add(repo.forge_id)
    return found
