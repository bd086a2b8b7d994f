"""Deletes commits that no question sees, and what histories hold of somebody who is forgotten."""

import shutil
from collections.abc import Collection

from sqlalchemy import Connection

from domain.terms import terms_in, topic_words
from ingest.publishing.staging import Staging
from ingest.sources.git.clones import clone_folder
from ingest.sources.git.writing.file_index import remove_files
from ingest.sources.reader import Erasure
from storage import sources
from storage.git import activity, histories
from storage.people import erasure
from storage.search import documents, files
from storage.search.documents import Field
from storage.sources import Source, SourceKind
from storage.sql import advance
from storage.work import claims


def sweep(staging: Staging) -> None:
    with staging.database.read() as reader:
        untidy = histories.sources_with_leftovers(reader) | {each.id for each in _untried(reader)}
        if not staging.options.index_source:
            indexed = {id_ for id_, _, _ in files.file_totals(reader)}
            untidy |= {each.source_id for each in histories.all_histories(reader) if each.id in indexed}
    if not untidy:
        return
    mine = staging.claim_sources(untidy)
    sweep_claimed(staging, mine)
    with staging.write() as connection:
        for source in _untried(connection):
            if source.id in mine:
                shutil.rmtree(clone_folder(staging.options.data_dir, source.location), ignore_errors=True)
                sources.unregister(connection, source.id)
    staging.release(claims.of_sources(mine))


def _untried(connection: Connection) -> list[Source]:
    """Plain sources whose first ingest has not finished."""
    everything = sources.all_sources(connection, with_untried=True)
    return [each for each in everything if each.checked_at is None and each.kind != SourceKind.FORGE]


def sweep_claimed(staging: Staging, source_ids: Collection[int]) -> None:
    with staging.database.read() as reader:
        theirs = histories.histories_of_sources(reader, source_ids)
        for history in theirs:
            for batch in histories.leftover_batches(reader, history):
                with staging.write() as connection:
                    histories.remove_commits(connection, batch)
        retired = [history.id for history in theirs if not history.live]
        unindexed = retired if staging.options.index_source else [history.id for history in theirs]
        unwanted = [row.id for history_id in unindexed for row in files.files_of(reader, history_id)]
    if unwanted:
        with staging.write() as connection:
            files.mark_incomplete(connection, unindexed)
            advance(connection, erasure.LINGERING_FILES)
        remove_files(staging, unwanted)
        staging.purge_index(documents.FILE_INDEX)
    for history_id in retired:
        with staging.write() as connection:
            histories.remove_history(connection, history_id)
    # A history that was read under older rules may have indexed a spelling that is now kept out.
    if retired and staging.forgotten:
        staging.purge_index(documents.COMMIT_INDEX)


def erase(staging: Staging, forgotten: Erasure) -> None:
    _erase_commits(staging, forgotten.identity_ids, forgotten.name_terms)
    _erase_files(staging, forgotten)


def _erase_files(staging: Staging, forgotten: Erasure) -> None:
    """A file that may name them leaves the index. The next refresh reads it again, without them."""
    ways = forgotten.name_terms
    ways += [{word.term for word in topic_words(email)} for email in forgotten.emails]
    with staging.write() as connection:
        history_ids = [history.id for history in histories.all_histories(connection)]
        ids = {
            id_
            for terms in ways
            if terms and history_ids
            for id_ in files.files_with(connection, Field.WORD, [terms], history_ids)
        }
        files.mark_incomplete(connection, {row.history_id for row in files.files_by_id(connection, ids)})
    remove_files(staging, sorted(ids))


def _erase_commits(staging: Staging, ids: set[int], name_terms: list[set[str]]) -> None:
    with staging.database.read() as reader:
        for batch in erasure.all_subjects(reader):
            own = [each for each in batch if each.author_id in ids]
            others = (each for each in batch if each.author_id not in ids)
            changed = {
                each: text
                for each in others
                if (text := staging.forgotten.redact(each.subject)) != each.subject
            }
            explained = activity.explanations_of(reader, [each.id for each in batch]).items()
            reworded = {
                id_: new for id_, text in explained if (new := staging.forgotten.redact(text)) != text
            }
            if not own and not changed and not reworded:
                continue
            with staging.write() as connection:
                erasure.rewrite_explanations(connection, reworded)
                erasure.remove_explanations(connection, [each.id for each in own])
                documents.remove_documents(
                    connection, documents.COMMIT_INDEX, [each.document_id for each in own]
                )
                for each, text in changed.items():
                    terms = terms_in(each.subject) - terms_in(text)
                    documents.remove_terms(connection, Field.SUBJECT, terms, each.document_id)
                if own or changed:
                    erasure.rewrite_subjects(connection, dict.fromkeys(own, "") | changed)
    # Bodies are kept only as loose words, so any that has all the words of a name loses them.
    with staging.write() as connection:
        for terms in name_terms:
            documents.remove_terms(connection, Field.BODY, terms)
