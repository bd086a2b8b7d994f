"""Git's wildcard patterns, with the file itself told apart from the folders above it.

`.gitignore` lets a pattern that matches a folder reach everything inside it. `.gitattributes` never
does, and CODEOWNERS does for some patterns only.
"""

import re
from typing import NamedTuple

import regex
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

LONGEST_PATTERN = 2048  # as in git
_SECONDS_A_MATCH = 0.05
_MOST_SAFE_STARS = 3


class BoundedExpression:
    """A regular expression from a repository. Once it has run away, it matches nothing."""

    def __init__(self, compiled: regex.Pattern[str] | None) -> None:
        self._compiled = compiled

    @property
    def is_usable(self) -> bool:
        return self._compiled is not None

    def search(self, path: str) -> regex.Match[str] | None:
        return self._attempt("search", path)

    def fullmatch(self, path: str) -> regex.Match[str] | None:
        return self._attempt("fullmatch", path)

    def _attempt(self, method: str, path: str) -> regex.Match[str] | None:
        try:
            return self._compiled and getattr(self._compiled, method)(path, timeout=_SECONDS_A_MATCH)
        except TimeoutError:
            self._compiled = None
            return None


class PathPattern(NamedTuple):
    text: str
    expression: re.Pattern[str] | BoundedExpression

    def matches_file_or_folder(self, path: str) -> bool:
        return self.expression.search(path) is not None

    def matches_file(self, path: str) -> bool:
        if self.text.endswith("/"):
            return False
        if self.text.endswith("/**") or self.text in ("*", "**", "**/*"):
            return self.matches_file_or_folder(path)
        return self.expression.fullmatch(path) is not None


def compile_pattern(text: str) -> PathPattern | None:
    """Returns None for a malformed or overlong pattern, and for a negated one, which neither file allows."""
    if len(text) > LONGEST_PATTERN:
        return None
    try:
        pattern = GitIgnoreSpecPattern(text)
    except (ValueError, re.error):
        return None
    if not (pattern.include and pattern.regex):
        return None
    if text.count("*") <= _MOST_SAFE_STARS:
        return PathPattern(text, pattern.regex)
    return PathPattern(text, BoundedExpression(regex.compile(pattern.regex.pattern)))
