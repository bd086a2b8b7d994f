"""What is indexed of a path: its words, and the ways in which a message may point to it."""

import re
from functools import lru_cache

import numpy as np

from domain.classifying.file_languages import language_of
from domain.classifying.file_skills import skills_of
from domain.index.postings import Field, Terms
from domain.terms import terms_in

# A row for each name that today's files have had. The files come first.
PATH = np.dtype(
    [
        ("id", "<i8"),
        ("file", "<u4"),  # the row of today's name
        ("role", "u1"),
        ("is_code", "?"),
        ("is_authored", "?"),
        ("folder", "<u4"),  # the same for the files of one folder
        ("stem", "<u4"),  # the same for `pump.c`, `test_pump.py` and `docs/pump.md`
        ("length", "<u2"),  # in terms
        ("edits", "<f4"),  # fewer for each year since
    ]
)
PIECE = re.compile(r"[^\W_][\w-]*+|_[\w-]*+")
_OF_A_TEST = re.compile(r"^test[_-]?|[_-]?(?:tests?|spec)$")


def path_terms(path: str) -> Terms:
    folder, _, name = path.rpartition("/")
    return {
        Field.BASENAME: terms_in(name.rpartition(".")[0] or name),
        Field.FOLDER: _folder_terms(" ".join([folder, language_of(path) or "", *skills_of(path)])),
        Field.LOCATION: location_terms(path),
    }


@lru_cache(maxsize=2000)
def _folder_terms(words: str) -> set[str]:
    return terms_in(words)


def location_terms(path: str) -> list[str]:
    """Its name, and its name's first piece behind its folder's last, as in `cart.totals`."""
    folders, name = pieces_of(path)
    return [name_term(name), *(nested_term(folder, name[0]) for folder in folders[-1:])] if name else []


@lru_cache(maxsize=5000)
def pieces_of(path: str) -> tuple[list[str], list[str]]:
    """Of its folders and of its name, without the punctuation in which formats differ."""
    folder, _, name = path.lower().rpartition("/")
    return PIECE.findall(folder), PIECE.findall(name)


def name_term(pieces: list[str]) -> str:
    return "/" + ".".join(pieces)


def nested_term(folder: str, stem: str) -> str:
    return f"{folder}/{stem}"


def stem_of(path: str) -> str:
    """The name that a file shares with its tests and its docs."""
    return _OF_A_TEST.sub("", path.rpartition("/")[2].lstrip("._").partition(".")[0].lower())
