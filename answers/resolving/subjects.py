"""Which contacts and steps back hold for a question, a file or a folder."""

from collections.abc import Collection, Sequence
from itertools import islice

from answers.results.assumptions import Moved
from answers.snapshot.directory import Person
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from answers.snapshot.teachings import Taught
from domain.clues.topics import is_about, is_in_path
from domain.people.redaction import Redacted
from domain.terms import TopicWord
from storage.teaching.assignments import Role


def subject_of(snapshot: Snapshot, taught: Taught) -> Redacted:
    """Its topic, area or path, with its repository."""
    topic, paths, repo = taught.row.topic, taught.row.paths, taught.repo
    what = topic or (_moved(snapshot, repo, paths[0]) if repo and paths else "")
    return snapshot.redact(" in ".join(filter(None, [what, repo.name if repo else ""])))


def covers(snapshot: Snapshot, taught: Taught, repo: Repo, path: str) -> bool:
    """A place is followed through its moves."""
    if taught.repo is not repo:
        return False
    places = [*taught.row.paths, *(_moved(snapshot, repo, each) for each in taught.row.paths)]
    return not places or any(f"{path.rstrip('/')}/".startswith(f"{place}/") for place in places)


def contacts_at(snapshot: Snapshot, repo: Repo, paths: Collection[str]) -> list[Taught]:
    """Returns the contacts for at least half of the paths, the narrowest place's first."""
    found = [
        each
        for each in snapshot.teachings.with_role(Role.CONTACT)
        if each.person.can_be_asked
        and 2 * sum(covers(snapshot, each, repo, path) for path in paths) >= len(paths) > 0
    ]
    return sorted(found, key=lambda each: -max(map(len, each.row.paths), default=0))


def contacts_on(snapshot: Snapshot, words: Sequence[TopicWord], has_another_answer: bool) -> list[Taught]:
    """Returns the contacts whose topic the words are about, the longest topic's first."""
    found = [
        each
        for each in snapshot.teachings.with_role(Role.CONTACT)
        if each.repo is None
        and each.person.can_be_asked
        and is_about(each.row.topic, words, has_another_answer)
    ]
    return sorted(found, key=lambda each: -len(each.row.topic.split()))


def stepped_back(
    snapshot: Snapshot, repo: Repo | None, paths: Collection[str], words: Sequence[TopicWord] = ()
) -> set[Person]:
    """Returns who has stepped back from half of the paths, or from the words' topic."""

    def holds(taught: Taught) -> bool:
        if taught.repo is None and is_about(taught.row.topic, words, has_another_answer=False):
            return True
        within = (
            covers(snapshot, taught, repo, path)
            or (taught.repo is None and is_in_path(taught.row.topic, path))
            for path in paths
            if repo
        )
        return 2 * sum(within) >= len(paths) > 0

    people = set()
    for taught in filter(holds, snapshot.teachings.with_role(Role.STEPPED_BACK)):
        people |= {taught.person, *snapshot.people.linked_to(taught.row.user_id or "")}
    return people


def here_first(
    snapshot: Snapshot, people: Sequence[Person], able: Collection[Person] | None = None
) -> list[Person]:
    """The best one who is not away moves to the front. `able` are those who may, or None for all."""
    here = (
        each
        for each in people
        if not snapshot.teachings.away_until(each) and (able is None or each in able or each is people[0])
    )
    return list(dict.fromkeys([*islice(here, 1), *people]))


def _moved(snapshot: Snapshot, repo: Repo, path: str) -> str:
    place = snapshot.reads.tree(repo.history).place(path) if repo.history else None
    return place.fate.to if place and isinstance(place.fate, Moved) and place.fate.to else path
