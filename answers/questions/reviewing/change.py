"""What is to be reviewed: a pull request, a commit, or some paths."""

from dataclasses import dataclass, field

from answers.questions.advice.choosing import likely_among
from answers.questions.advice.in_history import InHistory
from answers.questions.advice.searching import in_histories, message_of, what_is_asked
from answers.requests import ReviewersRequest
from answers.resolving.mentions import given_scope
from answers.resolving.paths import resolve_changed_paths
from answers.resolving.people import people_called
from answers.resolving.references import commits_referred_to, paths_changed, repo_of_pull
from answers.resolving.repos import require_history, resolve_repo_or_holder
from answers.results.assumptions import Assumption, UnknownAuthor
from answers.results.unresolved import NotFound, Obstacle, Sought, UnresolvedError
from answers.snapshot.directory import Person
from answers.snapshot.pull_reads import PullRequest
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.clues.references import references_in
from domain.months import ALL_TIME

_MOST_PATHS = 100
_FILES_FOR_A_TOPIC = 3


@dataclass
class ChangeToReview:
    repo: Repo
    paths: list[str]
    authors: set[Person] = field(default_factory=set)
    pull: PullRequest | None = None


def change_of(snapshot: Snapshot, request: ReviewersRequest, assumptions: list[Assumption]) -> ChangeToReview:
    if request.topic:
        change = _about_topic(snapshot, request.topic, request.repo, assumptions)
    elif request.change is None:
        repo = resolve_repo_or_holder(
            snapshot, request.repo, [path.strip(",") for path in request.paths], assumptions
        )
        change = ChangeToReview(repo, resolve_changed_paths(snapshot, repo, request.paths, assumptions))
    else:
        change = _referred(snapshot, request.change, request.repo, assumptions)
    if request.author:
        change.authors.update(found := people_called(snapshot, request.author))
        assumptions += [] if found else [UnknownAuthor()]
    return change


def _about_topic(
    snapshot: Snapshot, topic: str, repo: str | None, assumptions: list[Assumption]
) -> ChangeToReview:
    asked = what_is_asked(snapshot, topic, repo, None, ALL_TIME, assumptions)
    prospects = in_histories(snapshot, message_of(snapshot, asked, assumptions), asked.search)
    for best, _ in likely_among(prospects)[:1]:
        if isinstance(best, InHistory) and best.places:
            return ChangeToReview(best.repo, [place.path for place in best.places[:_FILES_FOR_A_TOPIC]])
    raise UnresolvedError(NotFound(sought=Sought.REPO_OR_TOPIC, typed=topic))


def _referred(
    snapshot: Snapshot, text: str, within: str | None, assumptions: list[Assumption]
) -> ChangeToReview:
    scope = given_scope(snapshot, within, None, assumptions).repos
    for reference in references_in(text):
        its_repo = repo_of_pull(snapshot, reference, scope)
        pull = snapshot.reads.pulls.up_to_date(its_repo, int(reference.value)) if its_repo else None
        authors = {pull.author} if pull and pull.author else set()
        if pull and pull.files:
            return ChangeToReview(pull.repo, list(pull.files[:_MOST_PATHS]), authors, pull)
        if referred := commits_referred_to(snapshot, reference, [pull.repo] if pull else scope):
            commits, person_of = referred.commits, snapshot.people.by_identity
            repo = snapshot.repos.by_history[commits[0].history_id]
            authors |= {person_of[each.author_id] for each in commits}
            authors |= {
                person_of[id_] for _, id_ in snapshot.reads.co_authors_of([each.id for each in commits])
            }
            paths = paths_changed(snapshot, require_history(repo, Obstacle.NO_GIT_FOR_REVIEWERS), commits)
            return ChangeToReview(repo, paths[:_MOST_PATHS], authors, pull)
        if pull:
            return ChangeToReview(pull.repo, [], authors, pull)
    raise UnresolvedError(NotFound(sought=Sought.CHANGE, typed=text))
