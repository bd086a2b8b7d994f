"""The reading of one repository, as a task that any thread or process can take."""

from pathlib import Path
from typing import NamedTuple

from domain.errors import UserError
from domain.git.remotes import Remote
from domain.repositories import Address, repo_key
from ingest.discovery import is_within
from ingest.publishing.report import Report
from ingest.publishing.staging import Staging, reporting_failure
from ingest.sources.git.changes import GitChanges
from ingest.sources.git.clones import Fetch, clone_folder, update_clone
from ingest.sources.git.command import without_ssh_alias
from ingest.sources.git.history_reader import CODEOWNERS_FILES, CODEOWNERS_FILES_ON_GITEA, stage_history
from ingest.sources.git.repository import Repository
from storage.git.histories import History
from storage.sources import Source


class Naming(NamedTuple):
    short_name: str
    address: Address
    web_url: str | None


class Task(NamedTuple):
    source: Source
    location: str
    stored: History | None
    fetch: Fetch | None = None  # None for a repository on disk
    remote: Remote | None = None
    given_name: str | None = None
    naming: Naming | None = None  # from a forge, which knows best
    is_on_gitea: bool = False
    on_forges: frozenset[str] = frozenset()  # the `repo_key` of each name that a connected forge gives


class Outcome(NamedTuple):
    changes: GitChanges
    report: Report
    error: str | None
    is_on_a_forge: bool = False


def perform_task(staging: Staging, task: Task) -> Outcome:
    """`staging` must come fresh from `Staging.branch`, since its whole report goes into the outcome."""
    changes, errors = GitChanges(), list[str]()
    with reporting_failure(errors.append):
        if not _read(staging, task, changes):
            return Outcome(changes, staging.report, None, is_on_a_forge=True)
    return Outcome(changes, staging.report, next(iter(errors), None))


def _read(staging: Staging, task: Task, changes: GitChanges) -> bool:
    """Returns False, and stages nothing, if the repository is read from a connected forge instead."""
    options, source, branch = staging.options, task.source, ""
    folder = clone_folder(options.data_dir, task.location) if task.fetch else Path(task.location)
    if task.remote and repo_key(task.remote.address.full_name) in task.on_forges:
        return False
    if task.fetch:
        staging.progress(f"Fetching {source.location}", 0, 0)
        branch = update_clone(folder, task.fetch, options.git_timeout)
    repository = Repository(folder, options.git_timeout)
    if source.confined and not task.fetch and not is_within(repository.objects, options.source_roots):
        raise UserError("its git directory is outside WHOWORKED_SOURCE_ROOTS")
    name, address, web_url = task.naming or _naming(
        folder, task.remote or repository.origin(), task.given_name
    )
    if repo_key(address.full_name) in task.on_forges:
        return False
    wanted = History(0, source.id, task.location, name, address.host, address.path, web_url=web_url)
    wanted.branch = branch if task.fetch else repository.branch
    if repository.newer_branch:
        cause = (
            f"{repository.branch} was read, and the checked-out {repository.newer_branch} "
            "is far newer. If that is the default now, run `git remote set-head origin --auto` there"
        )
        staging.report.warn(wanted.full_path, cause)
    codeowners_files = CODEOWNERS_FILES_ON_GITEA if task.is_on_gitea else CODEOWNERS_FILES
    stage_history(staging, changes, repository, wanted, task.stored, codeowners_files)
    return True


def _naming(folder: Path, remote: Remote | None, given_name: str | None) -> Naming:
    """Names a repository as the operator said, else by its remote, else by its folder."""
    remote = without_ssh_alias(remote) if remote else None
    web_url = remote.web_url if remote else None
    if remote and remote.path and not given_name:
        return Naming(remote.short_name, remote.address, web_url)
    name = given_name or (folder.parent if folder.name == ".git" else folder).name.removesuffix(".git")
    return Naming(name, Address("", name), web_url)
