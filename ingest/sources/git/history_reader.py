"""Brings one repository's stored history up to date."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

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
from ingest.sources.git.reading.listing import Listing, list_commits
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
from storage.git.histories import History, PathRow, SightingRow, TagReach
from storage.ids import MOST_PER_HISTORY, first_id
from storage.people import identities
from storage.sql import advance

# Raise this when commits would be stored differently, and every history is read again.
READER_VERSION = 9
# Each forge uses the first of these that exists, among those that it knows.
CODEOWNERS_FILES = (
    ".github/CODEOWNERS",
    "CODEOWNERS",
    "docs/CODEOWNERS",
    ".gitlab/CODEOWNERS",
    ".gitea/CODEOWNERS",
    ".forgejo/CODEOWNERS",
)
# A repository that has moved to Gitea often still has the file that GitHub read.
CODEOWNERS_FILES_ON_GITEA = (*CODEOWNERS_FILES[1:], CODEOWNERS_FILES[0])
_RULE_FILES = (".mailmap", ".gitattributes", ".git-blame-ignore-revs")
_IGNORED_REVISION = re.compile(r"^\s*([0-9a-f]{40,64})\b", re.M)


class _Rules(NamedTuple):
    """What a repository's own files say about how to read it."""

    mailmap: str
    files: FileRules
    ignored_commits: set[str]
    codeowners: str


def stage_history(
    staging: Staging,
    changes: GitChanges,
    repository: Repository,
    wanted: History,
    stored: History | None,
    codeowners_files: Sequence[str],
) -> None:
    """`wanted` gives the source, location and name. `stored` is the live history from that location."""
    # Storing commits takes one core and sets the pace, so git gets only what that leaves.
    with repository.isolated(is_background=True) as git:
        rules = _read_rules(git, repository, codeowners_files)
        rules_digest = _digest(
            READER_VERSION, rules.files.fingerprint, sorted(rules.ignored_commits), repository.shallow_commits
        )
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
            mailmap_digest=_digest(rules.mailmap),
            codeowners=staging.clean(rules.codeowners),
        )
        if history.head:
            staging.report.branches.setdefault(history.branch, []).append(history.full_path)
        # Its digests are compared too, so a new .mailmap or tag alone is a change.
        if history == stored:
            staging.report.unchanged += 1
            return
        staged = _Update(staging, git, repository, rules, before, history).run()

    changes.staged.append(staged)
    if stored and not base:
        changes.retired.add(stored.id)
    _report(staging.report, stored, before, history)


def _read_rules(git: Git, repository: Repository, codeowners_files: Sequence[str]) -> _Rules:
    files = read_files(git, repository.head, (*_RULE_FILES, *codeowners_files)) if repository.head else {}
    edited_mailmap = repository.edited_mailmap()
    return _Rules(
        mailmap=files.get(".mailmap", "") if edited_mailmap is None else edited_mailmap,
        files=FileRules(files.get(".gitattributes", "")),
        ignored_commits=set(_IGNORED_REVISION.findall(files.get(".git-blame-ignore-revs", "").lower())),
        codeowners=next((files[name] for name in codeowners_files if name in files), ""),
    )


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


