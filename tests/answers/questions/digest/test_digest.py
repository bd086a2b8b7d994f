import pytest

from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, DMITRI, Repo, lines
from tests.support.slack.people import Reply


def test_the_real_pages_in_may_2025(world, shared_pages):
    world.ingest(shared_pages)
    assert "12 commits by 3 people in 3 repositories" in world.ask("/contributor-digest May 2025").text


def test_the_last_full_month_against_the_one_before(world, rocket):
    rocket.commit(DMITRI, "2025-05-30", "Retune the filter", "guidance/kalman.c")
    world.ingest(rocket)
    answer = world.ask("/contributor-digest")
    assert answer.title == "May 2025 in all repositories"
    assert "4 commits by 4 people in 1 repository. First commits by Chiara Lindqvist." in answer.text
    assert "April 2025 had 2 commits by 2 people." in answer.text
    assert answer.chart.bars[-3:] == [("2025-03", 1), ("2025-04", 2), ("2025-05", 4)]
    assert "Add a second pump stage. Ada Quill" in answer.text
    assert "Left out: 1 commit by bots" in answer.text


def test_scopes(world, rocket):
    world.ingest(
        rocket,
        world.write("a.txt", page("Bo Kim", "acme/lander")),
        world.write("b.txt", page("Al Ray", "other/probe")),
    )
    totals = {"": 9, "acme/*": 6, "rocket": 3, "rocket, other/probe 2025-05": 6, "ACME/* probe May": 9}
    assert {scope: world.ask(f"/contributor-digest {scope}").total_commits for scope in totals} == totals
    assert world.ask("/contributor-digest nobody/*").status == "not_found"
    assert world.ask("/contributor-digest 2025").total_commits == 12


def test_a_page_never_makes_somebody_a_newcomer(world, rocket):
    world.ingest(world.write("a.txt", page()))
    digest = world.ask("/contributor-digest May 2025")
    assert (digest.names, "First commits" in digest.text) == (["Ada Quill"], False)
    world.ingest(rocket, repo="acme/probe")
    assert "First commits" in world.ask("/contributor-digest May 2025").text


def test_a_month_without_data_gets_one_line(world, rocket):
    world.ingest(rocket)
    assert world.ask("/contributor-digest Jan 2026").text.splitlines()[1:] == [
        "I know of no commits in January 2026. The data reaches May 2025."
    ]


def test_a_digest_takes_any_period_and_a_folder(world, oven):
    world.ingest(oven)
    for text, title, commits in (
        ("Q2 2025", "April to June 2025 in all repositories", 14),
        ("app 2025-05-10..2025-05-13", "10 May 2025 to 13 May 2025 in acme/app", 4),
        ("app path:patches since May", "Since May 2025 in patches of acme/app", 2),
        ("app since v0.9", "Since v0.9 in acme/app", 12),
    ):
        answer = world.ask(f"/contributor-digest {text}")
        assert (answer.title, answer.total_commits) == (title, commits)
    assert world.ask("/contributor-digest app path:nowhere").status == "not_found"


def test_a_change_that_landed_again_is_not_told_as_reverted(world, oven):
    world.ingest(oven)
    assert "Reverted: Add a turbo grill" in world.ask("/contributor-digest May 2025").text
    oven.commit(BRUNO, "2025-06-04", "Add a turbo grill, again", {"src/grill.c": lines(200, "safer")})
    world.ingest()
    digest = world.ask("/contributor-digest May 2025").text
    assert ("steam boiler" in digest, "Reverted" in digest) == (True, False)


def test_each_repository_gets_a_line_before_any_gets_a_second(bot, oven):
    others = [Repo(bot.folder / f"r{at}", origin=f"https://git.example.com/acme/r{at}") for at in range(30)]
    for other in others:
        other.commit(BRUNO, message=f"Add a dial for {other.path.name}")
    bot.ingest(oven, *others)
    post = bot.members.command("/contributor-digest May 2025")
    repos = [line.partition(":")[0] for line in post.text.splitlines() if line.startswith("acme/")]
    assert (repos[0], len(set(repos))) == ("acme/app", len(repos))
    assert len(post.text.split()) <= 200
    whole = bot.ask("/contributor-digest May 2025").text
    assert [other for other in others if f"acme/{other.path.name}" not in whole] == []
    assert len(whole.split()) <= 600


@pytest.mark.parametrize("question", ["What's new in rocket 1.1?", "what shipped in v1.1?"])
def test_a_release_is_told_from_the_one_before_it(world, rocket, question):
    world.ingest(rocket)
    answer = world.say(question)
    assert [each.text for each in answer.highlights] == [
        "v1.1 was released on 20 Apr 2025",
        "Send telemetry packets",
        "Fix pump cavitation",
    ]


def test_a_teams_work_crosses_repositories_for_those_who_may_see_it(company):
    theirs = company.members.command("/contributor-digest team:propulsion May 2025", "UADA").text
    assert [word in theirs for word in ("oxidizer", "skunkworks", "Bruno")] == [True, True, False]
    others = company.members.command("/contributor-digest team:propulsion May 2025", "UBRUNO").text
    assert ("oxidizer" in others, "skunkworks" in others) == (True, False)


def test_a_secret_team_is_no_subject_for_a_channel(company):
    assert "night-shift" in company.members.command("/contributor-digest team:night-shift", "UADA").text
    company.members.command("/contributor-digest subscribe team:night-shift", "UADA")
    assert "night-shift" not in company.members.command("/contributor-digest list", "UADA").text


def test_subscribing_gives_a_private_preview_and_the_channel_its_teams_digest(company, acme):
    reply = company.members.command("/contributor-digest subscribe team:propulsion", "UADA")
    shown = [reply, *reply.later()]
    assert {each["response_type"] for each in shown} == {"ephemeral"}
    assert ("oxidizer" in "".join(each.text for each in shown), company.slack.posts("C1")) == (True, [])
    acme.rocket.commit(ADA, "2025-06-20", "Add a relief valve", "engine/valve.c")
    acme.rocket.commit(BRUNO, "2025-06-20", "Add a dish", "telemetry/dish.py")
    acme.named("rocket").pushed_at += 30 * 86400
    company.clock.set("2025-07-01T09:00")
    company.work()
    [post] = map(Reply, company.slack.posts("C1"))
    assert ("relief valve" in post.text, "dish" in post.text) == (True, False)
