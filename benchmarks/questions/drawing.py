"""Draws questions and their answers from a repository, with git alone and none of the product's code."""

import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.cuts import git

_CODE = re.compile(r"\.(?:py|c|cc|cpp|ts|js|go|rs|java|cmake)$")
_NOT_SOURCE = re.compile(
    r"(?:^|/)(?:t|test\w*|__tests__|docs?|examples?|vendor|third[-_]party|dist|bin|_antlr)/"
    r"|[._]test|test_|\.spec\."
)
_RAISED = re.compile(
    r"""(?:raise \w+|\b(?:die|error|failf|errorf|warn|BUG|panic!?|Errorf|new \w*(?:Error|Exception))"""
    r"""|message)\(\s*"""
    r"""(?:[\w>-]+,\s*|FATAL_ERROR\s+|_\(|f)?(["`])((?:(?!\1)[^\\\n]){20,200})\1\s*[,)]"""
)
_PLACEHOLDER = re.compile(r"%[-+#\d.*lzh]*[a-zA-Z]|\$?\{[^{}]*\}")
_DEFINED = {
    "py": r"^\s*def (\w+)\(",
    "cmake": r"^function\((\w+)",
    "c": r"^(?:[a-zA-Z_][\w *]*[ *])?(\w+)\([^;{}]*\)\n\{",
    "ts": r"^(?:export )?(?:async )?function (\w+)",
    "go": r"^func (?:\([^)]*\) )?(\w+)\(",
    "rs": r"^\s*(?:pub )?fn (\w+)",
    "java": r"^\s*(?:public|private) [\w<> \[\]]+ (\w+)\([^;]*\{$",
}
_DEFINED |= {"cc": _DEFINED["c"], "cpp": _DEFINED["c"], "js": _DEFINED["ts"]}
_VALUES = ("17", "/var/tmp/x41/out.bin", "blue-7", "0x7f3a", "db.example.org")
_AROUND_ERRORS = (
    "{}",
    "anyone seen this before? {}",
    "hi all :wave: my build dies with\n```{}```\nwho should I ask?",
    "getting `{}` since this morning, who can help",
    "Error: {} - who owns this?",
)
_AROUND_NAMES = ("who wrote {}()", "who knows about {}()?", "who should I ask about `{}()`", "{}()")
_TOPS = ("/home/kim/src/{name}/", "/builds/4411/work/", "C:\\Users\\kim\\{name}\\", "")


class Question(NamedTuple):
    text: str
    files: frozenset[str] = frozenset()  # any of which is right
    address: str = ""  # of the right person


def draw(repo: Path, count: int, seed: int, commit: str = "HEAD") -> dict[str, list[Question]]:
    chance, sources = random.Random(seed), _sources(repo, commit)

    def some(questions: Iterator[Question]) -> list[Question]:
        return [question for question, _ in zip(questions, range(count), strict=False)]

    defined = _definitions(sources)
    log = git(repo, "log", "-3000", "--no-merges", "--format=%H %aE %aN%x00%s").splitlines()
    commits = [
        (*line.split(" ", 2)[:2], line.partition("\0")[2])
        for line in log
        if not re.search(r"bot\b|copilot", line.partition("\0")[0], re.I)
    ]
    return {
        "error messages": some(_errors(sources, chance)),
        "function names": some(_names(defined, chance)),
        "traces": some(_traces(repo.name.removesuffix(".git"), sources, defined, chance)),
        "hashes": [
            Question(
                chance.choice(("who wrote {}?", "what is {}", "{}")).format(
                    sha[: chance.choice((8, 10, 40))]
                ),
                address=address,
            )
            for sha, address, _ in chance.sample(commits, min(count, len(commits)))
        ],
        "pull requests": some(_pull_requests(repo, commits, chance)),
        "last touched": some(_last_touched(repo, list(sources), chance)),
    }


def _sources(repo: Path, commit: str) -> dict[str, str]:
    paths = [
        path
        for path in git(repo, "ls-tree", "-r", "--name-only", commit).splitlines()
        if _CODE.search(path) and not _NOT_SOURCE.search(path)
    ]
    return {
        path: subprocess.run(
            ["git", "-C", repo, "show", f"{commit}:{path}"], capture_output=True, check=False
        ).stdout.decode(errors="replace")
        for path in paths
    }


def _shuffled(items: list[str], chance: random.Random) -> list[str]:
    return chance.sample(items, len(items))


def _errors(sources: dict[str, str], chance: random.Random) -> Iterator[Question]:
    """Those with four words or more of their own."""
    templates = sorted({found[2] for text in sources.values() for found in _RAISED.finditer(text)})
    for template in _shuffled(templates, chance):
        if len(re.findall(r"[A-Za-z]\w+", _PLACEHOLDER.sub("", template))) >= 4:
            filled = _PLACEHOLDER.sub(lambda _: chance.choice(_VALUES), template)
            yield Question(
                chance.choice(_AROUND_ERRORS).format(filled),
                frozenset(path for path, text in sources.items() if template in text),
            )


def _definitions(sources: dict[str, str]) -> dict[str, list[tuple[str, int]]]:
    defined = defaultdict(list)
    for path, text in sources.items():
        for found in re.finditer(_DEFINED[path.rpartition(".")[2]], text, re.M):
            defined[found[1]].append((path, text.count("\n", 0, found.end(1)) + 1))
    return {name: places for name, places in defined.items() if len(name) > 3}


