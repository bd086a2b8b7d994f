"""`whoworked demo`: a temporary store, some answers, and a prompt."""

import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from answers.asking import ask
from answers.questions.repositories import repository_states
from answers.requests import (
    BusFactorRequest,
    DigestRequest,
    KnowsRequest,
    ProfileRequest,
    QuestionRequest,
    Window,
    WorkedOnRequest,
)
from answers.results.profile import Profile
from answers.results.worked_on import WorkedOn
from answers.snapshot.access import Asker, Operator
from bot.cli.ingesting import read_sources, show_details
from bot.cli.terminal import show
from bot.settings import Settings, load_settings
from bot.wiring import build_context
from commands.context import Caller, Context
from commands.dispatch import run_typed
from commands.requests.layout import Layout
from commands.requests.writing import command_for
from domain.months import DAY, add_months, month_of, month_period, month_start
from domain.phrases import printable
from ingest.sources.git.command import Git

_SAMPLE = Path(__file__).with_name("sample")
SAMPLE_QUESTIONS = (
    "I keep getting `Pump 2 would cavitate at 1.4 bar, so the feed is shut`, who do I ask?",
    "who wrote verify_checksum()?",
    "who knows about estimating the position from noisy sensors?",
    "/who-worked-on acme/rocket",
    "/who-knows telemetry",
    "/who-should-review rocket src/engine/pump.c",
    "/contributor Gwen Ashgrove",
    "what is Bruno working on?",
    "/bus-factor rocket",
    "/contributor-digest",
)


def run_demo(sources: list[str]) -> bool:
    """Returns whether every source was read."""
    with temporary_store(load_settings()) as (context, folder):
        if not sources:
            print("Every person, repository and commit in this sample is invented.")
        report = read_sources(context, sources or write_sample(folder, context.clock()))
        report.branches.clear()
        show_details(report)
        _tour(context, _questions_about(context) if sources else list(SAMPLE_QUESTIONS))
    return report.ok


@contextmanager
def temporary_store(settings: Settings) -> Iterator[tuple[Context, Path]]:
    """Yields a context with an empty store, and the folder that holds it."""
    with tempfile.TemporaryDirectory(prefix="whoworked-") as folder:
        context = build_context(settings.model_copy(update={"data_dir": Path(folder), "database_url": None}))
        with closing(context.database):
            yield context, Path(folder)


def write_sample(folder: Path, now: int) -> list[str]:
    """Writes the invented pages, and if git is there an invented history that ends last month."""
    pages = folder / "pages"
    shutil.copytree(_SAMPLE, pages, ignore=shutil.ignore_patterns("history.txt", "code.txt"))
    if shutil.which("git") is None:
        return [str(pages)]
    git = Git(folder / "rocket.git", 60)
    git.run("init", "--quiet", "--bare", "--template=", "--initial-branch=main")
    git.run("config", "remote.origin.url", "https://github.example.com/acme/rocket.git")
    stream = []
    contents: dict[str, list[str]] = defaultdict(list)
    pieces = (_SAMPLE / "code.txt").read_text(encoding="utf-8").split("\n== ")[1:]
    code = {heading: lines for heading, *lines in map(str.splitlines, pieces)}
    for number, row in enumerate((_SAMPLE / "history.txt").read_text(encoding="utf-8").splitlines()[1:]):
        months_ago, author, lines, files, subject = row.split(" | ")
        at = month_start(add_months(month_of(now), -int(months_ago))) + number * DAY // 2
        signature = f"{author} <{author.split()[0].lower()}@acme.example> {at} +0000"
        stream += ["commit refs/heads/main", f"committer {signature}", "data <<END", subject, "END"]
        for path in files.split():
            content = contents[path]
            content += code.get(f"{path} | {subject}", [])
            content += [f"{path} {len(content) + line}" for line in range(int(lines) // len(files.split()))]
            stream += [f"M 644 inline {path}", "data <<END", *content, "END"]
    git.run("fast-import", "--quiet", lines=stream)
    return [str(pages), str(folder / "rocket.git")]


def _questions_about(context: Context) -> list[str]:
    """Returns questions that suit whatever was ingested."""
    with context.catalog.open(Operator(), Asker()) as snapshot:
        repos = repository_states(snapshot)
        repo = max(repos, key=lambda each: (each.commits or 0, each.pages), default=None)
        if repo is None or repo.newest is None:
            return []
        requests: list[QuestionRequest] = [WorkedOnRequest(repo.name)]
        busiest = ask(snapshot, WorkedOnRequest(repo.name, window=Window(1)))
        for worker in busiest.workers if isinstance(busiest, WorkedOn) else ():
            if isinstance(profile := ask(snapshot, ProfileRequest(worker.person.reference)), Profile):
                requests += [KnowsRequest(skill) for skill in profile.skills[:1]]
            requests.append(ProfileRequest(worker.person.name))
    if repo.commits is not None:
        requests.append(BusFactorRequest(repo.name))
    requests.append(DigestRequest(period=month_period(month_of(repo.newest))))
    return list(map(command_for, requests))


def _tour(context: Context, questions: list[str]) -> None:
    for question in questions:
        print(f"\n> {printable(question)}\n")
        show(run_typed(context, Caller(Operator(), Asker(), Layout(3)), question))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return
    print("\nAsk your own, as a command or in plain words. An empty line ends the demo.")
    previous = None
    while True:
        try:
            typed = input("\n> ").strip()
        except EOFError:
            return
        if typed.lower() in ("", "quit", "exit"):
            return
        show(reply := run_typed(context, Caller(Operator(), Asker(), Layout(5)), typed, previous))
        previous = reply.sequel or previous
