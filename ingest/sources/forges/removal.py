"""Deletes the accounts of forges that are no longer connected, and erases people from pull requests."""

from sqlalchemy import Connection

from ingest.publishing.staging import Staging
from ingest.sources.forges.changes import note_news
from ingest.sources.reader import Erasure
from storage.derived.derivations import outdate_words
from storage.forges import accounts, pulls
from storage.forges.organizations import all_organizations


def remove_unused_accounts(connection: Connection) -> None:
    urls = {each.url for each in all_organizations(connection).values()}
    if unused := [row.id for row in accounts.all_accounts(connection) if row.url not in urls]:
        accounts.remove_accounts(connection, unused)
        note_news(connection)


def erase(staging: Staging, forgotten: Erasure) -> None:
    def wording_of(pull: pulls.PullRow) -> tuple[str, list[str]]:
        if pull.author_id in forgotten.identity_ids:
            return "", []
        return staging.forgotten.redact(pull.title), list(map(staging.forgotten.redact, pull.labels))

    with staging.database.read() as reader:
        for batch in pulls.all_pulls(reader):
            reworded = [(pull, *wording_of(pull)) for pull in batch]
            with staging.write() as connection:
                for pull, title, labels in reworded:
                    if (title, labels) != (pull.title, pull.labels):
                        pulls.reword_pull(connection, pull.id, title, labels)
                        outdate_words(connection, pulls.commit_ids_of(connection, pull.id))
    with staging.write() as connection:
        accounts.blank_accounts(connection, forgotten.identity_ids, forgotten.emails)
