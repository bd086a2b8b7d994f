"""What rests on one person alone, what they are listed as owning, and who could take each over."""

from collections.abc import Iterator, Sequence
from posixpath import commonpath
from typing import NamedTuple

from answers.questions.ownership.files import File, Holdings, by_folder, measured
from answers.questions.ownership.listed import owner_of, owners_file
from answers.questions.ownership.successors import held_alone, successors
from answers.requests import HandOverRequest
from answers.resolving.mentions import given_scope
from answers.resolving.people import resolve_person
from answers.results.assumptions import Assumption
from answers.results.bus_factor import HandOver, Holding, Learner
from answers.results.common import Listed
from answers.results.unresolved import Obstacle, Unanswerable, UnresolvedError
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import folder_of
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from storage.git.histories import History

_MOST_NAMED = 3


class _Item(NamedTuple):
    holdings: Holdings
    place: str  # a folder, or a rule's pattern
    files: Sequence[File]  # those that are to be handed over
    of: int
    successor: Learner | None
    other_owners: Sequence[str] | None = None  # None unless it is a rule


def hand_over(snapshot: Snapshot, request: HandOverRequest) -> HandOver:
    if not snapshot.is_private:
        raise UnresolvedError(Unanswerable(obstacle=Obstacle.ONLY_IN_PRIVATE))
    assumptions: list[Assumption] = []
    person, scope = (
        resolve_person(snapshot, request.person, assumptions),
        given_scope(snapshot, request.repo, None, assumptions),
    )
    repos = snapshot.repos.all if scope.repos is None else scope.repos
    worked_in, items = set(snapshot.reads.histories_of(person.identity_ids)), list[_Item]()
    for repo in repos:
        if repo.history:
            alone = (
                _alone(Holdings(snapshot, repo, repo.history), person) if repo.history.id in worked_in else []
            )
            items += [*alone, *_owned(snapshot, repo, repo.history, person, alone)]
    # Where nobody else is listed, reviews stop the day they leave.
    items.sort(
        key=lambda each: (
            bool(each.other_owners),
            each.other_owners is None,
            -len(each.files),
            each.holdings.repo.key,
            each.place,
        )
    )
    listed = Listed.of(len(items), request.window)
    folders = [each for each in items if each.other_owners is None]
    return HandOver(
        person=snapshot.person_ref(person),
        repo=scope.label,
        holdings=tuple(_holding(snapshot, each, person) for each in items[listed.start : listed.end]),
        listed=listed,
        files_alone=sum(len(each.files) for each in folders),
        repos_alone=len({each.holdings.repo for each in folders}),
        rules=len(items) - len(folders),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness(
            [repo for repo in repos if repo.history and repo.history.id in worked_in] or repos
        ),
    )


def _alone(holdings: Holdings, person: Person) -> list[_Item]:
    files = measured(holdings.files)
    theirs, everybodys = held_alone(holdings, files, person), by_folder(files)
    learners = successors(holdings, theirs, person)
    return [
        _Item(holdings, folder, own, len(everybodys[folder]), learners.get(folder))
        for folder, own in theirs.items()
    ]


def _owned(
    snapshot: Snapshot, repo: Repo, history: History, person: Person, alone: Sequence[_Item]
) -> Iterator[_Item]:
    """A team's rule counts only if they are the whole team."""
    rules = owners_file(repo).rules
    own = {
        name
        for name in {name for rule in rules for name in rule.owners}
        if list(owner_of(snapshot, name).people) == [person]
    }
    if not own:
        return
    holdings = Holdings(snapshot, repo, history)
    for rule in rules:
        if not own.isdisjoint(rule.owners):
            files = [file for file in holdings.files if rule.covers(file.path)]
            others = [name for name in rule.owners if name not in own]
            yield _Item(
                holdings, rule.written, files, len(files), _next_owner(holdings, files, person, alone), others
            )


def _next_owner(
    holdings: Holdings, files: Sequence[File], person: Person, alone: Sequence[_Item]
) -> Learner | None:
    """Whoever takes most of those files over, if they are handed over anyway."""
    paths = {file.path for file in files}
    overlaps = [(sum(file.path in paths for file in each.files), each.successor) for each in alone]
    count, successor = max(overlaps, key=lambda each: each[0], default=(0, None))
    if 2 * count >= len(files):
        return successor
    folder = commonpath([folder_of(path) for path in paths])
    return successors(holdings, {folder: files}, person).get(folder)


def _holding(snapshot: Snapshot, item: _Item, person: Person) -> Holding:
    holdings, files = item.holdings, item.files
    reviewers = sorted(holdings.reviewers_of(files, [person])[:_MOST_NAMED], key=lambda each: each.name)
    return Holding(
        repo=holdings.repo.name,
        place=files[0].path if len(files) == 1 and item.other_owners is None else item.place,
        files=len(files),
        of=item.of,
        paths=tuple(snapshot.redact(file.path) for file in files),
        other_owners=None if item.other_owners is None else tuple(map(snapshot.redact, item.other_owners)),
        successor=item.successor if files else None,
        reviewers=tuple(map(snapshot.person_ref, reviewers)),
    )
