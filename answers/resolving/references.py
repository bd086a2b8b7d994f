"""Finds the commits behind a hash, a pull request or a ticket."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from answers.resolving.repos import match_repo
from answers.results.assumptions import Assumption, UnknownChange
from answers.results.unresolved import NotFound, Sought, UnresolvedError
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.reads import Scope
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.classifying.file_roles import role_of
from domain.clues.chat import topic_of
from domain.clues.frames import frames_in
from domain.clues.references import Kind, Reference, references_in, without_references
from domain.terms import topic_words
from storage.git.activity import CommitRow
from storage.git.histories import History, PathRow

_MOST_COMMITS = 300
# More commits than this name a standard, such as SHA-256, and no ticket.
_MOST_FOR_A_TICKET = 12
_MOST_REFERENCES = 8
# With more words than this beside it, a reference is a detail of the question and not its subject.
_MOST_OTHER_WORDS = 3


class Referred(NamedTuple):
    reference: Reference
    commits: list[CommitRow]  # of one repository, newest first
    elsewhere: list[str]  # the other repositories in which it means something
    pull: PullRequest | None = None  # in place of commits, for one that has not landed


def change_referred_to(
    snapshot: Snapshot, message: str, scope: Scope, assumptions: list[Assumption]
) -> Referred | None:
    """For a message that is about a hash, a pull request or a ticket, and hardly anything else."""
    references = references_in(message)[:_MOST_REFERENCES]
    if not references or frames_in(message):
        return None
    other_words = len(topic_words(topic_of(without_references(message))))
    if other_words > _MOST_OTHER_WORDS:
        return None
    for reference in references:
        if referred := commits_referred_to(snapshot, reference, scope):
            return referred
        if pull := pull_referred_to(snapshot, reference, scope):
            return Referred(reference, [], [], pull)
    if unknown := next((each for each in references if each.is_certain), None):
        if not other_words:
            raise UnresolvedError(NotFound(sought=Sought.CHANGE, typed=unknown.written))
        assumptions.append(UnknownChange(typed=unknown.label))
    return None


def commits_referred_to(snapshot: Snapshot, reference: Reference, scope: Scope) -> Referred | None:
    """A number is taken for that of the repository in which it is newest."""
    if reference.project:
        scope = match_repo(snapshot, reference.project).found
    commits = snapshot.reads.commits_referred_to(reference.term, scope, _MOST_COMMITS)
    if reference.kind is Kind.HASH and any(commit.sha[:7] == reference.value[:7] for commit in commits):
        commits = [commit for commit in commits if commit.sha.startswith(reference.value)]
    if not commits or (reference.kind is Kind.TICKET and len(commits) > _MOST_FOR_A_TICKET):
        return None
    commits.sort(key=lambda commit: (-commit.at, -commit.id))
    first, *others = dict.fromkeys(commit.history_id for commit in commits)
    return Referred(
        reference,
        [commit for commit in commits if commit.history_id == first],
        [snapshot.repos.by_history[id_].name for id_ in others],
    )


def pull_referred_to(snapshot: Snapshot, reference: Reference, scope: Scope) -> PullRequest | None:
    repo = repo_of_pull(snapshot, reference, scope)
    return snapshot.reads.pulls.numbered(repo, int(reference.value)) if repo else None


def repo_of_pull(snapshot: Snapshot, reference: Reference, scope: Scope) -> Repo | None:
    """Returns a repository that the asker may see. Of several, it is one that is known to have the number."""
    if reference.kind is not Kind.PULL_REQUEST:
        return None
    if reference.project:
        scope = match_repo(snapshot, reference.project).found
    number, pulls = int(reference.value), snapshot.reads.pulls
    on_forges = [repo for repo in (snapshot.repos.all if scope is None else scope) if repo.forge]
    repos = on_forges if len(on_forges) == 1 else pulls.repos_with(number, on_forges)
    return repos[0] if repos else None


def paths_changed(snapshot: Snapshot, history: History, commits: Iterable[CommitRow]) -> list[str]:
    """By their names of today. Source comes first, and then the files that changed most."""
    tree, lines = snapshot.reads.tree(history), Counter[PathRow]()
    for _, path_id, count, _ in snapshot.reads.changes_of([commit.id for commit in commits]):
        lines[tree.final_name(tree.rows[path_id])] += count
    rows = sorted(
        lines, key=lambda row: (not row.present, not row.authored, role_of(row.path), -lines[row], row.path)
    )
    return list(dict.fromkeys(row.path for row in rows))
