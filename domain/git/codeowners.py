"""Who a CODEOWNERS file lists for a path, under GitHub's rules, what GitLab adds to them, or Gitea's."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import regex

from domain.git.path_patterns import LONGEST_PATTERN, BoundedExpression, PathPattern, compile_pattern

_LINE = re.compile(r"\s*((?:\\.|[^\s\\])+)(\s.*)?")
# A user, a group at any depth, one of GitLab's roles, or an address.
_OWNER = re.compile(r"@@?[\w.-]+(?:/[\w.-]+)*|[^@\s]+@[\w-]+(?:\.[\w-]+)+")
# `^[Name][2] @default-owner`. With anything else glued to it, `[id].js` is a path.
_SECTION = re.compile(r"\s*\^?\[([^\]]+)\](?:\[\d+\])?(\s.*)?")
_ESCAPE_OR_BRACKET = re.compile(r"\\.|([\[\]])")


class _Expression:
    """Gitea's patterns are regular expressions."""

    def __init__(self, written: str) -> None:
        self._is_negated, compiled = written.startswith("!"), None
        text = re.sub(r"\\(.)", r"\1", written.removeprefix("!"))
        # A counted repeat is unrolled, and a few nested ones would take all the memory.
        if len(text) <= LONGEST_PATTERN and text.count("{") <= 2 and not re.search(r"\d{3}}", text):
            with suppress(regex.error, RecursionError):
                compiled = regex.compile(text)
        self._bounded = BoundedExpression(compiled)

    def matches(self, path: str) -> bool:
        return bool(self._bounded.fullmatch(path)) != self._is_negated and self._bounded.is_usable


class Rule(NamedTuple):
    line: int
    written: str
    owners: tuple[str, ...]
    pattern: PathPattern | None
    expression: _Expression | None
    is_exclusion: bool

    def covers(self, path: str) -> bool:
        if self.expression and self.expression.matches(path):
            return True
        if self.pattern is None:
            return False
        # Unlike in .gitignore, `docs/*` stops at the files directly in `docs`.
        if self.pattern.text.endswith("/*"):
            return self.pattern.matches_file(path)
        return self.pattern.matches_file_or_folder(path)


class SkippedLine(NamedTuple):
    line: int
    written: str
    mended: str | None  # if it is plain what was meant


class CodeOwners:
    """The valid lines of one CODEOWNERS file. Like GitHub, it skips the others."""

    def __init__(self, text: str, is_for_gitea: bool = False) -> None:
        self.is_for_gitea, self.rules = is_for_gitea, list[Rule]()
        self.lines, self.skipped = text.removeprefix("\ufeff").splitlines(), list[SkippedLine]()
        self._sections: dict[str, list[Rule]] = defaultdict(list)
        section, default_owners = "", tuple[str, ...]()
        for number, line in enumerate(self.lines, 1):
            if heading := _SECTION.fullmatch(line):
                section, default_owners = heading[1].strip().casefold(), _owners(heading[2]) or ()
            elif rule := _parse_rule(number, line, default_owners, is_for_gitea):
                # On Gitea every line that matches counts, as if each had a section to itself.
                self._sections[str(number) if is_for_gitea else section].append(rule)
                self.rules.append(rule)
            elif line.strip() and not line.lstrip().startswith("#"):
                mended = _mended(line)
                is_valid = _parse_rule(number, mended, (), is_for_gitea) is not None
                self.skipped.append(SkippedLine(number, line.strip(), mended if is_valid else None))

    def rules_for(self, path: str) -> list[Rule]:
        """Returns each section's last matching line. A folder's path must end in a slash."""
        path, found = path.removeprefix("/"), []
        for rules in self._sections.values():
            matching = [rule for rule in rules if rule.covers(path)]
            if matching and not any(rule.is_exclusion for rule in matching):
                found.append(matching[-1])
        return found

    def owners_of(self, path: str) -> tuple[str, ...]:
        """Returns a path's owners as the file writes them."""
        return tuple(dict.fromkeys(owner for rule in self.rules_for(path) for owner in rule.owners))

    def pattern_for(self, path: str, is_file: bool) -> str:
        """Returns the pattern that a new line for this file or folder would begin with."""
        if self.is_for_gitea:
            return re.sub(r"([^\w/ -])", r"\\\\\1", path).replace(" ", r"\ ") + ("" if is_file else "/.*")
        return "/" + re.sub(r"([ *?#\\])", r"\\\1", path) + ("" if is_file else "/")


def is_group(owner: str) -> bool:
    return "/" in owner or owner.startswith("@@")


def _owners(text: str | None) -> tuple[str, ...] | None:
    """Returns a line's owners, or None if any is malformed."""
    words = tuple(takewhile(lambda word: not word.startswith("#"), (text or "").split()))
    return words if all(map(_OWNER.fullmatch, words)) else None


def _mended(line: str) -> str:
    """Rewrites a line with spaces between its owners, and an `@` before each."""
    parts = _LINE.fullmatch(line)
    if parts is None:
        return line
    words = re.split(r"[\s,;]+", (parts[2] or "").partition("#")[0])
    return " ".join([parts[1], *(word if "@" in word else f"@{word}" for word in words if word)])


def _parse_rule(number: int, line: str, default_owners: tuple[str, ...], is_for_gitea: bool) -> Rule | None:
    parts = _LINE.fullmatch(line)
    if not parts or parts[1].startswith(("#", "\\#")):
        return None
    # GitLab's exclusions name nobody. With owners, it is a negation, which GitHub skips.
    is_exclusion = parts[1].startswith("!") and _owners(parts[2]) == ()
    literal_brackets = _ESCAPE_OR_BRACKET.sub(
        lambda found: "\\" + found[1] if found[1] else found[0], parts[1][is_exclusion:]
    )
    pattern, owners = compile_pattern(literal_brackets), _owners(parts[2])
    expression = _Expression(parts[1]) if is_for_gitea else None
    if owners is None or not (pattern or expression):
        return None
    return Rule(number, parts[1], owners or default_owners, pattern, expression, is_exclusion)
