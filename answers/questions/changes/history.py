"""Who last or first changed something, what changed, who reverted it, and why."""

from collections import Counter
from collections.abc import Sequence

from answers.evidence.gathering import Search
from answers.evidence.message import Message
from answers.questions.changes.authors import authorship_of
from answers.questions.changes.matching import matching_commits
from answers.questions.changes.subject import Subject, subject_of
from answers.requests import ChangeQuestion, ChangesRequest
from answers.results.assumptions import Assumption
from answers.results.changes import Changes
from answers.snapshot.snapshot import Snapshot
from storage.git.activity import CommitRow
from storage.git.histories import History

# How many commits answer each question.
_MOST = {
    ChangeQuestion.LAST: 3,
    ChangeQuestion.FIRST: 1,
    ChangeQuestion.CHANGES: 2000,
    ChangeQuestion.REVERTS: 5,
    ChangeQuestion.WHY: 3,
}
_SPARE = 100  # commits, since some may be bots'


def changes(snapshot: Snapshot, request: ChangesRequest) -> Changes:
    assumptions: list[Assumption] = []
    question, subject = request.question, subject_of(snapshot, request, assumptions)
    words, undone = subject.words.words, dict[int, CommitRow]()
    if question is ChangeQuestion.REVERTS:
        commits, undone = _reverts(snapshot, subject)
    else:
        commits = _answering(snapshot, subject, question)
    commits = _up_to_named(
        snapshot, commits, 1 if question is ChangeQuestion.WHY and not words else _MOST[question]
    )
    explains = question in (ChangeQuestion.WHY, ChangeQuestion.REVERTS, ChangeQuestion.FIRST)
    found = authorship_of(snapshot, commits, request.window, commits if explains else (), undone)
    total_people, total_commits = found.total_people, found.total_commits
    if len(commits) >= _MOST[ChangeQuestion.CHANGES] and not words:
        total_people, total_commits = _totals(snapshot, subject.search)
    repos = {snapshot.repos.by_history[commit.history_id] for commit in commits}
    return Changes(
        question=question,
        about=request.about,
        repo=subject.within.label,
        path=subject.search.path or None,
        period=request.period,
        places=(subject.place,) if subject.place else (),
        authors=found.authors,
        uncited=found.uncited if question is not ChangeQuestion.CHANGES else None,
        others=(),
        elsewhere=(),
        listed=found.listed,
        total_people=total_people,
        total_commits=total_commits,
        cap=found.total_commits if len(commits) >= _MOST[ChangeQuestion.CHANGES] else None,
        terms=frozenset(term for word in words for term in (word.term, *word.parts)),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness(repos) if repos else snapshot.reach(subject.within.repos),
    )


def _answering(snapshot: Snapshot, subject: Subject, question: ChangeQuestion) -> list[CommitRow]:
    search, has_place = subject.search, subject.search.commit_ids is not None
    matching = matching_commits(snapshot, subject.words, search)
    if question is ChangeQuestion.WHY:
        return matching or (_in_order(snapshot, search, question)[:1] if has_place else [])
    if subject.words.words or (subject.words.text.strip() and not has_place):
        return sorted(
            matching, key=lambda each: (each.at, each.id), reverse=question is not ChangeQuestion.FIRST
        )
    return _in_order(snapshot, search, question)


def _histories(snapshot: Snapshot, search: Search) -> list[History]:
    return [repo.history for repo in search.repos or snapshot.repos.all if repo.history]


def _authorship(snapshot: Snapshot, search: Search) -> list[tuple[int, int, int]]:
    """The moment, id and author of each commit that the search keeps to."""
    since, until = span = search.period.time_range
    if search.commit_ids is not None:
        rows = snapshot.reads.authorship(search.commit_ids)
        return [(at, id_, author_id) for id_, author_id, at in rows if since <= at < until]
    return [
        (at, id_, author_id)
        for history in _histories(snapshot, search)
        for id_, _, author_id, at in snapshot.reads.changes_during(history, span)
    ]


def _totals(snapshot: Snapshot, search: Search) -> tuple[int, int]:
    """Counts the people and the commits."""
    authors = Counter(snapshot.people.by_identity[id_] for _, _, id_ in _authorship(snapshot, search))
    counts = [count for person, count in authors.items() if person.is_human]
    return len(counts), sum(counts)


def _in_order(snapshot: Snapshot, search: Search, question: ChangeQuestion) -> list[CommitRow]:
    """Newest first, but for who was first."""
    ordered = sorted(_authorship(snapshot, search), reverse=question is not ChangeQuestion.FIRST)
    ids = [id_ for _, id_, _ in ordered[: _MOST[question] + _SPARE]]
    commits = snapshot.reads.commits_by_id(ids)
    return [commits[id_] for id_ in ids]


def _reverts(snapshot: Snapshot, subject: Subject) -> tuple[list[CommitRow], dict[int, CommitRow]]:
    """Returns the matching reverts, and the commit that each one undid."""
    search, only = subject.search, subject.search.commit_ids
    undoes = {
        id_: original
        for history in _histories(snapshot, search)
        for id_, original in snapshot.reads.reverts(history)
        if only is None or id_ in only or original in only
    }
    if subject.words.words:
        # A revert of something that is not in the history says so in its subject alone.
        matching = matching_commits(snapshot, subject.words, search._replace(commit_ids=undoes))
        commits = matching or _calling_themselves_reverts(snapshot, subject)
    else:
        commits = _in_order(snapshot, search._replace(commit_ids=undoes), ChangeQuestion.REVERTS)
    originals = snapshot.reads.commits_by_id([undoes[commit.id] for commit in commits if commit.id in undoes])
    return commits, {commit.id: originals[undoes[commit.id]] for commit in commits if commit.id in undoes}


def _calling_themselves_reverts(snapshot: Snapshot, subject: Subject) -> list[CommitRow]:
    matching = matching_commits(snapshot, Message.of(f"revert {subject.words.text}"), subject.search)
    return [commit for commit in matching if "revert" in commit.subject.lower()]


def _up_to_named(snapshot: Snapshot, commits: Sequence[CommitRow], count: int) -> list[CommitRow]:
    """Returns the first commits, up to the point where enough of them are by named people."""
    named = [
        at for at, commit in enumerate(commits) if snapshot.people.by_identity[commit.author_id].is_named
    ]
    return list(commits[: named[count - 1] + 1] if len(named) >= count else commits)
