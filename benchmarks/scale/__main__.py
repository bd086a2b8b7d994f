"""Ingests an organization from `benchmarks.organization`, and measures the bot on it.

    python -m benchmarks.scale FOLDER [--postgres] [--keep STORE_FOLDER] [--only STEP…] [--processes N]

Half of the repositories are read from disk, and half from the stand-in for GitHub. Repositories are asked
about in proportion to their commits, and people, paths and words are drawn from random commits. It adds some
hundred commits to FOLDER, and at the end forgets somebody. With --postgres and without the step `ingest`, it
measures on a copy of the store that an earlier run has kept.
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.measuring import WHOWORKED, Asker, store_in, timed
from benchmarks.scale.hosting import host
from benchmarks.scale.questions import QUESTIONS, all_names, draw_samples, questions_by_kind
from benchmarks.scale.serving import measure_server
from tests.support.forges.github import FakeGitHub
from tests.support.ports import free_port
from tests.support.postgres import Postgres

_STEPS = ("ingest", "questions", "serve", "forget")


def _measure_ingest(folder: Path, store: dict[str, str]) -> None:
    for label, command in (
        ("Ingest from disk", ["ingest", folder / "plain"]),
        ("Ingest from the forge", ["connect", "github", "acme"]),
        ("Nothing new", ["reingest"]),
    ):
        run = timed([*WHOWORKED, *command], store)
        print(f"{label}: {run.seconds:.1f} s, {run.megabytes:.0f} MB", flush=True)


def _measure_questions(store: dict[str, str], by_kind: dict[str, list[str]], rng: random.Random) -> None:
    names = all_names(store["WHOWORKED_DATABASE_URL"])
    with Asker(store) as asker:
        anybody = rng.sample(names, min(len(names), QUESTIONS))
        asker.report("/contributor, anybody", [f"/contributor {name}" for name in anybody])
        for label, questions in by_kind.items():
            asker.report(label, questions)


def _measure_forgetting(store: dict[str, str], name: str) -> None:
    with Asker(store) as asker, ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        forgetting = pool.submit(timed, [*WHOWORKED, "forget", "--yes", name], store)
        while name in [each["name"] for each in asker.ask(f"/contributor {name}")[0]["people"]]:
            time.sleep(0.2)
        hidden = time.perf_counter() - started
        print(f"Forgetting somebody: hidden in {hidden:.1f} s, erased in {forgetting.result().seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL server for the store")
    parser.add_argument("--keep", type=Path, help="keep the SQLite store in this folder, for another run")
    parser.add_argument("--only", nargs="+", choices=_STEPS, default=_STEPS)
    parser.add_argument("--processes", default="1", help="how many processes of the bot answer")
    arguments = parser.parse_args()
    rng, folder = random.Random("scale"), arguments.folder.resolve()
    with ExitStack() as resources:
        scratch = arguments.keep or Path(resources.enter_context(tempfile.TemporaryDirectory()))
        scratch.mkdir(exist_ok=True)
        # The store knows its forge by address.
        if not (port := scratch / "port").exists():
            port.write_text(str(free_port()))
        github = resources.enter_context(FakeGitHub(folder / "github", int(port.read_text())))
        askers = host(github, folder / "github")
        url = resources.enter_context(Postgres("shared_buffers=1GB")).url if arguments.postgres else None
        store = store_in(scratch, url) | github.settings
        if "ingest" in arguments.only:
            _measure_ingest(folder, store)
        elif url:
            copying = timed([*WHOWORKED, "copy", url], store_in(scratch))
            print(f"Copied to PostgreSQL: {copying.seconds:.0f} s, {copying.megabytes:.0f} MB", flush=True)
        samples = draw_samples(store["WHOWORKED_DATABASE_URL"], rng)
        if "questions" in arguments.only:
            _measure_questions(store, questions_by_kind(samples), rng)
        if "serve" in arguments.only:
            settings = store | {"WHOWORKED_ANSWER_PROCESSES": arguments.processes}
            measure_server(settings, scratch, samples, askers, rng)
        if "forget" in arguments.only:
            _measure_forgetting(store, samples[0].author)


if __name__ == "__main__":
    main()
