"""Every kind of forge."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from domain.forges import ForgeKind, Pull
from ingest.options import ForgeAccess, IngestOptions
from ingest.sources.forges.forge import Forge, ForgeError, Wait
from storage.forges.organizations import Organization

_NEEDED = {
    ForgeKind.GITHUB: "WHOWORKED_GITHUB_TOKEN, or WHOWORKED_GITHUB_APP_ID and WHOWORKED_GITHUB_APP_KEY_FILE",
    ForgeKind.GITEA: "WHOWORKED_GITEA_URL and WHOWORKED_GITEA_TOKEN",
}


_log = logging.getLogger(__name__)


def access_to(kind: str, options: IngestOptions) -> ForgeAccess:
    if (access := options.forges.get(ForgeKind(kind))) is None:
        raise ForgeError(f"set {_NEEDED[ForgeKind(kind)]} first")
    return access


@contextmanager
def client_for(organization: Organization, options: IngestOptions, wait: Wait | None) -> Iterator[Forge]:
    """Opens a client. Without `wait`, that gives up at the first failure."""
    # Their HTTP library would add a tenth of a second to every command.
    from ingest.sources.forges.gitea.client import Gitea
    from ingest.sources.forges.github.client import GitHub

    access = access_to(organization.forge, options)
    if access.url != organization.url:
        raise ForgeError(
            f"it was connected at {organization.url}, and WHOWORKED_{organization.forge.upper()}_URL is now "
            f"{access.url}. Change that back, or disconnect it and connect it again"
        )
    forge: Forge = (GitHub if organization.forge == ForgeKind.GITHUB else Gitea)(
        access, organization.login, wait
    )
    forge.state.page_sizes.update(organization.page_sizes)
    try:
        yield forge
    finally:
        forge.close()


def fetch_pull(
    options: IngestOptions, organization: Organization, full_path: str, number: int
) -> Pull | None:
    """Fetches a pull request for a question, which cannot wait for a second try."""
    try:
        with client_for(organization, options, wait=None) as forge:
            return forge.pull(full_path, number)
    except ForgeError as error:
        _log.warning("A pull request could not be fetched from %s: %s", organization.label, error)
        return None
