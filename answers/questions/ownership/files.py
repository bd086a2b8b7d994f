"""Who wrote and who reviews each of a repository's files."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from answers.snapshot.directory import Person
from answers.snapshot.path_tree import folder_of, under_folder
from answers.snapshot.repos import Repo
from answers.snapshot.snapshot import Snapshot
from domain.classifying.file_languages import language_of
from domain.classifying.file_skills import DOCUMENTATION, skills_of
from domain.git.work import is_active
from domain.truck_factor import authors_of
from storage.git.histories import History

_FOLDER_DEPTH = 2
REGULAR_REVIEWS = 2  # changes, since one may be a passing visit


class File(NamedTuple):
    path: str
    is_code: bool
    authors: set[Person]
    last_at: dict[Person, int]  # their latest edit or review
    reviewed: dict[Person, set[int]]  # the changes, in the last year of the history


class Holdings:
    """A repository's files, and the people who are active there."""

    def __init__(self, snapshot: Snapshot, repo: Repo, history: History) -> None:
        self.snapshot, self.repo, self.history = snapshot, repo, history
        self.files = snapshot.reads.cached_with_people(history, "files", lambda: _files(snapshot, history))
        self.last = snapshot.reads.derived.last_active_in(repo)
        # What an agent wrote for somebody is their work too.
        agent_work = snapshot.reads.agent_work(history)
        moments = [(agent_work[id_], at) for id_, _, at in snapshot.reads.authorship(agent_work)]
        # The newest commits may not have been worked out yet.
        moments += [(each.identity_id, each.last_at) for each in snapshot.reads.all_time_totals(history)]
        for identity_id, at in moments:
            person = snapshot.people.by_identity[identity_id]
            self.last[person] = max(at, self.last.get(person, 0))
        self.active = {
            person
            for person, at in self.last.items()
            if is_active(at, history.last_at) and not person.deactivated
        }

    def under(self, folder: str) -> list[File]:
        return under_folder(self.files, folder)

    def reviewers_of(self, files: Iterable[File], besides: Collection[Person | None]) -> list[Person]:
        """Returns the people who review the files regularly, the most regular first."""
        changes: dict[Person, set[int]] = defaultdict(set)
        for file in files:
            for person, own in file.reviewed.items():
                changes[person] |= own
        regular = (
            each
            for each in changes
            if len(changes[each]) >= REGULAR_REVIEWS and each.can_be_asked and each not in besides
        )
        return sorted(regular, key=lambda person: (-len(changes[person]), person.name))


def measured(files: Sequence[File]) -> Sequence[File]:
    """Source code, as in the paper. A place that has none, such as a manual, is measured by what it has."""
    return [file for file in files if file.is_code] or files


def by_folder(files: Iterable[File], top: str = "") -> dict[str, list[File]]:
    """Groups the files by their folders two levels below `top`, the largest folder first."""
    folders = defaultdict(list)
    depth = len(top.split("/")) + _FOLDER_DEPTH if top else _FOLDER_DEPTH
    for file in files:
        folders["/".join(folder_of(file.path).split("/")[:depth])].append(file)
    return dict(sorted(folders.items(), key=lambda each: (-len(each[1]), each[0])))


def _is_code(path: str) -> bool:
    return (language_of(path) is not None or path.endswith(".h")) and DOCUMENTATION not in skills_of(path)


def _files(snapshot: Snapshot, history: History) -> list[File]:
    """The authored files that exist now, each with its work under every name that it has had."""
    tree, person_of, newest = snapshot.reads.tree(history), snapshot.people.by_identity, history.last_at
    latest_names = {
        id_: final.path
        for id_, row in tree.rows.items()
        if (final := tree.final_name(row)).present and final.authored
    }
    work = defaultdict(list)
    for row in snapshot.reads.file_work(history):
        if row.path_id in latest_names and person_of[row.author_id].is_human:
            work[latest_names[row.path_id]].append(row)
    files = {}
    for path, rows in sorted(work.items()):
        edits: Counter[Person] = Counter()
        for row in rows:
            edits[person_of[row.author_id]] += row.edits
        first = min(
            (row for row in rows if row.created_in), key=lambda row: row.created_in or 0, default=None
        )
        last_at = {person_of[row.author_id]: row.last_at for row in sorted(rows, key=lambda row: row.last_at)}
        authors = authors_of(edits, person_of[first.author_id] if first else None)
        files[path] = File(path, _is_code(path), authors, last_at, reviewed={})
    for path_id, person, change, at in snapshot.reads.pulls.reviews_of_files(history):
        if file := files.get(latest_names.get(path_id, "")):
            file.last_at[person] = max(at, file.last_at.get(person, 0))
            if is_active(at, newest):
                file.reviewed.setdefault(person, set()).add(change)
    return list(files.values())
