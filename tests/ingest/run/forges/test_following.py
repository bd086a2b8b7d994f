"""Connecting an organization, and keeping up with it."""

import pytest

from tests.support.command_line import run
from tests.support.forges.organization import merged, opened
from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, Repo
from tests.support.slack.people import Reply
from tests.support.world import moment


def names(bot):
    with bot.snapshot() as snapshot:
        return [repo.name for repo in snapshot.repos.all]


def small(github, name, owner=None, **facts):
    repo = Repo(github.folder / name)
    repo.commit(BRUNO, "2025-05-01", f"Begin {name}")
    return github.repository(owner or github.acme, name, repo, **facts)


def test_patterns_forks_and_archives(world, acme):
    small(acme, "fork", is_fork=True)
    small(acme, "old", is_archived=True)
    bot = world.another_copy(**acme.settings)
    done = run(bot.environment, "connect", "github", "ACME", "--exclude", "skunk*")
    assert (done.returncode, names(bot)) == (0, ["acme/handbook", "acme/rocket"])
    assert "Left out 3 repositories" in done.stdout
    bot.ask("/contributor-admin connect github acme include:r*,fork include:ol* archived")
    assert names(bot) == ["acme/fork", "acme/old", "acme/rocket"]
    bot.ask("/contributor-admin remove old confirm")
    bot.ingest()
    assert names(bot) == ["acme/fork", "acme/rocket"]
    assert "without acme/old" in bot.ask("/contributor-admin sources").text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gitlab acme", "Give `github` or `gitea`"),
        ("gitea acme", "set WHOWORKED_GITEA_URL and WHOWORKED_GITEA_TOKEN"),
        ("github nobody", "no organization called nobody"),
        ("github acme include:zzz", "leave none of its 3 repositories"),
        ("github acme quickly", "“quickly” is not"),
    ],
)
def test_a_bad_connection_names_its_cause_and_stores_nothing(world, acme, arguments, cause):
    bot = world.another_copy(**acme.settings)
    reply = bot.ask(f"/contributor-admin connect {arguments}")
    assert (reply.status, cause.replace("`", "") in reply.text) == ("error", True)
    assert "No sources yet" in bot.ask("/contributor-admin sources").text


def test_many_are_read_newest_first_and_one_that_fails_holds_up_no_other(world, acme):
    for number in range(10):
        small(acme, f"part{number}", pushed_at=moment("2025-01-01") + number)
    acme.repository(
        acme.acme, "broken", acme.folder / "nowhere", pushed_at=moment("2025-07-01"), head="0" * 40
    )
    bot = world.another_copy(**acme.settings)
    reply = bot.ask("/contributor-admin connect github acme")
    assert ("13 added" in reply.text, "acme/broken: " in reply.text, len(names(bot))) == (True, True, 13)
    assert (
        acme.fetches.index("acme/rocket")
        < acme.fetches.index("acme/part4")
        < acme.fetches.index("acme/handbook")
    )


def test_a_refresh_comes_every_quarter_hour_and_fetches_only_what_changed(company, acme):
    acme.fetches.clear()
    acme.rocket.commit(BRUNO, "2025-06-14", "Add the parachute", "recovery/parachute.c")
    small(acme, "lander")
    company.clock.sleep(14 * 60)
    company.work()
    assert acme.fetches == []
    for _ in range(2):
        company.clock.sleep(60)
        company.work()
    assert acme.fetches == ["acme/rocket", "acme/lander"]
    assert company.ask("/who-knows parachute").names == ["Bruno Okafor"]
    acme.fetches.clear()
    acme.queries.clear()
    assert (company.ingest().unchanged, acme.fetches) == (4, [])
    assert not any("reviewRequests" in text for text, _ in acme.queries)


@pytest.mark.both_databases
def test_renames_transfers_archiving_and_deletion_are_followed_by_id(company, acme):
    company.members.command("/contributor-digest subscribe acme/rocket")
    rocket, handbook = acme.named("rocket"), acme.named("handbook")
    rocket.name, handbook.owner = "missile", acme.organization("archive", [acme.olga])
    handbook.visibility = "PUBLIC"
    acme.repos.remove(acme.named("skunkworks"))
    report = company.ingest()
    assert (report.commits, report.removed, names(company)) == (
        0,
        ["acme/skunkworks"],
        ["acme/missile", "archive/handbook"],
    )
    for old, new in (
        ("acme/rocket", "acme/missile"),
        ("rocket", "acme/missile"),
        ("acme/handbook", "archive/handbook"),
    ):
        assert company.ask(f"/who-worked-on {old}").subject == new
    assert "acme/missile" in company.members.command("/contributor-digest list").text
    assert company.ask("/who-knows stealth").status == "not_found"

    small(acme, "rocket-again").name, handbook.is_archived = "rocket", True
    company.ingest()
    assert (names(company), company.ask("/who-worked-on acme/rocket").total_commits) == (
        ["acme/missile", "acme/rocket"],
        1,
    )


