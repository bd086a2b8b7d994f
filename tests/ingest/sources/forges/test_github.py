"""The client, against a stand-in that executes GitHub's schema."""

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.command_line import run
from tests.support.forges.github import TOKEN, FakeGitHub
from tests.support.forges.model import Team
from tests.support.forges.organization import opened

CONNECT = "/contributor-admin connect github acme"
pytestmark = pytest.mark.usefixtures("each_edition")


@pytest.fixture
def outside(bot, acme):
    """The bot, before anything is connected."""
    return bot.another_copy(**acme.settings)


def open_titles(bot):
    with bot.snapshot() as snapshot:
        return {pull.title for pull in snapshot.reads.pulls.still_open(lambda *_: True)}


def lists_all_readers(github):
    return any("page: collaborators(affiliation: ALL" in text for text, _ in github.queries)


def sees_secret(bot, user):
    return "Hedda" in bot.members.command("/who-knows stealth", user).text


def crowd_of(github, count=150):
    crowd = [github.user(f"user{number}") for number in range(count)]
    github.acme.members[1:1] = crowd
    return crowd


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
    assert not lists_all_readers(acme)
    assert [
        "Hedda" in outside.members.command("/who-knows stealth", user).text for user in ("UBRUNO", "U1")
    ] == [True, False]


@pytest.mark.parametrize("fault", ["rate limit", "secondary limit", "partial", 502])
def test_faults_are_waited_out(outside, acme, fault):
    acme.faults += [(part, fault) for part in ("repositories(", "everybody:", "reviewRequests")]
    assert (outside.ask(CONNECT).status, acme.faults) == ("ok", [])
    assert (len(open_titles(outside)), outside.profile("Ravi Menon")["reviews"]) == (2, 2)


def test_a_pull_request_whose_later_reviews_time_out_keeps_its_first_ones(outside, acme):
    chatter = [(acme.ravi, "COMMENTED")] * 60
    for number, last, breaks in (
        (100, acme.user("late", "Lena Late"), "later reviews"),
        (101, acme.user("tardy", "Theo Tardy"), ""),
    ):
        opened(
            acme.named("rocket"),
            number,
            f"Change {number}",
            acme.ada,
            ["main.c"],
            reviews=[*chatter, (last, "APPROVED")],
            breaks=breaks,
        )
    assert outside.ask(CONNECT).status == "ok"
    assert [outside.profile(name)["reviews"] for name in ("Ravi Menon", "Theo Tardy")] == [4, 1]
    assert outside.ask("/contributor Lena Late").status == "not_found"


def test_reviews_that_github_fails_to_list_stay_as_they_were(outside, acme):
    pull = opened(
        acme.named("rocket"), 100, "Before", acme.ada, ["main.c"], reviews=[(acme.ravi, "APPROVED")]
    )
    outside.ask(CONNECT)
    pull.title, pull.at, pull.breaks = "After", pull.at + 86_400 * 3, "its reviews"
    assert outside.ingest().ok
    assert ("After" in open_titles(outside), outside.profile("Ravi Menon")["reviews"]) == (True, 3)


def test_a_slow_query_is_halved_and_a_broken_reading_goes_on_where_it_stopped(outside, acme):
    rocket = acme.named("rocket")
    for number in range(100, 190):
        opened(rocket, number, f"Change {number}", acme.ada, ["main.c"])
    acme.largest_page = 20
    acme.faults += [("reviewRequests", None)] * 3 + [("reviewRequests", 400)] * 2
    assert "HTTP 400" in outside.ask(f"{CONNECT} include:rocket").text
    assert (len(open_titles(outside)), outside.ask("/who-knows cavitation").names[0]) == (30, "Ada Quill")
    acme.queries.clear()
    assert outside.ingest().ok
    assert max(given["size"] for text, given in acme.queries if "reviewRequests" in text) == 15
    assert (len(open_titles(outside)), outside.ask("/who-knows oxidizer").names[0]) == (91, "Ada Quill")


@pytest.mark.parametrize("hides_roles", [False, True])
def test_readers_follow_from_teams_and_lost_access_shows_at_the_next_refresh(outside, acme, hides_roles):
    inner = Team("inner", [acme.bruno])
    acme.acme.teams += [inner, outer := Team("outer", crowd_of(acme), children=[inner])]
    acme.named("skunkworks").readers.append(outer)
    acme.hides_roles = hides_roles
    outside.ask(CONNECT)
    assert (sees_secret(outside, "UBRUNO"), lists_all_readers(acme)) == (True, False)
    assert outside.ask("/contributor team propulsion").total_people == 2
    inner.members.clear()
    outside.ingest()
    assert [sees_secret(outside, each) for each in ("UADA", "UBRUNO")] == [True, False]


