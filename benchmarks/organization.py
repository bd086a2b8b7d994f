"""Writes an invented organization as real git repositories.

    python -m benchmarks.organization FOLDER [--scale 0.1]

At scale 1 it has 1,000,000 commits to some 200,000 files by 20,000 people in 500 repositories. Repository
sizes, people's shares, files and words all follow Zipf's law, so the largest repository has a seventh of
the commits. One person in seven has a second address, one commit in twelve a co-author, and one in
twenty-five is a bot's. Each source file defines three functions that raise an error.

Every second repository goes in FOLDER/github, for `benchmarks.scale` to host with pull requests and private
access. The others go in FOLDER/plain, and the smallest 150 of those belong to `tiny`, and not to `acme`.
"""

import argparse
import os
import random
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

from benchmarks.invented import Skewed, names, words

END = 1_780_000_000
_YEARS = 8 * 365 * 86_400
_VERBS = Skewed(["Fix", "Add", "Update", "Remove", "Refactor", "Support", "Test", "Speed up", "Document"])
_ENDINGS = Skewed([".py", ".c", ".ts", ".go", ".md", ".rs", ".yml"])
_FUNCTIONS = {
    ".py": 'def {0}(value):\n    if not value:\n        raise ValueError("{1}")\n',
    ".c": 'int {0}(int value)\n{{\n    return fail("{1}");\n}}\n',
    ".ts": 'export function {0}(value) {{\n  throw new Error("{1}")\n}}\n',
    ".go": 'func {0}(value int) error {{\n\treturn errors.New("{1}")\n}}\n',
    ".rs": 'fn {0}(value: u32) {{\n    panic!("{1}");\n}}\n',
}
_BOT = "dependabot[bot] <49699333+dependabot[bot]@users.noreply.github.com>"


@cache
def vocabulary() -> Skewed:
    return Skewed(words(random.Random("words"), 30_000))


def signature(rng: random.Random, name: str) -> str:
    has_two = sum(name.encode()) % 7 == 0
    host = "home.example" if has_two and rng.random() < 0.3 else "acme.example"
    return f"{name} <{name.lower().replace(' ', '.')}@{host}>"


def functions_in(path: str) -> list[tuple[str, str]]:
    """Their names and their errors."""
    rng, known = random.Random(path), vocabulary()
    count = 3 if Path(path).suffix in _FUNCTIONS else 0
    return [("_".join(known.picks(rng, 3)), " ".join(known.picks(rng, 6))) for _ in range(count)]


@lru_cache(maxsize=50_000)
def _source(path: str) -> str:
    return "".join(_FUNCTIONS[Path(path).suffix].format(*each) for each in functions_in(path))


def commit(rng: random.Random, who: str, at: int, message: str, paths: list[str]) -> str:
    edits = "".join(
        f"M 644 inline {path}\ndata <<E\n{_source(path)}" + f"{rng.random()}\n" * rng.randint(1, 20) + "E\n"
        for path in paths
    )
    return f"commit refs/heads/main\ncommitter {who} {at} +0000\ndata <<E\n{message}\nE\n{edits}"


def _history(rng: random.Random, size: int, team: list[str]) -> Iterator[str]:
    known = vocabulary()
    folders = ["/".join(known.picks(rng, rng.choice((1, 2, 2, 3)))) for _ in range(3 + int(size**0.5))]
    folders = [f"{rng.choice(folders).partition('/')[0]}/{folder}" for folder in folders[len(folders) // 8 :]]
    paths = [
        f"{rng.choice(folders)}/{'_'.join(known.picks(rng, 2))}{_ENDINGS.pick(rng)}"
        for _ in range(20 + size // 5)
    ]
    files, authors = Skewed(paths, 0.8), Skewed(team, 0.9)
    # Everybody has at least one commit.
    order = [*team, *authors.picks(rng, max(0, size - len(team)))][:size]
    rng.shuffle(order)
    for number, name in enumerate(order):
        touched = files.picks(rng, 150 if rng.random() < 0.001 else min(12, int(rng.paretovariate(1.3))))
        message = f"{_VERBS.pick(rng)} {' '.join(known.picks(rng, rng.randint(3, 7)))}\n"
        if rng.random() < 0.5:
            message += f"\n{' '.join(known.picks(rng, rng.randint(5, 40)))}\n"
        if rng.random() < 1 / 12:
            message += f"\nCo-authored-by: {signature(rng, authors.pick(rng))}\n"
        who = _BOT if rng.random() < 0.04 else signature(rng, name)
        yield commit(rng, who, END - _YEARS * (size - number) // size, message, touched)


def fast_import(folder: Path, stream: Iterator[str]) -> None:
    # Otherwise glibc hands zlib's buffers back to the system after every object, which doubles the time.
    environment = {**os.environ, "MALLOC_TRIM_THRESHOLD_": str(1 << 26)}
    command = ["git", "-C", str(folder), "fast-import", "--quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, env=environment) as git:
        assert git.stdin
        git.stdin.writelines(stream)
    if git.returncode:
        raise SystemExit(f"git fast-import failed in {folder}")


def write_repository(folder: Path, size: int, team: list[str], owner: str = "acme") -> None:
    subprocess.run(["git", "init", "-q", "--bare", "--template=", "-b", "main", folder], check=True)
    url = f"https://github.example.com/{owner}/{folder.name}"
    subprocess.run(["git", "-C", folder, "config", "remote.origin.url", url], check=True)
    fast_import(folder, _history(random.Random(folder.name), size, team))


def write_organization(folder: Path, scale: float) -> None:
    rng = random.Random("organization")
    repos, people = words(rng, round(500 * scale), (4,)), names(rng, round(20_000 * scale))
    total = sum(1 / rank for rank in range(1, len(repos) + 1))
    sizes = [round(1_000_000 * scale / rank / total) for rank in range(1, len(repos) + 1)]
    teams: list[list[str]] = [[] for _ in repos]
    for name in people:
        for team in rng.choices(teams, [size**0.8 for size in sizes], k=min(8, int(rng.paretovariate(1.5)))):
            team.append(name)
    with ProcessPoolExecutor() as pool:
        list(
            pool.map(
                write_repository,
                [
                    folder / ("github" if rank % 2 else "plain") / f"{name}.git"
                    for rank, name in enumerate(repos)
                ],
                sizes,
                [team or people[:1] for team in teams],
                ["tiny" if rank >= 0.4 * len(repos) else "acme" for rank in range(len(repos))],
            )
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1.0)
    arguments = parser.parse_args()
    write_organization(arguments.folder, arguments.scale)
