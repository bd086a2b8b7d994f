"""Deletes commits that no question sees, and what histories hold of somebody who is forgotten."""

import shutil
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial

from sqlalchemy import Connection

from domain.terms import topic_words
from ingest.publishing.staging import Staging
from ingest.sources.git.clones import clone_folder
from ingest.sources.git.writing.file_index import remove_files
from ingest.sources.reader import Erasure
from storage import sources
from storage.derived.derivations import outdate, outdate_words
from storage.derived.words import body_terms_of, rewrite_body_terms
from storage.git import activity, histories, notes
from storage.people import erasure
from storage.search import files, segments
from storage.search.lexicons import purge_removed_segments
from storage.search.segments import Kind, SegmentRow
from storage.sources import Source, SourceKind
from storage.sql import advance, read_counters
from storage.work import claims


def sweep(staging: Staging) -> None:
    with staging.database.read() as reader:
        untidy = histories.sources_with_leftovers(reader) | {each.id for each in _untried(reader)}
        if not staging.options.index_source:
            indexed = {row.history_id for row in segments.all_segments(reader) if row.kind == Kind.FILES}
            indexed |= notes.histories_with_notes_from_files(reader)
            untidy |= {each.source_id for each in histories.all_histories(reader) if each.id in indexed}
        may_linger = read_counters(reader).get(erasure.LINGERING_FILES)
    if may_linger:
        # An ingest may have been killed after it removed segments, and before it purged their terms.
        purge_removed_segments(staging.database)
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
    everything = sources.sources_by_id(connection).values()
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
    removed = _remove_what_files_gave(staging, unindexed)
    for history_id in retired:
        with staging.write() as connection:
            histories.remove_history(connection, history_id)
    if removed or retired:
        purge_removed_segments(staging.database)


def _remove_what_files_gave(staging: Staging, history_ids: Collection[int]) -> list[SegmentRow]:
    """Removes the histories' indexes of files and their changelogs' notes. Returns the removed segments."""
    with staging.database.read() as reader:
        unwanted = [row for id_ in history_ids for row in segments.segments_of(reader, id_, Kind.FILES)]
        noted = notes.histories_with_notes_from_files(reader).intersection(history_ids)
    for history_id in noted:
        with staging.write() as connection:
            notes.replace_notes(connection, history_id, notes.file_origins(connection, history_id), {})
            outdate(connection, history_id)
    if unwanted or noted:
        with staging.write() as connection:
            files.mark_incomplete(connection, history_ids)
            advance(connection, erasure.LINGERING_FILES)
    for row in unwanted:
        with staging.write() as connection:
            segments.remove_segments(connection, [row])
    return unwanted


def erase(staging: Staging, forgotten: Erasure) -> None:
    _erase_commits(staging, forgotten.identity_ids, forgotten.name_terms)
    _erase_files(staging, forgotten)


def _erase_files(staging: Staging, forgotten: Erasure) -> None:
    """A file that may name them leaves the index. The next refresh reads it again, without them."""
    naming = _files_naming(staging, forgotten)
    with staging.write() as connection:
        files.mark_incomplete(connection, [history_id for history_id, ids in naming.items() if ids])
        # A path may name them too.
        for history in histories.all_histories(connection):
            outdate(connection, history.id)
            texts = {key: entry.text for key, entry in notes.all_notes(connection, history.id)}
            notes.reword_notes(connection, history.id, _redacted(staging, texts))
    for history_id, ids in naming.items():
        remove_files(staging, history_id, ids)


def _files_naming(staging: Staging, forgotten: Erasure) -> dict[int, set[int]]:
    """Returns for each history the indexed files that have all the terms of a name or an address."""
    email_terms = [{word.term for word in topic_words(email)} for email in forgotten.emails]
    term_sets = [terms for terms in (*forgotten.name_terms, *email_terms) if terms]
    found: dict[int, set[int]] = defaultdict(set)
    with staging.database.read() as reader:
        indexes = [row for row in segments.all_segments(reader) if row.kind == Kind.FILES]
        for row in indexes:
            for terms in term_sets:
                found[row.history_id] |= files.files_with_all(reader, row, terms)
    return found


def _redacted(staging: Staging, texts: Mapping[int, str]) -> dict[int, str]:
    """Returns the texts that name somebody who is forgotten, without those names."""
    return {key: new for key, text in texts.items() if (new := staging.forgotten.redact(text)) != text}


def _erase_commits(staging: Staging, ids: set[int], name_terms: list[set[str]]) -> None:
    redacted = partial(_redacted, staging)
    with staging.database.read() as reader:
        for batch in erasure.all_subjects(reader):
            own = [each for each in batch if each.author_id in ids]
            others = {each.id: each.subject for each in batch if each.author_id not in ids}
            subjects = redacted(others) | {each.id: "" for each in own}
            titles = redacted(erasure.merge_titles(reader, others))
            explanations = redacted(activity.explanations_of(reader, others))
            headlines = redacted({id_: each.text for id_, each in notes.headlines_of(reader, others).items()})
            bodies: dict[int, list[str] | None] = {
                id_: kept
                for id_, terms in body_terms_of(reader, others).items()
                if terms and (kept := _without_names(terms, name_terms)) != terms
            }
            if not (subjects or titles or explanations or headlines or bodies):
                continue
            with staging.write() as connection:
                erasure.remove_messages(connection, own)
                erasure.rewrite_messages(connection, subjects, titles, explanations, headlines)
                rewrite_body_terms(connection, bodies | {each.id: None for each in own})
                outdate_words(connection, [*subjects, *titles])


def _without_names(terms: list[str], names: list[set[str]]) -> list[str]:
    """A body is kept only as loose words, so one that has all the words of a name loses them.

    Compounds that hold them, such as `yilmazstyle`, go too.
    """
    words = {word for name in names if name.issubset(terms) for word in name}
    return [
        term for term in terms if not any(word in term if len(word) > 3 else word == term for word in words)
    ]
