"""Ingests an organization from `benchmarks.organization`, and measures the bot on it.

    python -m benchmarks.scale FOLDER [--postgres | --database-url URL]

Repositories are asked about in proportion to their commits, and people, paths and words are drawn from
random commits, so the large and the busy come up most. It adds a few hundred commits to FOLDER,
and at the end forgets somebody.
"""

import argparse
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks import organization
from benchmarks.measuring import WHOWORKED, Asker, store_in, timed, tree_megabytes
from storage.database import Database
from storage.git import activity
from storage.git.histories import History, all_histories, paths_of
from storage.people.identities import identity_rows, people_rows
from tests.support.people_in_slack import Reply, Workspace, over_http
from tests.support.postgres import Postgres
from tests.support.processes import Serving
from tests.support.slack import FakeSlack, wait_for
from tests.support.world import environment

_QUESTIONS = 200


class _Sample(NamedTuple):
    history: History
    author: str
    words: list[str]
    paths: list[str]


def _samples(url: str, rng: random.Random) -> list[_Sample]:
    database, samples = Database(url), []
    with database.read() as connection:
        histories = all_histories(connection)
        paths: dict[int, dict[int, str]] = {}
        while len(samples) < _QUESTIONS:
            [history] = rng.choices(histories, [each.size for each in histories])
            [commit] = activity.commits_by_id(connection, [history.end_id - 1 - rng.randrange(history.size)])
            if history.id not in paths:
                paths[history.id] = {row.id: row.path for row in paths_of(connection, history.id)}
            touched = [paths[history.id][id_] for *_, id_ in activity.paths_edited(connection, [commit.id])][
                :10
            ]
            [author] = identity_rows(connection, [commit.author_id])
            if touched and "[bot]" not in author.name:
                samples.append(_Sample(history, author.name, commit.subject.split()[1:3], touched))
    database.close()
    return samples


def _names(url: str) -> list[str]:
    database = Database(url)
    with database.read() as connection:
        names = sorted(name for name, _ in people_rows(connection).values())
    database.close()
    return names


def _traced(samples: list[_Sample]) -> Iterator[str]:
    for number, sample in enumerate(samples):
        path = sample.paths[0]
        for name, error in organization.functions_in(path)[:1]:
            trace = f'File "/srv/app/{path}", line 3, in {name}'
            yield f"/who-knows {(f'I keep getting `{error}`', f'{name}()', trace)[number % 3]}"


def _questions(samples: list[_Sample]) -> dict[str, list[str]]:
    largest = max(samples, key=lambda each: each.history.size).history
    return {
        "/who-worked-on repo": [f"/who-worked-on {each.history.repo}" for each in samples],
        "/contributor": [f"/contributor {each.author}" for each in samples],
        "/who-worked-on folder": [
            f"/who-worked-on {each.history.repo} {each.paths[0].rpartition('/')[0]}" for each in samples
        ],
        "/who-knows file": [f"/who-knows {each.paths[0]} in {each.history.repo}" for each in samples],
        "/who-knows topic": [f"/who-knows {' '.join(each.words)}" for each in samples],
        "/who-knows topic in repo": [
            f"/who-knows {' '.join(each.words)} in {each.history.repo}" for each in samples
        ],
        "/who-knows topic with path: in the largest": [
            f"/who-knows {' '.join(each.words)} repo:{largest.repo} path:{each.paths[0].partition('/')[0]}"
            for each in samples
            if each.history.id == largest.id
        ],
        "traced": list(_traced(samples)),
        "/who-should-review": [
            f"/who-should-review {each.history.repo} {' '.join(each.paths)}" for each in samples
        ],
    }


def _add_commits(sample: _Sample, author: str, count: int) -> None:
    rng, folder = random.Random(time.time()), Path(sample.history.location)
    tip = subprocess.run(
        ["git", "-C", folder, "rev-parse", "HEAD"], capture_output=True, text=True, check=True
    ).stdout
    commits = (
        organization.commit(
            rng, organization.signature(rng, author), organization.END, "Add more", sample.paths
        )
        for _ in range(count)
    )
    organization.fast_import(folder, iter([f"reset refs/heads/main\nfrom {tip}\n", *commits]))


