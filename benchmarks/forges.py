"""An invented organization on the stand-in for GitHub: what reading it costs, and what deciding access does.

python -m benchmarks.forges [--repos 300] [--pulls 10000]
"""

import argparse
import os
import random
import tempfile
import time
from pathlib import Path

from answers.snapshot.access import Asker, MemberElsewhere, Operator, Principal
from benchmarks.invented import Skewed, names, words
from benchmarks.measuring import WHOWORKED, percentile, timed
from benchmarks.organization import write_repository
from benchmarks.scale.hosting import add_pulls
from commands.context import Caller, Context
from commands.dispatch import run_command
from commands.requests.layout import Layout, Medium
from storage.people import members
from tests.support.forges.github import FakeGitHub
from tests.support.forges.model import Team
from tests.support.world import Clock, World

_PEOPLE, _TEAMS, _QUESTIONS = 1000, 50, 1000


def _invent(github: FakeGitHub, rng: random.Random, repo_count: int, pull_count: int) -> None:
    """Half of the repositories are private, each to a team. Each pull request is one squashed commit."""
    logins = {name: name.lower().replace(" ", ".") for name in names(rng, _PEOPLE)}
    users = [github.user(login, name, verified=(f"{login}@acme.example",)) for name, login in logins.items()]
    teams = [Team(slug, rng.sample(users[_TEAMS:], 2 * _PEOPLE // _TEAMS)) for slug in words(rng, _TEAMS)]
    # Those who ask are each on all teams but one. So they see nearly everything, and no two see the same.
    for asker, left_out in zip(users, teams, strict=False):
        for team in teams:
            team.members += [asker] if team is not left_out else []
    acme = github.organization("acme", users, teams)
    repo_names = words(rng, repo_count, (4,))
    drawn = Skewed(repo_names, 0.8).picks(rng, pull_count)
    for name in repo_names:
        team, folder, count = rng.choice(teams), github.folder / name, drawn.count(name)
        write_repository(folder, 20 + 3 * count, [each.name for each in team.members[:12]])
        repo = github.repository(acme, name, folder, rng.choice(("PRIVATE", "INTERNAL")), [team])
        repo.head = repo.git("rev-parse", "HEAD")
        by_name = {each.name: each for each in team.members}
        lines = (
            each.split("|") for each in repo.git("log", f"-{count}", "--format=%H|%ct|%an|%s").splitlines()
        )
        commits = [(sha, int(at), by_name.get(author), subject) for sha, at, author, subject in lines]
        add_pulls(rng, repo, commits, team.members[:-_TEAMS])


def _report_reading(label: str, github: FakeGitHub, world: World, *command: str) -> None:
    github.points, github.fetches = 0, []
    seconds = timed([*WHOWORKED, *command], {**os.environ, **world.environment}, weigh=False).seconds
    print(f"{label}: {seconds:.1f} s, {github.points} points, {len(set(github.fetches))} fetched", flush=True)


def _milliseconds(context: Context, principal: Principal, question: str) -> float:
    started = time.perf_counter()
    run_command(context, Caller(principal, Asker(), Layout(10, Medium.TERMINAL)), question)
    return (time.perf_counter() - started) * 1000


def _report_access(github: FakeGitHub, world: World, rng: random.Random) -> None:
    """Members with different access take turns, beside the operator, to whom no rule is applied."""
    askers = [
        members.Member(f"U{each.id}", each.verified[0], False, members.Standing.MEMBER, int(time.time()))
        for each in github.users[:_TEAMS]
    ]
    with world.database.write() as connection:
        members.save_members(connection, askers)
    open_to_all = [each for each in github.repos if each.visibility == "INTERNAL" and each.pulls]
    ruled, unruled = world.another_copy().context, world.another_copy().context
    with_rules, without = [], []
    for _ in range(_QUESTIONS):
        pull = rng.choice((repo := rng.choice(open_to_all)).pulls)
        question = rng.choice(
            [
                f"/who-worked-on {repo.path}",
                f"/who-knows {' '.join(pull.title.split()[1:3])}",
                f"/contributor {pull.reviews[0][0].name}",
                f"/bus-factor {repo.path}",
                f"/who-should-review {repo.path}#{pull.number}",
            ]
        )
        with_rules.append(_milliseconds(ruled, MemberElsewhere(rng.choice(askers).user_id), question))
        without.append(_milliseconds(unruled, Operator(), question))
    for label, times in (("Members", with_rules), ("The operator", without)):
        print(f"{label}: p50 {percentile(times, 0.5):.1f} ms, p95 {percentile(times, 0.95):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repos", type=int, default=300)
    parser.add_argument("--pulls", type=int, default=10_000)
    options, rng, clock = parser.parse_args(), random.Random("forges"), Clock()
    with tempfile.TemporaryDirectory() as name, FakeGitHub(Path(name) / "github") as github:
        _invent(github, rng, options.repos, options.pulls)
        world = World(Path(name), f"sqlite:///{name}/store.db", clock, **github.settings)
        _report_reading("First reading", github, world, "connect", "github", "acme")
        _report_reading("Nothing new", github, world, "reingest")
        clock.now = int(time.time())
        _report_access(github, world, rng)


if __name__ == "__main__":
    main()
