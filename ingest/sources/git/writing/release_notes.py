"""Stores what maintainers wrote in changelogs, news fragments and tags. What is stored is not read again."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from more_itertools import chunked

from domain.changelogs.entries import (
    WRITTEN_IN,
    Entry,
    entries_in,
    fragment_entries,
    reads_as_a_changelog,
    version_in,
)
from domain.changelogs.files import is_changelog, is_fragment
from domain.clues.references import hash_term
from domain.encodings import best_reading
from domain.git.versions import HAS_A_VERSION
from domain.scrubbing import scrub
from ingest.publishing.staging import Staging
from ingest.sources.git.command import Git
from ingest.sources.git.reading.objects import read_objects
from ingest.sources.git.reading.tag_objects import TagFacts
from storage.git import notes
from storage.git.histories import History, PathRow

_MOST_BYTES = 2 << 20
_MOST_CHANGELOGS, _MOST_FRAGMENTS = 300, 5000
_ROLLING_RELEASES = 24
_FEW_LINES, _LATEST_EDITS = 12, 300
_ADDED_LINE = re.compile(r"^\+(?!\+\+ )(.*)", re.M)
_BATCH = 500


class _Origin(NamedTuple):
    blob: str  # a name by which git finds it
    read: Callable[[str], Iterable[Entry]]


def store_tag_messages(staging: Staging, history: History, tags: Mapping[str, TagFacts]) -> None:
    def read() -> dict[str, list[Entry]]:
        return {
            f"{notes.OF_A_TAG}{name} 0": _cleaned(
                staging, entries_in(scrub(facts.message[:_MOST_BYTES]), release)
            )
            for name, facts in tags.items()
            if (release := version_in(name.replace("_", ".")))
        }

    with staging.database.read() as connection:
        stored = notes.tag_origins(connection, history.id)
    staging.write_redacted(
        read, lambda connection, new: notes.replace_notes(connection, history.id, stored, new)
    )


def store_changelogs(
    staging: Staging, git: Git, history: History, paths: Iterable[PathRow], tags: Mapping[str, str]
) -> None:
    """`tags` maps each tag's name to its commit, oldest first."""
    # The project's own changelog may count as generated, or in UTF-16 as binary.
    own = (row for row in paths if row.authored or "/" not in row.path)
    candidates = (row for row in own if (is_changelog(row.path) or is_fragment(row.path)))
    authored = [row for row in candidates if "\n" not in row.path and staging.clean(row.path) == row.path]
    wanted = _changelogs(staging, git, history, authored, tags) | _fragments(staging, authored)
    with staging.database.read() as connection:
        stored = notes.file_origins(connection, history.id)
    gone = stored - wanted.keys()

    def read(origins: list[str]) -> dict[str, list[Entry]]:
        contents = read_objects(git, {wanted[each].blob for each in origins})
        texts = {blob: str(best_reading(own[:_MOST_BYTES]) or "") for blob, own in contents.items()}
        return {
            each: _cleaned(
                staging, wanted[each].read(scrub(texts.get(wanted[each].blob, "").replace("\r\n", "\n")))
            )
            for each in origins
        }

    new = sorted(wanted.keys() - stored)
    if not (new or gone):
        return
    # With nothing new, one empty batch still removes what is gone.
    for origins in list(chunked(new, _BATCH)) or [[]]:
        staging.write_redacted(
            partial(read, origins),
            lambda connection, entries: notes.replace_notes(connection, history.id, gone, entries),
        )


def _changelogs(
    staging: Staging, git: Git, history: History, paths: list[PathRow], tags: Mapping[str, str]
) -> dict[str, _Origin]:
    """A file such as RELEASE-NOTES holds one release at a time, so it is read at the latest tags too."""
    rows = [row for row in paths if row.present and is_changelog(row.path)][-_MOST_CHANGELOGS:]
    files, writers = [row.path for row in rows], cache(partial(_writers, staging, git, rows))
    releases = [sha for name, sha in tags.items() if HAS_A_VERSION.search(name)][-_ROLLING_RELEASES:]
    rolling = [path for path in files if "/" not in path and "notes" in path.lower()]
    places = {f"{history.head}:{path}": path for path in files} | {
        f"{sha}:{path}": f"{sha}:{path}" for path in rolling for sha in releases
    }
    found = git.text("cat-file", "--batch-check", lines=list(places)).splitlines() if places else []
    return {
        f"file {place} {blob}": _Origin(blob, partial(_of_a_changelog, place, writers))
        for place, (blob, *_, size) in zip(places.values(), map(str.split, found), strict=True)
        if size != "missing"
    }


def _of_a_changelog(path: str, writers: Callable[[], Mapping[str, str]], text: str) -> Iterator[Entry]:
    release = version_in(path.rpartition("/")[2])
    for entry in entries_in(text, release) if release or reads_as_a_changelog(text) else ():
        sha = writers().get(entry.text)
        yield entry._replace(citations=(*entry.citations, WRITTEN_IN + hash_term(sha))) if sha else entry


def _writers(staging: Staging, git: Git, changelogs: list[PathRow]) -> dict[str, str]:
    """Maps the text of each recent entry to the commit that added it, if that commit added only a few."""
    with staging.database.read() as connection:
        shas = notes.latest_small_edits(connection, [row.id for row in changelogs], _FEW_LINES, _LATEST_EDITS)
    options = ("--no-walk=unsorted", "--stdin", "--root", "-p", "-U0", "--format=%x00%H", "--")
    paths = [f":(literal){row.path}" for row in changelogs]
    log = git.attempt_bytes("log", *options, *paths, lines=shas) if shas else None
    return {
        entry.text: patch.partition("\n")[0]
        for patch in (log or b"").decode(errors="replace").split("\0")[1:]
        for entry in entries_in("\n".join(_ADDED_LINE.findall(patch)))
    }


def _fragments(staging: Staging, paths: list[PathRow]) -> dict[str, _Origin]:
    """A release deletes its news fragments, so each is read in the commit that added it, and cites that."""
    names = {row.id: row.path for row in paths if is_fragment(row.path)}
    with staging.database.read() as connection:
        created = sorted(notes.creations_of(connection, names))[-_MOST_FRAGMENTS:] if names else []
    return {
        f"fragment {sha}:{names[id_]} 0": _Origin(
            f"{sha}:{names[id_]}", partial(_of_a_commit, sha, names[id_])
        )
        for id_, sha in created
    }


def _of_a_commit(sha: str, path: str, text: str) -> list[Entry]:
    return [
        each._replace(citations=(hash_term(sha), *each.citations)) for each in fragment_entries(path, text)
    ]


def _cleaned(staging: Staging, entries: Iterable[Entry]) -> list[Entry]:
    return [each._replace(text=staging.clean(each.text).replace("\0", "")) for each in entries]
