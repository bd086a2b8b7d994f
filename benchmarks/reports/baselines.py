"""What the ranker is compared with. These read git alone, and share no code with it."""

import math
import re
import subprocess
from collections import Counter
from pathlib import Path

from benchmarks.cuts import git

_SOURCE = re.compile(r"\.(?:py|js|ts)$")
_NOT_SOURCE = re.compile(r"(?:^|/)(?:tests?|testing|docs?|examples?)/|test_|\.(?:test|spec)\.")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SATURATION, _LENGTH_PART = 1.2, 0.75
_A_YEAR = 365 * 86_400


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


class PlainBM25:
    """Of the whole report, over the source files."""

    def __init__(self, repo: Path, commit: str) -> None:
        listed = git(repo, "ls-tree", "-r", "--name-only", commit).splitlines()
        self._files = {
            path: Counter(
                _words(
                    subprocess.check_output(["git", "-C", repo, "show", f"{commit}:{path}"]).decode(
                        errors="replace"
                    )
                )
            )
            for path in listed
            if _SOURCE.search(path) and not _NOT_SOURCE.search(path)
        }
        self._holders = Counter(word for counts in self._files.values() for word in counts)
        self._lengths = {path: counts.total() for path, counts in self._files.items()}

    def best(self, text: str, most: int) -> list[str]:
        count, average = len(self._files), sum(self._lengths.values()) / len(self._files)
        rarities = {
            word: math.log(1 + (count - self._holders[word] + 0.5) / (self._holders[word] + 0.5))
            for word in _words(text)
        }

        def score(path: str) -> float:
            counts, damping = (
                self._files[path],
                _SATURATION * (1 - _LENGTH_PART + _LENGTH_PART * self._lengths[path] / average),
            )
            return sum(
                rarities[word] * counts[word] / (counts[word] + damping)
                for word in rarities.keys() & counts.keys()
            )

        return sorted(self._files, key=score, reverse=True)[:most]


def busiest(repo: Path, commit: str) -> list[str]:
    """The authors' addresses, each once for every commit or merge of the last year."""
    since = int(git(repo, "log", "-1", "--format=%ct", commit)) - _A_YEAR
    return git(repo, "log", f"--since={since}", "--format=%ae", commit).split()
