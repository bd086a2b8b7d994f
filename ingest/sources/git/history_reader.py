"""Brings one repository's stored history up to date."""

import hashlib
import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from domain.classifying.file_rules import FileRules
from domain.errors import UserError
from domain.git.mailmap import Mailmap
from domain.phrases import counted
from ingest.deriving.updating import derive
from ingest.publishing.report import Report
from ingest.publishing.staging import Staging
from ingest.sources.git.changes import GitChanges, StagedHistory
from ingest.sources.git.command import Git
from ingest.sources.git.reading import log_reader
from ingest.sources.git.reading.listing import list_commits
from ingest.sources.git.reading.objects import TreeEntry, list_tree, read_files, submodule_urls
from ingest.sources.git.reading.tag_objects import tag_facts
from ingest.sources.git.reading.tag_reach import tag_reach, tags_hold_any
from ingest.sources.git.repository import Repository
from ingest.sources.git.writing.commit_writer import CommitWriter
from ingest.sources.git.writing.file_index import index_files
from ingest.sources.git.writing.path_table import PathTable
from ingest.sources.git.writing.relating import relate_commits
from ingest.sources.git.writing.release_notes import store_changelogs, store_tag_messages
from storage.git import histories
from storage.git.histories import History, SightingRow, TagReach
from storage.people import identities
from storage.sql import advance
from storage.tables import MOST_PER_HISTORY, first_id

# Raise this when commits would be stored differently, and every history is read again.
READER_VERSION = 9
# Each forge uses the first of these that exists, among those that it knows.
_CODEOWNERS = (
    ".github/CODEOWNERS",
    "CODEOWNERS",
    "docs/CODEOWNERS",
    ".gitlab/CODEOWNERS",
    ".gitea/CODEOWNERS",
    ".forgejo/CODEOWNERS",
)
# A repository that has moved to Gitea often still has the file that GitHub read.
_CODEOWNERS_ON_GITEA = (*_CODEOWNERS[1:], _CODEOWNERS[0])
_RULE_FILES = (".mailmap", ".gitattributes", ".git-blame-ignore-revs", *_CODEOWNERS)
_IGNORED_REVISION = re.compile(r"^\s*([0-9a-f]{40,64})\b", re.M)


def stage_history(
    staging: Staging,
    changes: GitChanges,
    repository: Repository,
    wanted: History,
    stored: History | None,
    is_on_gitea: bool,
) -> None:
    """`wanted` gives the source, location and name. `stored` is the live history from that location."""
    # Storing commits takes one core and sets the pace, so git gets only what that leaves.
    with repository.isolated(is_background=True) as git:
        files = read_files(git, repository.head, _RULE_FILES) if repository.head else {}
        mailmap = repository.edited_mailmap()
        mailmap = files.get(".mailmap", "") if mailmap is None else mailmap
        rules = FileRules(files.get(".gitattributes", ""))
        ignored = set(_IGNORED_REVISION.findall(files.get(".git-blame-ignore-revs", "").lower()))
        rules_digest = _digest(READER_VERSION, rules.fingerprint, sorted(ignored), repository.shallow_commits)

        owners_files = _CODEOWNERS_ON_GITEA if is_on_gitea else _CODEOWNERS

        base = stored if stored and _can_extend(git, stored, repository.head, rules_digest) else None
        before = base or _start_history(staging, wanted)
        history = replace(
            before,
            source_id=wanted.source_id,
            repo=wanted.repo,
            host=wanted.host,
            full_path=wanted.full_path,
            repository_id=stored.repository_id if stored else None,
            web_url=wanted.web_url,
            live=True,
            head=repository.head,
            branch=staging.clean(wanted.branch),
            files_digest=_digest(repository.head, rules_digest) if staging.options.index_source else "",
            shallow=bool(repository.shallow_commits),
            rules_digest=rules_digest,
            tags_digest=_digest(repository.tags, repository.annotated_tags),
            mailmap_digest=_digest(mailmap),
            codeowners=staging.clean(next((files[name] for name in owners_files if name in files), "")),
        )
        if history.head:
            staging.report.branches.setdefault(history.branch, []).append(history.full_path)
        # Its digests are compared too, so a new .mailmap or tag alone is a change.
        if history == stored:
            staging.report.unchanged += 1
            return
        staged = _read(staging, git, repository, before, history, Mailmap(mailmap), rules, ignored)

    changes.staged.append(staged)
    if stored and not base:
        changes.retired.add(stored.id)
    _report(staging, before, history, is_new=stored is None)


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def _can_extend(git: Git, stored: History, head: str, rules_digest: str) -> bool:
    if stored.rules_digest != rules_digest:
        return False
    return (
        stored.head in ("", head) or git.attempt("merge-base", "--is-ancestor", stored.head, head) is not None
    )


def _start_history(staging: Staging, wanted: History) -> History:
    with staging.write() as connection:
        number = advance(connection, "histories")
        history = replace(wanted, id=number, end_id=first_id(number))
        histories.save_history(connection, history)
    return history


