"""Turns a plain source's repository into the forge's, without reading it again."""

import shutil
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from domain.git.remotes import parse_remote
from ingest.publishing.staging import Staging
from ingest.run.forges.following import host_of
from ingest.sources.forges.changes import note_news
from ingest.sources.git.clones import clone_folder
from storage import sources
from storage.forges.organizations import Organization
from storage.forges.repos import all_forge_repos, update_forge_repo
from storage.git import histories
from storage.git.histories import History
from storage.sources import Source, SourceKind
from storage.work import claims


def plain_histories(connection: Connection, url: str) -> dict[str, list[History]]:
    """Returns the histories that an admin added and that may be on this forge, by folded `owner/name`."""
    kinds = {source.id: source.kind for source in sources.sources_by_id(connection).values()}
    found: dict[str, list[History]] = {}
    for history in histories.live_histories(connection):
        remote = parse_remote(history.location) or parse_remote(history.web_url or "")
        addresses = [history.address, *([remote.address] if remote else [])]
        may_be_there = {each.host for each in addresses} <= {"", host_of(url)}
        if may_be_there and kinds.get(history.source_id) != SourceKind.FORGE:
            # The forge may stand in a folder of its server.
            found.setdefault("/".join(addresses[-1].path.casefold().split("/")[-2:]), []).append(history)
    return found


def take_over(staging: Staging, connection: Connection, organization: Organization) -> None:
    """Hands each such history to the forge's source.

    One that another ingest is reading waits for the next refresh, though the forge's rules hold for it
    already.
    """
    plain = plain_histories(connection, organization.url)
    everything = sources.sources_by_id(connection)
    for repo in all_forge_repos(connection) if plain else ():
        paths = [repo.full_path, *repo.former_paths] if repo.organization_id == organization.id else []
        for history in (each for path in paths for each in plain.pop(path.casefold(), ())):
            names = claims.of_sources([history.source_id, repo.source_id])
            if claims.take_all(connection, staging.lease, names):
                _hand_over(
                    staging, connection, history, everything[history.source_id], everything[repo.source_id]
                )
                claims.release(connection, staging.lease, names)


def _hand_over(
    staging: Staging, connection: Connection, history: History, plain: Source, on_forge: Source
) -> None:
    """Gives the history and its clone to the forge's source, or drops both if that has its own."""
    clone = clone_folder(staging.options.data_dir, on_forge.location)
    old_clone = clone_folder(staging.options.data_dir, history.location)
    if any(each.live for each in histories.histories_of_sources(connection, [on_forge.id])):
        histories.retire(connection, [history.id])
        note_news(connection)
    else:
        histories.save_history(
            connection, replace(history, source_id=on_forge.id, location=on_forge.location)
        )
        sources.record_outcome(connection, on_forge.id, plain.succeeded_at or 0, None)
        with suppress(OSError):
            old_clone.rename(clone)
    shutil.rmtree(old_clone, ignore_errors=True)
    if history.location == plain.location:
        sources.unregister(connection, plain.id)
    update_forge_repo(connection, on_forge.id, was_plain=True)
