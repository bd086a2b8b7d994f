"""A piece of slow work on the sources. The CLI does it at once, and Slack queues it as a job."""

import hashlib
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from domain.forges import ForgeKind, Selection
from ingest.options import IngestOptions
from ingest.publishing.report import Progress, Report
from ingest.publishing.staging import Staging
from ingest.run import sync
from ingest.run.forges import leaving, refreshing
from ingest.run.forgetting import already_hidden, finish_erasure
from ingest.run.locations import Target
from ingest.run.session import ingesting
from storage import sources
from storage.database import Database
from storage.forges.organizations import all_organizations
from storage.forges.repos import all_forge_repos
from storage.work.claims import ERASURE

_ROWS_THAT_OUTDATE_STATISTICS = 5000


class JobPayload(BaseModel, defer_build=True):
    label: str  # such as "Reading every source"

    @property
    def key(self) -> str:
        """The same for two requests for the same work."""
        return hashlib.sha256(self.model_dump_json(exclude={"label"}).encode()).hexdigest()


class AddSources(JobPayload):
    action: Literal["add"] = "add"
    sources: list[str]
    repo: str | None = None
    confined: bool = False


class RefreshSources(JobPayload):
    action: Literal["refresh"] = "refresh"
    targets: list[Target] | None = None  # None for every source
    is_scheduled: bool = False  # then it passes over a source that is being read
    due_at: int | None = None  # and one that has been read since this

    @property
    def key(self) -> str:
        return "scheduled refresh" if self.is_scheduled else super().key


class RemoveSources(JobPayload):
    action: Literal["remove"] = "remove"
    targets: list[Target]


class Upload(BaseModel, defer_build=True):
    name: str
    url: str
    size: int


class ReadUploads(JobPayload):
    action: Literal["upload"] = "upload"
    uploads: list[Upload]
    folder: str = ""  # where the files are, once they have been downloaded


class ErasePerson(JobPayload):
    """Finishes the erasure of everybody who has been marked as forgotten."""

    label: str = "Forgetting a person"
    action: Literal["erase"] = "erase"


class ConnectOrganization(JobPayload):
    action: Literal["connect"] = "connect"
    forge: ForgeKind
    login: str
    selection: Selection


class RefreshOrganization(JobPayload):
    action: Literal["follow"] = "follow"
    organization_id: int
    extent: refreshing.Extent


class DisconnectOrganization(JobPayload):
    action: Literal["disconnect"] = "disconnect"
    organization_id: int


IngestRequest = Annotated[
    AddSources
    | RefreshSources
    | RemoveSources
    | ReadUploads
    | ErasePerson
    | ConnectOrganization
    | RefreshOrganization
    | DisconnectOrganization,
    Field(discriminator="action"),
]


def perform(
    database: Database, options: IngestOptions, request: IngestRequest, now: int, progress: Progress
) -> Report:
    is_erasure = isinstance(request, ErasePerson)
    with (
        already_hidden() if is_erasure else nullcontext(),
        ingesting(database, options, now, progress) as staging,
    ):
        if is_erasure:
            staging.wait_for([ERASURE])
        # Whatever the request, an erasure that was interrupted is finished first.
        finish_erasure(staging)
        match request:
            case AddSources():
                sync.add_sources(staging, request.sources, request.repo, request.confined)
            case RefreshSources():
                _refresh(staging, request)
            case ReadUploads():
                sync.add_uploads(staging, Path(request.folder))
            case RemoveSources():
                _remove(staging, {target.source_id for target in request.targets})
            case ConnectOrganization():
                refreshing.connect(staging, request.forge, request.login, request.selection)
            case RefreshOrganization():
                refreshing.refresh(staging, [request.organization_id], request.extent)
            case DisconnectOrganization():
                leaving.disconnect(staging, request.organization_id)
    if staging.report.commits + staging.report.added * 10 > _ROWS_THAT_OUTDATE_STATISTICS:
        database.maintain(postgres="VACUUM (ANALYZE)")
    return staging.report


def _refresh(staging: Staging, request: RefreshSources) -> None:
    with staging.database.read() as connection:
        on_forges = {repo.source_id: repo.organization_id or 0 for repo in all_forge_repos(connection)}
        organization_ids, only = set(all_organizations(connection)), None
    if request.targets is not None:
        only = on_forges.keys() & {target.source_id for target in request.targets}
        organization_ids = {on_forges[id_] for id_ in only}
    # Forges come first: who may see what is the most urgent news, and they may take plain sources over.
    if organization_ids:
        refreshing.refresh(staging, organization_ids, "all", only)
    with staging.database.read() as connection:
        everything = [
            Target(source.id)
            for source in sources.all_sources(connection)
            if source.kind != sources.SourceKind.FORGE
        ]
    targets = (
        everything
        if request.targets is None
        else [each for each in request.targets if each.source_id not in on_forges]
    )
    sync.refresh(staging, targets, not request.is_scheduled, request.due_at)


def _remove(staging: Staging, source_ids: set[int]) -> None:
    with staging.database.read() as connection:
        on_forges = {repo.source_id for repo in all_forge_repos(connection, source_ids)}
    if on_forges:
        leaving.exclude(staging, on_forges)
    if source_ids - on_forges:
        sync.remove_sources(staging, source_ids - on_forges)
