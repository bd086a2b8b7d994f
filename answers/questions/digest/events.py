"""The releases, reverts and changes of support of a period."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from answers.results.common import CommitEvidence
from answers.results.digest import Release, Undoing
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.telling.examples import one_of_each
from answers.telling.work import edits_of
from domain.git.versions import HAS_A_VERSION
from domain.months import DAY, Period
from domain.terms import terms_in
from domain.themes.releases import changes_what_is_supported, version_set_by
from domain.themes.subjects import read_subject
from domain.themes.work import is_working_file
from storage.git.activity import CommitRow
from storage.git.histories import History

_SOON = 45 * DAY
_SAME_WORDS = 0.8


def releases(snapshot: Snapshot, repo: Repo, period: Period, only: set[int] | None) -> list[Release]:
    """Tags, and commits that change the project's version. A bot's count too."""
    if (history := repo.history) is None:
        return []
    load = partial(_releases, snapshot, repo, history, period, only)
    if only is not None:
        return load()
    return snapshot.reads.cached_with_reviews(
        repo, ("releases", repo.name, history.web_url, history.tags_digest, period), load
    )


def _releases(
    snapshot: Snapshot, repo: Repo, history: History, period: Period, only: set[int] | None
) -> list[Release]:
    tips = {
        name: tag.tip
        for name, tag in snapshot.reads.tags(history).items()
        if tag.on_branch and tag.edges and HAS_A_VERSION.search(name)
    }
    tagged = snapshot.reads.commits_by_id(set(tips.values()))
    found = [
        Release(repo=repo.name, name=snapshot.redact(name), at=tagged[id_].at, commit=None)
        for name, id_ in tips.items()
        if period.since <= tagged[id_].at < period.until and (only is None or id_ in only)
    ]
    commits = [
        commit
        for commit in snapshot.reads.commits_during(history, period.time_range)
        if HAS_A_VERSION.search(commit.subject)
        and not commit.is_reverted
        and (only is None or commit.id in only)
    ]
    edits = edits_of(snapshot, commits)
    for commit in sorted(commits, key=lambda each: each.id):
        version = version_set_by(read_subject(commit.subject), [edit.file.path for edit in edits[commit.id]])
        if version and not any(_numbers(version) == _numbers(each.name) for each in found):
            is_cited = snapshot.can_cite(commit)
            found.append(
                Release(
                    repo=repo.name,
                    name=snapshot.redact(version),
                    at=commit.at,
                    commit=snapshot.cite(commit) if is_cited else None,
                    is_tag=False,
                )
            )
    return sorted(found, key=lambda each: (each.at, each.name))


def reverts(snapshot: Snapshot, repo: Repo, commits: Sequence[CommitRow]) -> Iterator[Undoing]:
    """What those commits undid, where it has stayed undone."""
    if repo.history is None:
        return
    by_id = {commit.id: commit for commit in commits}
    pairs = sorted(pair for pair in snapshot.reads.reverts(repo.history) if pair[0] in by_id)
    originals = snapshot.reads.commits_by_id([original for _, original in pairs])
    times = [by_id[id_].at for id_, _ in pairs]
    later = snapshot.reads.commits_during(repo.history, (min(times), max(times) + _SOON)) if times else []
    standing = [
        (each.id, _words(each))
        for each in later
        if not each.is_reverted and not each.subject.lower().startswith("revert")
    ]
    for id_, original_id in pairs:
        both = (by_id[id_], original := originals[original_id])
        is_named = all(snapshot.can_cite(each) for each in both)
        # A second attempt is seldom the same patch, but it has the same subject.
        words = _words(original)
        is_back = any(other > id_ and len(words & own) >= len(words) * _SAME_WORDS for other, own in standing)
        if is_named and original.is_reverted and not is_back and not original.subject.startswith("Revert"):
            yield Undoing(undone=snapshot.cite(original), by=snapshot.cite(by_id[id_]))


def support_changes(snapshot: Snapshot, commits: Iterable[CommitRow]) -> Iterator[CommitEvidence]:
    for commit in sorted(one_of_each(commits), key=lambda each: (each.at, each.id)):
        is_citable = snapshot.can_cite(commit) and not commit.is_reverted
        if is_citable and changes_what_is_supported(commit.subject):
            edits = edits_of(snapshot, [commit])[commit.id]
            yield from (
                [snapshot.cite(commit)] if any(is_working_file(each.file.path) for each in edits) else []
            )


def _words(commit: CommitRow) -> set[str]:
    return terms_in(read_subject(commit.subject).text)


def _numbers(version: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", version))
