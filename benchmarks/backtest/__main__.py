"""How often the advice names the person who then did the work.

    python -m benchmarks.backtest REPO... [--days-before 90] [--keep FOLDER]

A history is ingested up to a cut, some days before its end. For each commit of the next 90 days that is no
merge, changes at most ten files and is by a person already known, `/who-should-review` is asked with its
files and `/who-knows` with its subject. A hit is an answer with the author among its first three people.

Authorship only stands in for expertise: the author of a change need not be the best person to ask about it.
The baselines are given the same answer to who is who, and leave out bots too.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from answers.asking import ask
from answers.requests import KnowsRequest, QuestionRequest, ReviewersRequest, Window
from answers.results.advice import Advice
from answers.snapshot.access import Asker, Operator
from answers.snapshot.catalog import Catalog
from answers.snapshot.directory import Person
from answers.snapshot.reads import Lookups
from benchmarks.backtest import TOP
from benchmarks.backtest.baselines import Baseline, Work
from benchmarks.cuts import git, head_before, name_of, store_at
from domain.months import DAY, wall_clock
from domain.people.names import is_personal_address
from domain.phrases import day_name
from ingest.sources.git.reading.listing import list_commits
from ingest.sources.git.repository import Repository

WINDOW_DAYS = 90
_MOST_FILES = 10
_GIT_TIMEOUT = 1800
_BASELINES = {
    "Commit counts": (False, False),
    "Simple ranking": (True, False),
    "Simple, by share": (True, True),
}


class Logged(NamedTuple):
    name: str
    email: str
    at: int
    subject: str
    files: list[str]


def read_log(repo: Path, revisions: str) -> list[Logged]:
    options = ["--no-merges", "--no-renames", "--no-show-signature", "--name-only", "-z"]
    log = git(repo, "log", *options, "--format=%x00%x01%H%x00%an%x00%ae%x00%ct%x00%s", revisions)
    # A commit that came in with a subtree is asked about by the paths that it has here.
    repository = Repository(repo, _GIT_TIMEOUT)
    with repository.isolated() as objects:
        prefixes = list_commits(objects, repository.head, "", 0, repository.shallow_commits).prefixes
    records = (record.split("\0") for record in log.split("\0\x01")[1:])
    return [
        Logged(
            name,
            email,
            int(at or 0),
            subject,
            [prefixes.get(sha, "") + file.lstrip("\n") for file in files if file.strip()],
        )
        for sha, name, email, at, subject, *files in records
    ]


def by_known_people(catalog: Catalog, log: Sequence[Logged]) -> list[tuple[Person, Work]]:
    """Somebody is known by a name and address together, or by a personal address alone."""
    with catalog.open(Operator(), Asker()) as snapshot:
        spellings = {pair: person for person in snapshot.people for pair in person.spellings}
    addresses = {email.lower(): each for (_, email), each in spellings.items() if is_personal_address(email)}
    return [
        (person, Work(person.id, commit.at, commit.subject, commit.files))
        for commit in log
        if (person := spellings.get((commit.name, commit.email)) or addresses.get(commit.email.lower()))
        and person.is_human
    ]


def later_work(catalog: Catalog, repo: Path, cut: str, end: str) -> list[tuple[Person, Work]]:
    log = read_log(repo, f"{cut}..{end}")
    return by_known_people(catalog, [commit for commit in log if 0 < len(commit.files) <= _MOST_FILES])


def ask_all(catalog: Catalog, questions: Sequence[tuple[Person, QuestionRequest]]) -> tuple[int, list[float]]:
    """The number of hits, and how many milliseconds each answer took, quickest first."""
    hits, times = 0, []
    for author, request in questions:
        start = time.perf_counter()
        with catalog.open(Operator(), Asker()) as snapshot:
            result = ask(snapshot, request)
        times.append((time.perf_counter() - start) * 1000)
        hits += isinstance(result, Advice) and any(each.person.id == author.id for each in result.experts)
    return hits, sorted(times)


def report(repo: Path, days_before: int, scratch: Path) -> None:
    moment = int(git(repo, "log", "-1", "--no-show-signature", "--format=%ct")) - days_before * DAY
    cut, end = head_before(repo, moment), head_before(repo, moment + WINDOW_DAYS * DAY)
    if not cut:
        print(f"{repo}: the history is shorter than {days_before} days")
        return
    database = store_at(repo, cut, scratch)
    catalog = Catalog(database, wall_clock, Lookups())
    later = later_work(catalog, repo, cut, end)
    print(f"{repo}: cut on {day_name(moment)}, {len(later):,} later commits by known people")
    if later:
        earlier = [work for _, work in by_known_people(catalog, read_log(repo, cut))]
        compare(
            catalog, name_of(repo), [Baseline(earlier, *options) for options in _BASELINES.values()], later
        )
    database.close()


def compare(
    catalog: Catalog, repo: str, baselines: Sequence[Baseline], later: Sequence[tuple[Person, Work]]
) -> None:
    measures = {
        "By files": (
            [sum(work.person in each.by_files(work.files, TOP) for _, work in later) for each in baselines],
            [ReviewersRequest(tuple(work.files), repo, Window(TOP)) for _, work in later],
        ),
        "By subject": (
            [
                sum(work.person in each.by_subject(work.subject, TOP) for _, work in later)
                for each in baselines
            ],
            [KnowsRequest(work.subject, repo, window=Window(TOP)) for _, work in later],
        ),
    }
    print(f"  {'Top three':<12}" + "".join(f"{title:>18}" for title in (*_BASELINES, "whoworked")))
    for title, (theirs, requests) in measures.items():
        ours, times = ask_all(catalog, list(zip((author for author, _ in later), requests, strict=True)))
        shares = "".join(f"{hits / len(later):>18.1%}" for hits in (*theirs, ours))
        speed = f"p50 {times[len(times) // 2]:.0f} ms, p95 {times[len(times) * 95 // 100]:.0f} ms"
        print(f"  {title:<12}{shares}   {speed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="REPO")
    parser.add_argument(
        "--days-before", type=int, default=WINDOW_DAYS, help="where to cut; tune on 180 or more"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the stores here for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for repo in arguments.repos:
            report(repo, arguments.days_before, (arguments.keep or Path(temporary)).resolve())
    print("Authorship only stands in for expertise.")


if __name__ == "__main__":
    main()
