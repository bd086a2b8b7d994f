"""The settings that an ingest goes by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from domain.forges import ForgeKind


@dataclass(frozen=True)
class ForgeAccess:
    url: str
    token: str = field(default="", repr=False)
    app_id: str = ""
    app_key_file: Path | None = None
    client_id: str = ""  # of the app to which members sign in


@dataclass(frozen=True)
class IngestOptions:
    data_dir: Path
    source_roots: Sequence[Path] = ()
    git_hosts: Sequence[str] = ()
    git_timeout: int = 1800
    index_source: bool = True
    forges: Mapping[ForgeKind, ForgeAccess] = field(default_factory=dict)
