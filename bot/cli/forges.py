"""`whoworked connect`, and what `doctor` asks of each forge."""

from typing import Annotated

import typer

from bot.cli.admin import run_action
from bot.settings import Settings
from bot.wiring import ingest_options
from commands.actions.organizations import quota_phrase
from commands.requests.actions import Connect
from commands.requests.reading_access import forge_and_login, patterns_in
from domain.errors import UserError
from domain.forges import Selection, Visibility
from domain.phrases import counted, joined
from ingest.sources.forges.clients import client_for
from storage.forges.organizations import Organization

_SAMPLED = 25
_PATTERN = "A name, with * for any text. It may be given several times."

app = typer.Typer()


@app.command()
def connect(
    forge: Annotated[str, typer.Argument(metavar="github|gitea")],
    organization: Annotated[str, typer.Argument(metavar="ORG")],
    include: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help=f"Only these. {_PATTERN}")
    ] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="PATTERN", help="Never these.")] = None,
    forks: Annotated[bool, typer.Option("--forks", help="Read forks too.")] = False,
    archived: Annotated[bool, typer.Option("--archived", help="Read archived repositories too.")] = False,
) -> None:
    """Register an organization, and read its repositories, pull requests, teams and permissions.

    Example: whoworked connect github acme --exclude 'sandbox-*'
    """
    selection = Selection(patterns_in(include or []), patterns_in(exclude or []), forks, archived)
    run_action(lambda: Connect(*forge_and_login(forge, organization), selection))


def examine_organization(settings: Settings, organization: Organization) -> tuple[str, list[str]]:
    """What works, and what is missing."""
    try:
        with client_for(organization, ingest_options(settings), wait=None) as forge:
            repos, staff = forge.repositories(), forge.staff()
            forge.readers([each for each in repos if each.visibility is Visibility.PRIVATE][:_SAMPLED], staff)
            addresses, standing = forge.confirmed_addresses(), forge.state
    except UserError as error:
        raise UserError(f"It cannot be listed: {error}.") from None
    lacking = [f"Missing permission: {each}." for each in sorted(standing.missing)]
    untied = sum(not addresses.get(each.id) for each in staff.members) if staff else 0
    if (
        untied
        and settings.private_repos == "readers"
        and any(each.visibility is Visibility.PRIVATE for each in repos)
    ):
        lacking.append(
            f"The forge confirms no address for {counted(untied, 'member')}. They see private "
            f"repositories only after `account`."
        )
    members = counted(len(staff.members), "member") if staff else ""
    return joined(
        ", ", counted(len(repos), "repository"), members, quota_phrase(list(standing.quota or ()))
    ), lacking
