"""Measures `whoworked serve`, through Slack's requests."""

import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

from benchmarks import organization
from benchmarks.measuring import percentile, tree_megabytes
from benchmarks.scale.questions import Sample, questions_by_kind
from tests.support.forges.model import User
from tests.support.processes import Serving
from tests.support.slack.people import Reply, Workspace, over_http
from tests.support.slack.server import FakeSlack, wait_for
from tests.support.world import environment

_CROWD = 50
_ONE_BY_ONE = 60
_SECONDS_TO_REST = 11  # by then the server has given its free memory back


def _add_commits(sample: Sample, author: str, count: int) -> None:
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


class _Crowd:
    """Members who each see different repositories."""

    def __init__(self, members: Workspace, user_ids: list[str]) -> None:
        self.members, self._user_ids = members, user_ids

    def one_by_one(self, questions: list[str]) -> list[float]:
        return list(map(self._seconds_for, questions, cycle(self._user_ids)))

    def at_once(self, questions: list[str]) -> list[float]:
        with ThreadPoolExecutor(len(questions)) as pool:
            return list(pool.map(self._seconds_for, questions, self._user_ids))

    def _seconds_for(self, question: str, user_id: str) -> float:
        started = time.perf_counter()
        reply = self.members.command(question, user_id)
        seconds = time.perf_counter() - started
        assert "went wrong" not in reply.text, question
        return seconds


def _seconds_until_idle(pid: int) -> float:
    """A server has seldom only just started when it is asked."""

    def ticks() -> int:
        return int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[11])

    started, before = time.perf_counter(), -100
    while (now := ticks()) - before > 20:
        before = now
        time.sleep(2)
    return time.perf_counter() - started


def _report_new_commits(members: Workspace, largest: Sample) -> None:
    question, newcomer = f"/who-worked-on {largest.history.repo}", f"Newcomer Number{int(time.time())}"
    # A run on another store may have added commits that this one lacks.
    _wait_until_done(members.command(f"/contributor-admin reingest {largest.history.repo}", "UADMIN"))
    for label, author in (("a known author", largest.author), ("a new author", newcomer)):
        before = members.command(question, "UADMIN").text.splitlines()[1]
        _add_commits(largest, author, 100)
        started = time.perf_counter()
        job = members.command(f"/contributor-admin reingest {largest.history.repo}", "UADMIN")
        while members.command(question, "UADMIN").text.splitlines()[1] == before:
            time.sleep(0.1)
        print(f"100 new commits by {label}: visible in {time.perf_counter() - started:.1f} s", flush=True)
        _wait_until_done(job)
        print(f"  and in every table in {time.perf_counter() - started:.1f} s", flush=True)


def _report_bursts(crowd: _Crowd, largest: Sample, by_kind: dict[str, list[str]], rng: random.Random) -> None:
    everything = [question for questions in by_kind.values() for question in questions]
    for label, questions in (("lookups", by_kind["/who-worked-on repo"]), *[("mixed", everything)] * 3):
        _add_commits(largest, largest.author, 100)
        job = crowd.members.command("/contributor-admin reingest", "UADMIN")
        seconds = crowd.at_once(asked := rng.sample(questions, _CROWD))
        lookups = [
            each for each, text in zip(seconds, asked, strict=True) if text.startswith("/who-worked-on")
        ]
        is_over = any("done" in reply.text for reply in job.later())
        print(
            f"{_CROWD} at once ({label}; the re-ingest is {'over' if is_over else 'running'}): "
            f"the slowest took "
            f"{max(seconds):.2f} s, and the slowest lookup {max(lookups):.2f} s",
            flush=True,
        )
        _wait_until_done(job)
    # Help reads nothing, so this is the cost of Slack's requests, at both ends.
    print(f"Help, {_CROWD} at once: {max(crowd.at_once(['/contributor help'] * _CROWD)):.2f} s")
    # No two members see the same "everything".
    for scope, count in (("tiny/*", _CROWD), ("everything", 10)):
        [alone] = crowd.one_by_one([f"/contributor-digest {scope} March 2026"])
        together = max(crowd.at_once([f"/contributor-digest {scope} April 2026"] * count))
        print(f"A digest of {scope}: {alone:.2f} s, and {count} at once {together:.2f} s", flush=True)


def _report_memory(when: str, pid: int) -> None:
    time.sleep(_SECONDS_TO_REST)
    status = Path(f"/proc/{pid}/status").read_text()
    now, peak = (int(status.partition(name)[2].split()[0]) / 1024 for name in ("VmRSS:", "VmHWM:"))
    print(
        f"Memory of serve {when}: {now:.0f} MB, at most {peak:.0f}; with children {tree_megabytes(pid):.0f}"
    )


def measure_server(
    store: dict[str, str], scratch: Path, samples: list[Sample], askers: list[User], rng: random.Random
) -> None:
    slack, by_kind = FakeSlack(), questions_by_kind(samples)
    for each in askers:
        slack.add_user(f"U{each.id}", each.verified[0])
    settings = environment(scratch, "", slack) | store
    with Serving(settings, scratch / "serve.log") as server:
        crowd = _Crowd(Workspace(slack, over_http(server.url)), list(slack.users))
        print(f"Warming up: {_seconds_until_idle(server.process.pid):.0f} s", flush=True)
        for label, questions in (*by_kind.items(), ("/contributor, again", by_kind["/contributor"])):
            times = [1000 * each for each in crowd.one_by_one(questions[:_ONE_BY_ONE])]
            print(
                f"In Slack, {label}: p50 {percentile(times, 0.5):.0f} ms, p95 "
                f"{percentile(times, 0.95):.0f} ms"
            )
        _report_memory("so far", server.process.pid)
        largest = max(samples, key=lambda each: each.history.size)
        _report_new_commits(crowd.members, largest)
        _report_bursts(crowd, largest, by_kind, rng)
        _report_memory("at the end", server.process.pid)
    slack.close()
