"""Finds the page files and git repositories in a file, folder or zip archive."""

import lzma
import mimetypes
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from domain.errors import UserError
from domain.pages.model import MAX_PAGE_BYTES, PageError
from domain.phrases import printable

MAX_ARCHIVE_BYTES = 200 * 1024 * 1024
MAX_ARCHIVE_FILES = 50_000
_PAGE_ENDINGS = {".txt", ".text", ".html", ".htm", ".xhtml", ".mht", ".mhtml"}
_SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_ENCRYPTED_FLAG = 1
_DAMAGED_ARCHIVE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    EOFError,
    ValueError,
    RuntimeError,
)


class PageFile(NamedTuple):
    name: str  # within its source
    read: Callable[[], bytes]
    # A file with a page's ending, or one given by name, is refused when it is no page. Others are strays.
    expected: bool


@dataclass
class Findings:
    files: list[PageFile] = field(default_factory=list)
    repositories: list[Path] = field(default_factory=list)
    strays: int = 0
    # Folders and archives that could not be opened, and why. What was stored from them stays.
    unreadable: dict[str, str] = field(default_factory=dict)


def is_repository(folder: Path) -> bool:
    bare = (folder / "HEAD").is_file() and (folder / "objects").is_dir()
    return bare or (folder / ".git").exists()


def is_within(path: Path, roots: Sequence[Path]) -> bool:
    resolved = Path(os.path.realpath(path))
    return any(resolved.is_relative_to(os.path.realpath(root)) for root in roots)


class Finder:
    """Archives stay open, for their members to be read, until `resources` closes."""

    def __init__(self, resources: ExitStack, roots: Sequence[Path] | None) -> None:
        self._resources, self._roots = resources, roots
        self._visited: set[Path] = set()
        self._found = Findings()

    def find(self, path: Path) -> Findings:
        if not path.exists():
            raise UserError("there is no such file or folder")
        if self._roots is not None and not is_within(path, self._roots):
            raise UserError("it is outside WHOWORKED_SOURCE_ROOTS")
        if path.is_dir():
            self._folder(path, "")
        elif not path.is_file():
            raise UserError("it is not a regular file")
        elif path.suffix.lower() == ".zip":
            self._file(path, printable(path.name))
        else:
            self._found.files.append(PageFile(printable(path.name), partial(_read_file, path), expected=True))
        return self._found

    def _folder(self, folder: Path, prefix: str) -> None:
        if (real := folder.resolve()) in self._visited:
            return
        self._visited.add(real)
        if is_repository(folder):
            self._found.repositories.append(real)
            return
        for entry in sorted(folder.iterdir()):
            name = prefix + printable(entry.name)
            try:
                if _is_clutter(entry.name):
                    self._found.strays += 1
                elif self._roots is not None and entry.is_symlink() and not is_within(entry, self._roots):
                    self._found.unreadable[name] = "it links to a place outside WHOWORKED_SOURCE_ROOTS"
                elif entry.is_dir():
                    self._folder(entry, f"{name}/")
                elif entry.is_file():
                    self._file(entry, name)
                elif not entry.exists():
                    self._found.unreadable[name] = "it is a link to nothing"
                else:
                    self._found.strays += 1
            except OSError as error:
                self._found.unreadable[name] = f"it cannot be read: {error.strerror}"

    def _file(self, path: Path, name: str) -> None:
        if path.suffix.lower() != ".zip":
            self._offer(name, partial(_read_file, path))
            return
        try:
            self._archive(path, name)
        except UserError as error:
            self._found.unreadable[name] = str(error)
        except _DAMAGED_ARCHIVE as error:
            self._found.unreadable[name] = f"it is not a readable zip archive ({error})"

    def _archive(self, path: Path, name: str) -> None:
        too_many = UserError(f"it holds more than the limit of {MAX_ARCHIVE_FILES:,} files")
        too_large = UserError(f"it unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 20} MB")
        if path.stat().st_size > MAX_ARCHIVE_BYTES:
            raise too_large
        if _stated_entries(path) > MAX_ARCHIVE_FILES:
            raise too_many
        archive = self._resources.enter_context(zipfile.ZipFile(path))
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        if len(members) > MAX_ARCHIVE_FILES:
            raise too_many
        if sum(member.file_size for member in members) > MAX_ARCHIVE_BYTES:
            raise too_large
        for member in members:
            inner = PurePosixPath(printable(member.filename).replace("\\", "/").lstrip("/"))
            if any(map(_is_clutter, inner.parts)):
                self._found.strays += 1
            elif inner.suffix.lower() == ".zip":
                self._found.unreadable[f"{name}/{inner}"] = "an archive inside an archive is not opened"
            else:
                self._offer(f"{name}/{inner}", partial(_read_member, archive, member))

    def _offer(self, name: str, read: Callable[[], bytes]) -> None:
        path = PurePosixPath(name)
        # A browser saves a page's pictures, scripts and frames in a folder beside it.
        expected = path.suffix.lower() in _PAGE_ENDINGS and not path.parent.name.endswith("_files")
        media_type = None if expected else mimetypes.guess_type(path.name)[0]
        if media_type and not media_type.startswith("text/"):
            self._found.strays += 1
        else:
            self._found.files.append(PageFile(name, read, expected))


def _is_clutter(name: str) -> bool:
    return name in _SYSTEM_FILES or (name.startswith((".", "~$")) and name != "..")


def _stated_entries(path: Path) -> int:
    """The count in the archive's last record. Opening an archive of a million files would take seconds."""
    with path.open("rb") as file:
        # That record may be followed by a comment of up to 64 KB.
        file.seek(max(0, path.stat().st_size - 66_000))
        _, found, record = file.read().rpartition(b"PK\x05\x06")
    return int.from_bytes(record[6:8], "little") if found else 0


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_PAGE_BYTES + 1)
    except OSError as error:
        raise PageError(f"it cannot be read: {error.strerror}") from error


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise PageError("it is protected by a password")
    try:
        with archive.open(member) as file:
            return file.read(MAX_PAGE_BYTES + 1)
    except (OSError, *_DAMAGED_ARCHIVE) as error:
        raise PageError(f"it is damaged in its archive ({error})") from error
