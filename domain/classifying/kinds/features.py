"""What the model of kinds sees of a commit. Each feature is a name, and is there or not."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from domain.classifying.file_rules import FileRules
from domain.classifying.file_skills import BENCHMARKING, BUILD, CI, DOCUMENTATION, TESTING, skills_of
from domain.git.commits import FileChange
from domain.terms import stem

PRODUCT = "product"
# These have a say of their own, beside their weights.
OPENS_WITH_FIX, NOTHING_THAT_RUNS = "^ fix", "files: nothing that runs"
UPKEEP_WORD, FAULT_WORD = "word: upkeep", "word: fault"
# Each of these words is rare, so the model learns them as two classes.
_CLASSES = {
    UPKEEP_WORD: "typo spelling grammar wording lint linter formatting whitespace indentation indent comment "
    "docstring doc documentation test refactor cleanup tidy simplify rename unused bump",
    FAULT_WORD: "bug crash leak race regression broken wrong incorrect overflow deadlock hang panic segfault "
    "corrupt failure properly correctly infinite stale mismatch",
}
_CLASS_BY_STEM = {stem(word): name for name, words in _CLASSES.items() for word in words.split()}

# Bounds on the work for one commit. A body gives its reason first and its trailers last.
_MOST_WORDS = 20
_BODY_END_CHARACTERS = 300
_MOST_FILES = 200

_WORD = re.compile(r"[a-z][a-z']*(?![\w(])", re.ASCII)
_REFERENCE = re.compile(r"(fix|close|resolve)\w{0,2}:? +(?:[\w./-]*#\d|https?://|gh-\d|[0-9a-f]{7,40}\b)")
_DEFAULT_RULES = FileRules()
_ILLUSTRATION = re.compile(r"(?:^|/)(?:examples|samples|demos?)/")
_SETTING = re.compile(
    r"^\.|/\.[^/]+$|\.config\.\w+$|(?:^|/)(?:package\.json|tsconfig[^/]*|go\.mod|Cargo\.toml"
    r"|Gemfile|requirements[^/]*\.txt|CODEOWNERS|AUTHORS|LICENSE)$"
)
_ROLE_BY_SKILL = {TESTING: "test", DOCUMENTATION: "docs", BENCHMARKING: "benchmark", CI: "ci", BUILD: "build"}


def message_features(text: str, body: str) -> set[str]:
    """`text` is the subject in lower case, without its labels."""
    words = [stem(word) for word in _WORD.findall(text)[:_MOST_WORDS]]
    features = {*words, *(f"{one} {other}" for one, other in pairwise(["^", *words]))}
    features.update(_CLASS_BY_STEM[word] for word in words if word in _CLASS_BY_STEM)
    if body:
        opening, ending = body[:_BODY_END_CHARACTERS].lower(), body[-_BODY_END_CHARACTERS:].lower()
        features.update(f"body: {stem(word)}" for word in set(_WORD.findall(opening)))
        features.update(f"refers: {verb}" for verb in _REFERENCE.findall(f"{text}\n{opening}\n{ending}"))
    return features


def file_features(changes: Sequence[FileChange], own: Container[str] = ()) -> set[str]:
    """`own` are paths that the project is known to write, whatever their names say."""
    return set(_file_features(changes[:_MOST_FILES], own)) if changes else set()


def _file_features(changes: Sequence[FileChange], own: Container[str]) -> Iterator[str]:
    roles = ["inert" if change.submodule else part_of(change.path, change.path in own) for change in changes]
    yield from (f"{role}: {change.status}" for change, role in zip(changes, roles, strict=True))
    yield f"files: {'+'.join(sorted(set(roles)))}"
    product = [change for change, role in zip(changes, roles, strict=True) if role == PRODUCT]
    if not product:
        yield "product: none"
        if {"ci", "build", "setting"}.isdisjoint(roles):
            yield NOTHING_THAT_RUNS
        return
    yield f"product: {_size(len(product))} files"
    if product[0].added is None:
        return
    added, removed = sum(each.added or 0 for each in product), sum(each.removed or 0 for each in product)
    growth = f"{'grows' if added > removed else 'shrinks'} {_size(abs(added - removed))}"
    is_tested = "test" in roles
    yield f"product: {growth}"
    yield f"product: {growth}, {'tested' if is_tested else 'untested'}"
    yield f"product: +{_size(added)} -{_size(removed)}"
    yield f"product: {5 * added // (added + removed + 1)} fifths added"
    if is_tested:
        in_tests = [change for change, role in zip(changes, roles, strict=True) if role == "test"]
        yield f"test: +{_size(sum(each.added or 0 for each in in_tests))}"
        yield f"test: -{_size(sum(each.removed or 0 for each in in_tests))}"


def _size(count: int) -> int:
    """Rounds a count down to a power of two, and to at most 512."""
    return 1 << min(count, 512).bit_length() >> 1


@lru_cache(maxsize=1 << 16)
def part_of(path: str, is_own: bool) -> str:
    """Returns `product`, `test`, `docs`, `benchmark`, `ci`, `build`, `example` or `setting`.

    A file that nobody wrote, such as a lock file, is `inert`.
    """
    skills = skills_of(path)
    if role := next((role for skill, role in _ROLE_BY_SKILL.items() if skill in skills), None):
        return role
    if _ILLUSTRATION.search(path):
        return "example"
    if not (is_own or _DEFAULT_RULES.is_authored(path)):
        return "inert"
    if path.startswith("scripts/"):
        return "ci"
    return "setting" if _SETTING.search(path) else PRODUCT