def _read(
    staging: Staging,
    git: Git,
    repository: Repository,
    before: History,
    history: History,
    mailmap: Mailmap,
    rules: FileRules,
    ignored: set[str],
) -> StagedHistory:
    forgettings = staging.forgettings
    with staging.database.read() as connection:
        paths = PathTable(history.id, histories.paths_of(connection, history.id), rules)
        known = histories.sightings_of(connection, history.id)
    seen = {row.identity_id: (row.first_at, row.last_at, row.commits) for row in known}
    writer = CommitWriter(staging, history, paths, mailmap, ignored, set(repository.shallow_commits), seen)
    landed: set[str] = set()
    changed_paths = []
    tree = list_tree(git, history.head) if history.head else {}
    if history.head != before.head:
        listing = list_commits(git, history.head, before.head, before.last_at, repository.shallow_commits)
        times = listing.times
        landed = times.keys() | listing.merges
        if before.size + len(times) > MOST_PER_HISTORY:
            raise UserError(
                f"it has {before.size + len(times):,} commits, and the limit is {MOST_PER_HISTORY:,}"
            )
        history.merges += len(listing.merges)
        without_lines = 0
        for chunk in log_reader.read_commits(git, list(times)):
            writer.write(chunk.commits, listing)
            without_lines += chunk.without_lines
            staging.progress(history.full_path, history.size - before.size, len(times))
        relate_commits(staging, git, history, before.end_id, writer.reverts)
        if without_lines:
            cause = (
                "lacks some file contents or names, so line counts are missing from "
                f"{counted(without_lines, 'commit')}"
            )
            staging.report.warn(history.full_path, cause)
        has_submodules = any(entry.is_submodule for entry in tree.values())
        urls = submodule_urls(git, history.head) if has_submodules else {}
        changed_paths = paths.changed_rows(tree, urls)

    # Other processes parse the files, which leaves this one free for the work that cannot be spread.
    with ThreadPoolExecutor(1) as thread:
        indexing = thread.submit(
            _index_files, staging.branch(staging.progress), git, before, history, tree, paths
        )
        tags = None
        if history.tags_digest != before.tags_digest or tags_hold_any(
            git, repository.tags, before.head, landed
        ):
            tags = _read_tags(staging, git, repository, history)
        if history.head and history.files_digest and (tags or history.files_digest != before.files_digest):
            _read_changelogs(staging, git, repository, history, paths, tags)
        if not before.live:
            # Nobody sees a new history yet, so its bulk need not lengthen the switch.
            with staging.write() as connection:
                histories.save_paths(connection, changed_paths)
                histories.save_tags(connection, history.id, tags or {})
            derive(staging.database, history.id, history, indexing.result)
            changed_paths, tags = [], None
        staging.report.absorb(indexing.result())

    sightings = _sightings(staging, history.id, seen, mailmap)
    is_settled = before.live and history.address == before.address
    needs_settling = not is_settled or _mapped_identities(known) != _mapped_identities(sightings)
    return StagedHistory(history, sightings, changed_paths, tags, needs_settling, forgettings)


def _index_files(
    staging: Staging,
    git: Git,
    before: History,
    history: History,
    tree: Mapping[str, TreeEntry],
    paths: PathTable,
) -> Report:
    if history.head and history.files_digest not in ("", before.files_digest):
        index_files(staging, git, history, tree, paths.authored_paths())
    return staging.report


def _read_tags(staging: Staging, git: Git, repository: Repository, history: History) -> dict[str, TagReach]:
    """It stores their messages too."""
    with staging.database.read() as connection:
        positions = histories.commit_positions(connection, history) if repository.tags else {}
    nameable = {name: sha for name, sha in repository.tags.items() if staging.clean(name) == name}
    facts = tag_facts(git, nameable, repository.annotated_tags)
    reaches = tag_reach(git, nameable, history.head, positions)
    store_tag_messages(staging, history, facts)
    return {name: reach._replace(at=facts[name].at) for name, reach in reaches.items()}


def _read_changelogs(
    staging: Staging,
    git: Git,
    repository: Repository,
    history: History,
    paths: PathTable,
    new_tags: dict[str, TagReach] | None,
) -> None:
    with staging.database.read() as connection:
        dated = new_tags or histories.tags_of(connection, history.id)
    in_order = sorted(dated.keys() & repository.tags.keys(), key=lambda name: (dated[name].at or 0, name))
    store_changelogs(
        staging, git, history, paths.all_rows(), {name: repository.tags[name] for name in in_order}
    )


def _sightings(
    staging: Staging,
    history_id: int,
    seen: dict[int, tuple[int, int, int]],
    mailmap: Mailmap,
) -> list[SightingRow]:
    with staging.database.read() as connection:
        known = identities.identity_rows(connection, seen)
    rows = []
    for identity in known:
        mapped = None if identity.forgotten else mailmap.lookup(identity.name, identity.email)
        name, email = (staging.clean_name(mapped[0]), mapped[1]) if mapped else (None, None)
        rows.append(SightingRow(history_id, identity.id, *seen[identity.id], name, email))
    return rows


def _mapped_identities(sightings: list[SightingRow]) -> set[tuple[int, str | None, str | None]]:
    return {(row.identity_id, row.mapped_name, row.mapped_email) for row in sightings}


def _report(staging: Staging, before: History, history: History, is_new: bool) -> None:
    report = staging.report
    report.added += is_new
    report.updated += not is_new
    report.commits += history.size - before.size
    if not history.head:
        report.warn(history.full_path, "has no commits yet")
    if history.shallow and not before.shallow:
        report.warn(
            history.full_path,
            "is a shallow clone, so its history is partial; `git fetch --unshallow` mends that",
        )
