"""Replies, progress and errors in a terminal. Text from sources is never taken as markup or escapes."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn
from rich.progress import Progress as ProgressBar
from rich.style import Style
from rich.text import Text

from answers.snapshot.access import Asker, Operator
from commands.context import Caller
from commands.replies.ingest_report import progress_line
from commands.replies.plain_text import body_lines, plain_text
from commands.replies.reply import Reply, runs_of
from commands.requests.layout import Layout, Medium
from domain.phrases import printable
from ingest.publishing.report import Progress

_LOG_PROGRESS_EVERY = 3


def operator(limit: int, progress: Progress = lambda *_: None, explains: bool = False) -> Caller:
    """Returns the caller who is at the terminal."""
    return Caller(Operator(), Asker(), Layout(limit, Medium.TERMINAL, explains=explains), progress=progress)


def show(reply: Reply, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    if not stream.isatty():
        print(plain_text(reply), file=stream, flush=True)
        return
    console = Console(file=stream, highlight=False)
    for line in body_lines(reply):
        text = Text()
        for run in runs_of(line):
            style = Style(bold=run.bold, color="cyan" if run.code else None, link=run.url)
            text.append(printable(run.text), style)
        console.print(text)
    if reply.notes:
        console.print(Text(f"\n{printable(' '.join(reply.notes))}", "dim"))


def complain(message: str) -> None:
    print(f"whoworked: {printable(message)}", file=sys.stderr)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Shows progress on stderr: a bar in a terminal, and elsewhere a line every few seconds."""
    if not sys.stderr.isatty():
        next_line = time.monotonic() + _LOG_PROGRESS_EVERY

        def log(what: str, done: int, total: int) -> None:
            nonlocal next_line
            if time.monotonic() >= next_line:
                next_line = time.monotonic() + _LOG_PROGRESS_EVERY
                print(printable(progress_line(what, done, total)), file=sys.stderr, flush=True)

        yield log
        return
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    with ProgressBar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)
        yield lambda what, done, total: bar.update(
            task, description=printable(what), completed=done, total=total or None, visible=True
        )
