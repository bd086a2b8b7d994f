"""When in doubt, a repository is closed."""

import pytest

from tests.support.command_line import run
from tests.support.forges.upheaval import OnGitea, OnGitHub, run_upheaval
from tests.support.repos import ADA, Repo
from tests.support.slack.server import wait_for


def knows(bot, word, user="U1"):
    reply = bot.members.command(f"/who-knows {word}", user).text
    assert "went wrong" not in reply
    return "Closest change" in reply


def test_random_changes_on_github_show_nobody_too_much(bot, github):
    tally = run_upheaval(bot, OnGitHub(github, github.folder), steps=30, seed=1)
    assert all(tally[each] for each in ("private shown", "public shown", "refused", "outages", "transfers"))


def test_random_changes_on_gitea_show_nobody_too_much(bot, gitea):
    tally = run_upheaval(bot, OnGitea(gitea, bot.folder), steps=15, seed=1)
    assert all(tally[each] for each in ("private shown", "public shown", "refused", "outages", "transfers"))


@pytest.mark.parametrize("private_repos", ["readers", "everyone"])
@pytest.mark.parametrize("token_sees_them", [False, True])
def test_every_repository_leaves_and_is_made_private(company, acme, token_sees_them, private_repos):
    bot = company.another_copy(WHOWORKED_PRIVATE_REPOS=private_repos)
    assert knows(bot, "cavitation")
    elsewhere = acme.organization("elsewhere", [acme.olga])
    for repo in acme.repos:
        repo.owner, repo.visibility = elsewhere, "PRIVATE"
    acme.repos = acme.repos if token_sees_them else []
    assert len(bot.ingest().removed) == (3 if token_sees_them else 0)
    assert [knows(bot, word, "UADA") for word in ("cavitation", "countdown", "stealth")] == [False] * 3


def test_a_clone_of_one_that_has_vanished_stays_closed(company, acme):
    acme.rocket.git("config", "remote.origin.url", f"{acme.url}/acme/rocket.git")
    acme.repos.remove(acme.named("rocket"))
    company.ingest()
    company.ingest(acme.rocket)
    assert (company.ask("/who-knows cavitation").names[0], knows(company, "cavitation")) == (
        "Ada Quill",
        False,
    )


@pytest.mark.parametrize("is_site_admin", [True, False])
def test_a_suspended_github_account_has_no_access(company, acme, is_site_admin):
    company.ask("/contributor-admin account U1 hnyx")
    assert [knows(company, "stealth", user) for user in ("UADA", "U1")] == [True, True]
    acme.scopes -= set() if is_site_admin else {"site_admin"}
    acme.ada.suspended_at = acme.hedda.suspended_at = "2025-06-15T12:00:00Z"
    assert company.ingest().ok
    assert [knows(company, "stealth", user) for user in ("UADA", "U1")] == [False, False]
    assert [knows(company, "countdown", user) for user in ("UADA", "UBRUNO")] == [False, True]


def test_an_inactive_gitea_account_has_no_access_whatever_the_token(bot, gitea):
    gitea.add_user("keeper", "Kay Keeper", "keeper@depot.example")
    gitea.call("POST orgs", "keeper", username="depot")
    gitea.call("POST orgs/depot/repos", name="vault", private=True, default_branch="main")
    (vault := Repo(bot.folder / "vault")).commit(ADA, message="Add the tumbler")
    gitea.push(vault, "depot/vault", "main")
    wait_for(lambda: not gitea.call("GET repos/depot/vault")["empty"])
    for login in ("stays", "goes"):
        gitea.add_user(login, login, f"{login}@depot.example")
        bot.slack.add_user(f"U{login.upper()}", f"{login}@depot.example")
    gitea.add_team("depot", "readers", ["stays", "goes"], ["vault"], units=["repo.code"])
    for token in (gitea.tokens["root"], gitea.token("keeper", "read:organization", "read:repository")):
        copy = bot.another_copy(WHOWORKED_GITEA_URL=gitea.url, WHOWORKED_GITEA_TOKEN=token)
        for is_active in (True, False):
            gitea.call("PATCH admin/users/goes", login_name="goes", active=is_active)
            copy.ask("/contributor-admin connect gitea depot")
            assert [knows(copy, "tumbler", user) for user in ("USTAYS", "UGOES")] == [True, is_active]
    assert "A site admin's token" in run(copy.environment, "doctor").stdout


def test_deleting_a_repository_is_not_told_as_an_erasure(company, acme):
    acme.repos.remove(acme.named("skunkworks"))
    assert company.ingest().removed == ["acme/skunkworks"]
    assert b"raise_cloak" not in company.stored_bytes()
    statuses = [company.ask("/contributor-admin status").text]
    company.work()
    statuses.append(company.ask("/contributor-admin status").text)
    assert [("2 sources" in each, "eras" in each or "Forget" in each) for each in statuses] == [
        (True, False)
    ] * 2
