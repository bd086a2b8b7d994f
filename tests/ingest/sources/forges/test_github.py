"""The client, against a stand-in that executes GitHub's schema."""

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from ingest.sources.forges.github import queries
from tests.support.command_line import run
from tests.support.forges.github import TOKEN, FakeGitHub
from tests.support.forges.model import Team
from tests.support.forges.organization import opened

CONNECT = "/contributor-admin connect github acme"


@pytest.fixture
def outside(bot, acme):
    """The bot, before anything is connected."""
    return bot.another_copy(**acme.settings)


def open_titles(bot):
    with bot.snapshot() as snapshot:
        return {pull.title for pull in snapshot.reads.pulls.still_open(lambda *_: True)}


def test_every_list_is_paged_to_its_end(outside, acme):
    crowd = [
        acme.user(f"user{number}", f"Invented Number{number}", verified=(f"u{number}@acme.example",))
        for number in range(130)
    ]
    acme.acme.members += [*crowd, acme.user("bystander")]
    acme.acme.teams += [*(Team(f"t{number}", []) for number in range(60)), Team("everybody", crowd)]
    acme.named("skunkworks").readers += crowd
    for number in range(100, 170):
        opened(
            acme.named("rocket"),
            number,
            f"Change {number}",
            acme.ada,
            ["main.c"],
            reviews=[(each, "COMMENTED") for each in crowd[: number - 99]],
        )
    for number in range(110):
        acme.repository(acme.acme, f"a{number}", acme.folder, is_fork=True, head="0" * 40)
    outside.slack.add_user("ULAST", "u129@acme.example")
    assert "Left out 110" in outside.ask(CONNECT).text
    assert (len(open_titles(outside)), outside.ask("/contributor team everybody").total_people) == (72, 130)
    assert outside.profile("Invented Number69")["reviews"] == 1
    assert "Hedda" in outside.members.command("/who-knows stealth", "ULAST").text


def test_where_every_member_can_read_they_are_not_listed_again(outside, acme):
    acme.acme.members[1:1] = [acme.user(f"user{number}") for number in range(150)]
    acme.acme.members_read_all = True
    outside.ask(CONNECT)
    assert queries.MORE_READERS not in [text for text, _ in acme.queries]
    assert [
        "Hedda" in outside.members.command("/who-knows stealth", user).text for user in ("UBRUNO", "U1")
    ] == [True, False]


@pytest.mark.parametrize("fault", ["rate limit", "secondary limit", "partial", 502])
def test_faults_are_waited_out(outside, acme, fault):
    acme.faults += [(part, fault) for part in ("repositories(", "everybody:", "reviewRequests")]
    assert (outside.ask(CONNECT).status, acme.faults) == ("ok", [])
    assert (len(open_titles(outside)), outside.profile("Ravi Menon")["reviews"]) == (2, 2)


def test_a_slow_query_is_halved_and_a_broken_reading_goes_on_where_it_stopped(outside, acme):
    rocket = acme.named("rocket")
    for number in range(100, 190):
        opened(rocket, number, f"Change {number}", acme.ada, ["main.c"])
    acme.largest_page = 40
    acme.faults += [("reviewRequests", None), ("reviewRequests", None), ("reviewRequests", 400)]
    assert "HTTP 400" in outside.ask(f"{CONNECT} include:rocket").text
    assert (len(open_titles(outside)), outside.ask("/who-knows cavitation").names[0]) == (30, "Ada Quill")
    acme.queries.clear()
    assert outside.ingest().ok
    assert next(variables["cursor"] for text, variables in acme.queries if "reviewRequests" in text) == "30"
    assert (len(open_titles(outside)), outside.ask("/who-knows oxidizer").names[0]) == (91, "Ada Quill")


def test_status_and_doctor_show_the_quota_and_name_what_is_missing(outside, acme):
    acme.scopes, acme.named("skunkworks").lists_readers = set(), False
    acme.withholds_pulls = True
    assert outside.ask(CONNECT).status == "ok"
    for text in (
        outside.members.command("/contributor-admin status", "UADMIN").text,
        run(outside.environment, "doctor").stdout,
    ):
        assert [
            each
            for each in ("of 5,000 points left", "read:org", "push access", "Pull requests")
            if each not in text
        ] == []
    outside.work()
    assert "Repositories of github acme are closed" in outside.slack.messages["UADMIN"][0]["text"]


def test_an_apps_tokens_are_renewed(bot, acme):
    key = rsa.generate_private_key(65537, 2048)
    pem = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )
    acme.app_key, acme.tokens, acme.app_permissions = key.public_key(), set(), ["contents", "members"]
    settings = {"WHOWORKED_GITHUB_URL": acme.url, "WHOWORKED_GITHUB_APP_ID": "77"}

    def connect(content, name="acme"):
        copy = bot.another_copy(**settings, WHOWORKED_GITHUB_APP_KEY_FILE=str(bot.write("app.pem", content)))
        return copy.ask(f"/contributor-admin connect github {name}").text

    assert "not the App's private key" in connect(b"Some notes")
    assert "not installed in other" in connect(pem, "other")
    # Revoked early, and then running out.
    acme.faults += [
        ("teams(", lambda: acme.tokens.clear()),
        ("everybody:", lambda: setattr(acme, "token_seconds", 60)),
    ]
    said = connect(pem.replace(b"\n", b"\r\n"))
    assert ("3 added" in said, "missing permission: Pull requests" in said) == (True, True)
    assert "3 unchanged" in connect(pem)
    assert len(acme.tokens) > 5


def test_the_token_goes_only_to_its_server_and_is_kept_nowhere(outside, acme, tmp_path, monkeypatch):
    # Notes every git command line, and offers a credential helper that would keep a password.
    spy = outside.write(
        "bin/git", f'#!/bin/sh\necho "$@" >>{tmp_path}/commands\nPATH=${{PATH#*:}} exec git "$@"\n'
    )
    spy.chmod(0o755)
    settings = f"[credential]\nhelper = store --file {tmp_path}/kept\n[http]\nfollowRedirects = true\n"
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(outside.write("gitconfig", settings)))
    monkeypatch.setenv("PATH", str(spy.parent), prepend=":")
    said = [outside.ask(CONNECT).text]
    with FakeGitHub(tmp_path) as elsewhere:
        acme.rocket.commit()
        for start, cause in (("/acme/", "307"), ("/api/", "the token goes only to")):
            acme.redirects = {start: elsewhere.url}
            said.append(outside.ask("/contributor-admin reingest").text)
            assert cause in said[-1]
        moved = outside.another_copy(WHOWORKED_GITHUB_URL=elsewhere.url)
        assert "was connected at" in moved.ingest().failed[0].cause
        assert elsewhere.seen_secrets == set()
    acme.redirects, acme.is_down = {}, True
    said += [outside.ask(f"/contributor-admin {action}").text for action in ("reingest", "status")]
    assert "Down for maintenance (***)" in said[-1]
    assert "fetch" in (tmp_path / "commands").read_text()
    kept = [file for file in tmp_path.rglob("*") if file.is_file() and TOKEN.encode() in file.read_bytes()]
    assert (kept, TOKEN in str(said), TOKEN.encode() in outside.stored_bytes()) == ([], False, False)
