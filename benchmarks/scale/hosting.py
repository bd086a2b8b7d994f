"""Puts half of the organization on the stand-in for GitHub."""

import random
from pathlib import Path

from tests.support.forges.github import FakeGitHub
from tests.support.forges.model import Pull, Repository, Team, User

ASKERS = 50
_COMMITS_FOR_A_PULL = 20


def host(github: FakeGitHub, folder: Path) -> list[User]:
    """Returns members to ask as. Each may see all but one repository, and no two the same ones.

    Every second repository is private. The newest twentieth of each one's commits are pull requests.
    """
    rng, users = random.Random("hosting"), dict[str, User]()
    askers = [github.user(f"asker{at}", verified=(f"asker{at}@acme.example",)) for at in range(ASKERS + 1)]
    acme = github.organization("acme")

    def user(name: str) -> User:
        login = name.lower().replace(" ", ".")
        if name not in users:
            users[name] = github.user(login, name, verified=(f"{login}@acme.example",))
        return users[name]

    for at, path in enumerate(sorted(folder.glob("*.git"))):
        repo = github.repository(acme, path.stem, path, "INTERNAL" if at % 2 else "PRIVATE")
        repo.head = repo.git("rev-parse", "HEAD")
        count = int(repo.git("rev-list", "--count", "HEAD")) // _COMMITS_FOR_A_PULL
        lines = [
            each.split("|") for each in repo.git("log", f"-{count}", "--format=%H|%ct|%an|%s").splitlines()
        ]
        commits = [(sha, int(at), user(name), subject) for sha, at, name, subject in lines if "[" not in name]
        add_pulls(rng, repo, commits[::-1], [author for _, _, author, _ in commits])
        insiders = [*dict.fromkeys(author for _, _, author, _ in commits), *askers]
        acme.teams.append(Team(path.stem, [each for each in insiders if each.login != f"asker{at // 2 + 1}"]))
        repo.readers = acme.teams[-1:]
    acme.members = [*askers, *users.values()]
    # The first is the organization's owner.
    return askers[1:]


def add_pulls(
    rng: random.Random, repo: Repository, commits: list[tuple[str, int, User | None, str]], team: list[User]
) -> None:
    """Each commit is one squashed pull request with two reviews, but one in twenty is still open."""
    for number, (sha, at, author, subject) in enumerate(commits, 1):
        pull = Pull(number, subject, author, at, merge=sha, commits=[(sha, subject)])
        pull.reviews = [(each, "APPROVED") for each in rng.choices(team, k=2)]
        if rng.random() < 0.05:
            pull.state, pull.merge, pull.files, pull.asked = "OPEN", None, ["README.md"], [rng.choice(team)]
        repo.pulls.append(pull)
