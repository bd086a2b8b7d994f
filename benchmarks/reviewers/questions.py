"""Real changes with their real reviewers, to be asked about in a store that ends before them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from answers.requests import ReviewersRequest, Window
from answers.resolving.people import people_called
from answers.snapshot.directory import Person
from answers.snapshot.snapshot import Snapshot
from benchmarks.backtest import TOP
from benchmarks.cuts import git, head_before
from domain.git.commits import reviewers
from domain.months import DAY
from domain.people.model import Kind
from domain.people.robots.kinds import kind_of

QUESTIONS = 400
MOST_FILES = 10
_BUSIEST_AMONG = 200


class Reviewed(NamedTuple):
    author: str  # an address or a login, as are the reviewers
    files: Sequence[str]
    reviewers: Sequence[str]

    def request(self, repo: str) -> ReviewersRequest:
        return ReviewersRequest(tuple(self.files), repo, Window(TOP), author=self.author)


def cut_of(repo: Path, days_before: int) -> tuple[int, str]:
    moment = int(git(repo, "log", "-1", "--no-show-signature", "--format=%ct")) - days_before * DAY
    return moment, head_before(repo, moment)


def reviewed_commits(repo: Path, revisions: str, newest: int | None = None) -> list[Reviewed]:
    """Oldest first, by their trailers."""
    options = ["--no-merges", "--no-renames", "--no-show-signature", "--name-only", "--reverse", "-z"]
    log = git(
        repo, "log", *options, *([f"-{newest}"] if newest else []), "--format=%x00%x01%ae%x00%b", revisions
    )
    found = []
    for author, body, *files in (record.split("\0") for record in log.split("\0\x01")[1:]):
        others = [
            email or name
            for name, email in reviewers(body)
            if email.casefold() != author.casefold() and kind_of(name, email) is Kind.PERSON
        ]
        found += (
            [Reviewed(author, [file.strip() for file in files if file.strip()], others)] if others else []
        )
    return found


def askable(changes: Sequence[Reviewed]) -> list[Reviewed]:
    return [each for each in changes if 0 < len(each.files) <= MOST_FILES][:QUESTIONS]


def people_among(snapshot: Snapshot, texts: Sequence[str]) -> set[Person]:
    return {person for text in texts for person in people_called(snapshot, text)}


def busiest(snapshot: Snapshot, earlier: Sequence[Reviewed]) -> list[Person]:
    counts = Counter(
        person for each in earlier[-_BUSIEST_AMONG:] for person in people_among(snapshot, each.reviewers)
    )
    return sorted(counts, key=lambda person: (-counts[person], person.name))
