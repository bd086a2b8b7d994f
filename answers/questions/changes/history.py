"""Who last or first changed something, what changed, who reverted it, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from answers.questions.changes.authors import authorship_of
from answers.ranking.nearest_commits import nearest_commits
from answers.ranking.topics.candidates import Search, searchable_words
from answers.requests import ChangeQuestion, ChangesRequest
from answers.resolving.mentions import Within, given_scope, repo_mentioned
from answers.resolving.paths import resolve_place
from answers.resolving.tags import commits_between_tags
from answers.results.advice import Clue
from answers.results.assumptions import Assumption, NoBlame
from answers.results.changes import Changes
from answers.snapshot.snapshot import Snapshot
from answers.tracing.leads import Lead
from answers.resolving.references import Referred
from answers.tracing.trace import trace
from domain.clues.code_names import without_code_names
from domain.clues.frames import without_paths
from domain.clues.references import without_references
from domain.terms import TopicWord, topic_words
from storage.git.activity import CommitRow

# How many commits answer each question.
_MOST = {
    ChangeQuestion.LAST: 3,
    ChangeQuestion.FIRST: 1,
    ChangeQuestion.CHANGES: 2000,
    ChangeQuestion.REVERTS: 5,
    ChangeQuestion.WHY: 3,
}
_REVERT = topic_words("revert")


class _Subject(NamedTuple):
    within: Within
    lead: Lead | None
    only: set[int] | None  # the commits that it stands for
    words: str


def changes(snapshot: Snapshot, request: ChangesRequest) -> Changes:
    assumptions: list[Assumption] = []
    question, subject = request.question, _subject_of(snapshot, request, assumptions)
    repo, only = subject.within.only_one, subject.only
    if (tagged := commits_between_tags(snapshot, repo, request.period, assumptions)) is not None:
        only = tagged if only is None else only & tagged
    words = searchable_words(snapshot, subject.words, subject.within.repos)
    search = Search(subject.within.repos, request.period, only)

    undone: dict[int, CommitRow] = {}
    if question is ChangeQuestion.REVERTS:
        commits, undone = _reverts(snapshot, words, search)
    elif question is ChangeQuestion.WHY:
        commits = nearest_commits(snapshot, words, search) or (
            _in_order(snapshot, search, question)[:1] if only else []
        )
    elif words or (subject.words and only is None):
        commits = sorted(
            nearest_commits(snapshot, words, search),
            key=lambda each: (each.at, each.id),
            reverse=question is not ChangeQuestion.FIRST,
        )
    else:
        commits = _in_order(snapshot, search, question)
    commits = _up_to_named(
        snapshot,
        commits,
        _MOST[question] if not (question is ChangeQuestion.WHY and subject.only and not words) else 1,
    )

    explains = question in (ChangeQuestion.WHY, ChangeQuestion.REVERTS, ChangeQuestion.FIRST)
    found = authorship_of(snapshot, commits, request.window, commits if explains else (), undone)
    repos = {snapshot.repos.by_history[commit.history_id] for commit in commits}
    return Changes(
        question=question,
        about=request.about,
        repo=subject.within.label,
        path=subject.lead.path if request.path and subject.lead else None,
        period=request.period,
        places=(subject.lead.ref,) if subject.lead else (),
        authors=found.authors,
        uncited=found.uncited if question is not ChangeQuestion.CHANGES else None,
        others=(),
        elsewhere=(),
        listed=found.listed,
        total_people=found.total_people,
        total_commits=found.total_commits,
        terms=frozenset(term for word in words for term in (word.term, *word.parts)),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness(repos) if repos else snapshot.reach(subject.within.repos),
    )


def _subject_of(snapshot: Snapshot, request: ChangesRequest, assumptions: list[Assumption]) -> _Subject:
    within, text = given_scope(snapshot, request.repo, request.path, assumptions), request.about
    if (
        (repo := within.only_one)
        and repo.history
        and (place := resolve_place(snapshot, repo, request.path, assumptions))
    ):
        return _Subject(
            within, Lead(repo, place.path), snapshot.reads.commits_touching(repo.history, place.ids), text
        )
    if mention := repo_mentioned(snapshot, text, within.repos):
        within, text = mention.within, mention.rest
    traced = trace(snapshot, text, within.repos, assumptions, with_messages=False)
    if isinstance(traced, Referred):
        repo = traced.pull.repo if traced.pull else snapshot.repos.by_history[traced.commits[0].history_id]
        return _Subject(Within((repo,), repo.name), None, {commit.id for commit in traced.commits}, "")
    # The commit that deprecated a function says more of why than those that wrote its lines.
    if traced is None or (
        traced.clue is Clue.DEFINITION
        and request.question is ChangeQuestion.WHY
        and without_code_names(text).strip()
    ):
        return _Subject(within, None, None, without_references(text))
    lead = traced.leads[0]
    history = lead.repo.history
    assert history
    blamed = snapshot.reads.blame(history, lead.path, lead.lines) if lead.lines else None
    if lead.lines and blamed is None:
        assumptions.append(NoBlame())
    place = snapshot.reads.tree(history).place(lead.path)
    only = (
        {commit.id for commit in blamed}
        if blamed
        else snapshot.reads.commits_touching(history, place.ids if place else [])
    )
    rest = without_code_names(without_paths(text)) if request.question is ChangeQuestion.WHY else ""
    return _Subject(Within((lead.repo,), lead.repo.name), lead, only, rest)


def _in_order(snapshot: Snapshot, search: Search, question: ChangeQuestion) -> list[CommitRow]:
    """Newest first, but for who was first. A few more than are needed, since some may be bots'."""
    if search.only is None:
        histories = [repo.history for repo in search.scope or snapshot.repos.all if repo.history]
        times = [
            pair
            for history in histories
            for pair in snapshot.reads.commit_times(history, search.period.time_range)
        ]
    else:
        since, until = search.period.time_range
        times = [(at, id_) for id_, _, at in snapshot.reads.authorship(search.only) if since <= at < until]
    ids = [
        id_ for _, id_ in sorted(times, reverse=question is not ChangeQuestion.FIRST)[: _MOST[question] + 100]
    ]
    commits = snapshot.reads.commits_by_id(ids)
    return [commits[id_] for id_ in ids]


def _reverts(
    snapshot: Snapshot, words: Sequence[TopicWord], search: Search
) -> tuple[list[CommitRow], dict[int, CommitRow]]:
    """And what each of them undid."""
    histories = [repo.history for repo in search.scope or snapshot.repos.all if repo.history]
    undoes = {id_: original for history in histories for id_, original in snapshot.reads.reverts(history)}
    if words:
        commits = nearest_commits(snapshot, words, search, also=_REVERT) or nearest_commits(
            snapshot,
            words,
            search._replace(only=set(undoes) if search.only is None else search.only & undoes.keys()),
        )
    else:
        only = {
            id_
            for id_, original in undoes.items()
            if search.only is None or not search.only.isdisjoint((id_, original))
        }
        commits = _in_order(snapshot, search._replace(only=only), ChangeQuestion.REVERTS)
    originals = snapshot.reads.commits_by_id([undoes[commit.id] for commit in commits if commit.id in undoes])
    return commits, {commit.id: originals[undoes[commit.id]] for commit in commits if commit.id in undoes}


def _up_to_named(snapshot: Snapshot, commits: list[CommitRow], count: int) -> list[CommitRow]:
    """As many as it takes to have that many by people who are named."""
    named = [
        at for at, commit in enumerate(commits) if snapshot.people.by_identity[commit.author_id].is_named
    ]
    return commits[: named[count - 1] + 1] if len(named) >= count else commits
