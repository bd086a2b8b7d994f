"""How well themes recover projects that were planted in an invented history, and how long a month takes.

    python -m benchmarks.themes [--seeds 5] [--first-seed 100]

Each history is a month of 500 commits by 30 people. Two dozen projects run side by side. Each has its own
words, some of which others share, its own files in folders that others share, and one to three people who
also work on others. Some have a scope or a ticket. A quarter of a project's commits change only its tests,
which lie in another folder. Commits also touch a few files that everybody does, and a
fifth belong to no project. The score is F1 over pairs of commits. The time is that of the whole digest, in a
running process with empty caches.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from answers.questions.digest.coverage import Coverage
from answers.questions.digest.digest import digest_of
from answers.snapshot.access import Asker, Operator
from benchmarks.questions.store import store_of
from domain.dictionary import is_english
from domain.months import DAY, month_period
from domain.repositories import EVERYTHING
from ingest.sources.git.command import Git

_MONTH = month_period("2025-05")
_COMMITS, _PROJECTS, _PEOPLE = 500, 24, 30
_STRAY_SHARE, _TEST_SHARE = 0.2, 0.25
_THINGS = """
anchor ballast beacon berth bilge bollard boom bridge buoy cabin cable canal capstan cargo channel chart cleat
compass convoy crane current deck dinghy dock draft ferry flare fleet freight galley gangway harbor hatch helm
hull jetty keel lantern ledger lock manifest mast mooring oar pennant pier pilot port propeller quay radar
reef rigging rudder sail sextant shoal signal sonar stern tide tiller towline tug voyage wake wharf winch
""".split()  # noqa: SIM905
_ASPECTS = """
timeout cache retry logging validation config errors metrics docs tests parser limits cleanup format defaults
handling
""".split()  # noqa: SIM905
_VERBS = ("Add", "Fix", "Improve", "Refactor", "Handle", "Support", "Simplify", "Update")
_FOLDERS = ("core", "api", "web", "storage", "jobs", "net", "cli", "auth")
_BUSY_FILES = ("CHANGELOG.md", "src/core/app.py", "src/core/settings.py", "README.md")


class Planted(NamedTuple):
    at: int
    author: int
    subject: str
    paths: list[str]
    project: int | None


def planted(chance: random.Random) -> Iterator[Planted]:
    shares = [chance.uniform(1, 5) for _ in range(_PROJECTS)]
    for project, share in enumerate(shares):
        yield from _project(chance, project, round(_COMMITS * (1 - _STRAY_SHARE) * share / sum(shares)))
    for number in range(round(_COMMITS * _STRAY_SHARE)):
        subject = f"{chance.choice(_VERBS)} {chance.choice(_THINGS)} {chance.choice(_ASPECTS)}"
        paths = [
            f"src/{chance.choice(_FOLDERS)}/stray{number}.py",
            *chance.sample(_BUSY_FILES, chance.choice((0, 0, 1))),
        ]
        yield Planted(chance.randrange(*_MONTH.time_range), chance.randrange(_PEOPLE), subject, paths, None)


def _project(chance: random.Random, project: int, size: int) -> Iterator[Planted]:
    words, people = chance.sample(_THINGS, 3), chance.sample(range(_PEOPLE), chance.randint(1, 3))
    folders = chance.sample(_FOLDERS, 2)
    names = [f"part{project}_{at}" for at in range(chance.randint(3, 6))]
    files = [f"src/{chance.choice(folders)}/{name}.py" for name in names]
    # Some projects have a test for each file, and some one for them all.
    tests = [f"tests/test_{name}.py" for name in (names if chance.random() < 0.6 else [words[0]])]
    scope = f"{folders[0]}: " if chance.random() < 0.3 else ""
    ticket = f" (PORT-{100 + project})" if chance.random() < 0.2 else ""
    days = chance.randint(6, 28)
    start = _MONTH.since + chance.randint(0, 30 - days) * DAY
    for _ in range(size):
        said = " ".join(chance.sample(words, chance.choice((0, 1, 1, 2, 2, 2))) + chance.sample(_ASPECTS, 1))
        is_a_test = chance.random() < _TEST_SHARE
        verb = "Test" if is_a_test else chance.choice(_VERBS)
        own = chance.sample(tests, 1) if is_a_test else chance.sample(files, chance.randint(1, 3))
        yield Planted(
            start + chance.randrange(days * DAY),
            chance.choices(people, (3, 1, 1)[: len(people)])[0],
            f"{scope}{verb} {said}{ticket if chance.random() < 0.6 else ''}",
            own + chance.sample(_BUSY_FILES, chance.choice((0, 0, 1))),
            project,
        )


def write_history(folder: Path, commits: list[Planted], chance: random.Random) -> list[str]:
    """Returns their hashes."""
    git, stream, contents = Git(folder, 60), [], dict[str, list[str]]()
    git.run("init", "--quiet", "--bare", "--template=", "--initial-branch=main")
    for commit in commits:
        signature = f"Person N{commit.author} <p{commit.author}@acme.example> {commit.at} +0000"
        stream += ["commit refs/heads/main", f"committer {signature}", "data <<END", commit.subject, "END"]
        for path in commit.paths:
            lines = contents.setdefault(path, [])
            lines += [f"{path} {len(lines) + at}" for at in range(chance.randint(1, 40))]
            stream += [f"M 644 inline {path}", "data <<END", *lines, "END"]
    git.run("fast-import", "--quiet", lines=stream)
    return git.text("rev-list", "--reverse", "main").split()


def pairs_in(groups: Iterable[Iterable[str]]) -> set[tuple[str, str]]:
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


def measure(seed: int, folder: Path) -> tuple[float, float, float]:
    """Precision, recall and milliseconds."""
    chance = random.Random(seed)
    commits = sorted(planted(chance), key=lambda commit: commit.at)
    hashes = write_history(folder / "history.git", commits, chance)
    truth = pairs_in(
        [sha for sha, commit in zip(hashes, commits, strict=True) if commit.project == project]
        for project in range(_PROJECTS)
    )
    with store_of([folder / "history.git"], folder / "store").catalog.open(Operator(), Asker()) as snapshot:
        is_english("")  # loads the dictionary, as `serve` does when it starts
        started = time.perf_counter()
        themes = digest_of(snapshot, Coverage([EVERYTHING]), _MONTH, with_themes=True).themes
        milliseconds = (time.perf_counter() - started) * 1000
    found = pairs_in([commit.hash for commit in theme.commits] for theme in themes)
    return len(found & truth) / len(found), len(found & truth) / len(truth), milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=100, help="tune on seeds below 100")
    arguments, scores = parser.parse_args(), []
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
        with tempfile.TemporaryDirectory() as folder:
            precision, recall, milliseconds = measure(seed, Path(folder))
        scores.append(2 * precision * recall / (precision + recall))
        print(
            f"Seed {seed}: precision {precision:.3f}, recall {recall:.3f}, F1 {scores[-1]:.3f}, "
            f"{milliseconds:.0f} ms"
        )
    print(f"Mean F1: {fmean(scores):.3f}")


if __name__ == "__main__":
    main()
