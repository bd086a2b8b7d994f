"""Parses page files, on several cores when there are many."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from more_itertools import sliced

from domain.pages.model import NotAPageError, PageError
from domain.pages.parser import parse_page
from domain.pages.text import page_text
from domain.people.redaction import HashedIdentities
from domain.scrubbing import scrub
from ingest.discovery import PageFile
from ingest.processes import CORES, on_all_cores
from storage.pages import PreparedPage, prepare

_CHUNK = 25


class Parsed(NamedTuple):
    file_digest: str
    page: PreparedPage


class Refusal(NamedTuple):
    cause: str
    is_damaged_page: bool = False  # as opposed to a file that shows no sign of being one


# None stands for a file that has not changed.
Outcome = Parsed | Refusal | None


def parse_files(
    files: Sequence[PageFile], digests: Mapping[str, str], forgotten: HashedIdentities, in_parallel: bool
) -> Iterator[Outcome]:
    """Yields one outcome for each file, in order. `digests` are those of the files as last read."""
    chunks = ([_load(file, digests) for file in chunk] for chunk in sliced(files, _CHUNK))
    parse = partial(_parse_chunk, forgotten=forgotten)
    return chain.from_iterable(on_all_cores(parse, chunks, in_parallel, 8 * CORES))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _load(file: PageFile, digests: Mapping[str, str]) -> bytes | Refusal | None:
    try:
        data = file.read()
    except PageError as error:
        return Refusal(str(error))
    return None if file.name in digests and digests[file.name] == _digest(data) else data


def _parse_chunk(chunk: list[bytes | Refusal | None], forgotten: HashedIdentities) -> list[Outcome]:
    return [_parse(data, forgotten) if isinstance(data, bytes) else data for data in chunk]


def _parse(data: bytes, forgotten: HashedIdentities) -> Parsed | Refusal:
    text = None
    try:
        text = scrub(page_text(data))
        page = parse_page(text)
        if (redacted := forgotten.redact_page(text, page.name)) != text:
            text, page = redacted, parse_page(redacted)
    except PageError as error:
        return Refusal(str(error), is_damaged_page=text is not None and not isinstance(error, NotAPageError))
    return Parsed(_digest(data), prepare(page, text))
