"""Whether a file does the work, or only speaks of it."""

import re
from enum import IntEnum
from functools import lru_cache

from domain.classifying.file_languages import language_of
from domain.classifying.file_skills import BENCHMARKING, DOCUMENTATION, TESTING, skills_of

_PROSE_LANGUAGES = (None, "Markdown", "reStructuredText", "AsciiDoc")
_NOT_PROGRAMS = (*_PROSE_LANGUAGES, "JSON", "YAML", "TOML", "XML", "HTML", "INI")
_EXAMPLES = re.compile(r"(?:^|/)(?:examples?|samples?|demos?)/", re.I)


class Role(IntEnum):
    """In the order in which files that match alike are offered."""

    SOURCE = 0
    TEST = 1
    DOCS = 2


@lru_cache(maxsize=20_000)
def role_of(path: str) -> Role:
    skills = skills_of(path)
    if DOCUMENTATION in skills or _EXAMPLES.search(path):
        return Role.DOCS
    return Role.TEST if TESTING in skills or BENCHMARKING in skills else Role.SOURCE


def is_prose(path: str) -> bool:
    return DOCUMENTATION in skills_of(path) and language_of(path) in _PROSE_LANGUAGES


@lru_cache(maxsize=20_000)
def is_code(path: str) -> bool:
    """Whether the file is in a programming language, and is no data, configuration or header."""
    return language_of(path) not in _NOT_PROGRAMS and not path.endswith((".h", ".hpp", ".d.ts", ".pyi"))