class _Update:
    """Stores what `history` has and `before` lacks. Writing commits advances `history` in place."""

    def __init__(
        self,
        staging: Staging,
        git: Git,
        repository: Repository,
        rules: _Rules,
        before: History,
        history: History,
    ) -> None:
        self._staging, self._git, self._repository = staging, git, repository
        self._before, self._history = before, history
        self._mailmap, self._ignored = Mailmap(rules.mailmap), rules.ignored_commits
        with staging.database.read() as connection:
            self._paths = PathTable(history.id, histories.paths_of(connection, history.id), rules.files)
            self._known = histories.sightings_of(connection, history.id)
        self._seen = {row.identity_id: (row.first_at, row.last_at, row.commits) for row in self._known}

    def run(self) -> StagedHistory:
        staging, before, history = self._staging, self._before, self._history
        forgettings = staging.forgettings
        tree = list_tree(self._git, history.head) if history.head else {}
        landed: set[str] = set()
        changed_paths: list[PathRow] = []
        if history.head != before.head:
            listing = self._list_new_commits()
            self._write_commits(listing)
            landed = listing.times.keys() | listing.merges
            changed_paths = self._changed_paths(tree)

        # Other processes parse the files, which leaves this one free for the work that cannot be spread.
        with ThreadPoolExecutor(1) as thread:
            indexing = thread.submit(self._index_files, staging.branch(staging.progress), tree)
            tags = self._read_tags() if self._have_tags_changed(landed) else None
            if (
                history.head
                and history.files_digest
                and (tags or history.files_digest != before.files_digest)
            ):
                self._read_changelogs(tags)
            if not before.live:
                # Nobody sees a new history yet, so its bulk need not lengthen the switch.
                with staging.write() as connection:
                    histories.save_paths(connection, changed_paths)
                    histories.save_tags(connection, history.id, tags or {})
                derive(staging.database, history.id, history, indexing.result)
                changed_paths, tags = [], None
            staging.report.absorb(indexing.result())

        sightings = self._sightings()
        is_settled = before.live and history.address == before.address
        needs_settling = not is_settled or _mapped_identities(self._known) != _mapped_identities(sightings)
        return StagedHistory(history, sightings, changed_paths, tags, needs_settling, forgettings)

    def _list_new_commits(self) -> Listing:
        before, boundary = self._before, self._repository.shallow_commits
        listing = list_commits(self._git, self._history.head, before.head, before.last_at, boundary)
        if (total := before.size + len(listing.times)) > MOST_PER_HISTORY:
            raise UserError(f"it has {total:,} commits, and the limit is {MOST_PER_HISTORY:,}")
        return listing

    def _write_commits(self, listing: Listing) -> None:
        staging, history = self._staging, self._history
        boundary = set(self._repository.shallow_commits)
        writer = CommitWriter(
            staging, history, self._paths, self._mailmap, self._ignored, boundary, self._seen
        )
        history.merges += len(listing.merges)
        without_lines = 0
        for chunk in log_reader.read_commits(self._git, list(listing.times)):
            writer.write(chunk.commits, listing)
            without_lines += chunk.without_lines
            staging.progress(history.full_path, history.size - self._before.size, len(listing.times))
        relate_commits(staging, self._git, history, self._before.end_id, writer.reverts)
        if without_lines:
            cause = (
                "lacks some file contents or names, so line counts are missing from "
                f"{counted(without_lines, 'commit')}"
            )
            staging.report.warn(history.full_path, cause)

    def _changed_paths(self, tree: Mapping[str, TreeEntry]) -> list[PathRow]:
        has_submodules = any(entry.is_submodule for entry in tree.values())
        urls = submodule_urls(self._git, self._history.head) if has_submodules else {}
        return self._paths.changed_rows(tree, urls)

    def _index_files(self, own_staging: Staging, tree: Mapping[str, TreeEntry]) -> Report:
        """Runs in another thread, which needs a `Staging` of its own."""
        history = self._history
        if history.head and history.files_digest not in ("", self._before.files_digest):
            index_files(own_staging, self._git, history, tree, self._paths.authored_paths())
        return own_staging.report

    def _have_tags_changed(self, landed: set[str]) -> bool:
        if self._history.tags_digest != self._before.tags_digest:
            return True
        return tags_hold_any(self._git, self._repository.tags, self._before.head, landed)

    def _read_tags(self) -> dict[str, TagReach]:
        """Returns which commits each tag holds, and stores the tags' messages."""
        staging, history, tags = self._staging, self._history, self._repository.tags
        with staging.database.read() as connection:
            positions = histories.commit_positions(connection, history) if tags else {}
        nameable = {name: sha for name, sha in tags.items() if staging.clean(name) == name}
        facts = tag_facts(self._git, nameable, self._repository.annotated_tags)
        reaches = tag_reach(self._git, nameable, history.head, positions)
        store_tag_messages(staging, history, facts)
        return {name: reach._replace(at=facts[name].at) for name, reach in reaches.items()}

    def _read_changelogs(self, new_tags: dict[str, TagReach] | None) -> None:
        with self._staging.database.read() as connection:
            dated = new_tags or histories.tags_of(connection, self._history.id)
        shas = self._repository.tags
        names = sorted(dated.keys() & shas.keys(), key=lambda name: (dated[name].at or 0, name))
        oldest_first = {name: shas[name] for name in names}
        store_changelogs(self._staging, self._git, self._history, self._paths.all_rows(), oldest_first)

    def _sightings(self) -> list[SightingRow]:
        with self._staging.database.read() as connection:
            known = identities.identity_rows(connection, self._seen)
        rows = []
        for identity in known:
            mapped = None if identity.forgotten else self._mailmap.lookup(identity.name, identity.email)
            name, email = (self._staging.clean_name(mapped[0]), mapped[1]) if mapped else (None, None)
            rows.append(SightingRow(self._history.id, identity.id, *self._seen[identity.id], name, email))
        return rows


def _mapped_identities(sightings: list[SightingRow]) -> set[tuple[int, str | None, str | None]]:
    return {(row.identity_id, row.mapped_name, row.mapped_email) for row in sightings}


def _report(report: Report, stored: History | None, before: History, history: History) -> None:
    if stored:
        report.updated += 1
    else:
        report.added += 1
    report.commits += history.size - before.size
    if not history.head:
        report.warn(history.full_path, "has no commits yet")
    if history.shallow and not before.shallow:
        report.warn(
            history.full_path,
            "is a shallow clone, so its history is partial; `git fetch --unshallow` mends that",
        )