def _wait_until_done(job: Reply) -> None:
    wait_for(lambda: any("done" in reply.text for reply in job.later()), 300)


def _measure_server(
    folder: Path, url: str, scratch: Path, samples: list[_Sample], rng: random.Random
) -> None:
    slack = FakeSlack()
    slack.add_user("U1")
    settings = environment(scratch, url, slack, WHOWORKED_SOURCE_ROOTS=str(folder))
    everything = [question for questions in _questions(samples).values() for question in questions]
    with Serving(settings, scratch / "serve.log") as server:
        members = Workspace(slack, over_http(server.url))

        def seconds_for(command: str) -> float:
            started = time.perf_counter()
            members.command(command)
            return time.perf_counter() - started

        for question in rng.sample(everything, 300):
            members.command(question)
        largest = max(samples, key=lambda each: each.history.size)
        for label, author in (
            ("a known author", largest.author),
            ("a new author", f"Newcomer Number{int(time.time())}"),
        ):
            question = f"/who-worked-on {largest.history.repo}"
            before = members.command(question).text
            _add_commits(largest, author, 100)
            started = time.perf_counter()
            job = members.command(f"/contributor-admin reingest {largest.history.repo}", "UADMIN")
            while members.command(question).text.splitlines()[1] == before.splitlines()[1]:
                time.sleep(0.1)
            print(
                f"100 new commits by {label} in the largest repository: visible in "
                f"{time.perf_counter() - started:.1f} s",
                flush=True,
            )
            _wait_until_done(job)

        _add_commits(largest, largest.author, 100)
        job = members.command("/contributor-admin reingest", "UADMIN")
        for label, questions in (
            ("/who-worked-on repo", everything[:_QUESTIONS]),
            ("every kind", everything),
        ):
            with ThreadPoolExecutor(50) as pool:
                asked = rng.sample(questions, 50)
                seconds = dict(zip(asked, pool.map(seconds_for, asked), strict=True))
            lookups = [seconds[each] for each in asked if each.startswith("/who-worked-on")]
            running = not any("done" in reply.text for reply in job.later())
            print(
                f"50 at once ({label}; re-ingest {'running' if running else 'over'}): the slowest took "
                f"{max(seconds.values()):.2f} s, and the slowest lookup {max(lookups):.2f} s",
                flush=True,
            )
        _wait_until_done(job)
        with ThreadPoolExecutor(50) as pool:
            alone = seconds_for("/contributor-digest March 2026")
            together = max(pool.map(seconds_for, ["/contributor-digest April 2026"] * 50))
        print(f"A digest of everything: {alone:.2f} s, and 50 at once {together:.2f} s", flush=True)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
        print(f"Memory of serve: {tree_megabytes(server.process.pid):.0f} MB, at most {peak:.0f} MB")
    slack.close()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL server for the store")
    parser.add_argument("--database-url", help="use this store, which may be filled already")
    arguments = parser.parse_args()
    rng, folder = random.Random("scale"), arguments.folder.resolve()
    with ExitStack() as resources:
        scratch = Path(resources.enter_context(tempfile.TemporaryDirectory()))
        url = (
            resources.enter_context(Postgres("shared_buffers=1GB")).url
            if arguments.postgres
            else arguments.database_url
        )
        store = store_in(scratch, url)
        url = store["WHOWORKED_DATABASE_URL"]
        for label in ("Ingest", "Ingest again"):
            run = timed([*WHOWORKED, "ingest", folder], store)
            print(f"{label}: {run.seconds:.1f} s, {run.megabytes:.0f} MB", flush=True)
        samples = _samples(url, rng)
        with Asker(store) as asker:
            everybody = rng.sample(names := _names(url), min(len(names), _QUESTIONS))
            asker.report("/contributor, anybody", [f"/contributor {name}" for name in everybody])
            for label, questions in _questions(samples).items():
                asker.report(label, questions)
        _measure_server(folder, url, scratch, samples, rng)
        forgetting = timed([*WHOWORKED, "forget", "--yes", samples[0].author], store)
        print(f"Forgetting somebody: {forgetting.seconds:.1f} s")


if __name__ == "__main__":
    main()
