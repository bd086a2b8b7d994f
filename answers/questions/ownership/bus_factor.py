"""The people that a repository rests on, and its thinly held folders."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from answers.questions.ownership.files import REGULAR_REVIEWS, File, Holdings, by_folder, measured
from answers.questions.ownership.successors import held_alone, successors
from answers.requests import BusFactorRequest, FolderList, Window
from answers.resolving.paths import resolve_place
from answers.resolving.repos import match_repo, require_history, resolve_repo
from answers.results.advice import LastActive
from answers.results.assumptions import Assumption
from answers.results.bus_factor import (
    BusFactor,
    BusFactors,
    KeyPerson,
    Learner,
    RepoFactor,
    ThinFolder,
    ThinFolders,
)
from answers.results.common import Listed
from answers.results.unresolved import Obstacle
from answers.snapshot.directory import Person
from answers.snapshot.path_tree import Place
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.git.work import is_active
from domain.truck_factor import key_people
from storage.git.histories import History

_SMALLEST_FOLDER = 3  # files
_MOST_NAMED = 3


class _Thin(NamedTuple):
    folder: str
    files: list[File]
    thin_files: int
    holder: Person | None


def bus_factor(snapshot: Snapshot, request: BusFactorRequest) -> BusFactor | BusFactors:
    owned = match_repo(snapshot, request.repo).found if request.repo.endswith("/*") else []
    if len(owned) > 1 and not request.path:
        return _of_organization(snapshot, request, owned)
    assumptions: list[Assumption] = []
    repo = resolve_repo(snapshot, request.repo, assumptions)
    history = require_history(repo, Obstacle.NO_GIT_FOR_BUS_FACTOR)
    place = resolve_place(snapshot, repo, request.path, assumptions)
    holdings = Holdings(snapshot, repo, history)
    files = measured(_files_at(holdings, place) if place else holdings.files)
    key = _key_people([file.authors for file in files])
    commits = _commits_by_person(snapshot, history)
    top = place.path if place and not place.is_file else ""
    thin = _thin_folders(files, top, holdings.active)

    @cache
    def learners(holder: Person | None) -> dict[str, Learner]:
        return successors(holdings, held_alone(holdings, files, holder, top), holder)

    def folders(which: FolderList, found: list[_Thin]) -> ThinFolders:
        listed = Listed.of(
            len(found), request.window if request.folders is which else Window(request.most_folders)
        )
        return ThinFolders(
            largest=tuple(
                _thin_folder(holdings, each, learners(each.holder).get(each.folder))
                for each in found[listed.start : listed.end]
            ),
            listed=listed,
        )

    listed = Listed.of(len(key), Window(request.window.limit) if request.folders else request.window)
    return BusFactor(
        repo=repo.name,
        path=place.path if place else None,
        files=len(files),
        factor=len(key),
        gone=sum(person not in holdings.active for person, _ in key),
        with_reviewers=_factor_with_reviewers(files),
        total_commits=sum(commits[person] for person, _ in key),
        key_people=tuple(
            _key_person(holdings, files, person, held, commits[person])
            for person, held in key[listed.start : listed.end]
        ),
        listed=listed,
        commits_by_agents=len(snapshot.reads.agent_work(history)),
        only=request.folders,
        without_active_author=folders(FolderList.ORPHANED, [each for each in thin if each.holder is None]),
        with_one_author=folders(FolderList.SOLO, [each for each in thin if each.holder]),
        assumptions=tuple(assumptions),
        freshness=snapshot.freshness([repo]),
    )


def _files_at(holdings: Holdings, place: Place) -> list[File]:
    tree = holdings.snapshot.reads.tree(holdings.history)
    rows = [tree.final_name(place.names[0])] if place.is_file else tree.under(place.path)
    inside = {row.path for row in rows}
    return [file for file in holdings.files if file.path in inside]


def _commits_by_person(snapshot: Snapshot, history: History) -> Counter[Person]:
    """What an AI agent wrote for somebody counts as theirs."""
    person_of = snapshot.people.by_identity
    commits = Counter(person_of[id_] for id_ in snapshot.reads.agent_work(history).values())
    for total in snapshot.reads.all_time_totals(history):
        commits[person_of[total.identity_id]] += total.commits
    return commits


def _of_organization(snapshot: Snapshot, request: BusFactorRequest, repos: Sequence[Repo]) -> BusFactors:
    def load() -> list[RepoFactor]:
        factors = (_factor_of(Holdings(snapshot, repo, repo.history)) for repo in repos if repo.history)
        measurable = (each for each in factors if each.files)
        return sorted(measurable, key=lambda each: (each.factor, -each.files, each.repo))

    # All repositories' files would not fit in the cache, and their few figures do.
    key = "bus factors", tuple((repo.id, repo.name) for repo in repos), snapshot.audience_kind
    factors = snapshot.reads.cached_per_revision(key, load)
    listed = Listed.of(len(factors), request.window)
    return BusFactors(
        scope=f"{snapshot.repos.names.owner_spelling(request.repo[:-2])}/*",
        repos=tuple(factors[listed.start : listed.end]),
        listed=listed,
        on_one_person=sum(each.factor <= 1 for each in factors),
        unmeasured=len(repos) - len(factors),
        freshness=snapshot.freshness(repos),
    )


def _factor_of(holdings: Holdings) -> RepoFactor:
    files = measured(holdings.files)
    key = [person for person, _ in _key_people([file.authors for file in files])]
    return RepoFactor(
        repo=holdings.repo.name,
        factor=len(key),
        gone=sum(person not in holdings.active for person in key),
        files=len(files),
        rests_on=tuple(holdings.snapshot.person_ref(each) for each in key[:_MOST_NAMED] if each.is_named),
        thin_folders=len(_thin_folders(files, "", holdings.active)),
    )


def _key_person(
    holdings: Holdings, files: Sequence[File], person: Person, held: int, commits: int
) -> KeyPerson:
    if not person.is_named:
        return KeyPerson(files=held, person=None)
    at = holdings.last.get(person) or max(file.last_at.get(person, 0) for file in files)
    return KeyPerson(
        files=held,
        person=holdings.snapshot.person_ref(person),
        commits=commits,
        last_active=LastActive(at=at, is_recent=is_active(at, holdings.history.last_at)),
    )


def _factor_with_reviewers(files: Sequence[File]) -> int | None:
    """Counts a file's regular reviewers as knowing it too. Returns None if no review is on record."""
    if not any(file.reviewed for file in files):
        return None
    knowing = [
        file.authors | {each for each, own in file.reviewed.items() if len(own) >= REGULAR_REVIEWS}
        for file in files
    ]
    return len(_key_people(knowing))