def test_a_private_repository_takes_its_rules_along_when_names_are_swapped(company, acme):
    company.ingest(company.write("b.txt", page("Gwen Ashgrove", "acme/skunkworks", skills=["Stealth"])))
    company.ask("/contributor-admin allow C1 skunkworks")
    secret, rocket = acme.named("skunkworks"), acme.named("rocket")
    secret.name = "vault"
    company.ingest()
    assert "I found nobody" in company.members.command("/who-knows stealth").text
    secret.name, rocket.name = "rocket", "vault"
    company.ingest()
    assert "Chiara" in company.members.command("/who-worked-on acme/vault").text
    assert "I found nobody" in company.members.command("/who-knows stealth").text
    assert "Hedda" in company.members.mention("who knows stealth", "UADA").text


def test_plain_sources_are_taken_over_and_not_read_again(world, acme):
    acme.named("rocket").is_archived = True
    for name in ("rocket", "skunkworks"):
        getattr(acme, "secret" if name == "skunkworks" else name).git(
            "config", "remote.origin.url", f"{acme.url}/acme/{name}.git"
        )
    url = acme.url.replace("//", f"//x:{acme.settings['WHOWORKED_GITHUB_TOKEN']}@")
    bot = world.another_copy(**acme.settings)
    bot.ingest(acme.rocket, f"{url}/acme/handbook", acme.folder)
    before = bot.ask("/contributor-digest 2025").total_commits
    assert "Read" not in bot.ask("/contributor-admin connect github acme").text
    assert (bot.ingest().commits, names(bot)) == (
        0,
        ["acme/handbook", "acme/rocket", "acme/skunkworks", "handbook"],
    )
    assert bot.ask("/contributor-digest 2025").total_commits == before > 10
    assert "2 sources" in bot.ask("/contributor-admin sources").text
    assert "read from its connected forge" in bot.ingest(acme.rocket).warnings[0].cause
    assert len(list((bot.folder / "data/clones").iterdir())) == 3


def test_a_failed_or_partial_listing_deletes_nothing(company, acme):
    everything = names(company)
    acme.faults += [("repositories(", "partial")] * 2
    assert (company.ingest().ok, acme.faults, names(company)) == (True, [], everything)
    acme.faults += [("repositories(", 502)] * 6
    assert "HTTP 502" in company.ingest().failed[0].cause
    assert "could not be refreshed" in company.ask("/who-worked-on rocket").text
    repos, acme.repos = acme.repos, []
    assert ["can no longer see it" in each.cause for each in company.ingest().failed] == [True] * 3
    # As a token that awaits approval sees it.
    acme.repos, acme.scopes = repos[:1], set()
    assert (company.ingest().removed, names(company)) == ([], everything)
    assert "I found nobody" in company.members.command("/who-knows stealth", "UADA").text
    acme.repos, acme.scopes = repos, {"read:org"}
    assert company.ingest().ok
    assert "Hedda" in company.members.command("/who-knows stealth", "UADA").text


@pytest.mark.both_databases
def test_pull_requests_are_searchable_and_linked(company, acme):
    found = company.members.command("/who-knows oxidizer freezing")
    assert (
        "Ada Quill" in found.text,
        "Stop the oxidizer line" in found.text,
        f"{acme.url}/acme/rocket/pull/12" in str(found),
    ) == (True, True, True)
    assert (
        company.ask("/who-knows cryogenics").counts[0]
        == company.ask("/who-worked-on rocket#12").counts[0]
        == ("Ada Quill", 2)
    )
    assert (
        company.ask("/who-knows gimbal heater").names[0]
        == company.ask("/who-worked-on #13").names[0]
        == "Chiara Lindqvist"
    )

    rocket = acme.named("rocket")
    rocket.pulls[1].state, rocket.pulls[1].at = "CLOSED", moment("2025-06-12")
    acme.rocket.git("commit", "--amend", "--no-edit", "--date", "2025-05-15T00:00:00Z")
    rocket.pulls[0].merge = acme.rocket.git("rev-parse", "HEAD")
    rocket.pulls[0].at = moment("2025-06-12")
    company.ingest()
    assert "Throttle" not in company.ask("/who-knows gimbal heater").text
    assert company.ask("/who-knows oxidizer").counts[0] == ("Ada Quill", 2)


