"""The whole path, on a real Gitea."""

import time

import pytest

from tests.support.command_line import run
from tests.support.repos import ADA, BRUNO, Repo
from tests.support.slack.server import wait_for

READ_ONLY = ("read:organization", "read:repository")


def pull_request(gitea, repo, style, title, author, subjects, file):
    repo.git("checkout", "-q", "-b", style, "main")
    for subject in subjects:
        repo.commit({"aquill": ADA, "bokafor": BRUNO}[author], "2025-05-10", subject, file)
    gitea.push(repo, "acme/rocket", style)
    number = gitea.call("POST repos/acme/rocket/pulls", author, title=title, head=style, base="main")[
        "number"
    ]
    if style == "open":
        gitea.call(f"POST repos/acme/rocket/pulls/{number}/requested_reviewers", author, reviewers=["aquill"])
        return
    gitea.call(f"POST repos/acme/rocket/pulls/{number}/reviews", "rmenon", event="APPROVED", body="Good")
    gitea.call(f"POST repos/acme/rocket/pulls/{number}/reviews", author, event="COMMENT", body="Thanks")
    gitea.call(f"POST repos/acme/rocket/pulls/{number}/merge", Do=style)


@pytest.fixture
def on_gitea(gitea, bot):
    for login, name in (
        ("olga", "Olga Ferrand"),
        ("aquill", "Ada Quill"),
        ("bokafor", "Bruno Okafor"),
        ("rmenon", "Ravi Menon"),
    ):
        gitea.add_user(login, name, f"{name.split()[0].lower()}@acme.example")
    gitea.call("POST orgs", "olga", username="acme")
    gitea.call("POST orgs", "olga", username="inner", visibility="private")
    made = {}
    for path, is_private in (
        ("acme/rocket", False),
        ("acme/skunkworks", True),
        ("inner/plans", False),
        ("acme/empty", False),
    ):
        owner, name = path.split("/")
        gitea.call(f"POST orgs/{owner}/repos", name=name, private=is_private, default_branch="main")
        if name != "empty":
            made[name] = Repo(bot.folder / name)
            made[name].commit(
                ADA,
                "2025-04-01",
                f"Begin {name}",
                {
                    "README": name,
                    ".github/CODEOWNERS": "* @left",
                    ".gitea/CODEOWNERS": "engine/.* @acme/propulsion\n",
                },
            )
            gitea.push(made[name], path, "main")
    wait_for(
        lambda: (
            not any(
                gitea.call(f"GET repos/{path}")["empty"]
                for path in ("acme/rocket", "acme/skunkworks", "inner/plans")
            )
        ),
        30,
    )
    gitea.add_team("acme", "propulsion", ["aquill", "bokafor", "rmenon"], ["rocket"])
    gitea.add_team("acme", "triage", ["bokafor"], ["skunkworks"], units=["repo.issues"])
    gitea.add_team("inner", "staff", ["bokafor"])
    secret_team = gitea.add_team("acme", "cloak", ["aquill"], ["skunkworks"])
    for arguments in (
        ("merge", "Survive a cold start", "aquill", ["Warm the pump", "Retry the igniter"], "engine/pump.c"),
        ("squash", "Compress the downlink", "bokafor", ["wip", "more"], "radio/link.py"),
        (
            "rebase",
            "Stop the oxidizer freezing",
            "aquill",
            ["Split the driver", "Poll less", "Heat it"],
            "engine/valve.c",
        ),
        ("open", "Throttle the heater", "bokafor", ["Throttle"], "engine/heater.c"),
    ):
        pull_request(gitea, made["rocket"], *arguments)
    return bot.another_copy(
        WHOWORKED_GITEA_URL=gitea.url, WHOWORKED_GITEA_TOKEN=gitea.token("olga", *READ_ONLY)
    ), secret_team


def test_the_whole_path(gitea, on_gitea):
    bot, secret_team = on_gitea
    connected = run(bot.environment, "connect", "gitea", "acme")
    assert (connected.returncode, "3 added" in connected.stdout, "permission" in connected.stdout) == (
        0,
        True,
        False,
    ), connected.stderr
    bot.clock.now = int(time.time())
    bot.members.command("/contributor-admin connect gitea inner", "UADMIN")
    bot.work()

    # Each style of merge leads from the title and the number to the right commits.
    for number, words, expected in (
        (1, "cold start", ("Ada Quill", 2)),
        (2, "downlink", ("Bruno Okafor", 1)),
        (3, "oxidizer", ("Ada Quill", 3)),
    ):
        assert bot.ask(f"/who-worked-on acme/rocket#{number}").counts[0] == expected
        found = bot.members.command(f"/who-knows {words}")
        assert (expected[0] in found.text, f"{gitea.url}/acme/rocket/pulls/{number}" in str(found)) == (
            True,
            True,
        )
    assert "Throttle the heater" in bot.ask("/who-knows heater throttling").text
    assert bot.ask("/contributor bokafor").subject == "Bruno Okafor"
    assert bot.say("who is on the propulsion team?").names == ["Ada Quill", "Bruno Okafor", "Ravi Menon"]
    assert [(each["name"], each["reviews"]) for each in bot.export() if each["reviews"]] == [
        ("Ravi Menon", 3)
    ]
    advice = bot.ask(f"/who-should-review {gitea.url}/acme/rocket/pulls/4")
    assert (sorted(advice.names), "Already asked: Ada Quill" in advice.text) == (
        ["Ada Quill", "Ravi Menon"],
        True,
    )

    assert ("@acme/propulsion" in advice.text, "@left" in advice.text) == (True, False)

    def sees(user):
        return [
            name
            for name in ("rocket", "skunkworks", "plans")
            if "Ada Quill" in bot.members.command(f"/who-worked-on repo:{name}", user).text
        ]

    assert [sees(user) for user in ("U1", "UADA", "UBRUNO")] == [
        ["rocket"],
        ["rocket", "skunkworks"],
        ["rocket", "plans"],
    ]

    gitea.call("PATCH repos/acme/rocket", name="missile")
    gitea.call(f"DELETE teams/{secret_team}/members/aquill")
    gitea.call("DELETE repos/acme/empty")
    assert "1 removed" in bot.ask("/contributor-admin reingest").text
    assert [bot.ask(f"/who-worked-on {name}").subject for name in ("missile", "acme/rocket")] == [
        "acme/missile"
    ] * 2
    assert sees("UADA") == ["rocket"]
    assert "warn  gitea acme: 2 repositories, 4 members" in run(bot.environment, "doctor").stdout

    lacking = bot.another_copy(WHOWORKED_GITEA_TOKEN=gitea.token("aquill", *READ_ONLY))
    assert "Missing permission: An owner's token" in run(lacking.environment, "doctor").stdout
    assert bot.environment["WHOWORKED_GITEA_TOKEN"].encode() not in bot.stored_bytes()
