"""What a question about particular commits is about: a place, some lines, one change, or words."""

from typing import NamedTuple

from answers.evidence.gathering import Search
from answers.evidence.message import Message
from answers.evidence.spelling import read_message
from answers.questions.advice.searching import in_histories, what_is_asked
from answers.requests import ChangeQuestion, ChangesRequest
from answers.resolving.mentions import RepoScope, repo_mentioned
from answers.resolving.references import change_referred_to
from answers.results.assumptions import Assumption, NoBlame
from answers.results.common import PlaceRef
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.clues.code_names import code_names_in, without_code_names
from domain.clues.frames import without_paths
from domain.clues.references import without_references
from domain.terms import topic_words

# With more words than this beside it, a path or a name is a detail of the question and not its subject.
_MOST_OTHER_WORDS = 3


class Subject(NamedTuple):
    within: RepoScope
    search: Search  # which holds the commits that a place or a change stands for
    words: Message
    place: PlaceRef | None = None


def subject_of(snapshot: Snapshot, request: ChangesRequest, assumptions: list[Assumption]) -> Subject:
    repo, text = request.repo, request.about
    if not (repo or request.path) and (mention := repo_mentioned(snapshot, text, None)):
        repo, text = mention.within.label if mention.within.only_one else None, mention.rest
    within, text, search = what_is_asked(snapshot, text, repo, request.path, request.period, assumptions)
    if within.only_one and search.path:
        place = PlaceRef(repo=within.only_one.name, path=search.path)
        return Subject(within, search, read_message(snapshot, text, search.repos, assumptions), place)
    if referred := change_referred_to(snapshot, text, search.repos, assumptions):
        own = (
            referred.pull.repo if referred.pull else snapshot.repos.by_history[referred.commits[0].history_id]
        )
        return _narrowed(own, search, {commit.id for commit in referred.commits}, "", None)

    message = read_message(snapshot, without_references(text), search.repos, assumptions)
    rest = without_code_names(without_paths(message.text))
    if (pointed := _pointed_at(snapshot, message, rest, search)) is None:
        return Subject(within, search, message)
    own, place = pointed
    # The commit that deprecated a function says more of why than those that wrote its lines.
    if request.question is ChangeQuestion.WHY and place.name and rest.strip():
        return Subject(within, search, message)
    commit_ids = _commits_of(snapshot, own, place, request.question, assumptions)
    return _narrowed(own, search, commit_ids, rest if request.question is ChangeQuestion.WHY else "", place)


def _pointed_at(
    snapshot: Snapshot, message: Message, rest: str, search: Search
) -> tuple[Repo, PlaceRef] | None:
    """The file that a path in the message leads to, or that defines a name in it."""
    if rest == message.text or len(topic_words(rest)) > _MOST_OTHER_WORDS:
        return None
    for prospect in in_histories(snapshot, message, search):
        for place in prospect.places:
            is_path = not place.name and place.path.rpartition("/")[2].lower() in message.text.lower()
            if is_path or place.name in code_names_in(message.text):
                return prospect.repo, place
    return None


def _commits_of(
    snapshot: Snapshot, repo: Repo, place: PlaceRef, question: ChangeQuestion, assumptions: list[Assumption]
) -> set[int]:
    history, reads = repo.history, snapshot.reads
    assert history
    if (
        question is ChangeQuestion.FIRST
        and place.name
        and (first := reads.introducing_commit(history, place.path, place.name))
    ):
        return {first.id}
    if place.lines and (blamed := reads.blame(history, place.path, place.lines)):
        return {commit.id for commit in blamed}
    assumptions += [NoBlame()] if place.lines else []
    file = reads.tree(history).place(place.path)
    return reads.commits_touching(history, file.ids if file else [])


def _narrowed(
    repo: Repo, search: Search, commit_ids: set[int], words: str, place: PlaceRef | None
) -> Subject:
    counted = commit_ids if search.commit_ids is None else commit_ids.intersection(search.commit_ids)
    return Subject(
        RepoScope((repo,), repo.name),
        search._replace(repos=(repo,), commit_ids=counted),
        Message.of(words),
        place,
    )