def test_a_squash_claims_no_earlier_commit_and_a_backport_none_at_all(company, acme):
    rocket = acme.named("rocket")
    earlier = acme.rocket.commit(BRUNO, "2025-06-01", "Fix a typo")
    squash = merged(
        rocket,
        20,
        "Widen the nozzle",
        acme.ada,
        [acme.rocket.commit(ADA, "2025-06-02", "Widen the nozzle")],
        date="2025-06-11",
    )
    squash.commits = [("1" * 40, "Widen it"), ("2" * 40, "Fix a typo")]
    backport = merged(rocket, 21, "Sync the release", acme.ada, ["3" * 40], date="2025-06-11", base="release")
    backport.commits = [(earlier, "Fix a typo")]
    company.ingest()
    assert [company.ask(f"/who-worked-on rocket#{number}").total_commits for number in (20, 21)] == [1, 0]


@pytest.mark.both_databases
def test_the_forge_says_who_is_who_and_logins_find_people(company, acme):
    acme.chiara.commits_as += ("zq@home.example",)
    acme.rocket.commit("zq <zq@home.example>", "2025-06-03", "Tune the pump")
    acme.ada.login = "ada-q"
    company.ingest()
    assert company.profile("Chiara Lindqvist")["commits"] == 3
    assert [company.ask(f"/contributor {login}").subject for login in ("clind", "@b-okafor", "ada-q")] == [
        "Chiara Lindqvist",
        "Bruno Okafor",
        "Ada Quill",
    ]
    # An account alone makes no profile.
    assert "Olga Ferrand" not in [each["name"] for each in company.export()]
    company.ask("/contributor-admin split zq@home.example")
    company.ingest()
    assert company.profile("Chiara Lindqvist")["commits"] == 2


@pytest.mark.parametrize(
    "question",
    [
        "Who is on the propulsion team?",
        "members of team propulsion",
        "who's in @acme/propulsion",
        "/contributor team propulsoin",
    ],
)
def test_teams(company, question):
    assert company.say(question).names == ["Ada Quill", "Ravi Menon"]


def test_opting_out_covers_pull_requests_and_teams(company, acme):
    company.slack.add_user("URAVI", "ravi@acme.example")
    opened(
        acme.named("rocket"),
        14,
        "Insulate the tank as @rmenon and Ravi Menon asked",
        acme.ada,
        ["tank.c"],
        "2025-06-12",
    )
    opened(acme.named("rocket"), 15, "Insulate the hatch", acme.ravi, ["hatch.c"], "2025-06-12")
    company.ingest()
    company.members.command("/contributor opt-out", "URAVI")
    questions = (
        "/who-knows insulate",
        "/who-worked-on #15",
        "/contributor team propulsion",
        "/who-knows engine/valve.c",
        "/who-should-review #13",
        "/contributor-digest May 2025",
    )
    said = " ".join(company.ask(line).text for line in questions) + str(company.export())
    assert ("Insulate the tank" in said, "1 of them unnamed" in said) == (True, True)
    assert [word for word in ("Ravi", "rmenon", "hatch”") if word in said] == []


@pytest.mark.both_databases
def test_forgetting_reaches_them_too_and_takes_no_access_away(company, acme):
    rocket = acme.named("rocket")
    merged(
        rocket,
        14,
        "Thank Ada Quill and @aquill",
        acme.bruno,
        [acme.rocket.commit(BRUNO, "2025-06-01", "Thanks")],
        date="2025-06-12",
    )
    company.ingest()
    company.ask("/contributor-admin forget aquill confirm")
    for _ in range(2):
        stored = company.stored_bytes()
        assert [word for word in (b"quill", b"ada@", b"oxidi") if word in stored] == []
        rocket.pulls[0].at += 40 * 86_400
        company.ingest()
    assert "Hedda" in company.members.command("/who-knows stealth", "UADA").text
    company.clock.sleep(7200)
    company.work()
    assert b"ada@" not in company.stored_bytes()
    assert "I found nobody" in company.members.command("/who-knows stealth").text
    assert "Hedda" in company.members.command("/who-knows stealth", "UADA").text


@pytest.mark.both_databases
def test_disconnecting_removes_everything(company, acme):
    question = company.members.command("/contributor-admin disconnect github acme", "UADMIN")
    done = company.members.click(question, "Disconnect", "UADMIN")
    company.work()
    [report] = map(Reply, done.later())
    assert ("3 removed" in report.text, "skunk" in report.text) == (True, False)
    company.ingest()
    assert (names(company), company.export(), list((company.folder / "data/clones").iterdir())) == (
        [],
        [],
        [],
    )
    assert [
        word for word in (b"rmenon", b"ravi menon", b"oxidizer line") if word in company.stored_bytes()
    ] == []


def test_after_an_outage_the_first_refresh_reads_what_is_new(company, acme):
    acme.is_down = True
    for _ in range(6):
        company.clock.sleep(900)
        company.work()
    acme.is_down = False
    acme.rocket.commit(BRUNO, "2025-06-14", "Add a parachute", "chute.c")
    company.clock.sleep(900)
    company.work()
    assert company.ask("/who-knows parachute").names == ["Bruno Okafor"]
