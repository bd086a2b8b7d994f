"""Once a history's new commits are written, finds those that repeat or undo earlier ones."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from more_itertools import map_reduce

from domain.git.commits import without_pull_request
from domain.git.copies import LOW_BITS, are_one_change, distinct_key
from domain.git.reverts import Revert
from ingest.publishing.staging import Staging
from ingest.sources.git.command import Git
from ingest.sources.git.reading.log_reader import changed_lines
from storage.git import relations
from storage.git.histories import History
from storage.git.relations import KeyedCommit

# A script may make thousands of commits that look alike. Each is compared with so many before it.
_MOST_COMPARED = 20


def relate_commits(
    staging: Staging, git: Git, history: History, start: int, reverts: Mapping[int, Revert]
) -> None:
    """`start` is the id of the first new commit."""
    copies = _mark_copies(staging, git, history, start)
    pairs = _reverted_by(staging, git, history, reverts) if reverts else set()
    with staging.write() as connection:
        # A copy that comes after its original was reverted brings the change back.
        undoing = {
            reverted: commit
            for commit, reverted in sorted([*relations.reverts_of(connection, history), *pairs])
        }
        pairs |= {(copy, undoing[first]) for copy, first in copies.items() if undoing.get(first, copy) < copy}
        relations.add_reverts(connection, pairs)


def _mark_copies(staging: Staging, git: Git, history: History, start: int) -> dict[int, int]:
    """Returns each new copy's original."""
    with staging.database.read() as connection:
        lookalikes = relations.lookalikes(connection, history, start)
    lines = changed_lines(git, [commit.sha for commit in lookalikes])
    distinct: dict[int, list[KeyedCommit]] = defaultdict(list)
    copies = {}
    with staging.write() as connection:
        for commit in lookalikes:
            earlier = distinct[commit.change_key >> LOW_BITS]
            alike = (
                each
                for each in earlier[-_MOST_COMPARED:]
                if are_one_change(lines[each.sha], lines[commit.sha])
            )
            if original := next(alike, None):
                if commit.id >= start:
                    copies[commit.id] = original.id
                    relations.mark_copy(connection, commit, original.change_key)
            elif earlier and commit.id >= start:
                earlier.append(commit._replace(change_key=distinct_key(commit.change_key, lines[commit.sha])))
                relations.set_key(connection, commit.id, earlier[-1].change_key)
            else:
                earlier.append(commit)
    return copies


def _reverted_by(
    staging: Staging, git: Git, history: History, reverts: Mapping[int, Revert]
) -> set[tuple[int, int]]:
    """Returns pairs of a revert and a commit that it undoes.

    A hash finds that commit if it is on the branch. Otherwise it is the latest with the quoted subject.
    """
    by_hash = _reverts_by_hash(git, reverts)
    with staging.database.read() as connection:
        undone = _undone_changes(relations.newest_first(connection, history), reverts, by_hash)
        originals = relations.originals(connection, history, set[int]().union(*undone.values()))
    return {(id_, originals[key]) for id_, keys in undone.items() for key in keys if originals[key] < id_}


def _reverts_by_hash(git: Git, reverts: Mapping[int, Revert]) -> dict[str, list[int]]:
    """Returns the ids of the reverts that name each commit."""
    named = _commits_named(git, sorted({name for revert in reverts.values() for name in revert.hashes}))
    by_hash = defaultdict(list)
    for id_, revert in reverts.items():
        for name in revert.hashes:
            for sha in named.get(name, ()):
                by_hash[sha].append(id_)
    return by_hash


def _undone_changes(
    newest_first: Iterable[tuple[int, str, str, int]],
    reverts: Mapping[int, Revert],
    by_hash: Mapping[str, Sequence[int]],
) -> dict[int, set[int]]:
    """Returns the keys of the changes that each revert undoes. It reads no further back than it must."""
    by_subject = map_reduce(reverts, lambda id_: reverts[id_].subject)
    named: dict[int, set[int]] = defaultdict(set)
    quoted: dict[int, set[int]] = {}
    unseen_hashes, unplaced = set(by_hash), set(reverts)
    for id_, sha, subject, key in newest_first:
        unseen_hashes.discard(sha)
        for revert_id in by_hash.get(sha, ()):
            named[revert_id].add(key)
            unplaced.discard(revert_id)
        for revert_id in by_subject.get(without_pull_request(subject), ()):
            if id_ < revert_id:
                quoted.setdefault(revert_id, {key})
                unplaced.discard(revert_id)
        if not (unseen_hashes or unplaced):
            break
    return quoted | named


def _commits_named(git: Git, names: list[str]) -> dict[str, list[str]]:
    """Returns the full hashes that each name stands for. A merge stands for every commit that it brought."""
    checked = git.text("cat-file", "--batch-check", lines=names).splitlines()
    full = {name: line.split()[0] for name, line in zip(names, checked, strict=True) if " commit " in line}
    merges = (
        git.attempt_bytes("rev-list", "--no-walk", "--merges", "--stdin", lines=[*full.values()])
        if full
        else None
    )
    brought = {
        sha: (git.attempt("rev-list", "--no-merges", f"{sha}^..{sha}") or "").split()
        for sha in (merges or b"").decode().split()
    }
    return {name: brought.get(sha, [sha]) for name, sha in full.items()}
