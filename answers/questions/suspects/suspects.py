"""The changes in a window that most likely caused a problem."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from more_itertools import unique_everseen

from answers.evidence.gathering import gather
from answers.evidence.message import Message
from answers.questions.advice.searching import ScopedQuestion, message_of, what_is_asked
from answers.questions.suspects.candidates import Candidates, candidates_among
from answers.questions.suspects.window import SuspectWindow, has_tags_of, window_of
from answers.ranking.linear import score
from answers.ranking.places import RankedFiles, rank_files, repo_score
from answers.requests import ChangesRequest
from answers.resolving.repos import require_history
from answers.resolving.tags import first_releases
from answers.results.assumptions import Assumption
from answers.results.common import MOST_PLACES, Listed, PlaceRef
from answers.results.suspects import Suspect, Suspects, SuspectTie
from answers.results.unresolved import NotFound, Obstacle, Sought, UnresolvedError
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.dictionary import rarity
from domain.months import ALL_TIME
from domain.terms import terms_in
from domain.themes.subjects import read_subject
from storage.git.activity import CommitRow

_MOST_SUSPECTS = 30
_MOST_FRAMES = 3
_MOST_READ_BY_SIZE = 2000  # of the window's latest commits
_LIKELY_FILE = 0.03  # the chance from which a file is shown as the reason for a suspect
_FITTING_WORDS = 0.3  # beside the best commit's score, where words are the only reason
_RARE_AS_A_NAME = 0.7  # the rarity in English above which a word may name a dependency
# In the units of a score: how far behind the best a change is still listed, and what it costs to be late.
_FURTHEST_BEHIND, _LATENESS = 7.0, 1.0
_MOST_BUMPS = 2


class _Ranked(NamedTuple):
    commit: CommitRow
    lead: SuspectTie
    path: str | None


def suspects(snapshot: Snapshot, request: ChangesRequest) -> Suspects:
    assumptions: list[Assumption] = []
    asked = what_is_asked(snapshot, request.about, request.repo, request.path, ALL_TIME, assumptions)
    message = message_of(snapshot, asked, assumptions)
    repo, files = _likeliest_repo(snapshot, request, asked, message)
    window = window_of(snapshot, repo, request.period, assumptions)
    if asked.search.commit_ids is not None:
        window.commit_ids.intersection_update(asked.search.commit_ids)
    if files:
        ranked = _by_evidence(snapshot, message, files, window)
    else:
        ranked = [] if message.words else _by_size(snapshot, window, asked.search.path)
    ranked = list(unique_everseen(ranked, key=lambda each: each.commit.pull_id or each.commit.change))
    citable = [each for each in ranked if snapshot.can_cite(each.commit)]
    listed = Listed.of(len(citable), request.window)
    paths = [*(each.path for each in citable[:1] if each.path), *(files.paths[:MOST_PLACES] if files else ())]
    authors = {snapshot.people.by_identity[each.commit.author_id] for each in ranked}
    return Suspects(
        topic=message.title,
        repo=repo.name,
        path=asked.search.path or None,
        period=request.period,
        window=window.label,
        changes=len(window.commit_ids),
        suspects=tuple(_suspects(snapshot, repo, citable[listed.start : listed.end])),
        unnamed=sum(not snapshot.can_cite(each.commit) for each in ranked[: request.window.limit]),
        places=tuple(PlaceRef(repo=repo.name, path=path) for path in dict.fromkeys(paths))[:MOST_PLACES],
        listed=listed,
        total_people=sum(author.is_human for author in authors),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def _likeliest_repo(
    snapshot: Snapshot, request: ChangesRequest, asked: ScopedQuestion, message: Message
) -> tuple[Repo, RankedFiles | None]:
    """One that has the versions comes before one that has not."""
    found = [rank_files(each, message, asked.search.path) for each in gather(snapshot, message, asked.search)]
    scores = [
        repo_score(each, message) + 2 * has_tags_of(snapshot, each.gathered.searched.repo, request.period)
        for each in found
    ]
    if found:
        best = found[int(np.argmax(scores))]
        return best.gathered.searched.repo, best
    if len(repos := asked.within.repos or snapshot.repos.all) > 1:
        raise UnresolvedError(NotFound(sought=Sought.REPO_OR_TOPIC, typed=request.about))
    require_history(repos[0], Obstacle.NO_GIT_FOR_ADVICE)
    return repos[0], None


def _by_evidence(
    snapshot: Snapshot, message: Message, files: RankedFiles, window: SuspectWindow
) -> list[_Ranked]:
    """Changes to a trace's lines and functions come first, and bumps of a named dependency second."""
    candidates = candidates_among(snapshot, message, files, window.commit_ids)
    if not candidates.commits:
        return []
    is_late = np.array([each.id in window.later_ids for each in candidates.commits])
    scores = score("suspects", candidates.features, message.wordiness) - _LATENESS * is_late
    order = np.argsort(-np.round(scores, 9), kind="stable").tolist()
    blamed = _in_the_trace(snapshot, files)
    chances = dict(zip(files.files.tolist(), files.chances.tolist(), strict=True))
    paths, ranked = files.gathered.searched.index.paths, []
    for at in order:
        commit, file = candidates.commits[at], int(candidates.best_files[at])
        path = paths[file] if chances.get(file, 0) >= _LIKELY_FILE else None
        lead = blamed.get(commit.id) or _lead_of(message, candidates, at, path)
        is_near = scores[at] >= scores.max() - _FURTHEST_BEHIND and (
            path
            or max(candidates.features[each][at] for each in ("words", "words and paths")) > _FITTING_WORDS
        )
        if is_near or lead not in (SuspectTie.FILE, SuspectTie.WORDS):
            ranked.append(_Ranked(commit, lead, path))
    traced = sorted(
        (each for each in ranked if each.commit.id in blamed),
        key=lambda each: each.lead is not SuspectTie.LINE,
    )
    bumps = [each for each in ranked if each.lead is SuspectTie.DEPENDENCY][:_MOST_BUMPS]
    return list(dict.fromkeys([*traced, *ranked[:1], *bumps, *ranked]))[:_MOST_SUSPECTS]


