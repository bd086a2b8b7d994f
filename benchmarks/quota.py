"""What a large private organization costs of GitHub's 5,000 points an hour, on the stand-in.

    python -m benchmarks.quota [--repos 2000] [--members 5000] [--hide-roles]

The organization is invented. It has 200 teams, and the largest holds nine in ten members. Each repository
is read by one to three teams and two direct collaborators. The stand-in counts points by GitHub's formula,
ends a query that would take over ten seconds, and charges ten points for that. After the first reading come
an hour's four refreshes. Before each, 50 repositories get a pull request, and one member loses a team.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from answers.snapshot.access import Asker, MemberElsewhere
from benchmarks.invented import Skewed, names, words
from benchmarks.organization import write_repository
from storage.people import members
from tests.support.forges.github import FakeGitHub
from tests.support.forges.model import Pull, Repository, Team, User
from tests.support.world import Clock, World

_TEAMS, _CHANGED, _REFRESHES = 200, 50, 4
_WITH_LARGE_PULLS = 5  # repositories, each with 200 pull requests of 100 commits


def _invent(github: FakeGitHub, rng: random.Random, repo_count: int, member_count: int) -> None:
    users = [
        github.user(f"user{at}", name, verified=(f"user{at}@acme.example",))
        for at, name in enumerate(names(rng, member_count))
    ]
    sizes = (max(5, int(0.9 * member_count / rank**0.8)) for rank in range(1, _TEAMS + 1))
    teams = [
        Team(slug, rng.sample(users[1:], size)) for slug, size in zip(words(rng, _TEAMS), sizes, strict=True)
    ]
    acme, popular = github.organization("acme", users, teams), Skewed(teams, 0.8)
    for at, name in enumerate(words(rng, repo_count, (4,))):
        readers = [*dict.fromkeys(popular.picks(rng, rng.randint(1, 3))), *rng.sample(users, 2)]
        write_repository(github.folder / name, 3, [each.name for each in readers[-2:]])
        repo = github.repository(acme, name, github.folder / name, "PRIVATE", readers)
        repo.head = repo.git("rev-parse", "HEAD")
        for _ in range(200 if at < _WITH_LARGE_PULLS else 2):
            _add_pull(repo, rng.sample(users, 3), 100 if at < _WITH_LARGE_PULLS else 3, time.time() - 86_400)


def _add_pull(repo: Repository, people: list[User], size: int, at: float) -> None:
    commits = [(f"{number:040}", "Go on") for number in range(size)]
    reviews = [(each, "APPROVED") for each in people[1:]]
    repo.pulls.append(
        Pull(len(repo.pulls) + 1, "Tune it", people[0], int(at), commits=commits, reviews=reviews)
    )


def _visible(world: World, user: User) -> set[str]:
    member = members.Member("UASKER", user.verified[0], False, members.Standing.MEMBER, world.clock())
    with world.database.write() as connection:
        members.save_members(connection, [member])
    with world.context.catalog.open(MemberElsewhere("UASKER"), Asker()) as snapshot:
        return {repo.name for repo in snapshot.repos.all}


def _readable(github: FakeGitHub, user: User) -> set[str]:
    own = {user, *(team for team in github.organizations[0].teams if user in team.members)}
    return {repo.path for repo in github.repos if not own.isdisjoint(repo.readers)}


def _spend(label: str, github: FakeGitHub, world: World, command: str) -> int:
    github.points = github.timeouts = github.hours_used_up = 0
    started, reply = time.monotonic(), world.ask(f"/contributor-admin {command}")
    points = 5000 * github.hours_used_up + github.points
    seconds = time.monotonic() - started
    print(
        f"{label}: {points:,} points, {github.timeouts} timeouts, {seconds:.0f} s, {reply.status}", flush=True
    )
    return points


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--repos", type=int, default=2000)
    parser.add_argument("--members", type=int, default=5000)
    parser.add_argument("--hide-roles", action="store_true", help="as GitHub may from an App")
    options, rng, total = parser.parse_args(), random.Random("quota"), 0
    with tempfile.TemporaryDirectory() as name, FakeGitHub(Path(name) / "github") as github:
        _invent(github, rng, options.repos, options.members)
        github.hides_roles = options.hide_roles
        world = World(Path(name), f"sqlite:///{name}/store.db", Clock(), **github.settings)
        _spend("First reading", github, world, "connect github acme")
        for team in github.organizations[0].teams[:_REFRESHES]:
            for repo in rng.sample(github.repos, min(_CHANGED, options.repos)):
                _add_pull(repo, rng.sample(github.users, 3), 3, time.time() - 10)
            before = _visible(world, leaver := team.members.pop())
            total += _spend("A refresh", github, world, "reingest")
            after = _visible(world, leaver)
            is_right = after == _readable(github, leaver)
            print(f"  The member sees {len(after)} in place of {len(before)}. GitHub agrees: {is_right}")
        print(f"An hour: {total:,} points")


if __name__ == "__main__":
    main()
