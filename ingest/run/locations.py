"""What may be a source, and which registered source somebody means."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from domain.errors import UserError
from domain.git.remotes import clone_url, parse_remote, without_routing, without_secrets
from domain.phrases import listed, printable
from domain.repositories import repo_key
from ingest.discovery import is_within
from ingest.options import IngestOptions
from ingest.sources.git.clones import PROTOCOLS
from storage.git.histories import History
from storage.sources import Source, SourceKind

UPLOADS = "uploads"
_REPO_NAME = re.compile(r"[\w.-]+(?:/[\w.-]+)*")


class Target(NamedTuple):
    """A source to read, or one repository of a source that is a folder of them."""

    source_id: int
    only: str | None = None


def locate(given: str) -> tuple[SourceKind, str]:
    """The form in which a source is stored: an absolute path, or a URL without its credentials."""
    if printable(given) != given or "\n" in given or not given.strip():
        raise UserError("its name is empty, or holds characters that are not text")
    if not os.path.lexists(given.partition("/")[0] or "/") or "://" in given:
        given = clone_url(given)
    remote = parse_remote(given)
    if remote and "…" in given:
        raise UserError("Slack has shortened that link. Send the whole address between backticks")
    if remote is None and "://" not in given:
        return SourceKind.PATH, os.path.realpath(os.path.expanduser(given))  # noqa: PTH111
    if remote is None or remote.scheme not in PROTOCOLS or remote.host.startswith("-"):
        raise UserError("a git URL starts with https://, ssh:// or file://, or is user@host:path")
    return SourceKind.URL, without_secrets(given).rstrip("/")


def check_repo_name(name: str | None) -> None:
    if name is not None and not (_REPO_NAME.fullmatch(name) and len(name) <= 200):
        raise UserError(f"“{printable(name)}” is not a repository name. Write it as OWNER/NAME.")


def check_confined(location: str, options: IngestOptions) -> None:
    """Refuses a source from Slack that is not where the operator has allowed."""
    remote = parse_remote(location)
    if remote and remote.scheme != "file":
        # Parsers disagree about where the host ends in such URLs.
        authority = location.partition("://")[2].partition("/")[0]
        if remote.host not in options.git_hosts or re.search(r"[\\\s#%]", authority):
            allowed = listed(options.git_hosts) or "none"
            raise UserError(f"its host is not in WHOWORKED_GIT_HOSTS (allowed: {allowed})")
    elif ("#" in location and remote) or not is_within(
        Path(f"/{remote.path}" if remote else location), options.source_roots
    ):
        allowed = listed([str(root) for root in options.source_roots]) or "none"
        raise UserError(f"it is outside WHOWORKED_SOURCE_ROOTS (allowed: {allowed})")


def find_target(
    text: str, sources: Mapping[int, Source], histories: Iterable[History]
) -> tuple[Source, Target]:
    """By number, location, last part of the location, or the name of a repository that it gives."""
    spellings = {text, without_secrets(clone_url(text)).rstrip("/"), os.path.realpath(text.replace("\0", ""))}
    key = repo_key(text).rstrip("/")
    readings = (
        [
            Target(id_)
            for id_, source in sources.items()
            if source.location in spellings or text.lstrip("#") == str(id_)
        ],
        [
            Target(
                history.source_id,
                None if history.location == sources[history.source_id].location else history.location,
            )
            for history in histories
            if history.source_id in sources and (history.location in spellings or _is_called(history, key))
        ],
        [Target(id_) for id_, source in sources.items() if f"/{source.label}".casefold().endswith(f"/{key}")],
    )
    found = next((targets for targets in readings if targets), [])
    if len(found) == 1:
        return sources[found[0].source_id], found[0]
    shown = printable(without_secrets(text))
    if found:
        choices = [
            f"{target.source_id} ({target.only or sources[target.source_id].label})" for target in found
        ]
        raise UserError(
            f"“{shown}” could be source {listed(choices, 5, 'or')}. Give its number or full path."
        )
    raise UserError(f"No source is called “{shown}”. `sources` lists them.")


def _is_called(history: History, key: str) -> bool:
    names = (history.repo, history.address.full_name)
    return any(f"/{repo_key(name)}".endswith(f"/{without_routing(key)}") for name in names)
