"""Repositories are known by host and full path, and shown by the shortest name that tells them apart."""

import os
import random
import shutil

import pytest

from answers.snapshot.repo_names import Naming, RepoNames
from domain.repositories import Address, group_addresses, shortest_names
from storage.repositories import all_repositories
from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, Repo
from tests.support.slack.people import Reply

pytestmark = pytest.mark.both_databases


def ingest(world, *origins):
    """Ada works in the first, and Bruno in the second."""
    repos = [Repo(world.folder / f"clone{number}", origin) for number, origin in enumerate(origins)]
    for repo, author in zip(repos, (ADA, BRUNO), strict=False):
        repo.commit(author, files=f"src/{author[0]}.c")
    assert world.ingest(*repos).warnings == []
    return repos


def rows(world):
    with world.database.read() as connection:
        return all_repositories(connection)


@pytest.mark.parametrize(
    ("origins", "names", "shared"),
    [
        (
            [f"https://gitlab.example.com/{group}/backend/api.git" for group in ("payments", "search")],
            ["payments/backend/api", "search/backend/api"],
            "backend/api",
        ),
        (
            [
                f"https://contoso@dev.azure.com/contoso/{project}/_git/api"
                for project in ("Billing", "Search")
            ],
            ["Billing/api", "Search/api"],
            "_git/api",
        ),
        (
            ["git@github.com:acme/api.git", "https://gitlab.com/acme/api"],
            ["github.com/acme/api", "gitlab.com/acme/api"],
            "acme/api",
        ),
    ],
    ids=["groups", "azure", "hosts"],
)
def test_two_of_one_name_are_two(world, origins, names, shared):
    ingest(world, *origins)
    for origin, name, person in zip(origins, names, ("Ada Quill", "Bruno Okafor"), strict=True):
        for text in (name, origin, f"{name} src"):
            answer = world.ask(f"/who-worked-on {text}")
            assert (answer.subject, answer.names, "Taking" in answer.text) == (name, [person], False), text
        assert world.profile(person)["repos"][0]["name"] == name
    for text in (shared, "api"):
        choice = world.ask(f"/who-worked-on {text}")
        assert (choice.status, choice.suggestions) == ("ambiguous", names)
        assert world.ask(choice.choices[1].command).names == ["Bruno Okafor"]
    assert world.ask(f"/contributor-admin reingest {names[1]}").title.endswith("clone1: done")


@pytest.mark.parametrize(
    ("origin", "shown", "typed"),
    [
        (
            "https://gitlab.example.com/payments/backend/api",
            "backend/api",
            [
                "payments/backend/api",
                "payments/backend/api/src",
                "backend/*",
                "payments/*",
                "payments/backend/*",
            ],
        ),
        (
            "git@ssh.dev.azure.com:v3/contoso/Billing/api",
            "Billing/api",
            ["contoso/Billing/_git/api", "https://dev.azure.com/contoso/Billing/_git/api?path=/src"],
        ),
        ("https://dev.azure.com/contoso/Billing/_git/api", "Billing/api", ["_git/api", "_git/*"]),
    ],
)
def test_one_by_itself_keeps_its_short_name_and_answers_to_the_longer(world, origin, shown, typed):
    ingest(world, origin)
    for text in (shown, "api", origin, *typed):
        assert world.ask(f"/who-worked-on {text}").subject == shown, text
    assert world.ask("/who-worked-on https://gitlab.example.com/search/backend/api").status == "not_found"


def test_a_subscription_stays_with_its_repository_when_a_namesake_arrives(bot):
    bot.clock.set("2025-05-25")
    ingest(bot, "https://gitlab.example.com/payments/backend/api")
    assert "digest of backend/api on" in bot.members.command("/contributor-digest subscribe api").text
    other = Repo(bot.folder / "other", "https://gitlab.example.com/search/backend/api")
    other.commit(BRUNO)
    bot.ingest(other)
    bot.clock.set("2025-06-01T09:00")
    bot.work()
    [post] = (Reply(each).text for each in bot.slack.posts("C1"))
    assert ("May 2025 in payments/backend/api" in post, "Ada" in post, "Bruno" in post) == (True, True, False)


def test_a_page_joins_the_one_repository_that_it_fits_and_the_row_stays(world):
    world.ingest(world.write("gwen.txt", page("Gwen Ashgrove", "backend/api", {"2024-01": (3, 1, "Work.")})))
    [row] = rows(world)
    [repo] = ingest(world, "https://gitlab.example.com/payments/backend/api")
    assert world.ask("/who-worked-on api").names == ["Gwen Ashgrove", "Ada Quill"]
    assert rows(world) == {row: ("gitlab.example.com", "payments/backend/api")}

    other = Repo(world.folder / "other", "https://gitlab.example.com/search/backend/api")
    other.commit(BRUNO)
    world.ingest(other)
    assert [world.ask(f"/who-worked-on {name}backend/api").names for name in ("", "payments/")] == [
        ["Gwen Ashgrove"],
        ["Ada Quill"],
    ]
    repo.git("remote", "set-url", "origin", "https://gitlab.example.com/ledger/api")
    world.ingest()
    assert rows(world)[row] == ("gitlab.example.com", "ledger/api")


@pytest.mark.parametrize(
    ("origin", "link"),
    [
        ("https://gitlab.example.com:8443/acme/app.git", "https://gitlab.example.com:8443/acme/app"),
        ("http://gitea.lan:3000/acme/app", "http://gitea.lan:3000/acme/app"),
        ("ssh://git@gitlab.example.com:2222/acme/app.git", "https://gitlab.example.com/acme/app"),
        ("ssh://git@ssh.github.com:443/acme/app.git", "https://github.com/acme/app"),
        ("git@work.github.com:acme/app.git", "https://github.com/acme/app"),
        ("git@github.com-work:acme/app.git", None),
        ("git@github.com.work:acme/app.git", None),
        ("git@github.personal:acme/app.git", None),
        ("git@github:acme/app.git", None),
    ],
)
def test_commit_links(world, origin, link):
    [repo] = ingest(world, origin)
    [[*_, cited, _]] = world.ask("/who-worked-on acme/app").sections[0].lines
    assert cited.url == (link and f"{link}/commit/{repo.git('rev-parse', 'HEAD')}")


@pytest.mark.skipif(not shutil.which("ssh"), reason="ssh is not installed")
def test_an_alias_that_ssh_knows_gives_its_real_host(world, monkeypatch):
    config = world.write("ssh_config", "Host work\nHostName github.com\n")
    wrapper = world.write("bin/ssh", f'#!/bin/sh\nexec {shutil.which("ssh")} -F {config} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)
    ingest(world, "git@work:acme/app.git")
    assert list(rows(world).values()) == [("github.com", "acme/app")]


def test_every_shown_name_and_full_name_means_its_own_repository():
    rng = random.Random(3)
    for _ in range(300):
        addresses = [
            Address(
                rng.choice(["", "a.example", "b.example"]), "/".join(rng.choices("xyX", k=rng.randint(1, 3)))
            )
            for _ in range(6)
        ]
        shown = shortest_names(set(group_addresses(addresses).values()))
        names = RepoNames(
            {address: Naming(address, "/".join(address.path.split("/")[-2:])) for address in shown}
        )
        for address, name in shown.items():
            assert names.named(name) == names.in_scope(address.full_name) == [address], addresses
