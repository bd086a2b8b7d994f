"""Asks a forge whose the addresses in a history's new commits are."""

from domain.people.names import is_personal_address
from ingest.publishing.staging import Staging
from ingest.sources.forges.accounts import address_rows, identify_accounts
from ingest.sources.forges.changes import note_news
from ingest.sources.forges.forge import Forge
from storage.forges import accounts
from storage.forges.accounts import FROM_COMMITS, access_mark
from storage.forges.repos import ForgeRepo
from storage.git import activity
from storage.git.histories import History
from storage.ids import first_id
from storage.people import identities

# The latest authors. In a long history the rest are left to the other evidence.
_MOST_ASKED = 2000


def link_authors(
    staging: Staging, forge: Forge, url: str, repo: ForgeRepo, history: History, asked: set[str]
) -> None:
    """`asked` has the addresses that this ingest has asked about, in any repository."""
    wanted = _unlinked_addresses(staging, repo, history, asked)
    found = forge.authors(repo.listed, list(wanted.values())) if wanted else {}
    asked.update(wanted)
    addresses: dict[int, set[str]] = {}
    for email, sha in wanted.items():
        if sha in found:
            addresses.setdefault(found[sha].id, set()).add(email)
    if addresses:
        with staging.write() as connection:
            ids = identify_accounts(staging, connection, url, found.values(), addresses)
            own = {ids[forge_id]: each for forge_id, each in addresses.items()}
            accounts.add_addresses(connection, address_rows(staging, FROM_COMMITS, own))
            note_news(connection)


def _unlinked_addresses(
    staging: Staging, repo: ForgeRepo, history: History, asked: set[str]
) -> dict[str, str]:
    """Returns the new commits' addresses that no account is known for, each with its latest commit."""
    first = first_id(history.id)
    start = repo.authors_until if first <= repo.authors_until <= history.end_id else first
    with staging.database.read() as connection:
        latest = activity.latest_hashes(connection, start, history.end_id)
        emails = {row.id: row.email.casefold() for row in identities.identity_rows(connection, latest)}
        marks = {email: access_mark(staging.salt, email) for email in emails.values()}
        linked = accounts.known_marks(connection, list(marks.values()))
    unlinked = {
        email: sha
        for id_, sha in latest.items()
        if is_personal_address(email := emails[id_]) and email not in asked and marks[email] not in linked
    }
    return dict(list(unlinked.items())[-_MOST_ASKED:])