def _key_people(files: Sequence[set[Person]]) -> list[tuple[Person, int]]:
    return key_people(files, lambda person: (person.name, person.id))


def _thin_folders(files: Sequence[File], top: str, active: set[Person]) -> list[_Thin]:
    """Those where over half of the files have no active main author, or the same one. Largest first."""
    thin = []
    for folder, inside in by_folder(files, top).items():
        authors = [file.authors & active for file in inside]
        holders = Counter(next(iter(each), None) for each in authors if len(each) <= 1)
        for holder, count in holders.most_common(1):
            if len(inside) >= min(_SMALLEST_FOLDER, len(files)) and count * 2 > len(inside):
                thin.append(_Thin(folder, inside, count, holder))
    return thin


def _thin_folder(holdings: Holdings, thin: _Thin, learner: Learner | None) -> ThinFolder:
    snapshot, holder = holdings.snapshot, thin.holder
    reviewers = sorted(
        holdings.reviewers_of(thin.files, [holder])[:_MOST_NAMED], key=lambda person: person.name
    )
    return ThinFolder(
        folder=thin.folder,
        files=len(thin.files),
        thin_files=thin.thin_files,
        has_holder=holder is not None,
        holder=snapshot.person_ref(holder) if holder and holder.is_named else None,
        learner=learner,
        reviewers=tuple(map(snapshot.person_ref, reviewers)),
    )
