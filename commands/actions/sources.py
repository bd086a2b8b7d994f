"""`/contributor-admin reingest`, `add`, `remove` and `sources`."""

from answers.snapshot.repos import Repos
from commands.actions.audit import record
from commands.actions.confirming import ask_to_confirm
from commands.actions.organizations import failure_lines, organization_lines
from commands.actions.queueing import start
from commands.context import Caller, Context
from commands.language.table import ADMIN
from commands.replies.buttons import button, page_of
from commands.replies.reply import Reply, Section, bold, notice
from commands.requests.actions import AddSource, Disconnect, ListSources, Reingest, RemoveSource
from domain.errors import UserError
from domain.forges import ForgeKind
from domain.git.remotes import without_secrets
from domain.phrases import counted, joined, listed, minute_name
from ingest.run.locations import check_confined, check_repo_name, find_target, locate
from ingest.run.work import AddSources, RefreshSources, RemoveSources
from storage.forges.organizations import Organization
from storage.sources import Source, SourceKind


def reingest(context: Context, caller: Caller, request: Reingest) -> Reply:
    repos = _repos(context, caller)
    if request.source:
        source, target = find_target(request.source, repos.sources, repos.histories)
        work = RefreshSources(label=f"Reading {target.only or source.label}", targets=[target])
    else:
        work = RefreshSources(label="Reading every source")
    record(context, caller, joined(" ", "reingest", without_secrets(request.source or "")))
    return start(context, caller, work)


def add(context: Context, caller: Caller, request: AddSource) -> Reply:
    given = request.location
    check_repo_name(request.repo)
    try:
        _, location = locate(given)
        if caller.in_slack:
            check_confined(location, context.ingest_options)
    except UserError as error:
        raise UserError(f"{without_secrets(given)} cannot be added: {error}.") from None
    record(context, caller, f"add {location}")
    # A job is a row in the store, where no secret may stand.
    sources = [location if caller.in_slack else given]
    work = AddSources(
        label=f"Adding {location}", sources=sources, repo=request.repo, confined=caller.in_slack
    )
    reply = start(context, caller, work)
    if caller.in_slack and without_secrets(given) != given:
        reply.lead.append(["I dropped the credentials from that URL. Give git a credential helper instead."])
    return reply


def remove(context: Context, caller: Caller, request: RemoveSource) -> Reply:
    repos = _repos(context, caller)
    source, target = find_target(request.source, repos.sources, repos.histories)
    if target.only:
        raise UserError(
            f"That repository is part of the folder {source.location}. Move it out and reingest, or "
            "remove the whole folder."
        )
    if not request.is_confirmed:
        consequence = (
            f"It gives {_contents(repos, source)}. That leaves every answer; the files themselves are not "
            "touched."
        )
        confirmed = RemoveSource(f"#{source.id}", is_confirmed=True)
        return ask_to_confirm(f"Remove {source.label}?", consequence, "Remove", confirmed)
    record(context, caller, f"remove {source.label}")
    return start(context, caller, RemoveSources(label=f"Removing {source.label}", targets=[target]))


def list_sources(context: Context, caller: Caller, request: ListSources) -> Reply:
    repos = _repos(context, caller)
    # A forge's repositories stand under their organization, unless one fails by itself.
    known_errors = {each.error for each in repos.organizations.values() if each.failures}
    apart = (
        source
        for source in repos.sources.values()
        if source.kind != SourceKind.FORGE or (source.failures and source.error not in known_errors)
    )
    everything: list[Organization | Source] = [
        *repos.organizations.values(),
        *sorted(apart, key=lambda source: (not source.failures, source.id)),
    ]
    if not everything:
        return notice("No sources yet", f"Add one with `{ADMIN.name} add <path or URL>`, or send me pages.")
    reply = Reply(counted(len(everything), "source"))
    shown = everything if caller.layout.is_terminal else page_of(everything, caller.layout, reply, request)
    reply.sections = [_section(repos, each, caller) for each in shown]
    return reply


def _section(repos: Repos, source: Organization | Source, caller: Caller) -> Section:
    if isinstance(source, Organization):
        disconnect = button("Disconnect", Disconnect(ForgeKind(source.forge), source.login))
        return Section(organization_lines(repos, source, caller), buttons=[disconnect])
    number = f"#{source.id}"
    read = f"read {minute_name(source.succeeded_at)}" if source.succeeded_at else "never read"
    return Section(
        [
            [bold(f"{number} {source.label}")],
            [f"{_contents(repos, source)} · {read}"],
            *failure_lines(source),
        ],
        buttons=[button("Reingest", Reingest(number)), button("Remove", RemoveSource(number))],
    )


def _repos(context: Context, caller: Caller) -> Repos:
    with context.snapshot_for(caller) as snapshot:
        return snapshot.repos


def _contents(repos: Repos, source: Source) -> str:
    sizes = {
        joined(" ", repo.name, f"({repo.history.branch})" if repo.history.branch else ""): repo.history.size
        for repo in repos.all
        if repo.history and repo.history.source_id == source.id
    }
    pages = sum(cards[0].source_id == source.id for cards in repos.cards_by_page.values())
    in_git = f"{counted(sum(sizes.values()), 'commit')} in {listed(list(sizes), 3)}" if sizes else ""
    return joined(" and ", counted(pages, "page") if pages else "", in_git) or "nothing that is in use"
