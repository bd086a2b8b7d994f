from tests.support.pages import page
from tests.support.repos import DMITRI


def test_the_real_pages_in_may_2025(world, shared_pages):
    world.ingest(shared_pages)
    assert "12 commits by 3 people in 3 repositories" in world.ask("/contributor-digest May 2025").text


def test_the_last_full_month_against_the_one_before(world, rocket):
    rocket.commit(DMITRI, "2025-05-30", "Retune the filter", "guidance/kalman.c")
    world.ingest(rocket)
    answer = world.ask("/contributor-digest")
    assert answer.title == "May 2025 in all repositories"
    assert "4 commits by 4 people in 1 repository. April 2025 had 2 commits by 2 people." in answer.text
    assert answer.chart.bars[-3:] == [("2025-03", 1), ("2025-04", 2), ("2025-05", 4)]
    assert "Added a second pump stage" in answer.text
    assert "First commits: Chiara Lindqvist\nBack after 6 months or more: Dmitri Vale" in answer.text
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
        "There is no data for January 2026. The data reaches May 2025."
    ]