def test_readers_that_no_grant_explains_are_listed(outside, acme):
    acme.acme.teams.append(team := Team("many", crowd_of(acme, 200)[:150]))
    acme.named("skunkworks").readers.append(team)
    acme.acme.read_everything = [acme.bruno]
    outside.ask(CONNECT)
    assert (sees_secret(outside, "UBRUNO"), sees_secret(outside, "U1"), lists_all_readers(acme)) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize("breaks", ["itself", "the query"])
def test_one_bad_pull_request_blocks_no_other(outside, acme, breaks):
    for number in range(100, 140):
        opened(
            acme.named("rocket"), number, f"Change {number}", acme.ada, [], breaks=breaks * (number == 121)
        )
    assert "could not give 1 pull request" in outside.ask(f"{CONNECT} include:rocket").text
    assert len(open_titles(outside)) == 40


def test_an_outage_that_ends_costs_no_pull_request(outside, acme):
    acme.faults += [("reviewRequests", 502)] * 6
    assert "could not give" not in outside.ask(f"{CONNECT} include:rocket").text
    assert (acme.faults, len(open_titles(outside))) == ([], 1)


def test_lost_access_shows_even_while_addresses_cannot_be_read(outside, acme):
    acme.named("skunkworks").readers.append(acme.bruno)
    outside.ask(CONNECT)
    assert sees_secret(outside, "UBRUNO")
    acme.named("skunkworks").readers.remove(acme.bruno)
    acme.faults += [("organizationVerifiedDomainEmails", 502)] * 6
    outside.ingest()
    assert (acme.faults, [sees_secret(outside, each) for each in ("UADA", "UBRUNO")]) == ([], [True, False])


def test_every_repositorys_newest_pull_requests_come_before_any_old_ones(outside, acme):
    for name in ("rocket", "skunkworks"):
        for number in range(100, 200):
            opened(acme.named(name), number, f"Change {name} {number}", acme.ada, [])
    outside.ask(CONNECT)
    is_older = [given["cursor"] is not None for text, given in acme.queries if "reviewRequests" in text]
    assert (is_older[:3], is_older, len(open_titles(outside))) == (
        [False, False, True],
        sorted(is_older),
        202,
    )


def test_old_pull_requests_leave_half_of_the_quota_and_new_ones_still_come(outside, acme):
    for number in range(100, 200):
        opened(acme.named("rocket"), number, f"Change {number}", acme.ada, [], date="2025-05-01")
    acme.points = 3000
    assert "left to later refreshes" in outside.ask(f"{CONNECT} include:rocket").text
    opened(acme.named("rocket"), 200, "The latest", acme.ada, [], date="2025-06-14")
    outside.ingest()
    assert ("The latest" in open_titles(outside), len(open_titles(outside)) < 50) == (True, True)
    acme.points = 0
    outside.ingest()
    assert len(open_titles(outside)) == 102


def test_a_mannequin_keeps_its_reviews_and_takes_nobodys_login(outside, acme):
    imported = [
        acme.user("hnyx", is_mannequin=True),
        acme.user("oldravi", is_mannequin=True, claimant=acme.ravi),
    ]
    opened(
        acme.named("rocket"), 20, "Imported", acme.ada, [], reviews=[(each, "APPROVED") for each in imported]
    )
    outside.ask(CONNECT)
    reviews = {each["name"]: each["reviews"] for each in outside.export()}
    assert (reviews["Ravi Menon"], sum(reviews.values())) == (3, 7)
    outside.ask("/contributor-admin account U1 hnyx")
    assert sees_secret(outside, "U1")


def test_a_new_repository_is_read_without_the_scope_for_teams(outside, acme):
    acme.scopes = set()
    outside.ask(f"{CONNECT} include:rocket include:probe")
    probe = acme.repository(acme.acme, "probe", acme.secret)
    opened(probe, 1, "Focus the lens", acme.ada, [])
    for _ in range(2):
        outside.clock.sleep(3600)
        outside.work()
    assert "Focus the lens" in open_titles(outside)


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
        for start, cause in (("/acme/", "307"), ("/", "the token goes only to")):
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
