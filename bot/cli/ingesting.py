"""`whoworked ingest`."""

import sys

from bot.cli.terminal import operator, show, showing_progress
from bot.settings import load_settings
from bot.wiring import build_context
from commands.actions.audit import record
from commands.actions.queueing import ingest_now
from commands.context import Context
from commands.replies.ingest_report import report_sections, summary
from commands.replies.reply import Reply
from domain.git.remotes import without_secrets
from domain.phrases import clipped, printable
from ingest.publishing.report import Report
from ingest.run.work import AddSources


def ingest_sources(sources: list[str], repo: str | None) -> bool:
    """Returns whether all of them were read."""
    context = build_context(load_settings())
    record(context, operator(0), clipped(printable(f"add {' '.join(map(without_secrets, sources))}"), 300))
    report = read_sources(context, sources, repo)
    show_details(report)
    return report.ok


def read_sources(context: Context, sources: list[str], repo: str | None = None) -> Report:
    """Reads them with a progress bar, and prints a line of totals."""
    work = AddSources(label="Ingest", sources=sources, repo=repo)
    with showing_progress() as progress:
        report = ingest_now(context, work, progress)
    print(summary(work, report), flush=True)
    return report


def show_details(report: Report) -> None:
    if sections := report_sections(report):
        show(Reply("", sections=sections), sys.stderr)
