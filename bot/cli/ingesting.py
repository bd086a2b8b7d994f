"""`whoworked ingest`."""

from bot.cli.terminal import operator, show, showing_progress
from bot.settings import load_settings
from bot.wiring import build_context
from commands.actions.audit import record
from commands.context import Context
from commands.replies.ingest_report import report_reply, summary
from commands.replies.reply import Reply
from domain.git.remotes import without_secrets
from domain.phrases import clipped, printable
from ingest.run.work import AddSources, perform


def ingest_sources(sources: list[str], repo: str | None) -> bool:
    """Returns whether all of them were read."""
    context = build_context(load_settings())
    record(context, operator(0), clipped(printable(f"add {' '.join(map(without_secrets, sources))}"), 300))
    return read_and_report(context, sources, repo)


def read_and_report(
    context: Context, sources: list[str], repo: str | None = None, names_branches: bool = True
) -> bool:
    work = AddSources(label="Ingest", sources=sources, repo=repo)
    with showing_progress() as progress:
        report = perform(context.database, context.ingest_options, work, context.clock(), progress)
    print(summary(work, report), flush=True)
    if not names_branches:
        report.branches.clear()
    if details := report_reply(work, report).sections:
        show(Reply("", sections=details), to_stderr=True)
    return report.ok