def _lead_of(message: Message, candidates: Candidates, at: int, path: str | None) -> SuspectTie:
    subject = read_subject(candidates.commits[at].subject)
    names = [
        word
        for word in message.words
        if rarity(word.written) > _RARE_AS_A_NAME and not word.written[0].isdigit()
    ]
    if subject.is_bump and any(word.is_in(terms_in(candidates.commits[at].subject)) for word in names):
        return SuspectTie.DEPENDENCY
    return SuspectTie.FILE if path else SuspectTie.WORDS


def _in_the_trace(snapshot: Snapshot, files: RankedFiles) -> Mapping[int, SuspectTie]:
    """The commits that wrote the lines and functions that the message points to."""
    (searched, evidence), leads = files.gathered, dict[int, SuspectTie]()
    index, history = searched.index, searched.repo.history
    assert history
    pointed_to = [each for each in files.files[: 2 * MOST_PLACES].tolist() if each in evidence.spots]
    for file in pointed_to[:_MOST_FRAMES]:
        spot = evidence.spots[file]
        extents = {
            SuspectTie.FUNCTION: index.definition_around(file, spot.lines),
            SuspectTie.LINE: None if spot.name else spot.lines,
        }
        for lead, lines in extents.items():
            for commit in (lines and snapshot.reads.blame(history, index.paths[file], lines)) or ():
                leads[commit.id] = SuspectTie.LINE if leads.get(commit.id) is SuspectTie.LINE else lead
    return leads


def _by_size(snapshot: Snapshot, window: SuspectWindow, path: str) -> list[_Ranked]:
    """Orders the commits when there are no words to go by: real edits first, and large ones."""
    commits = snapshot.reads.commits_by_id(sorted(window.commit_ids)[-_MOST_READ_BY_SIZE:]).values()
    ordered = sorted(commits, key=lambda each: (each.is_routine, -each.lines, -each.id))
    return [_Ranked(commit, SuspectTie.FILE, path or None) for commit in ordered[:_MOST_SUSPECTS]]


def _suspects(snapshot: Snapshot, repo: Repo, shown: Sequence[_Ranked]) -> Iterator[Suspect]:
    ids = [each.commit.id for each in shown]
    releases, reviews = first_releases(snapshot, repo, ids), snapshot.reads.pulls.reviews_of(ids)
    for commit, lead, path in shown:
        author = snapshot.people.by_identity[commit.author_id]
        reviewers = {
            each.reviewer for each in reviews if each.commit_id == commit.id and each.reviewer.is_named
        }
        yield Suspect(
            commit=snapshot.cite(commit),
            author=snapshot.person_ref(author) if author.is_human else None,
            reviewers=tuple(map(snapshot.person_ref, sorted(reviewers, key=lambda each: each.name))),
            release=releases.get(commit.id),
            lead=lead,
            path=path,
        )
