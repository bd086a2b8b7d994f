"""Where knowledge rests on few people."""

from answers.requests import FolderList
from answers.results.advice import LastActive
from answers.results.assumptions import Assumption
from answers.results.common import Freshness, Listed, PersonRef, Result
from domain.people.redaction import Redacted


class KeyPerson(Result):
    files: int  # of which they are a main author
    # These are None for somebody who is not named.
    person: PersonRef | None
    commits: int | None = None
    last_active: LastActive | None = None


class Learner(Result):
    person: PersonRef
    works_in: str | None  # the folder itself, or the nearest around it. None for the very files
    has_reviewed: bool


class ThinFolder(Result):
    folder: str
    files: int
    thin_files: int
    has_holder: bool  # it depends on one person
    holder: PersonRef | None  # if they are named
    learner: Learner | None
    reviewers: tuple[PersonRef, ...]  # who review it regularly


class ThinFolders(Result):
    largest: tuple[ThinFolder, ...]
    listed: Listed


class BusFactor(Result):
    repo: str
    path: str | None
    files: int  # 0 when there is nothing to measure
    factor: int
    gone: int  # how many of the people whom the factor counts have gone
    with_reviewers: int | None  # the same if regular reviewers counted as main authors; None without reviews
    only: FolderList | None  # the one list that was asked for
    total_commits: int
    key_people: tuple[KeyPerson, ...]
    listed: Listed
    commits_by_agents: int  # in the whole repository; each counts as its human co-author's
    without_active_author: ThinFolders
    with_one_author: ThinFolders
    assumptions: tuple[Assumption, ...]
    freshness: Freshness


class RepoFactor(Result):
    repo: str
    factor: int
    gone: int
    files: int
    rests_on: tuple[PersonRef, ...]  # the first few
    thin_folders: int


class BusFactors(Result):
    scope: str
    repos: tuple[RepoFactor, ...]  # the lowest first
    listed: Listed
    on_one_person: int  # repositories that rest on one person, or on nobody
    unmeasured: int
    freshness: Freshness


class Holding(Result):
    repo: str
    place: str  # a folder, a file, or a pattern in CODEOWNERS
    files: int
    of: int
    paths: tuple[Redacted, ...]  # of those files
    other_owners: tuple[Redacted, ...] | None  # None unless it is a rule in CODEOWNERS
    successor: Learner | None
    reviewers: tuple[PersonRef, ...]


class HandOver(Result):
    person: PersonRef
    repo: str | None
    holdings: tuple[Holding, ...]
    listed: Listed
    files_alone: int
    repos_alone: int
    rules: int
    assumptions: tuple[Assumption, ...]
    freshness: Freshness
