import pytest

from commands.replies.data import answer_data
from tests.support.pages import page
from tests.support.repos import ADA, BRUNO, CHIARA, Repo, lines


def test_a_profile_opens_with_what_they_work_on_and_tells_each_fact_once(world, shop):
    world.ingest(shop)
    answer = world.ask("/contributor Ada Quill")
    amount, focus = answer.text.splitlines()[1:3]
    assert amount == "18 commits in acme/shop since March 2023. Last active 15 May 2025."
    assert focus == "Works on packaging and payments. Earlier also on invoices."
    assert "payments: all 6 commits" in answer.text
    assert "May 2025, mostly pa" in answer.text
    assert (answer.text.count("18 commits"), "%" in answer.text, "lines" in answer.text) == (1, False, False)
    assert {each.name for each in answer_data(answer).areas} == {"payments", "packaging", "invoices"}


def test_somebody_who_has_gone_is_told_in_the_past(world, shop):
    world.ingest(shop)
    assert "from March 2021 until May 2021.\nWorked on fax." in world.ask("/contributor Dmitri Vale").text


@pytest.mark.both_databases
def test_skills_are_what_somebody_would_put_on_a_profile(world, shop):
    shop.commit(CHIARA, "2025-06-01", "Mention Kubernetes once", "src/shop/search/rank.py")
    world.ingest(shop)
    ada, chiara = (set(world.profile(name)["skills"]) for name in ("Ada Quill", "Chiara Lindqvist"))
    assert {"Windows", "Docker", "payments"} <= ada
    assert {"search", "GitHub Actions"} <= chiara
    assert not chiara & {"Kubernetes", "non-NULL", "didn", "Windows", "lamps"}


def test_removing_a_system_is_work(world, shop):
    gone = dict.fromkeys(["src/shop/fax/send.py", "src/shop/fax/modem.py"])
    shop.commit(BRUNO, "2025-06-01", "Retire the fax machine", gone)
    world.ingest(shop)
    assert "Retire the fax machine" in world.ask("/contributor Bruno Okafor").text


def test_the_numbers_and_all_commits_stand_behind_buttons(bot, shop):
    bot.ingest(shop)
    profile = bot.members.command("/contributor Ada Quill")
    statistics = bot.members.click(profile, "Statistics").text
    assert all(fact in statistics for fact in ("360 lines", "6 active months", "Python", "Commits by month"))
    assert "Ada Quill: 18 commits" in bot.members.click(profile, "All commits").text
    assert "May 2023: 2 commits" in bot.members.click(profile, "All months").text


def test_a_collaborator_needs_several_shared_changes(world, repo):
    for day in range(10, 15):
        for author in (ADA, BRUNO):
            repo.commit(author, f"2025-05-{day}", files="pump.c")
    repo.commit(CHIARA, "2025-05-15", files="pump.c")
    world.ingest(repo)
    assert world.profile("Ada Quill")["collaborators"] == ["Bruno Okafor"]


def test_last_active_is_their_own_commit(world, repo):
    repo.commit(ADA, "2025-03-05")
    repo.commit(BRUNO, "2025-05-10", f"Oil it\n\nCo-authored-by: {ADA}")
    world.ingest(repo)
    assert "Last active 5 Mar 2025." in world.ask("/contributor Ada Quill").text


@pytest.mark.parametrize(
    ("spellings", "mailmap", "name"),
    [
        ({"Ada Quill": 9, "Adaline Mary Quill": 1}, "", "Ada Quill"),
        ({"aquill": 9, "Ada Quill": 1}, "", "Ada Quill"),
        ({"A. Q.": 9, "Ada Quill": 1}, "", "Ada Quill"),
        ({"Ada Quill": 9}, "Ada Quill-Vale <ada@acme.example>\n", "Ada Quill-Vale"),
    ],
)
def test_the_name_is_the_one_that_colleagues_know(world, repo, spellings, mailmap, name):
    for spelling, count in spellings.items():
        for number in range(count):
            repo.commit(
                f"{spelling} <ada@acme.example>", files={"main.c": lines(number), ".mailmap": mailmap}
            )
    world.ingest(repo)
    assert world.ask("/who-worked-on app").names == [name]


def test_what_somebody_works_on_now_leaves_out_what_is_old(world, shop):
    world.ingest(shop)
    text = world.say("what is Ada working on?").text
    assert ("Refund clocks" in text, "invoices" in text) == (True, False)


def test_a_pages_features_are_not_shown_as_none(world, repo):
    repo.commit(ADA, message="Tidy up", files="notes.md")
    months = {"2025-05": (1, 2, "Added two gauges.")}
    world.ingest(repo, world.write("a.txt", page(repo="acme/app", months=months)))
    text = world.ask("/contributor Ada Quill show:statistics").text
    assert ("2 features" in text, "0 features" in text) == (True, False)


def test_the_order_in_which_repositories_were_read_changes_no_profile(world):
    for name in ("zebra", "apple"):
        repo = Repo(world.folder / name)
        repo.commit(ADA, "2025-05-06", f"Grow the {name}", f"{name}/grow.c")
        world.ingest(repo, repo=f"acme/{name}")
    text = world.ask("/contributor Ada Quill").text
    assert text.index("In acme/apple") < text.index("In acme/zebra")