def _names(defined: dict[str, list[tuple[str, int]]], chance: random.Random) -> Iterator[Question]:
    for name in _shuffled(sorted(defined), chance):
        yield Question(
            chance.choice(_AROUND_NAMES).format(name), frozenset(path for path, _ in defined[name])
        )


def _traces(
    name: str, sources: dict[str, str], defined: dict[str, list[tuple[str, int]]], chance: random.Random
) -> Iterator[Question]:
    """Three frames of the repository, in its language's manner, between frames of other people's code."""
    frames = defaultdict(list)
    for function, places in sorted(defined.items()):
        for path, line in places:
            frames[path.rpartition(".")[2]].append((path, line + 1, function))
    languages = [language for language, own in frames.items() if len(own) > 2]
    while languages:
        language = chance.choices(languages, [len(frames[each]) for each in languages])[0]
        chosen, top = chance.sample(frames[language], 3), chance.choice(_TOPS).format(name=name)
        own = [
            (top + (path.replace("/", "\\") if "\\" in top else path), line, function)
            for path, line, function in chosen
        ]
        text = "\n".join(_trace_lines(language, own))
        yield Question(
            chance.choice((f"who can help?\n```{text}```", text, " ".join(text.split()))),
            frozenset([chosen[0][0]]),
        )


def _trace_lines(language: str, own: list[tuple[str, int, str]]) -> list[str]:
    """The innermost frame is given first."""
    match language:
        case "py":
            frames = [
                ("/usr/lib/python3.12/json/decoder.py", 355, "decode"),
                *own,
                ("/opt/env/lib/python3.12/site-packages/click/core.py", 1078, "main"),
            ]
            lines = [
                f'  File "{path}", line {line}, in {function}\n    return run(x)'
                for path, line, function in reversed(frames)
            ]
            return ["Traceback (most recent call last):", *lines, "ValueError: no such thing"]
        case "ts" | "js":
            frames = [
                ("/app/node_modules/tinyhook/dist/index.js", 40, "call"),
                *own,
                ("node:internal/timers", 581, "listOnTimeout"),
            ]
            return [
                "TypeError: x is not a function",
                *(f"    at {function} ({path}:{line}:7)" for path, line, function in frames),
            ]
        case "cmake":
            (path, line, _), *outer = own
            return [
                f"CMake Error at {path}:{line} (message):",
                "  No such target.",
                "Call Stack (most recent call first):",
                *(f"  {path}:{line} ({function})" for path, line, function in outer),
            ]
        case "go":
            return [
                "panic: runtime error",
                "goroutine 1 [running]:",
                *(f"main.{function}(0x1)\n\t{path}:{line} +0x1d" for path, line, function in own),
            ]
        case "rs":
            return [
                "stack backtrace:",
                *(
                    f"  {at}: app::{function}\n      at {path}:{line}:5"
                    for at, (path, line, function) in enumerate(own)
                ),
            ]
        case "java":
            classes = [
                (
                    re.split(r"java[/\\]", path)[-1].removesuffix(".java").replace("\\", "/").split("/"),
                    line,
                    function,
                )
                for path, line, function in own
            ]
            return [
                "java.lang.IllegalStateException",
                *(
                    f"\tat {'.'.join(parts)}.{function}({parts[-1]}.java:{line})"
                    for parts, line, function in classes
                ),
            ]
    frames = [("../sysdeps/posix/raise.c", 26, "raise"), *own]
    return [
        f"#{at} 0x55d0c1a4 in {function} {path}:{line}" for at, (path, line, function) in enumerate(frames)
    ]


def _pull_requests(repo: Path, commits: list[tuple[str, ...]], chance: random.Random) -> Iterator[Question]:
    """Squashed ones, merged ones with a single author, and those that one commit closes."""
    authors = defaultdict(set)
    for _, address, subject in commits:
        if squashed := re.search(r"\(#(\d+)\)$", subject):
            authors[squashed[1]].add(address)
    for record in git(repo, "log", "-1500", "--format=%x01%H%x00%P%x00%aE%x00%aN%x00%B").split("\1")[1:]:
        sha, parents, address, name, message = record.split("\0")
        if merged := re.match(r"Merge pull request #(\d+)", message):
            authors[merged[1]].update(
                git(repo, "log", "--no-merges", "--format=%aE", f"{sha}^..{sha}").split()
            )
        elif " " not in parents and "bot" not in name:
            for number in re.findall(r"^Closes #(\d+)$", message, re.M):
                authors[number].add(address)
    project = re.sub(r".*github.com[:/]|\.git$", "", git(repo, "remote", "get-url", "origin"))
    forms = (f"who did https://github.com/{project}/pull/{{}}", f"who worked on PR #{{}} in {project}?")
    for number in _shuffled(sorted(number for number, own in authors.items() if len(own) == 1), chance):
        if "bot" not in (address := min(authors[number])):
            yield Question(chance.choice(forms).format(number), address=address)


def _last_touched(repo: Path, paths: list[str], chance: random.Random) -> Iterator[Question]:
    for path in _shuffled(paths, chance):
        address, _, name = git(repo, "log", "-1", "--no-merges", "--format=%aE %aN", "--", path).partition(
            " "
        )
        if "bot" not in name.lower():
            yield Question(
                chance.choice(("who last touched {}?", "who changed {} last")).format(path), address=address
            )
