"""Works out what a message keeps to, and gathers the prospects for it."""

from collections.abc import Sequence
from typing import NamedTuple

from answers.evidence.gathering import Search, gather
from answers.evidence.message import Message
from answers.evidence.spelling import read_message
from answers.questions.advice.in_history import InHistory
from answers.ranking.places import rank_files
from answers.resolving.mentions import RepoScope, given_scope, repo_mentioned
from answers.resolving.paths import resolve_place
from answers.resolving.repos import match_repo
from answers.resolving.tags import commits_between_tags
from answers.results.assumptions import Assumption
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.clues.chat import topic_of
from domain.clues.frames import frames_in
from domain.git.remotes import pasted_location
from domain.months import Period


class ScopedQuestion(NamedTuple):
    within: RepoScope
    text: str  # without the repository's name, where that is sure to be one
    search: Search


def what_is_asked(
    snapshot: Snapshot,
    text: str,
    repo: str | None,
    path: str | None,
    period: Period,
    assumptions: list[Assumption],
) -> ScopedQuestion:
    within = given_scope(snapshot, repo, path, assumptions)
    mention = repo_mentioned(snapshot, text, within.repos)
    # A name that may be an ordinary word stays in the message, and is evidence like the rest.
    if mention and (mention.is_certain or not topic_of(mention.rest)):
        within, text = mention.within, mention.rest
    elif within.repos is None and (linked := _linked_repos(snapshot, text)):
        within = RepoScope(tuple(linked), linked[0].name)
    only = within.only_one
    place = resolve_place(snapshot, only, path, assumptions) if only else None
    commit_ids = commits_between_tags(snapshot, only, period, assumptions)
    if only and only.history and place:
        touching = snapshot.reads.commits_touching(only.history, place.ids)
        commit_ids = touching if commit_ids is None else touching & commit_ids
    return ScopedQuestion(within, text, Search(within.repos, period, commit_ids, place.path if place else ""))


def _linked_repos(snapshot: Snapshot, text: str) -> Sequence[Repo]:
    """Returns the repositories that a link to some lines leads into."""
    for frame in frames_in(text)[:1] if "://" in text else ():
        if (pasted := pasted_location(frame.url)) and pasted.paths:
            return match_repo(snapshot, frame.url).found
    return []


def message_of(snapshot: Snapshot, asked: ScopedQuestion, assumptions: list[Assumption]) -> Message:
    return read_message(snapshot, asked.text, asked.search.repos, assumptions)


def in_histories(snapshot: Snapshot, message: Message, search: Search) -> list[InHistory]:
    """The likeliest first."""
    prospects = []
    for gathered in gather(snapshot, message, search):
        ranked = rank_files(gathered, message, search.path)
        if len(ranked.files) or gathered.evidence.commits:
            prospects.append(InHistory.of(snapshot, message, ranked, search))
    return sorted(prospects, key=lambda each: (-round(each.score, 9), each.repo.key))
